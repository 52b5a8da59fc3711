package evaluate

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// Thresholds holds a least confidence for some rules. It is a pflag.Value.
type Thresholds map[string]float64

func (t Thresholds) String() string {
	var pairs []string
	for _, rule := range slices.Sorted(maps.Keys(t)) {
		pairs = append(pairs, fmt.Sprintf("%s=%v", rule, t[rule]))
	}
	return strings.Join(pairs, ",")
}

// Type names the flag's values in help.
func (Thresholds) Type() string { return "RULE=NUMBER,..." }

// Set parses a flag's value, and adds it to the thresholds so far.
func (t *Thresholds) Set(text string) error {
	if *t == nil {
		*t = Thresholds{}
	}
	for pair := range strings.SplitSeq(text, ",") {
		rule, number, _ := strings.Cut(pair, "=")
		confidence, err := strconv.ParseFloat(number, 64)
		if err != nil || !(confidence >= 0.01 && confidence <= 0.99) {
			return fmt.Errorf("%q is not a rule, = and a number from 0.01 to 0.99", pair)
		}
		if err := (dataset.Selection{rule}).Check(); err != nil {
			return err
		}
		(*t)[rule] = confidence
	}
	return nil
}
