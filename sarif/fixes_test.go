package sarif_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/report/reporttest"
)

func TestAFixIsReplacementsInOneFile(t *testing.T) {
	found := reporttest.Reentrancy("a b.sol", 12)
	insertion := finding.Edit{Location: finding.Location{Path: "a b.sol", Line: 12, Column: 1, EndLine: 12, EndColumn: 1}, Text: "{0}\r\n"}
	removal := finding.Edit{Location: finding.Location{Path: "a b.sol", Line: 14, Column: 1, EndLine: 15, EndColumn: 1}}
	found.Fixes = []finding.Fix{{Title: "Move it", Edits: []finding.Edit{insertion, removal}}}

	change := run(t, reporttest.Result(found)).Results[0].Fixes[0].ArtifactChanges[0]
	inserted, removed := change.Replacements[0], change.Replacements[1]
	// With no end column, a region would take in the rest of its line.
	isEmpty := *inserted.DeletedRegion.StartColumn == 1 && *inserted.DeletedRegion.EndColumn == 1
	if *change.ArtifactLocation.URI != "a%20b.sol" || !isEmpty || *inserted.InsertedContent.Text != insertion.Text {
		t.Errorf("the insertion is %+v in %s", inserted, *change.ArtifactLocation.URI)
	}
	if removed.InsertedContent != nil || *removed.DeletedRegion.StartLine != 14 || *removed.DeletedRegion.EndLine != 15 {
		t.Errorf("the removal is %+v", removed)
	}
}
