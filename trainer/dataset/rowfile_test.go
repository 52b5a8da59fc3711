package dataset

import (
	"strings"
	"testing"
)

// FuzzRow checks that a row which was read can be written, and then reads the same.
func FuzzRow(f *testing.F) {
	f.Add(`{"path": "src/A.sol", "start": 4, "end": 9, "line": 5, "rule": "reentrancy", "label": "grey"}` + "\r\n")
	f.Add(`[{"version": 1, "path": "A.sol", "rule": "r", "label": 1},`)
	f.Fuzz(func(t *testing.T, line string) {
		var row, again Row
		if row.decode(line) != nil {
			return
		}
		var written strings.Builder
		if err := WriteRows(&written, []Row{row}); err != nil {
			t.Fatal(err)
		}
		row.Version = RowVersion
		if err := again.decode(written.String()); err != nil || again != row {
			t.Errorf("%+v reads as %+v, %v", row, again, err)
		}
	})
}
