// Package baseline tells new findings from those that were there before, and stores the old ones in a file.
package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/finding"
)

const (
	// Version is that of the format written, and the newest that is read.
	Version = 1
	// MaxSize is the most bytes that a baseline file may have.
	MaxSize = 64 << 20
)

// Entry is one finding, with nothing in it that moving or reformatting its code would change, but for its path.
type Entry struct {
	Path        string        `json:"path"`
	Contract    string        `json:"contract"`
	Function    string        `json:"function"`
	Rule        string        `json:"rule"`
	Level       finding.Level `json:"level"`
	Fingerprint string        `json:"fingerprint"`
	// Code is a hash of the flaw and its whole function, without the names of that function and its contract.
	Code string `json:"code"`
	// Shape is a hash of the same code without any name or string.
	Shape string `json:"shape"`
	// Way is a hash of the flaw and the name of the entry point that reaches it.
	Way string `json:"way"`
}

// Encode gives a sorted file with one finding on each line, so that a change to it is easy to review.
func Encode(entries []Entry) ([]byte, error) {
	entries = slices.SortedFunc(slices.Values(entries), func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Contract, b.Contract), cmp.Compare(a.Function, b.Function),
			cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Fingerprint, b.Fingerprint), cmp.Compare(a.Code, b.Code),
			cmp.Compare(a.Way, b.Way), cmp.Compare(a.Level, b.Level))
	})
	lines := make([][]byte, len(entries))
	for i, entry := range entries {
		line, err := json.Marshal(entry)
		if err != nil {
			return nil, err
		}
		lines[i] = append([]byte("\n    "), line...)
	}
	return fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"findings\": [%s\n  ]\n}\n", Version, bytes.Join(lines, []byte(","))), nil
}

// Decode reads what Encode wrote.
func Decode(text string) ([]Entry, error) {
	var file struct {
		Version  int     `json:"version"`
		Findings []Entry `json:"findings"`
	}
	err := json.Unmarshal([]byte(text), &file)
	if file.Version > Version {
		return nil, fmt.Errorf("it has version %d, and this stip-ci reads up to version %d; upgrade stip-ci", file.Version, Version)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if strings.Contains(text, "\n<<<<<<< ") {
			err = errors.New("a merge conflict is unresolved")
		} else {
			err = fmt.Errorf("line %d is not valid JSON: %w", 1+strings.Count(text[:syntax.Offset], "\n"), err)
		}
	} else if err != nil || file.Version < 1 || file.Findings == nil || slices.ContainsFunc(file.Findings, Entry.incomplete) {
		err = errors.New("it is not in the format of a baseline")
	}
	if err != nil {
		return nil, fmt.Errorf("%w; 'stip-ci baseline' writes a new one", err)
	}
	return file.Findings, nil
}

func (e Entry) incomplete() bool {
	return e.Path == "" || e.Rule == "" || e.Fingerprint == "" || e.Code == "" || e.Shape == "" || e.Way == "" || e.Level == finding.Silent
}
