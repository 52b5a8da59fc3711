// Package datasettest lays out labelled sets for tests.
package datasettest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// Bank has a reentrancy in withdraw (lines 4 to 8, the call on line 5), and no call in deposit (line 9).
const Bank = `pragma solidity ^0.8.0;
contract Bank {
    mapping(address => uint256) owed;
    function withdraw() external {
        (bool ok, ) = msg.sender.call{value: owed[msg.sender]}("");
        require(ok);
        owed[msg.sender] = 0;
    }
    function deposit() external payable { owed[msg.sender] += msg.value; }
}
`

// Dice has weak randomness in play (lines 3 to 7).
const Dice = `pragma solidity ^0.8.0;
contract Dice {
    function play(uint256 guess) external payable {
        if (uint256(keccak256(abi.encode(block.prevrandao))) % 6 == guess) {
            payable(msg.sender).transfer(msg.value * 5);
        }
    }
}
`

// Folder writes files, by their paths, into a new folder.
func Folder(t testing.TB, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// Split is the text of a split file that holds out the given lines of set, project and split.
func Split(lines string) string {
	return "# stip-ci split, version 1: set, project, split. Projects that are not listed train.\n" + lines
}

// Manifest writes files, one of which is manifest.toml, and reads that one. Its sets lie beside it.
func Manifest(t testing.TB, files map[string]string) *dataset.Manifest {
	t.Helper()
	folder := Folder(t, files)
	manifest, err := dataset.ReadManifest(filepath.Join(folder, "manifest.toml"), folder)
	if err != nil {
		t.Fatal(err)
	}
	return manifest
}
