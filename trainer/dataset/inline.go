package dataset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/solparser"
)

// Inline labels files by their comments. `// want RULE` or `// want RULE note` marks the sinks on its line, or else all
// those of its function; commas part several. Every other sink is silence, except that in a folder named after a rule
// the sinks of other rules are left unlabelled.
func Inline(folder string, paths []string, segmenter Segmenter) ([]Labelled, error) {
	sinks, err := findSinks(project.Disk{}, folder, paths, segmenter)
	if err != nil {
		return nil, err
	}
	var rows []Row
	claimed := map[*Sequence]bool{}
	for _, path := range paths {
		file := sinks.files[path]
		if file.err != nil {
			return nil, file.err
		}
		wanted, err := wants(path, file.source.Tree)
		if err != nil {
			return nil, err
		}
		touches := sinks.touches[file.source]
		for _, row := range wanted {
			narrowed := row
			narrowed.Sink = true
			if slices.ContainsFunc(touches, func(t touch) bool { return t.joins(&narrowed, path) }) {
				row = narrowed
			}
			for _, t := range touches {
				claimed[t.sequence] = claimed[t.sequence] || t.joins(&row, path)
			}
			rows = append(rows, row)
		}
	}
	labelled := make([]Labelled, len(rows))
	for i, row := range rows {
		labelled[i] = sinks.label(row, Exact)
	}
	for _, path := range paths {
		labelled = append(labelled, silentSinks(path, sinks.touches[sinks.files[path].source], claimed)...)
	}
	return labelled, nil
}

// folderRule gives the rule that a file's topmost folder is named after, if there is one.
func folderRule(path string) string {
	folder, _, _ := strings.Cut(path, "/")
	if rules.Find(folder) == nil {
		return ""
	}
	return folder
}

// silentSinks gives one example for each rule and line that has sinks which no comment claimed.
func silentSinks(path string, touches []touch, claimed map[*Sequence]bool) (silent []Labelled) {
	onlyRule := folderRule(path)
	for _, t := range touches {
		if !t.site || claimed[t.sequence] || onlyRule != "" && t.rule != onlyRule {
			continue
		}
		row := Row{Path: path, Line: t.line, Sink: true, Rule: t.rule, Label: Clean}
		at := slices.IndexFunc(silent, func(l Labelled) bool { return l.Row == row })
		if at < 0 {
			at = len(silent)
			silent = append(silent, Labelled{Row: row, Example: Example{Rule: t.rule, Weight: 1, Origin: Origin{Path: path, Line: t.line}}})
		}
		silent[at].Example.Add(*t.sequence)
	}
	return silent
}

func wants(path string, file *solparser.File) (rows []Row, err error) {
	if len(file.Errors) > 0 {
		return nil, fmt.Errorf("%s: %w", path, file.Errors[0])
	}
	for _, comment := range file.Comments {
		text, _ := strings.CutPrefix(file.Source(comment), "//")
		list, found := strings.CutPrefix(strings.TrimSpace(text), "want ")
		if !found {
			continue
		}
		line := file.Line(comment.Start)
		row, inFunction := RowAt(file, line)
		if !inFunction {
			row = Row{Start: line, End: line, Line: line} // a state variable's initial value
		}
		row.Path, row.Hash, row.From = path, "", fmt.Sprintf("%s:%d", path, line)
		for want := range strings.SplitSeq(list, ",") {
			rule, note := strings.CutSuffix(strings.Join(strings.Fields(want), " "), " note")
			if rules.Find(rule) == nil {
				return nil, fmt.Errorf("%s: want %q: expected a rule, with or without `note` after it", row.From, rule)
			}
			row.Rule, row.Label = rule, Flawed
			if note {
				row.Label = Grey
			}
			rows = append(rows, row)
		}
	}
	return rows, nil
}
