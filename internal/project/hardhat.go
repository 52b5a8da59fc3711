package project

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/project/internal/jsconfig"
)

// readHardhat reads the configuration of Hardhat 2 and 3, and of Buidler, as Hardhat was called at first.
func (l *layout) readHardhat(text string) error {
	l.hardhat = true
	config := jsconfig.Read(text, "solidity", "solc", "paths")
	paths := config.Get("paths")
	folders := func(key, otherwise string) (found []string) {
		setting := paths.Get(key)
		if setting.IsObject() {
			setting = setting.Get("solidity")
		}
		for _, item := range setting.Items() {
			if item.Text() != "" {
				found = append(found, item.Text())
			}
		}
		if found == nil {
			found = []string{otherwise}
		}
		for i, folder := range found {
			if !path.IsAbs(folder) {
				found[i] = path.Join(paths.Get("root").Text(), folder)
			}
		}
		return found
	}
	for _, source := range folders("sources", "contracts") {
		l.sources = append(l.sources, l.abs(source))
	}
	l.mark(auxiliary, append(folders("tests", "test"), "scripts")...)
	l.mark(dependency, append(folders("cache", "cache"), folders("artifacts", "artifacts")...)...)

	solidity := cmp.Or(config.Fields()["solidity"], config.Get("solc"))
	profiles := solidity.Fields()["profiles"]
	if profiles == nil {
		l.builds = append(l.builds, hardhatBuild(solidity))
		return nil
	}
	l.builds = append(l.builds, hardhatBuild(profiles.Get("default")))
	if production := profiles.Fields()["production"]; production != nil {
		l.builds = append(l.builds, hardhatBuild(production)) // what Hardhat 3 deploys
	}
	return nil
}

// hardhatBuild reads a version, a list of versions, or an object with `version` or `compilers` and perhaps `overrides`.
// With none of them the version is unknown, since the default is 0.7.3 in Hardhat 2 and 0.8.0 in Hardhat 3.
func hardhatBuild(solidity *jsconfig.Value) (b build) {
	var versions []string
	for _, compiler := range cmp.Or(solidity.Fields()["compilers"], solidity).Items() {
		versions = append(versions, hardhatVersion(compiler))
	}
	if !slices.Contains(versions, "") {
		b.versions = strings.Join(versions, " || ")
	}
	overrides := solidity.Get("overrides").Fields()
	for _, file := range slices.Sorted(maps.Keys(overrides)) {
		covers := func(relative string) bool { return relative == path.Clean(file) }
		b.overrides = append(b.overrides, override{covers, hardhatVersion(overrides[file])})
	}
	return b
}

func hardhatVersion(compiler *jsconfig.Value) string {
	return compilerRange(cmp.Or(compiler.Text(), compiler.Get("version").Text()))
}
