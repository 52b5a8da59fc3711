package fix_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fix"
)

func edit(line, column, endLine, endColumn int, text string) finding.Edit {
	return finding.Edit{Location: finding.Location{Line: line, Column: column, EndLine: endLine, EndColumn: endColumn}, Text: text}
}

func TestApplyKeepsTheRestOfTheFile(t *testing.T) {
	edits := []finding.Edit{edit(2, 4, 2, 5, "B"), edit(1, 1, 1, 1, "A")}
	for before, want := range map[string]string{
		"a\n😀 b\n":           "Aa\n😀 B\n",
		"\ufeffa\r\n😀 b\r\n": "\ufeffAa\r\n😀 B\r\n",
		"a\r\xff\xfe b":      "Aa\r\xff\xfe B",
	} {
		if got, err := fix.Apply(before, edits); got != want || err != nil {
			t.Errorf("%q gives %q, %v", before, got, err)
		}
	}
}

func TestApplyRefusesEditsThatDoNotFit(t *testing.T) {
	stale := edit(1, 1, 1, 2, "x")
	stale.Location.Snippet = "another line"
	for name, edits := range map[string][]finding.Edit{
		"overlapping":  {edit(1, 1, 1, 3, "x"), edit(1, 2, 1, 4, "y")},
		"past the end": {edit(3, 1, 3, 1, "x")},
		"stale":        {stale},
	} {
		if got, err := fix.Apply("one\ntwo", edits); err == nil {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestPreviewIsTheLinesThatChange(t *testing.T) {
	for want, edits := range map[string][]finding.Edit{
		"2-2 +x| b":        {edit(2, 1, 2, 1, "x\n")},
		"2-2  b|+x":        {edit(2, 2, 2, 2, "\nx")},
		"1-3 +c| a| b|-c":  {edit(1, 1, 1, 1, "c\n"), edit(3, 1, 4, 1, "")},
		"4-4 -d|+(d)":      {edit(4, 1, 4, 1, "("), edit(4, 2, 4, 2, ")")},
		"1-2 -a|+A|-b|+Bb": {edit(1, 1, 1, 2, "A"), edit(2, 1, 2, 1, "B")},
	} {
		preview := fix.Preview("a\nb\nc\nd", edits)
		var lines []string
		for _, line := range preview.Lines {
			lines = append(lines, string(line.Mark)+line.Text)
		}
		if got := fmt.Sprintf("%d-%d %s", preview.Location.Line, preview.Location.EndLine, strings.Join(lines, "|")); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOutcomeOfAFix(t *testing.T) {
	found := func(function, code string, level finding.Level) finding.Finding {
		return finding.Finding{Rule: "r", Function: function, Fingerprint: code, Level: level}
	}
	target, other := found("f", "a", finding.Error), found("f", "b", finding.Note)
	before := []finding.Finding{target, other}
	for name, c := range map[string]struct {
		after        []finding.Finding
		lost, gained bool
	}{
		"gone":             {[]finding.Finding{other}, true, false},
		"only a note":      {[]finding.Finding{found("f", "a", finding.Note), other}, true, false},
		"reworded":         {[]finding.Finding{found("f", "c", finding.Error), other}, false, false},
		"another one gone": {[]finding.Finding{target}, false, false},
		"moved elsewhere":  {[]finding.Finding{found("g", "a", finding.Note), other}, true, true},
	} {
		if lost, gained := fix.Lost(target, before, c.after), len(fix.Gained(before, c.after)) > 0; lost != c.lost || gained != c.gained {
			t.Errorf("%s: lost %v, gained %v", name, lost, gained)
		}
	}
}
