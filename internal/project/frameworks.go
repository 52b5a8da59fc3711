package project

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Hardhat's and Truffle's configurations are programs, which must not be run. Only settings written as plain
// `key: "value"` are read from them, and Brownie's few keys have the same shape.
var (
	literalSetting = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(\w+)["']?[ \t]*:[ \t]*\[?[ \t]*(?:["'` + "`" + `]([^"'` + "`" + `$\n]*)["'` + "`" + `]|([\w./-]+)[ \t]*(?:#|$))`)
	})
	brownieRemapping = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^[ \t]*(?:-|remappings:)[ \t]*["']?([^\s"'=]+)=([^\s"']+)`)
	})
)

// literals holds the values that each key is given.
type literals map[string][]string

// findLiterals reads the given keys. Bare values count only in YAML: in a program they are variables.
func findLiterals(text string, bare bool, keys ...string) literals {
	found := literals{}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if strings.IndexAny(line, "/*#") == 0 || !slices.ContainsFunc(keys, func(key string) bool { return strings.Contains(line, key) }) {
			continue
		}
		for _, match := range literalSetting().FindAllStringSubmatch(line, -1) {
			if value := match[2]; value != "" || bare {
				found[match[1]] = append(found[match[1]], cmp.Or(value, match[3]))
			}
		}
	}
	return found
}

func (found literals) first(key, otherwise string) string {
	return cmp.Or(cmp.Or(found[key]...), otherwise)
}

// compiler gives the version named under the keys, unless several differ in their minor number and so in their arithmetic.
func (found literals) compiler(keys ...string) (version string) {
	minor := func(version string) string { return strings.Split(version, ".")[1] }
	for _, key := range keys {
		for _, value := range found[key] {
			if next := release(value); next != "" {
				if version = cmp.Or(version, next); minor(version) != minor(next) {
					return ""
				}
			}
		}
	}
	return version
}

func (l *layout) readHardhat(text string) error {
	found := findLiterals(text, false, "sources", "tests", "cache", "artifacts", "solidity", "version")
	l.sources = append(l.sources, l.abs(found.first("sources", "contracts")))
	l.mark(auxiliary, found.first("tests", "test"), "scripts")
	l.mark(dependency, found.first("cache", "cache"), found.first("artifacts", "artifacts"))
	l.compiler = cmp.Or(l.compiler, found.compiler("solidity", "version"))
	return nil
}

func (l *layout) readTruffle(text string) error {
	found := findLiterals(text, false, "_directory", "version")
	l.sources = append(l.sources, l.abs(found.first("contracts_directory", "contracts")))
	l.mark(auxiliary, found.first("test_directory", "test"), found.first("migrations_directory", "migrations"))
	l.mark(dependency, found.first("build_directory", "build"), "installed_contracts")
	l.libs = append(l.libs, l.abs("installed_contracts"))
	l.compiler = cmp.Or(l.compiler, found.compiler("version"))
	return nil
}

func (l *layout) readBrownie(text string) error {
	found := findLiterals(text, true, "contracts", "tests", "scripts", "build", "version")
	l.sources = append(l.sources, l.abs(found.first("contracts", "contracts")))
	l.mark(auxiliary, found.first("tests", "tests"), found.first("scripts", "scripts"))
	l.mark(dependency, found.first("build", "build"))
	l.compiler = cmp.Or(l.compiler, found.compiler("version"))

	// Brownie installs packages for the user, not for the project.
	home, _ := os.UserHomeDir()
	packages := filepath.Join(home, ".brownie", "packages")
	l.libs = append(l.libs, l.abs(packages))
	for _, match := range brownieRemapping().FindAllStringSubmatch(text, maxRemappings) {
		target := match[2]
		if l.root.find(target) == nil {
			target = filepath.Join(packages, target)
		}
		l.remappings = append(l.remappings, remapping{prefix: match[1], target: target})
	}
	return nil
}
