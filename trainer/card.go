package trainer

import (
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/weights"
)

const cardLimits = `
## Limits

- The student sees only the slices that stip-ci cuts. A flaw with no sink, or one that the facts do not show, is not found.
- A score is confidence, never severity. No findings does not mean that the code is safe.
- The file holds weights and aggregate statistics over a closed vocabulary: no source, and no name from one.
`

// card is the model card of a student that was trained on a corpus.
func (m *Method) card(corpus *dataset.Corpus, d *division, heads []weights.Head, scores string) (string, error) {
	var text strings.Builder
	method := fmt.Sprintf("distilled from %d networks and %d forests, on the training and validation splits, "+
		"%d unlabelled sinks and pseudo-samples",
		2*m.Teachers, m.Teachers, len(d.unlabelled))
	if m.StudentOnly {
		method = "trained on the training split's labels alone"
	}
	fmt.Fprintf(&text, "# Model card\n\nAn AF-STip student, %s. `stip-ci trainer train` made it on %s, with the settings below.\n\n",
		method, m.Session.Device())
	text.WriteString("## Data\n\n| Set | Source | Commit | Licence | Labelled by |\n|---|---|---|---|---|\n")
	for _, s := range corpus.Sources {
		fmt.Fprintf(&text, "| %s | %s | %s | %s | %s |\n", s.Name, s.Source, s.Commit, s.Licence, s.LabelledBy)
	}
	text.WriteString("\n| Rule | Real examples | Of which findings | Edited or written | Least score of a finding |\n")
	text.WriteString("|---|--:|--:|--:|--:|\n")
	for _, head := range heads {
		own := filter.Where(dataset.Selection{head.Rule}.Of(d.training), canTrain)
		unedited := filter.Where(own, func(e dataset.Example) bool { return e.Origin.Real() })
		findings := filter.Where(unedited, func(e dataset.Example) bool { return e.Label.Min == dataset.Finding })
		fmt.Fprintf(&text, "| %s | %d | %d | %d | %.2f |\n", head.Rule, len(unedited), len(findings), len(own)-len(unedited), head.Finding)
	}
	fmt.Fprintf(&text, "\n## Scores\n\nThese scores also set the thresholds, and the examples shaped the facts, so the figures lean high. "+
		"`stip-ci trainer eval --split test` gives ones that do not.\n\n```\n%s\n```\n", strings.TrimSpace(scores))
	return m.endCard(&text)
}

func (m *Method) dataFreeCard(teacher *Teacher) (string, error) {
	var text strings.Builder
	fmt.Fprintf(&text, "# Model card\n\nAn AF-STip student for %s, made by `stip-ci trainer distill` from a teacher's file alone. "+
		"It has seen no real code and has no scores: measure it with `stip-ci trainer eval`.\n", strings.Join(teacher.Rules(), ", "))
	return m.endCard(&text)
}

func (m *Method) endCard(text *strings.Builder) (string, error) {
	settings, err := toml.Marshal(m.Settings)
	fmt.Fprintf(text, "\n## Settings\n\n```toml\n%s```\n%s", settings, cardLimits)
	return text.String(), err
}
