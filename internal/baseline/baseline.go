// Package baseline tells new findings from those that were there before, and stores the old ones in a file.
package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/stip-ci/stip-ci/internal/decode"
	"github.com/stip-ci/stip-ci/internal/finding"
)

const (
	// Version is that of the format written, and the newest that is read.
	Version = 1
	// MaxSize is the most bytes that a baseline file may have.
	MaxSize = 64 << 20
)

// File is a baseline.
type File struct {
	Entries []Entry `json:"findings"`
	// Missing has one import of each package that was not installed when the baseline was made.
	Missing []Import `json:"missing"`
}

// Import is an import as one file writes it.
type Import struct {
	Path string `json:"import"`
	In   string `json:"in"`
}

// Entry is one finding, with nothing in it that moving or reformatting its code would change, but for its path.
type Entry struct {
	Path     string `json:"path"`
	Contract string `json:"contract"`
	Function string `json:"function"`
	// Overload is a hash of the function's signature, if others share its name.
	Overload    string        `json:"overload,omitempty"`
	Rule        string        `json:"rule"`
	Level       finding.Level `json:"level"`
	Subjects    []string      `json:"subjects,omitempty"`
	Fingerprint string        `json:"fingerprint"`
	// Code is a hash of the flaw and its whole function, without the names of that function and its contract.
	Code string `json:"code"`
	// Shape is a hash of the same code without any name or string.
	Shape string `json:"shape"`
	// Way is a hash of the flaw and the name of the entry point that reaches it.
	Way string `json:"way"`
	// Canonical is a hash of the flaw in a form that its harmless rewrites share. The first release stored neither it nor Subjects.
	Canonical string `json:"canonical,omitempty"`

	// EntryPoints are those that reach a current finding, as Contract.function.
	EntryPoints []string `json:"-"`
}

// Encode gives a sorted file with one finding on each line, so that a change to it is easy to review.
func (f File) Encode() ([]byte, error) {
	entries, err := oneOnEachLine(slices.SortedFunc(slices.Values(f.Entries), func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Contract, b.Contract), cmp.Compare(a.Function, b.Function),
			cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Fingerprint, b.Fingerprint), cmp.Compare(a.Code, b.Code),
			cmp.Compare(a.Way, b.Way), cmp.Compare(a.Level, b.Level), slices.Compare(a.Subjects, b.Subjects))
	}))
	if err != nil {
		return nil, err
	}
	text := fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"findings\": %s", Version, entries)
	if len(f.Missing) > 0 {
		missing, err := oneOnEachLine(f.Missing)
		if err != nil {
			return nil, err
		}
		text = fmt.Appendf(text, ",\n  \"missing\": %s", missing)
	}
	return append(text, "\n}\n"...), nil
}

func oneOnEachLine[T Entry | Import](items []T) ([]byte, error) {
	lines := make([][]byte, len(items))
	for i, item := range items {
		line, err := json.Marshal(item)
		if err != nil {
			return nil, err
		}
		lines[i] = append([]byte("\n    "), line...)
	}
	return fmt.Appendf(nil, "[%s\n  ]", bytes.Join(lines, []byte(","))), nil
}

// Decode reads what Encode wrote.
func Decode(text string) (*File, error) {
	var file struct {
		Version int `json:"version"`
		File
	}
	err := decode.JSON(text, &file)
	if file.Version > Version {
		return nil, fmt.Errorf("it has version %d, and this stip-ci reads up to version %d; upgrade stip-ci", file.Version, Version)
	}
	isWhole := err == nil && file.Version >= 1 && file.Entries != nil && !slices.ContainsFunc(file.Entries, Entry.incomplete)
	if !isWhole && json.Valid([]byte(text)) {
		err = errors.New("it is not in the format of a baseline")
	}
	if err != nil {
		return nil, fmt.Errorf("%w; 'stip-ci baseline' writes a new one", err)
	}
	return &file.File, nil
}

func (e Entry) incomplete() bool {
	return e.Path == "" || e.Rule == "" || e.Fingerprint == "" || e.Code == "" || e.Shape == "" || e.Way == "" || e.Level == finding.Silent
}
