package dataset

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/rules"
)

// Files lists the set's Solidity files, relative to its folder and sorted.
func (s *Set) Files() ([]string, error) {
	var paths []string
	err := fs.WalkDir(os.DirFS(s.Folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.HasSuffix(path, ".sol") {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("set %s in %s: %w", s.Name, s.Folder, err)
	}
	return paths, nil
}

// Project names the project that holds a file, as a path in the set's folder.
func (s *Set) Project(path string) string {
	parts := strings.Split(path, "/")
	if s.ProjectDepth <= 0 || s.ProjectDepth >= len(parts) {
		return path
	}
	return strings.Join(parts[:s.ProjectDepth], "/")
}

// Group names the project that holds a file, across sets.
func (s *Set) Group(path string) string { return s.Name + "/" + s.Project(path) }

// IsWritten reports whether a file was written as an example.
func (s *Set) IsWritten(path string) bool {
	return s.Inline || doublestar.MatchUnvalidated(s.Written, path)
}

// publishedRows reads a label file that came with the set. With no name there are no rows.
func (s *Set) publishedRows(name string) ([]Row, error) {
	if name == "" {
		return nil, nil
	}
	rows, err := ReadRows(filepath.Join(s.Folder, name))
	return slices.DeleteFunc(rows, func(row Row) bool { return len(s.Rules) > 0 && !slices.Contains(s.Rules, row.Rule) }), err
}

// ourRows reads the labels that lie beside the manifest.
func (s *Set) ourRows() ([]Row, error) {
	paths, err := filepath.Glob(s.OurLabels)
	if err != nil {
		return nil, fmt.Errorf("our-labels of set %s: %w", s.Name, err)
	}
	var all []Row
	for _, path := range paths {
		rows, err := ReadRows(path)
		if err != nil {
			return nil, err
		}
		all = append(all, rows...)
	}
	return all, nil
}

// Projects groups files by their project, in order of first appearance.
func (s *Set) Projects(paths []string) [][]string {
	var groups [][]string
	numbers := map[string]int{}
	for _, path := range paths {
		name := s.Project(path)
		if _, seen := numbers[name]; !seen {
			numbers[name] = len(groups)
			groups = append(groups, nil)
		}
		groups[numbers[name]] = append(groups[numbers[name]], path)
	}
	return groups
}

// ShuffledProjects groups the files that keep accepts by their project, and gives the projects in an order that the seed decides.
func (s *Set) ShuffledProjects(paths []string, seed uint64, keep func(path string) bool) [][]string {
	projects := s.Projects(filter.Where(paths, keep))
	rand.New(rand.NewPCG(seed, 1)).Shuffle(len(projects), func(i, j int) { projects[i], projects[j] = projects[j], projects[i] })
	return projects
}

// Rows gives the set's published rows of the selected rules, with their count, and after them ours.
func (s *Set) Rows(selection Selection) (rows []Row, published int, err error) {
	for _, name := range [...]string{s.Labels, s.LaterLabels} {
		more, err := s.publishedRows(name)
		if err != nil {
			return nil, 0, err
		}
		rows = append(rows, more...)
	}
	// A published set may label flaws that no rule looks for. They teach nothing.
	rows = slices.DeleteFunc(rows, func(row Row) bool { return rules.Find(row.Rule) == nil || !selection.Has(row.Rule) })
	ours, err := s.ourRows()
	if err != nil {
		return nil, 0, err
	}
	ours = slices.DeleteFunc(ours, func(row Row) bool { return !selection.Has(row.Rule) })
	for _, row := range ours {
		if rules.Find(row.Rule) == nil {
			return nil, 0, fmt.Errorf("%s: there is no rule %q", row.From, row.Rule)
		}
	}
	return slices.Concat(rows, ours), len(rows), nil
}
