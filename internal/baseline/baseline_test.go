package baseline_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/baseline"
	"github.com/stip-ci/stip-ci/internal/finding"
)

// entries reads "path fingerprint code [note]", separated by commas.
func entries(text string) (list []baseline.Entry) {
	for part := range strings.SplitSeq(text, ",") {
		fields := strings.Fields(part)
		entry := baseline.Entry{
			Path:        fields[0],
			Function:    fields[1],
			Rule:        "reentrancy",
			Level:       finding.Error,
			Fingerprint: fields[1],
			Code:        fields[2],
			Shape:       fields[2],
			Way:         fields[1],
		}
		if len(fields) > 3 {
			entry.Level = finding.Note
		}
		list = append(list, entry)
	}
	return list
}

var matcher = baseline.Matcher{
	Vacated:  func(path string) bool { return path != "unscanned" },
	Declared: func(entry baseline.Entry) bool { return entry.Path == "mended" },
}

func TestKnown(t *testing.T) {
	for name, c := range map[string]struct {
		old, current string
		want         []bool
	}{
		"an edit elsewhere in the function":     {"A f c", "A f d", []bool{true}},
		"a renamed file":                        {"A f c", "B f d", []bool{true}},
		"a renamed function":                    {"A f c", "A g c", []bool{true}},
		"one mended and another added":          {"A f c", "A g d", []bool{false}},
		"a copy that sorts first":               {"B f c", "A f c, B f c", []bool{false, true}},
		"a copy under another name":             {"A f c", "A g c, A f c", []bool{false, true}},
		"a second in one function":              {"A f c", "A f d, A f d", []bool{true, false}},
		"a copy of a file that was not scanned": {"unscanned f c", "A f c", []bool{false}},
		"a copy of a flaw that was mended":      {"mended f c", "A g c", []bool{false}},
		"a note that became a finding":          {"A f c note", "A f c", []bool{false}},
		"a finding that became a note":          {"A f c", "A f c note", []bool{true}},
		"a note beside a finding":               {"A f c, A f c note", "A f c note, A f c", []bool{true, true}},
	} {
		got, _ := matcher.Match(entries(c.old), entries(c.current))
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

const stored = `{
  "version": 1,
  "findings": [
    {"path":"A","contract":"","function":"f","rule":"reentrancy","level":"note","fingerprint":"f","code":"c","shape":"c","way":"f"},
    {"path":"B","contract":"","function":"g","rule":"reentrancy","level":"error","fingerprint":"g","code":"d","shape":"d","way":"g"}
  ]
}
`

func TestTheFileIsSortedAndReadsBack(t *testing.T) {
	if got, err := (baseline.File{Entries: entries("B g d, A f c note")}).Encode(); err != nil || string(got) != stored {
		t.Errorf("got %s, %v", got, err)
	}
	if got, err := baseline.Decode(stored); err != nil || !reflect.DeepEqual(got.Entries, entries("A f c note, B g d")) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		`{"version": 2, "findings": {}}`:   "upgrade stip-ci",
		`{"version": "2.1.0", "runs": []}`: "not in the format",
		`{"version": 1, "findings": [{}]}`: "not in the format",
		`{}`:                               "not in the format",
		stored[:60]:                        "line 4",
		"{\n<<<<<<< HEAD\n":                "merge conflict",
	} {
		if _, err := baseline.Decode(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(stored)
	f.Add(`{"version": 1, "findings": []}`)
	f.Fuzz(func(t *testing.T, text string) {
		read, err := baseline.Decode(text)
		if err != nil {
			return
		}
		written, _ := read.Encode()
		again, err := baseline.Decode(string(written))
		if err != nil || len(again.Entries) != len(read.Entries) {
			t.Errorf("%s lost a finding: %v", written, err)
		}
	})
}
