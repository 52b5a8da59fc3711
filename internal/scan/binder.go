package scan

import (
	"maps"
	"slices"

	traced "github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// binder drops the links that names suggest, and that the analysis follows neither in the work tree nor in the base.
type binder struct {
	*comparison
	batch *Batch
	// mayDiffer are the files whose contracts may be built on others than in the base.
	mayDiffer map[string]bool
	unbound   map[typeInProject]bool
}

type typeInProject struct {
	declaration
	folder string
}

// newBinder needs the base's graph to hold the edited files.
func (c *comparison) newBinder() *binder {
	b := &binder{comparison: c, batch: c.now.batchFor(nil), unbound: map[typeInProject]bool{}}
	b.mayDiffer = c.now.graph.importers(c.reshaped)
	maps.Copy(b.mayDiffer, c.changed)
	return b
}

// linksOf gives those of a file on one side of the comparison.
func (b *binder) linksOf(side *Session, path string) links {
	l := side.linksOf(path)
	l.types = slices.DeleteFunc(l.types, func(d declaration) bool {
		return d.file != path && b.isUnbound(typeInProject{d, side.Workspace.ProjectFolder(path)})
	})
	return l
}

// isUnbound reports whether a project has, in files that the change leaves alone, too many implementers of a type
// for a call through it to be bound to any.
func (b *binder) isUnbound(t typeInProject) bool {
	unbound, known := b.unbound[t]
	if known {
		return unbound
	}
	implementers, seen := 0, map[declaration]bool{}
	for queue := b.heirsOf(t.name); len(queue) > 0 && implementers <= traced.MostCallees; queue = queue[1:] {
		heir := queue[0]
		if seen[heir] {
			continue
		}
		seen[heir], queue = true, append(queue, b.heirsOf(heir.name)...)
		if len(b.heirsOf(heir.name)) == 0 && b.implements(heir, t) {
			implementers++
		}
	}
	b.unbound[t] = implementers > traced.MostCallees
	return b.unbound[t]
}

// implements reports whether a contract is meant to be deployed as a type, in both versions.
func (b *binder) implements(heir declaration, t typeInProject) bool {
	if !b.now.graph.has(heir.file) || b.mayDiffer[heir.file] || t.folder == "" || b.now.Workspace.ProjectFolder(heir.file) != t.folder {
		return false
	}
	source, err := b.batch.Load(heir.file)
	if err != nil {
		return false
	}
	isType := func(base *resolve.Contract) bool { return base.Decl.Name == t.name && base.Unit.Source.Path == t.file }
	return slices.ContainsFunc(b.batch.Program.Unit(source).Contracts, func(contract *resolve.Contract) bool {
		return contract.Decl.Name == heir.name && slices.ContainsFunc(contract.Lineage().Order, isType) &&
			contract.Deployable() && !contract.LooksLikeTest()
	})
}
