//go:build unix

package main

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
)

func TestOutputDestroysNothing(t *testing.T) {
	folder := fixture.New(t, fixture.Files{"A.sol": fixture.Vault, "foundry.toml": "", "notes.txt": fixture.Clean, "link": "-> A.sol"})
	finish(t, command(folder, "baseline --output known.json")).expect(t, outcome{0, "", "Recorded"})
	folder.Write(fixture.Files{"stip-ci.toml": `baseline = "known.json"`})
	for output, args := range map[string]string{
		"known.json": "scan", "stip-ci.toml": "baseline", "foundry.toml": "scan", "notes.txt": "scan notes.txt", "link": "baseline",
	} {
		before := folder.Read(output)
		finish(t, command(folder, args+" --output "+output)).expect(t, outcome{2, "", "cannot write " + output})
		if folder.Read(output) != before {
			t.Errorf("%s overwrote %s", args, output)
		}
	}
	// Renewing the baseline that the settings name is what the command is for.
	finish(t, command(folder, "baseline --output known.json")).expect(t, outcome{0, "", "Recorded"})
}
