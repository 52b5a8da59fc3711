package project

import (
	"cmp"
	"fmt"
	"path"
	"strings"
)

// These bound the work for one import, and for one file.
const (
	maxLibs     = 100
	maxPatterns = 1000
)

// soldeerFolder is where Soldeer installs packages.
const soldeerFolder = "dependencies"

func (l *layout) readFoundry(text string) error {
	config, err := l.foundryConfig(text)
	profile := config.selected(l.getenv)

	source := "src"
	if !l.root.find("src").isFolder() && l.root.find("contracts").isFolder() {
		source = "contracts"
	}
	if profile.Libs == nil {
		profile.Libs = []string{"lib"}
	}
	if len(profile.Libs) > maxLibs {
		profile.Libs, err = profile.Libs[:maxLibs], fmt.Errorf("it is over the limit of %d libs", maxLibs)
	}
	if config.Dependencies != nil {
		profile.Libs = append(profile.Libs, soldeerFolder)
	}
	l.foundry = true
	l.sources = append(l.sources, l.abs(cmp.Or(profile.Src, source)))
	l.mark(auxiliary, cmp.Or(profile.Test, "test"), cmp.Or(profile.Script, "script"))
	l.mark(dependency, cmp.Or(profile.Out, "out"), cmp.Or(profile.Cache, "cache"), cmp.Or(profile.Broadcast, "broadcast"))
	l.addLibs(profile.Libs...)
	for _, line := range profile.Remappings {
		err = cmp.Or(err, l.addRemapping(line))
	}
	for _, line := range strings.Fields(l.getenv("FOUNDRY_REMAPPINGS")) {
		err = cmp.Or(err, l.addFirstRemapping(line))
	}
	return cmp.Or(err, l.addFoundryBuild(profile), l.addSkips(profile.Skip))
}

func (l *layout) readSoldeer(string) error {
	l.addLibs(soldeerFolder)
	return nil
}

func (l *layout) addLibs(folders ...string) {
	l.mark(dependency, folders...)
	for _, folder := range folders {
		l.libs = append(l.libs, l.abs(folder))
	}
}

func (l *layout) addFoundryBuild(profile foundryProfile) (first error) {
	b := build{versions: anyCompiler}
	if profile.Solc != "" {
		b.versions = compilerRange(profile.Solc)
	}
	for _, restriction := range profile.Restrictions[:min(len(profile.Restrictions), maxPatterns)] {
		covers, err := foundryPattern(restriction.Paths)
		first = cmp.Or(first, err)
		if err == nil && restriction.Version != "" && profile.Solc == "" {
			b.overrides = append(b.overrides, override{covers, compilerRange(strings.ReplaceAll(restriction.Version, ",", " "))})
		}
	}
	l.builds = append(l.builds, b)
	return first
}

func (l *layout) addSkips(patterns []string) error {
	if len(patterns) > maxPatterns {
		return fmt.Errorf("it is over the limit of %d patterns to skip", maxPatterns)
	}
	for _, pattern := range patterns {
		covers, err := foundryPattern(pattern)
		if err != nil {
			return err
		}
		l.skips = append(l.skips, covers)
	}
	return nil
}

// foundryPattern matches files as forge does: by a glob over the whole path, or by a part of the file's name.
// Naming a folder does not match what it holds.
func foundryPattern(pattern string) (func(relative string) bool, error) {
	glob, err := compileGlob(pattern)
	if err != nil {
		return nil, fmt.Errorf("%q is not a valid pattern", pattern)
	}
	return func(relative string) bool {
		return glob.MatchString(relative) || glob.MatchString("./"+relative) || strings.Contains(path.Base(relative), pattern)
	}, nil
}
