package dataset

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/stip-ci/stip-ci/internal/segment"
)

// mostUnlabelled bounds the sequences that are kept for one rule.
const mostUnlabelled = 8000

// Unlabelled allows every grade.
var Unlabelled = Range{Silence, Finding}

// Sinks gives an unlabelled example for each distinct sequence in a sample of each set's projects, never of the test split.
// Share scales the size of the samples.
func (m *Manifest) Sinks(ctx context.Context, splits Splits, selection Selection, share float64) ([]Example, error) {
	var all []Example
	for _, set := range m.Sets {
		count := int(share * float64(set.UnlabelledProjects))
		if count == 0 {
			continue
		}
		examples, err := set.sinks(splits, count, selection.Segmenter(ctx))
		if ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			return nil, err
		}
		all = append(all, examples...)
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	seen, counts := map[uint64]bool{}, map[string]int{}
	return slices.DeleteFunc(all, func(example Example) bool {
		digest := example.bagDigest()
		if seen[digest] || counts[example.Rule] == mostUnlabelled {
			return true
		}
		seen[digest] = true
		counts[example.Rule]++
		return false
	}), nil
}

func (s *Set) sinks(splits Splits, projectCount int, segmenter Segmenter) ([]Example, error) {
	workspace, err := OpenWorkspace(s.Folder, nil)
	if err != nil {
		return nil, err
	}
	projects := s.ShuffledProjects(workspace.Files, 1, func(path string) bool { return splits.Of(s, path) != Test })
	found, err := Parallel(projects[:min(len(projects), projectCount)], func(paths []string) ([]Example, error) {
		var examples []Example
		seen := map[uint64]bool{}
		workspace.EachSequence(paths, segmenter, func(file File, sequence *segment.Sequence) {
			example := Example{
				Rule: sequence.Rule, Bag: []Sequence{Strip(sequence)}, Label: Unlabelled, Weight: 1,
				Origin: Origin{Set: s.Name, Group: s.Group(file.Path)}, Split: splits.Of(s, file.Path),
			}
			if digest := example.bagDigest(); !seen[digest] {
				seen[digest] = true
				examples = append(examples, example)
			}
		})
		return examples, nil
	})
	return slices.Concat(found...), err
}
