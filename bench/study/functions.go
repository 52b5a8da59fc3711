package study

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// Functions gives an example with no label for each function of a set and each rule that has a sink in it.
// A project that has one function twice gives it once.
func Functions(set *dataset.Set, splits dataset.Splits, segmenter dataset.Segmenter) ([]dataset.Example, error) {
	workspace, err := dataset.OpenWorkspace(set.Folder, nil)
	if err != nil {
		return nil, err
	}
	type name struct{ rule, contract, function string }
	found, err := dataset.Parallel(set.Projects(workspace.Files), func(paths []string) (examples []dataset.Example, err error) {
		numbers := map[name]int{}
		workspace.EachSequence(paths, segmenter, func(file dataset.File, sequence *segment.Sequence) {
			key := name{sequence.Rule, sequence.Function.Contract, sequence.Function.Name}
			if _, seen := numbers[key]; !seen {
				numbers[key] = len(examples)
				examples = append(examples, dataset.Example{Rule: key.rule, Weight: 1, Split: splits.Of(set, file.Path)})
			}
			examples[numbers[key]].Add(dataset.Strip(sequence))
		})
		return examples, nil
	})
	return slices.Concat(found...), err
}
