package reproduce

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// file is one labelled file, as each view shows it.
type file struct {
	path   string
	flawed bool
	shape  dataset.Shape

	slices, outlines, source []dataset.Sequence
}

// view says what of a file the models see.
type view struct {
	source bool // after the slices come the source's own tokens; otherwise the outlines
	facts  bool
}

// input is the file as one sequence, whose positions count from its first sink. It is never empty.
func (f *file) input(v view) dataset.Sequence {
	parts := slices.Concat(f.slices, f.outlines)
	if v.source {
		parts = slices.Concat(f.slices, f.source)
	}
	if len(parts) == 0 {
		return dataset.Sequence{Tokens: []dataset.Token{{}}}
	}
	whole := dataset.Sequence{Sink: parts[0].Sink}
	for _, part := range parts {
		for _, token := range part.Tokens {
			if !v.facts {
				token.Facts = segment.Facts{}
			}
			whole.Tokens = append(whole.Tokens, token)
		}
	}
	return whole
}

// readFiles gives the files of each rule, in the order of labels.jsonl.
func readFiles(dir, only string, words *vocabulary) (map[string][]*file, error) {
	rows, err := dataset.ReadRows(filepath.Join(dir, "labels.jsonl"))
	if err != nil {
		return nil, err
	}
	rows = slices.DeleteFunc(rows, func(row dataset.Row) bool { return row.Label == dataset.Grey || row.Rule != cmp.Or(only, row.Rule) })
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s has no labels for %s", dir, cmp.Or(only, "any rule"))
	}
	files, err := dataset.Parallel(rows, func(row dataset.Row) (*file, error) {
		f, err := readFile(dir, row, words)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", row.From, err)
		}
		return f, nil
	})
	if err != nil {
		return nil, err
	}
	byRule := map[string][]*file{}
	for i, row := range rows {
		byRule[row.Rule] = append(byRule[row.Rule], files[i])
	}
	return byRule, nil
}

// readFile takes what can be read of a file that does not compile, as a scan does.
func readFile(dir string, row dataset.Row, words *vocabulary) (*file, error) {
	sources, err := project.Load(project.Options{Dir: dir, Paths: []string{row.Path}})
	if err != nil {
		return nil, err
	}
	if len(sources) != 1 {
		return nil, fmt.Errorf("%s is not one Solidity file", row.Path)
	}
	source, program := sources[0], resolve.NewProgram()
	sliced, err := rules.CutOne(program, source, row.Rule, nil)
	if err != nil {
		return nil, err
	}
	outlined, err := segment.Outlines(program, source)
	if err != nil {
		return nil, err
	}
	f := &file{path: row.Path, flawed: row.Label == dataset.Flawed, shape: dataset.ShapeOf(source.Tree.Text)}
	facts := map[int32]segment.Facts{}
	for _, sequence := range slices.Concat(sliced, outlined) {
		if sequence.Rule == "" {
			f.outlines = append(f.outlines, dataset.Strip(&sequence))
		} else {
			f.slices = append(f.slices, dataset.Strip(&sequence))
		}
		for _, token := range sequence.Tokens {
			if token.Place.Source == source {
				facts[token.Place.Start] = facts[token.Place.Start].With(token.Facts)
			}
		}
	}
	for _, function := range dataset.Functions(source.Tree) {
		if function.BodySpan.End > 0 {
			f.source = append(f.source, words.source(source.Tree, function, facts))
		}
	}
	return f, nil
}
