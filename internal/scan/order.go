package scan

import (
	"context"
	"slices"

	"github.com/stip-ci/stip-ci/internal/parallel"
)

// largestFirst loads some files on all cores, and orders them so that no core is left with a large one at the end.
func (b *Batch) largestFirst(ctx context.Context, paths []string) []string {
	type sized struct {
		path string
		size int
	}
	files := parallel.Map(paths, func(path string) sized {
		if ctx.Err() != nil {
			return sized{path, 0}
		}
		return sized{path, b.codeSize(path)}
	})
	slices.SortStableFunc(files, func(a, b sized) int { return b.size - a.size })
	ordered := make([]string, len(files))
	for i, file := range files {
		ordered[i] = file.path
	}
	return ordered
}

// codeSize counts the bytes of the function bodies in a file's contracts, inherited ones too.
func (b *Batch) codeSize(path string) (size int) {
	defer func() { _ = recover() }() // the file's scan meets the same fault, and reports it
	source, err := b.Load(path)
	if err != nil {
		return 0
	}
	for _, contract := range b.Program.Unit(source).Contracts {
		// Asked here, on all cores, this is known by the time that one core indexes the project while the others wait.
		if contract.HoldsState() {
			contract.LooksLikeTest()
		}
		for _, base := range contract.Lineage().Order {
			for _, function := range base.Decl.Functions {
				size += int(function.BodySpan.End - function.BodySpan.Start)
			}
		}
	}
	return size
}
