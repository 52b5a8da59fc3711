package gittree

import (
	"context"
	"strings"
)

// Index is what git's index says of the parts of a work tree that may not be on the disk. Paths are as in a Tree.
type Index struct {
	// Sparse has the files that a sparse checkout leaves out. They cannot be read.
	Sparse map[string]File
	// Submodules gives the commit of each.
	Submodules map[string]string
}

// ReadIndex lists the index of the work tree whose top is dir.
func ReadIndex(ctx context.Context, dir string) (Index, error) {
	listing, err := output(ctx, dir, "ls-files", "--stage", "-t", "-z")
	index := Index{Sparse: map[string]File{}, Submodules: map[string]string{}}
	for record := range strings.SplitSeq(listing, "\x00") {
		// Each is "TAG MODE ID STAGE\tPATH".
		head, path, _ := strings.Cut(record, "\t")
		switch fields := strings.Fields(head); {
		case len(fields) != 4:
		case fields[1] == submoduleMode:
			index.Submodules[path] = fields[2]
		case fields[0] == "S":
			index.Sparse[path] = File{ID: fields[2]}
		}
	}
	return index, err
}
