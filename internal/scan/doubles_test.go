package scan_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/scan"
)

func TestTestDoublesAreAnalysedOnlyWhereTheirNotesMatter(t *testing.T) {
	mock := edit(vault, "contract Vault", "contract MockVault")
	const heir = "import './Mock.sol';\ncontract Live is MockVault {}\n"
	for name, test := range map[string]struct {
		files          fixture.Files
		options        scan.Options
		want           string
		spared, hidden int
	}{
		"notes are hidden": {files: fixture.Files{"Mock.sol": mock}, spared: 1},
		"notes are shown":  {files: fixture.Files{"Mock.sol": mock}, options: scan.Options{Level: finding.Note}, want: "Mock.sol"},
		"it is named":      {files: fixture.Files{"Mock.sol": mock}, options: scan.Options{Paths: []string{"Mock.sol"}}, hidden: 1},
		"it is deployed":   {files: fixture.Files{"src/Mock.sol": mock, "src/Live.sol": heir}, want: "src/Mock.sol"},
		"beside real code": {files: fixture.Files{"Mock.sol": mock + "contract Other {}\n"}, hidden: 1},
		"it is broken":     {files: fixture.Files{"Mock.sol": edit(mock, "require(ok);", "x = ;")}, want: "!Mock.sol", spared: 1},
		"a comment silences its note": {
			files: fixture.Files{"Mock.sol": suppressed(mock, "stip-ci-disable-next-line reentrancy -- a test")},
		},
	} {
		t.Run(name, func(t *testing.T) {
			result := run(t, fixture.New(t, test.files), test.options)
			expect(t, result, test.want)
			if result.DoublesSpared != test.spared || result.InTests != test.hidden {
				t.Errorf("%d files were spared and %d notes hidden, want %d and %d",
					result.DoublesSpared, result.InTests, test.spared, test.hidden)
			}
		})
	}
}

func TestADiffSparesTestDoublesUnlessOneMayHideAnOldFinding(t *testing.T) {
	mock := edit(vault, "contract Vault", "contract MockVault")
	for name, test := range map[string]struct {
		before, after fixture.Files
		want          string
		spared        int
	}{
		"a double is added": {before: fixture.Files{"A.sol": clean}, after: fixture.Files{"Mock.sol": mock}, spared: 1},
		"a flaw is copied, and the first becomes a double": {
			before: fixture.Files{"A.sol": vault}, want: "B.sol",
			after: fixture.Files{"A.sol": edit(vault, "contract Vault {", "// For testing only.\ncontract Vault { uint x;"), "B.sol": vault},
		},
		"a comment silences its note": {
			before: fixture.Files{"Mock.sol": suppressed(mock, "stip-ci-disable-next-line reentrancy -- a test")},
			after:  fixture.Files{"Mock.sol": "\n" + suppressed(mock, "stip-ci-disable-next-line reentrancy -- a test")},
		},
	} {
		t.Run(name, func(t *testing.T) {
			repo := fixture.Repository(t, test.before)
			repo.Write(test.after)
			result := run(t, repo, scan.Options{Diff: "main"})
			if expect(t, result, test.want); result.DoublesSpared != test.spared {
				t.Errorf("%d files were spared, want %d", result.DoublesSpared, test.spared)
			}
		})
	}
}
