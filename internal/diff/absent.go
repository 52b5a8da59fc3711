package diff

import (
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/gittree"
	"github.com/stip-ci/stip-ci/internal/project"
)

// Absent is the Solidity and the submodules that are not on the disk. Each list is sorted.
type Absent struct {
	// Gone are the base's files that the change deletes.
	Gone []string
	// Sparse are the files that a sparse checkout leaves out. SparseChanged are those of them that the change adds or alters.
	Sparse, SparseChanged []string
	// Submodules are those that the change adds or bumps, and that are not checked out at their new commit.
	Submodules []string
}

// Absent tells what is not on the disk. It need not look for the files that onDisk accepts.
func (b *Base) Absent(onDisk func(name string) bool) (absent Absent, err error) {
	isAbsent := func(name string) bool { return project.IsSolidity(name) && !onDisk(name) && !Exists(b.head.Abs(name)) }
	lacking := b.listedWhere(isAbsent)
	if len(lacking) == 0 && !b.mayLackMore() {
		return absent, nil
	}
	index, err := b.index()
	if err != nil {
		return absent, err
	}
	for _, name := range lacking {
		if _, sparse := index.Sparse[name]; !sparse {
			absent.Gone = append(absent.Gone, name)
		}
	}
	files := b.listed()
	for _, name := range slices.Sorted(maps.Keys(index.Sparse)) {
		if isAbsent(name) {
			absent.Sparse = append(absent.Sparse, name)
			if index.Sparse[name].ID != files[name].ID {
				absent.SparseChanged = append(absent.SparseChanged, name)
			}
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(index.Submodules)) {
		if commit := index.Submodules[folder]; commit != b.trees[0].Submodules[folder] && b.checkedOut(folder) != commit {
			absent.Submodules = append(absent.Submodules, folder)
		}
	}
	return absent, nil
}

// mayLackMore is false for a plain repository with no submodule and no sparse checkout, which saves asking git.
func (b *Base) mayLackMore() bool {
	gitFolder, err := os.Stat(b.head.Abs(".git"))
	plain := err == nil && gitFolder.IsDir() && !Exists(b.head.Abs(".git/info/sparse-checkout"))
	return !plain || len(b.trees[0].Submodules) > 0 || Exists(b.head.Abs(gitmodules))
}

// checkedOut gives the commit that a submodule is at, or nothing.
func (b *Base) checkedOut(folder string) string {
	if !Exists(b.head.Abs(folder + "/.git")) {
		return ""
	}
	commit, _ := gittree.Resolve(b.ctx, b.head.Abs(folder), "HEAD")
	return commit
}

// listSubmodule adds a submodule's old files. The caller holds b.mu.
func (b *Base) listSubmodule(folder, commit string) {
	if Exists(b.head.Abs(folder + "/.git")) {
		if b.list(folder, commit) != nil {
			b.unlisted = append(b.unlisted, folder) // a shallow clone has its new commit alone
		}
	} else if index, err := b.index(); err == nil && index.Submodules[folder] != "" && index.Submodules[folder] != commit {
		b.unlisted = append(b.unlisted, folder)
	}
}

const gitmodules = ".gitmodules"

// EmptySubmodules lists the submodules that are not checked out. It runs no git, since every scan asks.
func EmptySubmodules(w *project.Workspace) (folders []string) {
	text, _ := project.ReadText(project.Disk{}, w.Abs(gitmodules), project.MaxConfigSize)
	for line := range strings.Lines(text) {
		key, value, _ := strings.Cut(line, "=")
		if strings.TrimSpace(key) != "path" {
			continue
		}
		absolute := w.Abs(strings.Trim(value, "\" \t\n"))
		if entries, err := os.ReadDir(absolute); err == nil && len(entries) == 0 && project.Within(w.Root, absolute) {
			folders = append(folders, w.Rel(absolute))
		}
	}
	return folders
}
