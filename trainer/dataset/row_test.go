package dataset_test

import (
	"bytes"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/solparser"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/dataset/datasettest"
)

func readRows(t *testing.T, text string) ([]dataset.Row, error) {
	t.Helper()
	rows, err := dataset.ReadRows(filepath.Join(datasettest.Folder(t, map[string]string{"labels.jsonl": text}), "labels.jsonl"))
	for i := range rows {
		rows[i].From = filepath.Base(rows[i].From)
	}
	return rows, err
}

func TestRowsAsPeopleSaveThem(t *testing.T) {
	rows, err := readRows(t, "\ufeff"+`{"path":".\\a.sol","rule":"r","label":0,"extra":[1]}`+"\r\n\r\n"+
		`{"path":"b.sol","rule":"r","label":"grey","start":2,"end":3}`)
	want := []dataset.Row{
		{Path: "a.sol", Rule: "r", Label: dataset.Clean, From: "labels.jsonl:1"},
		{Path: "b.sol", Rule: "r", Label: dataset.Grey, Start: 2, End: 3, From: "labels.jsonl:3"},
	}
	if err != nil || !slices.Equal(rows, want) {
		t.Errorf("got %+v, %v", rows, err)
	}
}

func TestBadRowsAreNamedByLine(t *testing.T) {
	for row, cause := range map[string]string{
		`{"path":"a.sol","rule":"r"`: "does not end on its line",
		`{`:                          "several lines",
		`[{"path":"a.sol","rule":"r","label":1}]`: "a JSON array",
		`[`:                                                       "a JSON array",
		`{"path":"a.sol","rule":"r","label":1},`:                  "a comma follows",
		"{\"path\":\u00a0\"a.sol\"}":                              "column 9: this is a no-break space",
		`{“path”:"a.sol"}`:                                        "a curly quote",
		`{'path':'a.sol'}`:                                        "a single quote",
		`{"path":"src\Vault.sol"}`:                                "forward slashes",
		`{"path":"a.sol","start":"4"}`:                            "start must be a whole number",
		`{"path":"a.sol","rule":"r","label":"1"}`:                 "no quotes around a number",
		`{"path":"..\\a.sol","rule":"r","label":1}`:               "not inside",
		`path,rule,label`:                                         "must be a JSON object",
		`<<<<<<< HEAD`:                                            "merge conflict",
		"{\x00\"\x00":                                             "UTF-8",
		`{"path":"a.sol","rule":"r"}`:                             "no label",
		`{"path":"a.sol","rule":"r","label":2}`:                   "label is 2",
		`{"path":"a.sol","label":1}`:                              "no rule",
		`{"rule":"r","label":1}`:                                  "no path",
		`{"path":"../a.sol","rule":"r","label":1}`:                "not inside",
		`{"path":"a.sol","rule":"r","label":1,"start":5,"end":4}`: "not a range",
		`{"path":"a.sol","rule":"r","label":1,"sink":true}`:       "needs its line",
		`{"label":"maybe","version":2}`:                           "version 2",
	} {
		_, err := readRows(t, `{"path":"a.sol","rule":"r","label":1}`+"\n"+row)
		if err == nil || !strings.Contains(err.Error(), "labels.jsonl:2: ") || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q on line 2", row, err, cause)
		}
	}
}

func TestRowsRoundTrip(t *testing.T) {
	row := dataset.Row{
		Path: "a.sol", Start: 1, End: 4, Line: 2, Sink: true, Rule: "r", Label: dataset.Clean, Why: "a < b", Commit: "c", Hash: "h",
	}
	var text bytes.Buffer
	if err := dataset.WriteRows(&text, []dataset.Row{row}); err != nil {
		t.Fatal(err)
	}
	row.Version, row.From = dataset.RowVersion, "labels.jsonl:1"
	if rows, err := readRows(t, text.String()); err != nil || len(rows) != 1 || rows[0] != row {
		t.Errorf("got %+v, %v", rows, err)
	}
}

func TestOurLabelsAreValid(t *testing.T) {
	paths, _ := filepath.Glob("../data/labels/*.jsonl")
	if len(paths) == 0 {
		t.Fatal("no label files")
	}
	for _, path := range paths {
		if _, err := dataset.ReadRows(path); err != nil {
			t.Error(err)
		}
	}
}

func TestARowFollowsItsFunction(t *testing.T) {
	row, ok := dataset.RowAt(solparser.Parse(datasettest.Bank), 5)
	if !ok || row.Function != "withdraw" || row.Start != 4 || row.End != 8 {
		t.Fatalf("got %+v", row)
	}
	locate := func(row dataset.Row, old, text string) (dataset.Row, error) {
		return row.Locate(solparser.Parse(strings.Replace(datasettest.Bank, old, text, 1)))
	}
	moved, err := locate(row, "contract Bank", "\n\ncontract Vault")
	if err != nil || moved.Start != 6 || moved.Line != 7 || moved.End != 10 {
		t.Errorf("moved: %+v, %v", moved, err)
	}
	if commented, err := locate(row, "require(ok);", "// paid\nrequire( ok );"); err != nil || commented.End != 9 {
		t.Errorf("commented: %+v, %v", commented, err)
	}
	if _, err := locate(row, "= 0", "= 1"); !errors.Is(err, dataset.ErrStale) {
		t.Errorf("changed: %v", err)
	}
	row.Sink = true
	if _, err := locate(row, "external {", "external\n{"); !errors.Is(err, dataset.ErrStale) {
		t.Errorf("a sink row whose line is lost: %v", err)
	}
}
