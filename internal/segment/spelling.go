package segment

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// spellings gives, for the rarer words of an outline, the identifiers without one of which no trace has them.
// The names of the stubs that lead to such a word are among them.
var spellings = map[Word][]string{
	OpWords[flow.TxOrigin]:    {"origin"},
	OpWords[flow.Timestamp]:   {"timestamp", "now"},
	OpWords[flow.BlockNumber]: {"number", "slotnum"},
	OpWords[flow.BlockEntropy]: {
		"blockhash", "blobhash", "coinbase", "difficulty", "prevrandao", "gaslimit", "gas", "gasleft", "gasprice", "basefee", "blobbasefee",
	},
	OpWords[flow.Balance]:  {"balance", "selfbalance"},
	OpWords[flow.CodeSize]: {"code", "codehash", "extcodesize", "extcodehash", "isContract"},
	// Assembly can call the precompile.
	OpWords[flow.Recover]:    {"ecrecover", "staticcall", "recover", "tryRecover", "isValidSignatureNow"},
	WordSelfdestruct:         {"selfdestruct", "suicide"},
	WordCreate:               {"new", "create"},
	WordCreate2:              append([]string{"new", "create2"}, deployingStubs...),
	CallWords[flow.Delegate]: {"delegatecall", "callcode", "functionDelegateCall"},
	// What a constructor delegates is a plain call to its creator.
	CallWords[flow.LowLevel]: append([]string{
		"call", "delegatecall", "callcode", "functionDelegateCall",
		"sendValue", "safeTransferETH", "forceSafeTransferETH", "functionCall", "functionCallWithValue", "callContract",
	}, deployingStubs...),
}

var deployingStubs = []string{"deploy", "deployDeterministic", "deployDeterministicERC1967", "cloneDeterministic"}

// mayApply is false if nothing that a file declares or imports can give one of the rule's Words, so that nothing need be traced for it.
func (r *Rule) mayApply(program *resolve.Program, source *project.Source) bool {
	return len(r.Words) == 0 || slices.ContainsFunc(r.Words, func(word Word) bool {
		return spellings[word] == nil || reachesSpelling(program, source, word)
	})
}

func reachesSpelling(program *resolve.Program, source *project.Source, word Word) bool {
	return reaches(source, func(file *project.Source) bool { return spells(program, file, word) })
}

// mayApplyToViews is false if the rule looks only at method calls, and a file's view and pure functions can make none:
// it and all that it imports are libraries, and the compiler makes a static call of a pointer to a view.
func (r *Rule) mayApplyToViews(source *project.Source, version resolve.Version) bool {
	if !slices.Equal(r.Words, []Word{CallWords[flow.Method]}) || !version.StaticViews() {
		return true
	}
	return reaches(source, func(file *project.Source) bool {
		return slices.Contains(file.Imports, nil) ||
			slices.ContainsFunc(file.Tree.Contracts, func(c *solparser.Contract) bool { return c.Kind != solparser.Library })
	})
}

// reaches reports whether a file matches, or one that it imports however indirectly.
func reaches(source *project.Source, matches func(*project.Source) bool) bool {
	seen := map[*project.Source]bool{nil: true, source: true}
	for queue := []*project.Source{source}; len(queue) > 0; queue = queue[1:] {
		if matches(queue[0]) {
			return true
		}
		for _, imported := range queue[0].Imports {
			if !seen[imported] {
				seen[imported], queue = true, append(queue, imported)
			}
		}
	}
	return false
}

type spellingKey struct {
	source *project.Source
	word   Word
}

// spells reports whether a file's own code holds a spelling of the word.
func spells(program *resolve.Program, source *project.Source, word Word) bool {
	key := spellingKey{source, word}
	found, known := program.Summaries.Load(key)
	if !known {
		found = slices.ContainsFunc(spellings[word], func(name string) bool { return holdsToken(source.Tree, name) })
		program.Summaries.Store(key, found)
	}
	return found.(bool)
}

// holdsToken passes over comments, and takes a word of a string for a token.
func holdsToken(tree *solparser.File, name string) bool {
	for at := range solparser.Occurrences(tree.Text, name) {
		next, _ := slices.BinarySearchFunc(tree.Comments, at, func(comment solparser.Span, at int) int { return int(comment.End) - at - 1 })
		if next == len(tree.Comments) || at < int(tree.Comments[next].Start) {
			return true
		}
	}
	return false
}
