package dataset

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"iter"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/solparser"
)

// ErrStale says that the function which a row labels has changed or gone.
var ErrStale = errors.New("stale: the labelled function has changed or is gone")

// Functions yields a file's functions and modifiers, each with its contract's name, which is empty at file level.
func Functions(file *solparser.File) iter.Seq2[string, *solparser.Function] {
	return func(yield func(string, *solparser.Function) bool) {
		for _, function := range file.Functions {
			if !yield("", function) {
				return
			}
		}
		for _, contract := range file.Contracts {
			for _, function := range contract.Functions {
				if !yield(contract.Name, function) {
					return
				}
			}
		}
	}
}

// FunctionHash identifies the code in span, whatever its comments, layout and place in the file.
func FunctionHash(file *solparser.File, span solparser.Span) string {
	sum := sha256.Sum256([]byte(finding.Code(file, span)))
	return hex.EncodeToString(sum[:8])
}

// RowAt starts a row for the function that holds line: its names, span and hash. It reports false outside any function.
func RowAt(file *solparser.File, line int) (Row, bool) {
	for contract, function := range Functions(file) {
		row := Row{Contract: contract, Function: function.Name, Line: line}
		row.Start, row.End = lines(file, function.Span)
		if row.Covers(line) {
			row.Hash = FunctionHash(file, function.Span)
			return row, true
		}
	}
	return Row{}, false
}

// Locate moves a row to where its function now stands in file, or gives ErrStale. A row with no hash is taken as it is.
func (r Row) Locate(file *solparser.File) (Row, error) {
	if r.Hash == "" {
		return r, nil
	}
	var found *solparser.Function
	for contract, function := range Functions(file) {
		// Of equal functions, the one in the row's own contract is meant.
		if (found == nil || contract == r.Contract) && FunctionHash(file, function.Span) == r.Hash {
			found = function
		}
	}
	if found == nil {
		return r, ErrStale
	}
	start, end := lines(file, found.Span)
	if end-start != r.End-r.Start {
		if r.Sink {
			return r, ErrStale // laid out afresh, so the sink's line is lost
		}
		r.Line = 0
	}
	if r.Line != 0 {
		r.Line += start - r.Start
	}
	r.Start, r.End = start, end
	return r, nil
}

func lines(file *solparser.File, span solparser.Span) (start, end int) {
	return file.Line(span.Start), file.Line(span.End - 1)
}
