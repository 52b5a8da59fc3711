package finetune

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// checkFiles hold plain flaws and their safe twins, in a folder for each rule.
//
//go:embed checks
var checkFiles embed.FS

// Checks gives the built-in check set, on which no team should want another verdict: the check files, and the flawed
// and the mended example of each rule's page. No student trains on them.
func Checks() (examples []dataset.Example, err error) {
	temporary, err := os.MkdirTemp("", "stip-ci-checks")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(temporary)) }()
	if err := os.CopyFS(temporary, checkFiles); err != nil {
		return nil, err
	}
	folder, err := filepath.EvalSymlinks(filepath.Join(temporary, "checks"))
	if err != nil {
		return nil, err
	}
	paths, err := fs.Glob(os.DirFS(folder), "*/*.sol")
	if err != nil {
		return nil, err
	}
	written, errWritten := dataset.Inline(folder, paths, rules.Cut)
	paged, errPaged := pageExamples(folder)
	for _, l := range slices.Concat(written, paged) {
		if len(l.Example.Bag) > 0 {
			l.Example.Origin.Set = checkSet
			examples = append(examples, l.Example)
		}
	}
	return examples, errors.Join(errWritten, errPaged)
}

// checkSet names the check set in an example's origin.
const checkSet = "checks"

// pageExamples lays the pages' examples over an existing folder, each in a project of its own.
func pageExamples(folder string) ([]dataset.Labelled, error) {
	files := project.NewOverlay(project.Disk{})
	var rows []dataset.Row
	for _, rule := range rules.All {
		for i, example := range rule.Examples() {
			row := dataset.Row{Path: rule.ID + "/flawed/Page.sol", Rule: rule.ID, Label: dataset.Flawed}
			if i > 0 {
				row.Path, row.Label = rule.ID+"/mended/Page.sol", dataset.Clean
			}
			files.SetFunc(filepath.Join(folder, row.Path), func() (string, error) { return example, nil })
			rows = append(rows, row)
		}
	}
	return dataset.FolderIn(files, folder, rows, dataset.Exact, rules.Cut)
}
