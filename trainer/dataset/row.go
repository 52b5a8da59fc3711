package dataset

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// RowVersion is the newest version of a label row that this build reads, and the one that it writes.
const RowVersion = 1

// Row is one line of a labels.jsonl. Without Start and End it labels the whole file.
type Row struct {
	Version  int    `json:"version,omitempty"`
	Path     string `json:"path"` // relative to the labelled folder, with forward slashes
	Contract string `json:"contract,omitempty"`
	Function string `json:"function,omitempty"`
	Start    int    `json:"start,omitempty"`
	End      int    `json:"end,omitempty"`
	Line     int    `json:"line,omitempty"`
	// Sink narrows the row to the sinks that start on Line.
	Sink   bool   `json:"sink,omitempty"`
	Rule   string `json:"rule"`
	Label  Label  `json:"label,omitempty"`
	Why    string `json:"why,omitempty"`
	Commit string `json:"commit,omitempty"`
	Hash   string `json:"hash,omitempty"` // see FunctionHash
	// Flaw is the function that holds the flawed code, where the row's own is only the way in.
	Flaw Span `json:"flaw,omitzero"`
	// Root is the folder of the row's project, where the flaw may show only in a file that builds on the row's.
	Root string `json:"root,omitempty"`
	// Slither is that scanner's published verdict, "0" or "1", where the set gives one.
	Slither string `json:"slither,omitempty"`

	// From is the file and line that the row was read from, for messages.
	From string `json:"-"`
}

// Span is some lines of a file in the labelled folder.
type Span struct {
	Path  string `json:"path"`
	Start int    `json:"start"`
	End   int    `json:"end"`
}

// Paths lists the files and folders that must be scanned to judge the row.
func (r *Row) Paths() []string {
	return slices.DeleteFunc([]string{r.Path, r.Flaw.Path, r.Root}, func(path string) bool { return path == "" })
}

// Covers reports whether a line of the row's file lies in its span.
func (r *Row) Covers(line int) bool { return line >= r.Start && (r.End == 0 || line <= r.End) }

// Means reports whether the row speaks of a flaw that has its site, or else a step of its evidence, on a line of a file.
func (r *Row) Means(path string, line int, site bool) bool {
	if r.Sink {
		return site && path == r.Path && line == r.Line
	}
	inFlaw := path == r.Flaw.Path && line >= r.Flaw.Start && line <= r.Flaw.End
	return inFlaw || path == r.Path && r.Covers(line)
}

func (r *Row) validate() error {
	for _, path := range r.Paths() {
		if !filepath.IsLocal(filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))) {
			return fmt.Errorf("path %q is not inside the labelled folder", path)
		}
	}
	switch {
	case r.Path == "":
		return errors.New("the row has no path")
	case r.Rule == "":
		return errors.New("the row has no rule")
	case r.Label == 0:
		return errors.New("the row has no label")
	case r.Start < 0 || r.End < r.Start || r.Start == 0 && r.End != 0:
		return fmt.Errorf("start %d and end %d are not a range of lines: give both, or neither for the whole file", r.Start, r.End)
	case r.Sink && r.Line <= 0:
		return errors.New("a sink row needs its line")
	}
	return nil
}
