package scan

import (
	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// segmenter cuts the files of one batch, and shares what it resolves among them.
type segmenter struct{ program *resolve.Program }

func newSegmenter() segmenter { return segmenter{resolve.NewProgram()} }

func (s segmenter) outlines(source *project.Source) ([]segment.Sequence, error) {
	return segment.Outlines(s.program, source)
}

// sequences gives all that a detector scores in a file. After an error it gives what there is.
func (s segmenter) sequences(source *project.Source, d *detector.Detector) ([]segment.Sequence, error) {
	sequences, err := segment.File(s.program, source)
	words, taught := d.TaughtWords()
	if err != nil || !taught {
		return sequences, err
	}
	outlines, err := segment.OutlinesWith(s.program, source, words)
	return append(sequences, d.TaughtSequences(outlines)...), err
}
