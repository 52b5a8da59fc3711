package finetune

import (
	"errors"
	"fmt"
	"strings"

	"github.com/stip-ci/stip-ci/internal/decode"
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
	rule, err := parseRule(text)
	if err != nil {
		return weights.TaughtRule{}, fmt.Errorf("%s: %w", path, err)
	}
	return rule, nil
}

func parseRule(text string) (weights.TaughtRule, error) {
	file := struct {
		Version int `toml:"version"`
		weights.TaughtRule
	}{TaughtRule: weights.TaughtRule{Level: finding.Warning.String()}}
	err := decode.StrictTOML(text, &file)
	file.Level = strings.ToLower(file.Level)
	switch fault, isPlaced := errors.AsType[*decode.Error](err); {
	case file.Version > ruleVersion:
		err = fmt.Errorf("it has version %d and this build reads up to %d: upgrade stip-ci", file.Version, ruleVersion)
	case isPlaced && len(fault.UnknownKey) > 0:
		err = fmt.Errorf("%w: use id, message, remedy, help, level, words and facts", err)
	case err == nil:
		_, err = taught.New(file.TaughtRule)
	}
	return file.TaughtRule, err
}
