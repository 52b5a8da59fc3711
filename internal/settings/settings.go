// Package settings reads stip-ci.toml.
package settings

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/decode"
	"github.com/stip-ci/stip-ci/internal/finding"
)

const (
	// FileName is the only name that a settings file has.
	FileName = "stip-ci.toml"
	// Version is that of the newest format understood. A file that states none has version 1.
	Version = 1
)

// Settings are a project's choices. Paths have forward slashes, and start at the file's own folder.
type Settings struct {
	Paths    []string
	Exclude  Patterns
	Baseline string
	Weights  string
	Rules    map[string]finding.Override
}

// file is the format as written.
type file struct {
	Version  int      `toml:"version"`
	Paths    []string `toml:"paths"`
	Exclude  []string `toml:"exclude"`
	Baseline string   `toml:"baseline"`
	Weights  string   `toml:"weights"`
	Rules    map[string]struct {
		Level     *string  `toml:"level"`
		Threshold *float64 `toml:"threshold"`
	} `toml:"rules"`
}

// The keys at the top of the file, and those in a rule's table.
var topKeys, ruleKeys = []string{"baseline", "exclude", "paths", "rules", "version", "weights"}, []string{"level", "threshold"}

// Parse reads and checks a settings file. Which rules exist depends on the weights, so that is left to CheckRules.
func Parse(text string) (*Settings, error) {
	written := file{Version: 1}
	err := decode.StrictTOML(text, &written)
	if fault, ok := errors.AsType[*decode.Error](err); ok && len(fault.UnknownKey) > 0 {
		fault.Cause = unknownKey(fault.UnknownKey)
	}
	switch {
	case written.Version > Version:
		return nil, fmt.Errorf("it has version %d, and this stip-ci reads up to version %d; upgrade stip-ci", written.Version, Version)
	case err != nil:
		return nil, err
	case written.Version < 1:
		return nil, fmt.Errorf("there is no version %d", written.Version)
	}

	s := &Settings{Baseline: slashed(written.Baseline), Weights: slashed(written.Weights), Rules: map[string]finding.Override{}}
	for _, folder := range written.Paths {
		s.Paths = append(s.Paths, slashed(folder))
	}
	if s.Exclude, err = ParsePatterns(written.Exclude); err != nil {
		return nil, fmt.Errorf("exclude: %w", err)
	}
	for _, id := range slices.Sorted(maps.Keys(written.Rules)) {
		rule := written.Rules[id]
		if s.Rules[id], err = override(rule.Level, rule.Threshold); err != nil {
			return nil, fmt.Errorf("rules.%s: %w", id, err)
		}
	}
	return s, nil
}

func slashed(path string) string { return strings.ReplaceAll(path, `\`, "/") }

func override(level *string, threshold *float64) (finding.Override, error) {
	var override finding.Override
	if level != nil {
		parsed, err := finding.ParseLevel(strings.ToLower(*level))
		if err != nil {
			return override, err
		}
		override.Level = &parsed
	}
	if threshold != nil {
		if !(*threshold > 0 && *threshold <= 1) {
			return override, fmt.Errorf("the threshold is %v, and must be above 0 and at most 1", *threshold)
		}
		override.Threshold = *threshold
	}
	return override, nil
}

func unknownKey(key []string) string {
	name := key[0]
	if len(key) > 2 && name == "rules" {
		name = key[2]
	}
	switch {
	case slices.Contains(ruleKeys, name):
		return name + " belongs in a rule's table, such as [rules.reentrancy]"
	case slices.Contains(topKeys, name):
		return name + " belongs at the top, before any table"
	}
	return fmt.Sprintf("unknown key %q; %s", name, suggest(name, "keys", slices.Concat(topKeys, ruleKeys)))
}

// CheckRules refuses a table for a rule that does not exist.
func (s *Settings) CheckRules(known []finding.Rule) error {
	return CheckRuleIDs(slices.Sorted(maps.Keys(s.Rules)), known)
}
