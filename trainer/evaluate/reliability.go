package evaluate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// Reliability sorts the findings by confidence into thirds, and prints the mean confidence of each beside the share that is true.
func (p Policy) Reliability(examples []dataset.Example, scores []detector.Scores, grades []dataset.Grade) string {
	var found []int
	for i, example := range examples {
		_, known := example.Label.Reaches(dataset.Finding)
		if known && grades[i] == dataset.Finding && hasGrade(example.Rule, dataset.Finding) {
			found = append(found, i)
		}
	}
	slices.SortStableFunc(found, func(a, b int) int { return cmp.Compare(scores[a].Finding, scores[b].Finding) })
	var text strings.Builder
	fmt.Fprintf(&text, "%-22s%9s%12s%7s%16s\n", "findings by confidence", "count", "confidence", "true", "true, weighted")
	names := []string{"lowest third", "middle third", "highest third"}
	for part, name := range names {
		third := found[part*len(found)/len(names) : (part+1)*len(found)/len(names)]
		if len(third) == 0 {
			continue
		}
		var confidence, flaws, weightOfFlaws, weightOfAll float64
		for _, i := range third {
			confidence += float64(scores[i].Finding)
			weight := p.setWeight(examples[i])
			if examples[i].Label.Min == dataset.Finding {
				weight *= p.FlawWeight
				flaws, weightOfFlaws = flaws+1, weightOfFlaws+weight
			}
			weightOfAll += weight
		}
		count := float64(len(third))
		fmt.Fprintf(&text, "%-22s%9d%12.1f%7.1f%16.1f\n", name, len(third), 100*confidence/count, 100*flaws/count, 100*weightOfFlaws/weightOfAll)
	}
	return text.String()
}
