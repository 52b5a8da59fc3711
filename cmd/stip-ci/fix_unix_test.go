//go:build unix

package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
)

func TestFixKeepsModeMarkAndLineEndings(t *testing.T) {
	dress := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
	folder := fixture.New(t, fixture.Files{"A.sol": dress(fixture.Vault)})
	if err := os.Chmod(folder.Join("A.sol"), 0o640); err != nil {
		t.Fatal(err)
	}
	finish(t, command(folder, "scan")).expect(t, outcome{1, "    + balances[msg.sender] = 0;\n", ""})
	finish(t, command(folder, "scan --format json")).expect(t, outcome{1, `"title": "Update the state before the call"`, ""})
	finish(t, command(folder, "scan --sarif")).expect(t, outcome{1, `"insertedContent"`, ""})
	finish(t, command(folder, "scan --fix")).expect(t, outcome{0, "No findings", "A.sol: fixed reentrancy in withdraw: Update the state"})
	info, err := os.Stat(folder.Join("A.sol"))
	if got := folder.Read("A.sol"); got != dress(fixture.MendedVault) || err != nil || info.Mode() != 0o640 {
		t.Errorf("got %q, %v, %v", got, info.Mode(), err)
	}
	finish(t, command(folder, "scan --fix")).expect(t, outcome{0, "No findings", "No file was changed."})
}

func TestFixLeavesAloneWhatItMayNotWrite(t *testing.T) {
	folder := fixture.New(t, fixture.Files{"real/A.sol": fixture.Vault, "src/Link.sol": "-> ../real/A.sol", "linked": "-> real"})
	for _, path := range []string{"src/Link.sol", "linked"} {
		finish(t, command(folder, "scan --fix "+path)).expect(t, outcome{1, "1 error", "behind a symbolic link"})
	}
	if err := os.Chmod(folder.Join("real/A.sol"), 0o444); err != nil {
		t.Fatal(err)
	}
	finish(t, command(folder, "scan --fix real")).expect(t, outcome{2, "1 error", "it is read-only"})
	if got := folder.Read("real/A.sol"); got != fixture.Vault {
		t.Errorf("the file is now\n%s", got)
	}
}
