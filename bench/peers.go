//go:build bench

package main

import (
	"fmt"
	"path/filepath"
	"runtime"
)

const (
	openZeppelin = "@openzeppelin/contracts@5.7.0"
	solady       = "solady@0.1.26:src"
	aave         = "@aave/core-v3@1.19.3:contracts"

	forgeRelease = "1.7.1"
	solcVersion  = "0.8.30"
)

// packages are two libraries and seven protocols. Each is NAME@VERSION[:FOLDER], with a + before each package that it imports.
var packages = []string{
	openZeppelin, solady, aave, "@morpho-org/morpho-blue@1.0.0:src",
	"@safe-global/safe-smart-account@1.5.0:contracts", "@0xsequence/wallet-contracts@3.0.1:contracts",
	"@uniswap/v4-core@1.0.2:src+solmate@6.8.0",
	"@account-abstraction/contracts@0.8.0+@openzeppelin/contracts@5.1.0",
	"@arbitrum/nitro-contracts@3.2.0:src+@openzeppelin/contracts@4.7.3+@openzeppelin/contracts-upgradeable@4.7.3" +
		"+@offchainlabs/upgrade-executor@1.1.0-beta.0+solady@0.0.182",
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

// lintLink is part of the link that follows each of forge's lints.
const lintLink = "getfoundry.sh/"

func (b *benchmark) peers() error {
	table("Beside a warm `forge lint` "+b.forge, "Work", "stip-ci", "CPU", "Memory", "forge lint", "CPU", "Memory", "Ratio")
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
		if costs, err = b.compare(b.scan(dir, "--sarif", "src"), b.forgeLint(dir, "src", lintLink)); err != nil {
			return err
		}
		row("`"+parsePackage(spec).release+"`", costs[0], costs[1])
	}
	return nil
}

func (b *benchmark) forgeLint(dir, path, proof string) command {
	// The program itself, since npm's launcher would add Node's start-up to forge's time.
	forge := filepath.Join(b.forgeFolder(), "node_modules", "@foundry-rs", "forge-"+runtime.GOOS+"-"+runtime.GOARCH, "bin", "forge")
	return command{dir: dir, args: []string{forge, "lint", path}, proof: proof}
}

// forgeFolder holds one version of forge, and the projects whose caches it has filled.
func (b *benchmark) forgeFolder() string { return filepath.Join(b.work, "forge-"+b.forge) }
