package study

import (
	"slices"

	"github.com/stip-ci/stip-ci/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

func sinkHasAny(sequence dataset.Sequence, names ...string) bool {
	for fact := range sequence.Tokens[sequence.Sink].Facts.All() {
		if slices.Contains(names, fact.String()) {
			return true
		}
	}
	return false
}

// callsListedToken reports whether a reentrancy sink moves ERC-20 tokens of a contract that is fixed, or that an admin chose.
func callsListedToken(sequence dataset.Sequence) bool {
	return sinkHasAny(sequence, "erc20-transfer", "erc20-transfer-from") && sinkHasAny(sequence, "is-constant", "by-admin", "allow-listed")
}

// isOfTheKind reports whether the team wants a finding for a function's calls to listed tokens: the base notes them,
// and neither a lock nor an admin check stands before them.
func isOfTheKind(calls dataset.Example, grade dataset.Grade) bool {
	return grade == dataset.Note && !slices.ContainsFunc(calls.Bag, func(s dataset.Sequence) bool { return sinkHasAny(s, "lock-held", "caller-admin") })
}

// ListedTokenCalls gives an example for each function of a set that calls a listed token before it is done.
// Its bag holds only those calls, and it has no label. A project that has one function twice gives it once.
func ListedTokenCalls(set *dataset.Set, splits dataset.Splits, segmenter dataset.Segmenter) ([]dataset.Example, error) {
	workspace, err := dataset.OpenWorkspace(set.Folder, nil)
	if err != nil {
		return nil, err
	}
	found, err := dataset.Parallel(set.Projects(workspace.Files), func(paths []string) (examples []dataset.Example, err error) {
		session, numbers := workspace.NewSession(), map[[2]string]int{}
		for _, path := range paths {
			source, err := session.Load(path)
			if err != nil {
				return nil, err
			}
			sequences, _ := segmenter(session.Program, source) // a file over a limit gives what it can
			for i := range sequences {
				sequence := dataset.Strip(&sequences[i])
				if sequences[i].Rule != segment.Reentrancy || !callsListedToken(sequence) {
					continue
				}
				name := [2]string{sequences[i].Function.Contract, sequences[i].Function.Name}
				if _, seen := numbers[name]; !seen {
					numbers[name] = len(examples)
					examples = append(examples, dataset.Example{Rule: segment.Reentrancy, Weight: 1, Split: splits.Of(set, path)})
				}
				examples[numbers[name]].Add(sequence)
			}
		}
		return examples, nil
	})
	return slices.Concat(found...), err
}
