package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/scan"
	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/evaluate"
)

// unclassified is the rule of a published row whose flaw fits no rule.
const unclassified = "other"

// The two grades that a folder's scored rows stand for.
var scoredMeaning = dataset.Meaning{Clean: dataset.Exactly(dataset.Silence), Flawed: dataset.Exactly(dataset.Finding)}

func (e *evaluation) scoreFolder(folder string) error {
	wanted, err := e.pathFilter(folder)
	if err != nil {
		return err
	}
	if e.labels == nil {
		e.labels = []string{filepath.Join(folder, "labels.jsonl")}
		if _, err := os.Stat(e.labels[0]); errors.Is(err, fs.ErrNotExist) {
			return e.countResults(folder, wanted)
		}
	}
	var rows []dataset.Row
	for _, path := range e.labels {
		read, err := dataset.ReadRows(path)
		if err != nil {
			return err
		}
		rows = append(rows, slices.DeleteFunc(read, func(row dataset.Row) bool {
			return row.Label == dataset.Grey || row.Rule == unclassified || !e.rules.Has(row.Rule) || !wanted(row.Path)
		})...)
	}
	labelled, err := dataset.Folder(folder, rows, scoredMeaning, e.rules.Segmenter(e.cmd.Context()))
	if err != nil {
		return err
	}
	labelled = slices.DeleteFunc(labelled, func(l dataset.Labelled) bool {
		stale := errors.Is(l.Problem, dataset.ErrStale)
		if stale {
			e.cmd.PrintErrln("left out:", l.Problem)
		}
		return stale
	})
	if len(labelled) == 0 {
		return errors.New("no row is left to score")
	}
	return e.scoreRows(folder, labelled)
}

func (e *evaluation) pathFilter(folder string) (func(path string) bool, error) {
	if e.split == "" {
		return func(path string) bool { return strings.HasPrefix(path, e.only) }, nil
	}
	split, err := dataset.ParseSplit(e.split)
	if err != nil {
		return nil, err
	}
	if folder, err = filepath.Abs(folder); err != nil {
		return nil, err
	}
	manifest, err := dataset.ReadManifest(e.manifest, filepath.Dir(folder))
	if err != nil {
		return nil, err
	}
	set, err := manifest.Find(filepath.Base(folder))
	if err != nil {
		return nil, err
	}
	splits, err := manifest.ReadSplits()
	return func(path string) bool { return strings.HasPrefix(path, e.only) && splits.Of(set, path) == split }, err
}

// scan gives the findings and notes in some files, and with them an error if any of the files was not fully scanned.
func (e *evaluation) scan(folder string, paths []string) (*scan.Result, error) {
	options := scan.Options{Dir: folder, Paths: paths, Level: finding.Note, NoBaseline: true}
	if e.weights.Path != "" {
		var err error
		if options.Weights, err = filepath.Abs(e.weights.Path); err != nil {
			return nil, err
		}
	}
	result, err := scan.Run(e.cmd.Context(), options)
	if err != nil || !result.Incomplete() {
		return result, err
	}
	for _, problem := range result.Problems {
		if problem.Level == finding.Error {
			e.cmd.PrintErrf("%s:%d: %s\n", problem.Location.Path, problem.Location.Line, problem.Message)
		}
	}
	return result, errors.New("some files were not fully scanned, and the figures take what was missed there as silence")
}

func (e *evaluation) scoreRows(folder string, labelled []dataset.Labelled) error {
	var (
		rows     []dataset.Row
		examples []dataset.Example
		gated    []bool
	)
	for _, l := range labelled {
		rows, gated = append(rows, l.Row), append(gated, len(l.Example.Bag) > 0)
		if builtIn := rules.Find(l.Example.Rule) != nil; builtIn {
			examples = append(examples, l.Example)
		}
	}
	paths := dataset.PathsOf(rows)
	workspace, err := dataset.OpenWorkspace(folder, paths)
	if err != nil {
		return err
	}
	result, incomplete := e.scan(folder, paths)
	if result == nil {
		return incomplete
	}
	for _, row := range rows {
		if _, known := finding.FindRule(result.Rules, row.Rule); !known {
			return fmt.Errorf("%s: the scan has no rule %q", row.From, row.Rule)
		}
	}
	flagged := evaluate.Flagged(rows, result.Findings, e.notes, workspace.Rel)
	for i, row := range rows {
		if flawed := row.Label == dataset.Flawed; e.misses && flagged[i] != flawed {
			kind := map[bool]string{true: "FN", false: "FP"}[flawed]
			fmt.Fprintf(&e.report, "%s %s %s:%d %s\n", kind, row.Rule, row.Path, max(row.Start, 1), row.Why)
		}
	}
	err = errors.Join(evaluate.TallyRows(rows, flagged).Write(&e.report, "student"),
		evaluate.TallyRows(rows, gated).Write(&e.report, "gate alone"))
	if slither := evaluate.TallySlither(rows); len(slither) > 0 {
		err = errors.Join(err, slither.Write(&e.report, "Slither, as published"))
	}
	if err != nil || e.plot == "" {
		return errors.Join(err, incomplete)
	}
	scores, _, err := evaluate.Score(e.file, examples)
	if err != nil {
		return err
	}
	return errors.Join(e.draw(examples, scores), incomplete)
}

// countResults measures how quiet the scanner is.
func (e *evaluation) countResults(folder string, wanted func(path string) bool) error {
	if e.plot != "" {
		return fmt.Errorf("%s has no labels.jsonl, so there is nothing to plot", folder)
	}
	workspace, err := dataset.OpenWorkspace(folder, nil)
	if err != nil {
		return err
	}
	paths, lines := slices.DeleteFunc(workspace.Files, func(path string) bool { return !wanted(path) }), 0
	for _, path := range paths {
		text, err := os.ReadFile(filepath.Join(folder, path))
		if err != nil {
			return err
		}
		for range strings.Lines(string(text)) {
			lines++
		}
	}
	if lines == 0 {
		return fmt.Errorf("%s has no Solidity to scan", folder)
	}
	result, incomplete := e.scan(folder, paths)
	if result == nil {
		return incomplete
	}
	counts, total := map[string]int{}, 0
	for _, found := range result.Findings {
		if e.rules.Has(found.Rule) && (e.notes || found.Level >= finding.Warning) {
			counts[found.Rule]++
			total++
			if e.misses {
				fmt.Fprintf(&e.report, "%s %s %s:%d %s\n", found.Level, found.Rule, found.Location.Path, found.Location.Line, found.Message)
			}
		}
	}
	fmt.Fprintf(&e.report, "%-30s%9s%18s\n", fmt.Sprintf("%d files, %d lines", len(paths), lines), "results", "in 10,000 lines")
	row := func(name string, count int) {
		fmt.Fprintf(&e.report, "%-30s%9d%18.2f\n", name, count, 1e4*float64(count)/float64(lines))
	}
	for _, rule := range slices.Sorted(maps.Keys(counts)) {
		row(rule, counts[rule])
	}
	row("all", total)
	return incomplete
}
