package scan

import (
	"maps"
	"slices"
	"strings"

	traced "github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// binder drops the links that names suggest, and that the analysis follows neither in the work tree nor in the base.
type binder struct {
	*comparison
	batch *Batch
	// heirs gives, by a base's name, the contracts that name it in either version.
	heirs map[string][]declaration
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
	b := &binder{comparison: c, batch: c.now.batchFor(nil), heirs: map[string][]declaration{}, unbound: map[typeInProject]bool{}}
	b.mayDiffer = c.now.graph.importers(c.reshaped)
	maps.Copy(b.mayDiffer, c.changed)
	for _, g := range []*graph{c.now.graph, c.then.graph} {
		for path, n := range g.nodes {
			for _, contract := range n.contracts {
				for _, base := range contract.bases {
					b.heirs[base] = append(b.heirs[base], declaration{path, contract.name})
				}
			}
		}
	}
	return b
}

// linksOf gives those of a file on one side of the comparison.
func (b *binder) linksOf(side *Session, path string) links {
	l := side.graph.linksOf(path)
	l.types = slices.DeleteFunc(l.types, func(d declaration) bool {
		return d.file != path && b.isUnbound(typeInProject{d, side.Workspace.ProjectFolder(path)})
	})
	l.storage = slices.DeleteFunc(l.storage, func(shared accessor) bool {
		return !slices.ContainsFunc(l.lineage, func(file string) bool { return strings.Contains(side.codeOf(file).text, shared.owner) })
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
	for queue := slices.Clone(b.heirs[t.name]); len(queue) > 0 && implementers <= traced.MostCallees; queue = queue[1:] {
		heir := queue[0]
		if seen[heir] {
			continue
		}
		seen[heir], queue = true, append(queue, b.heirs[heir.name]...)
		if len(b.heirs[heir.name]) == 0 && b.implements(heir, t) {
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
