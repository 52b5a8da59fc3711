//go:build bench

package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/solparser"
)

// changesTried is how many changes are timed in each repository, since the cost of one depends on what its files are.
const changesTried = 7

// packageEdits times changes to the existing files of a package.
func (b *benchmark) packageEdits(spec string) error {
	project, err := b.project(spec)
	if err != nil {
		return err
	}
	dir := filepath.Join(b.work, "edited")
	if err := errors.Join(os.RemoveAll(dir), copySolidity(filepath.Join(dir, "src"), filepath.Join(project, "src"))); err != nil {
		return err
	}
	if err := errors.Join(execute(dir, "git", "init"), commit(dir)); err != nil {
		return err
	}
	return b.edits(dir, "of `"+parsePackage(spec).release+"`")
}

// edits prints the median and the costliest of several changes, each of which adds a check to one function in three files.
func (b *benchmark) edits(dir, where string) error {
	edited, err := editedFiles(filepath.Join(dir, "src"))
	if err != nil {
		return err
	}
	var tried [][]cost
	for change := range changesTried {
		for i := range 3 {
			file := edited[(change+i*changesTried)*len(edited)/(3*changesTried)]
			err = errors.Join(err, writeFile(filepath.Join(dir, "src", file.path), file.text))
		}
		changed := b.scan(dir, "--diff", "HEAD")
		changed.proof = "unchanged"
		costs, timingErr := b.compare(changed, b.scan(dir))
		if err = errors.Join(err, timingErr, execute(dir, "git", "checkout", "--", ".")); err != nil {
			return err
		}
		tried = append(tried, costs)
	}
	slices.SortFunc(tried, func(a, b []cost) int { return cmp.Compare(ratio(a[0], a[1]), ratio(b[0], b[1])) })
	row := func(which string, costs []cost) {
		fmt.Printf("| Three edited files %s, the %s of %d changes | %v | %v | %.2f |\n",
			where, which, changesTried, costs[0], costs[1], ratio(costs[0], costs[1]))
	}
	row("median", tried[changesTried/2])
	row("costliest", tried[changesTried-1])
	return nil
}

type editedFile struct{ path, text string }

// editedFiles gives each file with code, other than mocks, with a check added to its longest function.
func editedFiles(root string) (files []editedFile, err error) {
	err = eachSolidity(root, func(path string, content []byte) error {
		var longest solparser.Span
		tree := solparser.ParseDependency(string(content))
		for _, contract := range tree.Contracts {
			for _, function := range contract.Functions {
				if body := function.BodySpan; body.End-body.Start > longest.End-longest.Start {
					longest = body
				}
			}
		}
		if longest.End > 0 && !strings.Contains(path, "mocks/") {
			files = append(files, editedFile{path, tree.Text[:longest.Start+1] + " require(msg.sig != 0);" + tree.Text[longest.Start+1:]})
		}
		return nil
	})
	return files, err
}
