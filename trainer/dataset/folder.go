package dataset

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Labelled is a row with the example that it gives.
type Labelled struct {
	Row     Row // where its function now stands
	Example Example
	// Problem says why there is no example: the row is stale (ErrStale), or its file is unreadable or over a limit.
	Problem error

	shape Shape
	// onlyForTests says that the whole bag lies in mocks and tests.
	onlyForTests bool
}

// Folder gives one Labelled for each row, in order. A row's bag holds the sequences of its rule whose site or evidence
// lies in its span.
func Folder(folder string, rows []Row, meaning Meaning, segmenter Segmenter) ([]Labelled, error) {
	return FolderIn(project.Disk{}, folder, rows, meaning, segmenter)
}

// FolderIn is Folder on another file system than the disk.
func FolderIn(files project.FS, folder string, rows []Row, meaning Meaning, segmenter Segmenter) ([]Labelled, error) {
	sinks, err := findSinks(files, folder, PathsOf(rows), segmenter)
	if err != nil {
		return nil, err
	}
	return Parallel(rows, func(row Row) (Labelled, error) { return sinks.label(row, meaning), nil })
}

// PathsOf lists the files and folders that must be scanned to judge some rows.
func PathsOf(rows []Row) (paths []string) {
	for _, row := range rows {
		paths = append(paths, row.Paths()...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// sinkIndex holds the sequences of some files, under each line that they touch.
type sinkIndex struct {
	files   map[string]*segmented
	touches map[*project.Source][]touch
}

type segmented struct {
	source  *project.Source
	err     error
	touches []touch
}

// touch is the site of a sequence, or one step of its evidence.
type touch struct {
	rule         string
	sequence     *Sequence
	source       *project.Source
	line         int
	site         bool
	onlyForTests bool
}

func findSinks(disk project.FS, folder string, paths []string, segmenter Segmenter) (*sinkIndex, error) {
	index := &sinkIndex{map[string]*segmented{}, map[*project.Source][]touch{}}
	if len(paths) == 0 {
		return index, nil
	}
	workspace, err := openWorkspace(disk, folder, paths)
	if err != nil {
		return nil, err
	}
	paths = slices.Compact(slices.Sorted(slices.Values(slices.Concat(paths, workspace.Files))))
	batch := workspace.NewBatch()
	files, _ := Parallel(paths, func(path string) (*segmented, error) { return segmentFile(batch, path, segmenter), nil })
	for i, file := range files {
		index.files[paths[i]] = file
		for _, t := range file.touches {
			index.touches[t.source] = append(index.touches[t.source], t)
		}
	}
	return index, nil
}

func segmentFile(batch *Batch, path string, segmenter Segmenter) *segmented {
	source, err := batch.Load(path)
	if err != nil {
		return &segmented{err: err}
	}
	sequences, err := segmenter(batch.Program, source)
	if err != nil {
		return &segmented{source: source, err: fmt.Errorf("%s: %w", path, err)}
	}
	file := &segmented{source: source}
	for i := range sequences {
		stripped := Strip(&sequences[i])
		for j, place := range Places(&sequences[i]) {
			file.touches = append(file.touches, touch{
				rule: sequences[i].Rule, sequence: &stripped, onlyForTests: sequences[i].OnlyForTests,
				source: place.Source, line: place.Source.Tree.Line(place.Start), site: j == 0,
			})
		}
	}
	return file
}

// Places gives a sequence's site, and then the steps of its evidence.
func Places(sequence *segment.Sequence) []segment.Place {
	places := []segment.Place{sequence.Site}
	for _, step := range sequence.Evidence.Steps {
		places = append(places, step.Place)
	}
	return places
}

// joins reports whether the touch puts its sequence in a row's bag. The path is that of the touch's file, as rows spell it.
func (t touch) joins(row *Row, path string) bool {
	return t.rule == row.Rule && row.Means(path, t.line, t.site)
}

func (x *sinkIndex) label(row Row, meaning Meaning) Labelled {
	file := x.files[row.Path]
	err := file.err
	if file.source == nil && row.Hash != "" {
		err = fmt.Errorf("%w: %w", ErrStale, err)
	} else if err == nil {
		row, err = row.Locate(file.source.Tree)
	}
	if err != nil {
		return Labelled{Row: row, Problem: fmt.Errorf("%s: %w", row.From, err)}
	}
	example := Example{
		Rule:   row.Rule,
		Label:  meaning.Of(row.Label).For(row.Rule),
		Weight: 1,
		Origin: Origin{Path: row.Path, Line: cmp.Or(row.Line, row.Start, 1)},
	}
	deployed := false
	for _, path := range row.Paths() {
		for _, t := range x.touches[x.files[path].source] {
			if t.joins(&row, path) {
				example.Add(*t.sequence)
				deployed = deployed || !t.onlyForTests
			}
		}
	}
	return Labelled{Row: row, Example: example, shape: row.Shape(file.source.Tree.Text), onlyForTests: len(example.Bag) > 0 && !deployed}
}
