package scan

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// resized gives the files of each project that the recast files may take to resolve.ManyContracts, or below.
// That bears on contracts which have no link to the change. formerBases are the files that those were built on.
func (c *comparison) resized(recast, formerBases []string) (files []string) {
	folders, removed := map[string]bool{}, 0
	for _, name := range recast {
		folders[c.now.Workspace.ProjectFolder(name)], folders[c.then.Workspace.ProjectFolder(name)] = true, true
		removed += len(c.then.graph.stateful(name))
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
		untouched := filter.Where(byFolder[folder], func(name string) bool { return !c.changed[name] && !slices.Contains(formerBases, name) })
		if mayBeMany && !c.staysMany(untouched) {
			files = append(files, byFolder[folder]...)
		}
	}
	return files
}

// staysMany reports whether enough of some files, which the change leaves as they were, have a deployable contract with no heir.
func (c *comparison) staysMany(files []string) bool {
	batch := c.now.batchFor(nil)
	areEnough := func(lacksHeirs func(*resolve.Contract) bool) bool {
		counts := func(contract *resolve.Contract) bool {
			return contract.Deployable() && lacksHeirs(contract) && !contract.LooksLikeTest()
		}
		found := 0
		for _, name := range files {
			if source, err := batch.Load(name); err == nil && slices.ContainsFunc(batch.Program.Unit(source).Contracts, counts) {
				found++
			}
			if found > resolve.ManyContracts { // a contract's own file does not count for it
				return true
			}
		}
		return false
	}
	// The index knows that a mock is no heir, but has to read the whole project.
	return areEnough(func(contract *resolve.Contract) bool { return len(c.now.graph.heirs[contract.Decl.Name]) == 0 }) ||
		areEnough(func(contract *resolve.Contract) bool { return len(contract.Unit.Index().Heirs(contract)) == 0 })
}

// stateful gives the contracts of a file that are neither interfaces nor libraries.
func (g *graph) stateful(path string) []declared {
	if !g.has(path) {
		return nil
	}
	return filter.Where(g.nodes[path].contracts, func(contract declared) bool { return contract.holdsState })
}
