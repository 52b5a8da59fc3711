package trainer

import (
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/stip-ci/stip-ci/trainer/dataset"
)

const cardLimits = `
## Limits

- The student sees only the slices that stip-ci cuts. A flaw with no sink, or one that the facts do not show, is not found.
- A score is confidence, never severity. No findings does not mean that the code is safe.
- The file holds weights and aggregate statistics over a closed vocabulary: no source, and no name from one.
`

// card is the model card of a student that was trained on a corpus.
func (m *Method) card(corpus *dataset.Corpus, d *division, scores string) (string, error) {
	var text strings.Builder
	method := "distilled from a teacher, on pseudo-samples and on the training split"
	if m.StudentOnly {
		method = "trained on the labels alone, with no teacher"
	}
	fmt.Fprintf(&text, "# Model card\n\nAn AF-STip student, %s, by `stip-ci trainer train` on %s.\n\n## Data\n\n", method, m.Session.Device())
	text.WriteString("| Set | Source | Commit | Licence | Labelled by |\n|---|---|---|---|---|\n")
	for _, s := range corpus.Sources {
		fmt.Fprintf(&text, "| %s | %s | %s | %s | %s |\n", s.Name, s.Source, s.Commit, s.Licence, s.LabelledBy)
	}
	text.WriteString("\n| Rule | Real training examples | Edited or written | Real validation examples |\n|---|--:|--:|--:|\n")
	for _, rule := range d.rules {
		realCount, all := countExamples(d.training, rule)
		validation, _ := countExamples(d.validation, rule)
		fmt.Fprintf(&text, "| %s | %d | %d | %d |\n", rule, realCount, all-realCount, validation)
	}
	fmt.Fprintf(&text, "\n## Scores\n\nOn the real validation examples. They also set the thresholds, so these figures lean high; "+
		"`stip-ci trainer eval --split test` gives ones that do not.\n\n```\n%s\n```\n", strings.TrimSpace(scores))
	return m.endCard(&text)
}

func countExamples(examples []dataset.Example, rule string) (realCount, all int) {
	for _, example := range examples {
		if example.Rule == rule {
			all++
			if example.Origin.Real() {
				realCount++
			}
		}
	}
	return realCount, all
}

func (m *Method) dataFreeCard(teacher *Teacher) (string, error) {
	var text strings.Builder
	fmt.Fprintf(&text, "# Model card\n\nAn AF-STip student for %s, made by `stip-ci trainer distill` from a teacher's file alone. "+
		"It has seen no real code and has no scores: measure it with `stip-ci trainer eval`.\n", strings.Join(teacher.Rules, ", "))
	return m.endCard(&text)
}

func (m *Method) endCard(text *strings.Builder) (string, error) {
	settings, err := toml.Marshal(m.Settings)
	fmt.Fprintf(text, "\n## Settings\n\n```toml\n%s```\n%s", settings, cardLimits)
	return text.String(), err
}
