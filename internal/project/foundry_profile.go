package project

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/stip-ci/stip-ci/internal/decode"
)

const defaultProfile = "default"

// foundryConfig holds the keys of foundry.toml that bear on a scan.
type foundryConfig struct {
	Profiles map[string]foundryProfile `toml:"profile"`
	Default  foundryProfile            `toml:"default"` // how profiles were written at first
	// Dependencies are Soldeer's.
	Dependencies *struct{} `toml:"dependencies"`
}

// foundryProfile has some keys twice, since forge takes a hyphen for an underscore.
type foundryProfile struct {
	Src               string               `toml:"src"`
	Test              string               `toml:"test"`
	Script            string               `toml:"script"`
	Out               string               `toml:"out"`
	Cache             string               `toml:"cache_path"`
	CacheHyphen       string               `toml:"cache-path"`
	Broadcast         string               `toml:"broadcast"`
	Libs              []string             `toml:"libs"`
	Remappings        []string             `toml:"remappings"`
	Skip              []string             `toml:"skip"`
	Solc              string               `toml:"solc"`
	SolcVersion       string               `toml:"solc_version"`
	SolcVersionHyphen string               `toml:"solc-version"`
	Restrictions      []foundryRestriction `toml:"compilation_restrictions"`
	Extends           any                  `toml:"extends"` // a path, or a table with a path and a strategy
}

type foundryRestriction struct {
	Paths   string `toml:"paths"`
	Version string `toml:"version"`
}

func parseFoundry(text string) (foundryConfig, error) {
	config := foundryConfig{Profiles: map[string]foundryProfile{}}
	err := decode.TOML(text, &config)
	if fault, ok := errors.AsType[*decode.Error](err); ok {
		err = lineError{fault.Line, fault.Column, errors.New(fault.Cause)}
	}
	if _, ok := config.Profiles[defaultProfile]; !ok {
		config.Profiles[defaultProfile] = config.Default
	}
	return config, err
}

// profileName gives the profile that FOUNDRY_PROFILE picks. Like forge, it falls back to the default one.
func (c foundryConfig) profileName(getenv func(string) string) string {
	name := getenv("FOUNDRY_PROFILE")
	if _, ok := c.Profiles[name]; !ok {
		return defaultProfile
	}
	return name
}

// foundryConfig reads foundry.toml, laid over the file that the selected profile extends.
func (l *layout) foundryConfig(text string) (foundryConfig, error) {
	config, err := parseFoundry(text)
	path, strategy := config.Profiles[config.profileName(l.getenv)].extends()
	if err != nil || path == "" {
		return config, err
	}
	baseText, err := l.readFile(path)
	if err != nil {
		return config, fmt.Errorf("it extends %s, which cannot be read: %w", path, err)
	}
	base, err := parseFoundry(baseText)
	if at, ok := errors.AsType[lineError](err); ok {
		err = fmt.Errorf("line %d: %w", at.line, at.error)
	}
	if err != nil {
		return config, fmt.Errorf("it extends %s: %w", path, err)
	}
	if nested, _ := base.Profiles[config.profileName(l.getenv)].extends(); nested != "" {
		err = fmt.Errorf("it extends %s, which extends another file in turn, and forge refuses that", path)
	}
	for name, inherited := range base.Profiles {
		config.Profiles[name] = config.Profiles[name].over(inherited, strategy != "replace-arrays")
	}
	config.Dependencies = cmp.Or(config.Dependencies, base.Dependencies)
	return config, err
}

func (p foundryProfile) extends() (path, strategy string) {
	if table, ok := p.Extends.(map[string]any); ok {
		path, _ = table["path"].(string)
		strategy, _ = table["strategy"].(string)
		return path, strategy
	}
	path, _ = p.Extends.(string)
	return path, ""
}

// selected gives the settings in force: the environment's, then the selected profile's, then the default profile's.
func (c foundryConfig) selected(getenv func(string) string) foundryProfile {
	environment := foundryProfile{
		Src: getenv("FOUNDRY_SRC"), Test: getenv("FOUNDRY_TEST"), Script: getenv("FOUNDRY_SCRIPT"), Out: getenv("FOUNDRY_OUT"),
		Solc: getenv("FOUNDRY_SOLC"), SolcVersion: getenv("FOUNDRY_SOLC_VERSION"),
	}
	var merged foundryProfile
	for _, profile := range []foundryProfile{environment, c.Profiles[c.profileName(getenv)], c.Profiles[defaultProfile]} {
		profile.Solc = cmp.Or(profile.Solc, profile.SolcVersion, profile.SolcVersionHyphen)
		profile.Cache = cmp.Or(profile.Cache, profile.CacheHyphen)
		merged = merged.over(profile, false)
	}
	return merged
}

// over fills in what p leaves unset. With joinLists, a list that both have starts with the base's entries.
func (p foundryProfile) over(base foundryProfile, joinLists bool) foundryProfile {
	return foundryProfile{
		Src:               cmp.Or(p.Src, base.Src),
		Test:              cmp.Or(p.Test, base.Test),
		Script:            cmp.Or(p.Script, base.Script),
		Out:               cmp.Or(p.Out, base.Out),
		Cache:             cmp.Or(p.Cache, base.Cache),
		CacheHyphen:       cmp.Or(p.CacheHyphen, base.CacheHyphen),
		Broadcast:         cmp.Or(p.Broadcast, base.Broadcast),
		Libs:              listOver(p.Libs, base.Libs, joinLists),
		Remappings:        listOver(p.Remappings, base.Remappings, joinLists),
		Skip:              listOver(p.Skip, base.Skip, joinLists),
		Solc:              cmp.Or(p.Solc, base.Solc),
		SolcVersion:       cmp.Or(p.SolcVersion, base.SolcVersion),
		SolcVersionHyphen: cmp.Or(p.SolcVersionHyphen, base.SolcVersionHyphen),
		Restrictions:      listOver(p.Restrictions, base.Restrictions, joinLists),
	}
}

func listOver[T any](list, base []T, join bool) []T {
	switch {
	case list == nil:
		return base
	case join && len(base) > 0:
		return slices.Concat(base, list)
	}
	return list
}
