package resolve

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/lazy"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/solparser"
)

// standInFolderName matches a folder that claims to hold mocks, tests, scripts or examples, such as `mocks`, `z_mocks` and `mock_router`.
var standInFolderName = lazy.Regexp(
	`(^|[-_])(?i:mock|fake|stub|fixture|example|sample|demo|spec|test|script)s?($|[-_A-Z])|[a-z](Mock|Example|Test)s?$`)

// exampleName and exampleNotice match what examples say of themselves. Deployed code that began as one often still says so.
var (
	exampleName   = lazy.Regexp(`(Example|Sample|Demo|Disposable)s?([A-Z0-9_]|$)`)
	exampleNotice = lazy.Regexp(`(?i)@(title|notice|dev)\s+(this is )?(just )?(an? )?(\w+ ){0,2}(example|demo|sample)\b`)
)

// leastDoubles is how many files of a folder must hold a test double or an example before the folder speaks for its other files.
const leastDoubles = 3

// standInFolder gives the outermost folder on a path that claims to hold stand-ins, or "". The search ends at the source folder.
func standInFolder(path string) (found string) {
	folders := strings.Split(path, "/")
	for i, folder := range slices.Backward(folders[:len(folders)-1]) {
		if isSourceFolder(folder) {
			break
		}
		if standInFolderName().MatchString(folder) {
			found = strings.Join(folders[:i+1], "/")
		}
	}
	return found
}

func (c *Contract) looksLikeExample() bool {
	return exampleName().MatchString(c.Decl.Name) || exampleNotice().MatchString(c.textAbove())
}

// findAmongDoubles gives the files that are stand-ins by the company that they keep. Such a file lies in a folder that
// claims to hold stand-ins, and the project's real code lies elsewhere and never imports it. Since a folder's name proves
// nothing, the file must also call itself an example, or several files of the folder must call themselves stand-ins.
func (p *Program) findAmongDoubles(sources []*project.Source) map[*project.Source]bool {
	among, folders, doubles := map[*project.Source]bool{}, map[*project.Source]string{}, map[string]int{}
	for _, source := range sources {
		folder := standInFolder(source.Path)
		if folder == "" {
			continue
		}
		contracts := p.Unit(source).Contracts
		folders[source], among[source] = folder, slices.ContainsFunc(contracts, (*Contract).looksLikeExample)
		if among[source] || slices.ContainsFunc(contracts, (*Contract).LooksLikeTest) {
			doubles[folder]++
		}
	}
	var deployed []*project.Source
	for _, source := range sources {
		if among[source] || doubles[folders[source]] >= leastDoubles {
			among[source] = true
		} else if slices.ContainsFunc(p.Unit(source).Contracts, isRealCode) {
			deployed = append(deployed, source)
		}
	}
	if len(among) == 0 || len(deployed) == 0 {
		return nil
	}
	for imported := range importedBy(deployed) {
		delete(among, imported)
	}
	return among
}

func isRealCode(c *Contract) bool { return c.Decl.Kind != solparser.Interface && !c.LooksLikeTest() }

// importedBy gives all that some sources import, however indirectly.
func importedBy(sources []*project.Source) map[*project.Source]bool {
	reached := map[*project.Source]bool{}
	for pending := slices.Clone(sources); len(pending) > 0; pending = pending[1:] {
		for _, imported := range pending[0].Imports {
			if imported != nil && !reached[imported] {
				reached[imported] = true
				pending = append(pending, imported)
			}
		}
	}
	return reached
}
