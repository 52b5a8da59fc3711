package scan

import (
	"maps"
	"slices"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// usedOtherwise gives the files with a contract that may have come into use, or gone out of it, through a change to what some
// files import or declare. An open contract that nothing deployable imports, however indirectly, may be a stand-in for tests.
func (c *comparison) usedOtherwise(rewired []string) (files []string) {
	imported := c.now.graph.imports(rewired...)
	maps.Copy(imported, c.then.graph.imports(rewired...))
	mayDiffer, batch := c.now.graph.importers(rewired), c.now.batchFor(nil)
	contractsOf := func(path string) []*resolve.Contract {
		if source, err := batch.Load(path); err == nil {
			return batch.Program.Unit(source).Contracts
		}
		return nil
	}
	staysUsed := func(used *resolve.Contract) bool {
		path := used.Unit.Source.Path
		folder := c.now.Workspace.ProjectFolder(path)
		isUser := func(user *resolve.Contract) bool {
			return len(c.heirsOf(user.Decl.Name)) == 0 && user.Unit.Lookup(used.Decl.Name) == resolve.Symbol(used) &&
				user.Deployable() && !user.LooksLikeTest() && !user.LiesAmongDoubles()
		}
		for other := range c.now.graph.importers([]string{path}) {
			if other != path && !mayDiffer[other] && c.now.Workspace.ProjectFolder(other) == folder &&
				slices.ContainsFunc(contractsOf(other), isUser) {
				return true
			}
		}
		return false
	}
	mayChange := func(contract *resolve.Contract) bool {
		isJudgedByUse := contract.HoldsState() || contract.Decl.Kind == solparser.Library && contract.LooksLikeTest()
		return isJudgedByUse && !staysUsed(contract)
	}
	for _, path := range c.now.among(imported) {
		if !c.affected[path] && slices.ContainsFunc(contractsOf(path), mayChange) {
			files = append(files, path)
		}
	}
	return files
}

// heirsOf gives the contracts that name a base in either version.
func (c *comparison) heirsOf(base string) []declaration {
	return slices.Concat(c.now.graph.heirs[base], c.then.graph.heirs[base])
}
