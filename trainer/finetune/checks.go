package finetune

import (
	"embed"
	"errors"
	"io/fs"
	"os"

	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// checkFiles hold plain flaws and their safe twins, on which no team should want another verdict. No student trains on them.
//
//go:embed checks/*.sol
var checkFiles embed.FS

// Checks gives the built-in check set.
func Checks() (examples []dataset.Example, err error) {
	folder, err := os.MkdirTemp("", "stip-ci-checks")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	if err := os.CopyFS(folder, checkFiles); err != nil {
		return nil, err
	}
	paths, err := fs.Glob(checkFiles, "checks/*.sol")
	if err != nil {
		return nil, err
	}
	labelled, err := dataset.Inline(folder, paths, rules.Cut)
	for _, l := range labelled {
		if len(l.Example.Bag) > 0 {
			examples = append(examples, l.Example)
		}
	}
	return examples, err
}
