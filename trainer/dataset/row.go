package dataset

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/decode"
	"github.com/stip-ci/stip-ci/internal/project"
)

// RowVersion is the newest version of a label row that this build reads, and the one that it writes.
const RowVersion = 1

// Label is a row's verdict as it is written: 0, "grey" or 1. A Meaning turns it into grades.
type Label uint8

// The labels. The zero value is a row that gave none.
const (
	Clean Label = iota + 1
	Grey
	Flawed
)

var labelTexts = [...]string{Clean: `0`, Grey: `"grey"`, Flawed: `1`}

// MarshalJSON implements json.Marshaler.
func (l Label) MarshalJSON() ([]byte, error) { return []byte(labelTexts[l]), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (l *Label) UnmarshalJSON(text []byte) error {
	for label := Clean; label <= Flawed; label++ {
		if string(text) == labelTexts[label] {
			*l = label
			return nil
		}
	}
	return fmt.Errorf(`label is %s: use 1 for a finding, "grey" for a note or 0 for silence, with no quotes around a number`, text)
}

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

func (r *Row) decode(line string) error {
	// The version is read alone first, since a newer row's other fields may not decode.
	var header struct{ Version int }
	if decode.JSON(line, &header) == nil && header.Version > RowVersion {
		return fmt.Errorf("the row has version %d and this build reads up to %d: upgrade stip-ci", header.Version, RowVersion)
	}
	if err := decode.JSON(line, r); err != nil {
		return explainRow(line, err)
	}
	return r.validate()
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

// maxTextSize is about a million rows.
const maxTextSize = 256 << 20

func readText(path string) (string, error) {
	text, err := project.ReadText(project.Disk{}, path, maxTextSize)
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", path, err)
	}
	return text, nil
}

// ReadRows reads a labels.jsonl. A bad row is named by its line.
func ReadRows(name string) ([]Row, error) {
	text, err := readText(name)
	if err != nil {
		return nil, err
	}
	var rows []Row
	number := 0
	for line := range strings.Lines(text) {
		number++
		if strings.TrimSpace(line) == "" {
			continue
		}
		row := Row{From: fmt.Sprintf("%s:%d", name, number)}
		if err := row.decode(line); err != nil {
			return nil, fmt.Errorf("%s: %w", row.From, err)
		}
		row.Path = path.Clean(strings.ReplaceAll(row.Path, `\`, "/")) // as a row from Windows may spell it
		rows = append(rows, row)
	}
	return rows, nil
}

// WriteRows writes rows in the current version, one a line.
func WriteRows(w io.Writer, rows []Row) error {
	buffered := bufio.NewWriter(w)
	encoder := json.NewEncoder(buffered)
	encoder.SetEscapeHTML(false)
	for _, row := range rows {
		if err := row.validate(); err != nil {
			return fmt.Errorf("%s:%d: %w", row.Path, row.Start, err)
		}
		row.Version = RowVersion
		if err := encoder.Encode(row); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

// Meaning gives the grades that each label of a set stands for.
type Meaning struct{ Clean, Grey, Flawed Range }

// Exact is the meaning of our own labels, and of a team's.
var Exact = Meaning{Exactly(Silence), Exactly(Note), Exactly(Finding)}

// Of gives the grades that a label allows.
func (m Meaning) Of(label Label) Range {
	return [...]Range{Clean: m.Clean, Grey: m.Grey, Flawed: m.Flawed}[label]
}
