//go:build bench

package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

const (
	openZeppelin = "@openzeppelin/contracts@5.7.0"
	solady       = "solady@0.1.26:src"

	forgeVersion = "1.7.1"
	solcVersion  = "0.8.30"
)

// packages are two libraries and four protocols.
var packages = []string{
	openZeppelin, solady, "@aave/core-v3@1.19.3:contracts", "@morpho-org/morpho-blue@1.0.0:src",
	"@safe-global/safe-smart-account@1.5.0:contracts", "@0xsequence/wallet-contracts@3.0.1:contracts",
}

// compiler stands in for solc. Forge asks for its version on every run, so that answer must not wait for Node. It compiles
// only until the project is ready, so a timed run that found forge's cache cold would fail and not flatter us.
const compiler = `#!/bin/sh
for argument; do
  [ "$argument" = --version ] && exec echo "Version: ` + solcVersion + `+commit.73712a01"
done
[ -e ready ] && exit 1
exec node --print 'require("solc").compile(fs.readFileSync(0).toString())'
`

func (b *benchmark) peers() error {
	table("Beside a warm `forge lint` "+forgeVersion, "Work", "stip-ci", "CPU", "Memory", "forge lint", "CPU", "Memory", "Ratio")
	row := func(work string, ours, theirs cost) {
		fmt.Printf("| %s | %v | %v | %.2f |\n", work, ours, theirs, ratio(ours, theirs))
	}
	const file = "src/token/ERC20/ERC20.sol"
	dir, err := b.project(openZeppelin)
	if err != nil {
		return err
	}
	costs, err := b.compare(b.scan(dir, "--sarif", file), b.forgeLint(dir, file, ""))
	if err != nil {
		return err
	}
	row("ERC20.sol with its imports", costs[0], costs[1])

	for _, spec := range b.packages {
		if dir, err = b.project(spec); err != nil {
			return err
		}
		// With an import missing, forge prints no lints and exits as if all were well.
		if costs, err = b.compare(b.scan(dir, "--sarif", "src"), b.forgeLint(dir, "src", "forge-lint")); err != nil {
			return err
		}
		name, _, _ := strings.Cut(spec, ":")
		row("`"+name+"`", costs[0], costs[1])
	}
	return nil
}

func (b *benchmark) forgeLint(dir, path, proof string) command {
	// The program itself, since npm's launcher would add Node's start-up to forge's time.
	forge := filepath.Join(b.work, "node_modules", "@foundry-rs", "forge-"+runtime.GOOS+"-"+runtime.GOARCH, "bin", "forge")
	return command{dir: dir, args: []string{forge, "lint", path}, proof: proof}
}

// project lays NAME@VERSION[:FOLDER] out as a Foundry project, once, and has forge fill its cache.
func (b *benchmark) project(spec string) (string, error) {
	name, folder, _ := strings.Cut(spec, ":")
	alias := strings.Trim(strings.NewReplacer("@", "-", "/", "-").Replace(name), "-")
	dir := filepath.Join(b.work, "projects", alias)
	done := filepath.Join(dir, "ready")
	if _, err := os.Stat(done); err == nil {
		return dir, nil
	}

	fmt.Fprintln(os.Stderr, "setting up", name)
	err := execute(b.work, "npm", "install", "--prefix", ".", "--ignore-scripts", "--no-audit", "--no-fund", "--save-exact",
		"@foundry-rs/forge@"+forgeVersion, "solc@"+solcVersion, alias+"@npm:"+name)
	if err != nil {
		return "", err
	}
	solc := filepath.Join(b.work, "solc")
	err = errors.Join(
		os.RemoveAll(dir),
		copySolidity(filepath.Join(dir, "src"), filepath.Join(b.work, "node_modules", alias, folder)),
		os.WriteFile(solc, []byte(compiler), 0o755),
		writeFile(filepath.Join(dir, "foundry.toml"), fmt.Sprintf("[profile.default]\nsolc = %q\noffline = true\nlibs = []\n", solc)))
	if err != nil {
		return "", err
	}
	if _, err := b.warmUp(b.forgeLint(dir, "src", "forge-lint")); err != nil {
		return "", err
	}
	return dir, writeFile(done, "")
}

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
