package finetune

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/rules/taught"
	"github.com/stip-ci/stip-ci/weights"
)

const (
	ruleVersion = 1
	maxRuleSize = 64 << 10
)

// ReadRule reads the TOML file that defines a new rule.
func ReadRule(path string) (weights.TaughtRule, error) {
	text, err := project.ReadText(project.Disk{}, path, maxRuleSize)
	if err != nil {
		return weights.TaughtRule{}, fmt.Errorf("%s: %w", path, err)
	}
	file := struct {
		Version int `toml:"version"`
		weights.TaughtRule
	}{TaughtRule: weights.TaughtRule{Level: finding.Warning.String()}}
	err = toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&file)
	if file.Version > ruleVersion {
		err = fmt.Errorf("it has version %d and this build reads up to %d: upgrade stip-ci", file.Version, ruleVersion)
	} else if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		err = fmt.Errorf("unknown key %q: use id, message, remedy, help, level, words and facts",
			strings.Join(unknown.Errors[0].Key(), "."))
	} else if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := placed.Position()
		path = fmt.Sprintf("%s:%d", path, line)
	} else if err == nil {
		_, err = taught.New(file.TaughtRule)
	}
	if err != nil {
		return weights.TaughtRule{}, fmt.Errorf("%s: %w", path, err)
	}
	return file.TaughtRule, nil
}
