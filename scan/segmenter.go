package scan

import (
	"errors"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/project"
	"github.com/stip-ci/stip-ci/segment"
)

// segmenter fails every file until package segment can cut one.
type segmenter struct{}

func newSegmenter() segmenter { return segmenter{} }

func (segmenter) outlines(*project.Source) ([]segment.Sequence, error) {
	return nil, errors.New("this build has no segmenter")
}

func (s segmenter) sequences(source *project.Source, _ *detector.Detector) ([]segment.Sequence, error) {
	return s.outlines(source)
}
