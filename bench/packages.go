//go:build bench

package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// npmPackage is the Solidity of one release on npm.
type npmPackage struct {
	release string // NAME@VERSION
	folder  string // of its sources
	imports []npmPackage
}

func parsePackage(spec string) (p npmPackage) {
	parts := strings.Split(spec, "+")
	p.release, p.folder, _ = strings.Cut(parts[0], ":")
	for _, imported := range parts[1:] {
		p.imports = append(p.imports, parsePackage(imported))
	}
	return p
}

func (p npmPackage) name() string { return p.release[:max(strings.LastIndex(p.release, "@"), 0)] }

// alias is the release as one folder's name, and npm's name for its archive.
func (p npmPackage) alias() string {
	return strings.Trim(strings.NewReplacer("@", "-", "/", "-").Replace(p.release), "-")
}

// fetch copies a package's sources to a folder.
func (b *benchmark) fetch(p npmPackage, to string) error {
	scratch, err := os.MkdirTemp(b.work, "npm")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if err := execute(scratch, "npm", "pack", "--ignore-scripts", p.release); err != nil {
		return err
	}
	if err := execute(scratch, "tar", "--extract", "--gzip", "--strip-components=1", "--file", p.alias()+".tgz"); err != nil {
		return err
	}
	return copySolidity(to, filepath.Join(scratch, p.folder))
}

// project lays a package out as a Foundry project, once, and has forge fill its cache.
func (b *benchmark) project(spec string) (string, error) {
	p, tools := parsePackage(spec), b.forgeFolder()
	dir := filepath.Join(tools, "projects", p.alias())
	done := filepath.Join(dir, "ready")
	if _, err := os.Stat(done); err == nil {
		return dir, nil
	}

	fmt.Fprintln(os.Stderr, "setting up", p.release)
	solc := filepath.Join(tools, "solc")
	if err := errors.Join(os.RemoveAll(dir), writeFile(solc, compiler), os.Chmod(solc, 0o755)); err != nil {
		return "", err
	}
	err := execute(tools, "npm", "install", "--prefix", ".", "--ignore-scripts", "--no-audit", "--no-fund", "--save-exact",
		"@foundry-rs/forge@"+b.forge, "solc@"+solcVersion)
	err = errors.Join(err, b.fetch(p, filepath.Join(dir, "src")))
	var remappings strings.Builder
	for _, imported := range p.imports {
		err = errors.Join(err, b.fetch(imported, filepath.Join(dir, "lib", imported.alias())))
		fmt.Fprintf(&remappings, "'%s/=lib/%s/', ", imported.name(), imported.alias())
	}
	config := fmt.Sprintf(foundryConfig, solc, remappings.String())
	if err := errors.Join(err, writeFile(filepath.Join(dir, "foundry.toml"), config)); err != nil {
		return "", err
	}
	if _, err := b.warmUp(b.forgeLint(dir, "src", lintLink)); err != nil {
		return "", err
	}
	return dir, writeFile(done, "")
}

// foundryConfig names every remapping, so that forge spends no time on looking for them.
const foundryConfig = `[profile.default]
solc = %q
offline = true
auto_detect_remappings = false
remappings = [%s]
`

// eachSolidity visits the Solidity files under root, in order, with their paths relative to it.
func eachSolidity(root string, visit func(path string, text []byte) error) error {
	return fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || filepath.Ext(path) != ".sol" {
			return err
		}
		text, err := os.ReadFile(filepath.Join(root, path))
		if err != nil {
			return err
		}
		return visit(path, text)
	})
}

// copySolidity leaves out a package's tests, which import other packages.
func copySolidity(to, from string) error {
	return eachSolidity(from, func(path string, text []byte) error {
		if strings.HasPrefix(path, "test/") {
			return nil
		}
		return writeFile(filepath.Join(to, path), pinnedPragma.ReplaceAllString(string(text), "pragma solidity ^$1"))
	})
}

// pinnedPragma names one compiler, which is widened so that forge takes the one that we have.
var pinnedPragma = regexp.MustCompile(`pragma solidity =?(0\.8\.)`)

func writeFile(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o644)
}
