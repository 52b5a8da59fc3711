package scan

import (
	"reflect"
	"slices"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// resized gives the files of each project that the edited files may take to resolve.ManyContracts, or below.
// That bears on contracts which have no link to the change. c.affected must hold those that have one.
func (c *comparison) resized(edited []string) (files []string) {
	folders, removed := map[string]bool{}, 0
	for _, name := range edited {
		now, then := c.now.graph.stateful(name), c.then.graph.stateful(name)
		if !reflect.DeepEqual(now, then) {
			folders[c.now.Workspace.ProjectFolder(name)], folders[c.then.Workspace.ProjectFolder(name)] = true, true
			removed += len(then)
		}
	}
	delete(folders, "")
	if len(folders) == 0 {
		return nil
	}
	byFolder := map[string][]string{}
	for _, name := range c.now.Files {
		if len(c.now.graph.stateful(name)) > 0 {
			folder := c.now.Workspace.ProjectFolder(name)
			byFolder[folder] = append(byFolder[folder], name)
		}
	}
	for folder := range folders {
		most := removed
		for _, name := range byFolder[folder] {
			most += len(c.now.graph.stateful(name))
		}
		// A scan of a part cannot count the project's contracts.
		mayBeMany := most > resolve.ManyContracts || c.now.narrowed
		if mayBeMany && !c.staysMany(byFolder[folder]) {
			files = append(files, byFolder[folder]...)
		}
	}
	return files
}

// staysMany reports whether enough of a project's files have a deployable contract with no heir, and are out of the change's reach.
func (c *comparison) staysMany(files []string) bool {
	hasHeir := map[string]bool{}
	for _, n := range c.now.graph.nodes {
		for _, contract := range n.contracts {
			for _, base := range contract.bases {
				hasHeir[base] = true
			}
		}
	}
	counts := func(contract *resolve.Contract) bool {
		return !hasHeir[contract.Decl.Name] && contract.Deployable() && !contract.LooksLikeTest()
	}
	batch, found := c.now.batchFor(nil), 0
	for _, name := range files {
		if c.affected[name] {
			continue
		}
		if source, err := batch.Load(name); err == nil && slices.ContainsFunc(batch.Program.Unit(source).Contracts, counts) {
			found++
		}
		if found > resolve.ManyContracts { // a contract's own file does not count for it
			return true
		}
	}
	return false
}

// stateful gives the contracts of a file that are neither interfaces nor libraries.
func (g *graph) stateful(path string) []declared {
	if !g.has(path) {
		return nil
	}
	return filter.Where(g.nodes[path].contracts, func(contract declared) bool { return contract.holdsState })
}
