package sarif

import (
	"github.com/owenrumney/go-sarif/v2/sarif"

	"github.com/stip-ci/stip-ci/internal/finding"
)

// fixes gives each fix as one change of its file. Every region refers to the file as it was scanned.
func fixes(offered []finding.Fix) (fixes []*sarif.Fix) {
	for _, fix := range offered {
		change := &sarif.ArtifactChange{ArtifactLocation: sarif.ArtifactLocation{URI: new(uri(fix.Edits[0].Location.Path))}}
		for _, edit := range fix.Edits {
			replacement := &sarif.Replacement{DeletedRegion: *location(edit.Location).PhysicalLocation.Region}
			if edit.Text != "" {
				replacement.InsertedContent = &sarif.ArtifactContent{Text: &edit.Text}
			}
			change.Replacements = append(change.Replacements, replacement)
		}
		fixes = append(fixes, &sarif.Fix{Description: message(fix.Title), ArtifactChanges: []*sarif.ArtifactChange{change}})
	}
	return fixes
}
