package project

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"
)

// brownieConfig holds the keys of brownie-config.yaml that bear on a scan.
type brownieConfig struct {
	Folders struct {
		Contracts, Tests, Scripts, Build string
	} `yaml:"project_structure"`
	Compiler struct {
		Solc struct {
			Version    string
			Remappings yaml.Node // one, or a list
		}
	}
}

func (l *layout) readBrownie(text string) error {
	var config brownieConfig
	err := yaml.Unmarshal([]byte(text), &config)
	folders, solc := config.Folders, config.Compiler.Solc
	l.sources = append(l.sources, l.abs(cmp.Or(folders.Contracts, "contracts")))
	l.mark(auxiliary, cmp.Or(folders.Tests, "tests"), cmp.Or(folders.Scripts, "scripts"))
	l.mark(dependency, cmp.Or(folders.Build, "build"))
	if solc.Version == "" && err == nil {
		l.builds = append(l.builds, build{versions: anyCompiler})
	} else {
		l.builds = append(l.builds, build{versions: compilerRange(solc.Version)})
	}

	// Brownie installs packages for the user, not for the project.
	home, _ := os.UserHomeDir()
	packages := filepath.Join(home, ".brownie", "packages")
	l.libs = append(l.libs, l.abs(packages))
	for _, line := range append(solc.Remappings.Content, &solc.Remappings) {
		prefix, target, ok := strings.Cut(line.Value, "=")
		if !ok || len(l.remappings) == maxRemappings {
			continue
		}
		if l.root.find(target) == nil {
			target = filepath.Join(packages, target)
		}
		l.remappings = append(l.remappings, remapping{prefix: prefix, target: target})
	}
	if _, isStricter := errors.AsType[*yaml.TypeError](err); isStricter {
		return nil // Brownie's own YAML reader accepts a repeated key
	}
	return err
}
