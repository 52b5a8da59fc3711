package scan

import (
	"maps"
	"slices"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// canSpareDoubles reports whether nothing would come of the notes that test doubles give: they are not shown, no baseline
// has to be matched with them, and the user has asked about no file by name.
func (s *Session) canSpareDoubles() bool {
	return s.options.Level > finding.Note && s.config.baseline == nil && !s.namesFile() && !s.options.PreCommit
}

func (s *Session) namesFile() bool { return slices.ContainsFunc(s.Workspace.Paths, project.IsSolidity) }

// holdsOnlyDoubles matches a file with code, all of which is only for tests.
func holdsOnlyDoubles(unit *resolve.Unit) (found bool) {
	for _, contract := range unit.Contracts {
		if contract.Decl.Kind == solparser.Interface {
			continue
		}
		if !contract.OnlyForTests() {
			return false
		}
		found = true
	}
	return found
}

// stopSparingDoubles has the files that were spared scanned in full when they are next asked for.
func (s *Session) stopSparingDoubles() {
	s.sparesDoubles = false
	maps.DeleteFunc(s.results, func(_ string, result *fileResult) bool { return result.spared })
}
