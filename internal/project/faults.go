package project

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/solparser"
)

// MissingImport is an import whose file is missing, in whole or in part.
type MissingImport struct {
	Import *solparser.Import
	Why    string // such as "was not found: ..."
}

// warn tells of a fault in a file that is read for the sake of others. A loader that scans nothing stays silent.
func (l *Loader) warn(source *Source, offset int32, message string) {
	if len(l.whole) == 0 || l.whole[source.Path] {
		return
	}
	at := source.Tree.Position(offset)
	w := l.workspace
	w.mu.Lock()
	defer w.mu.Unlock()
	w.importFaults[Problem{Path: source.Path, Line: at.Line, Column: at.Column, Message: message}] = true
}

func (l *Loader) warnOfSyntax(source *Source, fault *solparser.SyntaxError) {
	l.warn(source, fault.Start, fmt.Sprintf("is imported, and was read only in part: %v", fault))
}

// watchBodies warns when the analysis asks for a body that turns out to be broken. A body that nothing calls is never parsed.
func (l *Loader) watchBodies(source *Source) {
	source.Tree.OnBrokenBody = sync.OnceFunc(func() {
		if faults := solparser.Parse(source.Tree.Text).Errors; len(faults) > 0 {
			// A loader that scans nothing would stay silent for its borrower too.
			for user := l; user != nil; user = user.borrower.Load() {
				user.warnOfSyntax(source, faults[0])
			}
		}
	})
}

func (l *Loader) lacks(u *unit, directive *solparser.Import, why string) {
	u.missing = append(u.missing, MissingImport{directive, why})
	l.warn(&u.source, directive.Start, fmt.Sprintf("import %q %s", escape.Clip(directive.Path, 300), why))
}

// checkImported tells of an import that leads to a file which is broken, or does not hold what is wanted of it.
func (l *Loader) checkImported(u *unit, directive *solparser.Import, imported *unit) {
	tree, name := imported.source.Tree, imported.source.Path
	switch {
	case len(tree.Errors) > 0 && l.whole[u.source.Path] && !l.workspace.selected[imported.file]:
		fault := tree.Errors[0]
		l.lacks(u, directive, fmt.Sprintf("was read only in part: %s:%d: %v", name, tree.Position(fault.Start).Line, fault))
	case len(tree.Errors) > 0:
		l.warnOfSyntax(&imported.source, tree.Errors[0])
	case declaresNothing(tree) && !isDocumentation(tree, u.source.Tree, directive):
		l.lacks(u, directive, fmt.Sprintf("leads to %s, which declares nothing", name))
	case len(tree.Imports) == 0:
		isAbsent := func(symbol solparser.ImportedSymbol) bool { return !strings.Contains(tree.Text, symbol.Name) }
		if at := slices.IndexFunc(directive.Symbols, isAbsent); at >= 0 {
			l.lacks(u, directive, fmt.Sprintf("leads to %s, which does not declare %s", name, escape.Clip(directive.Symbols[at].Name, 100)))
		}
	}
}

func declaresNothing(tree *solparser.File) bool {
	declarations := len(tree.Imports) + len(tree.Contracts) + len(tree.Functions) + len(tree.Variables) +
		len(tree.Structs) + len(tree.Enums) + len(tree.ValueTypes) + len(tree.Events)
	return declarations == 0 && !strings.Contains(tree.Text, "error") // the tree does not keep custom errors
}

// isDocumentation matches a file of comments, such as a table of storage slots, of which the importer uses nothing.
func isDocumentation(tree, importer *solparser.File, directive *solparser.Import) bool {
	const headerComments = 3 // a licence and a title, which a file that was cut short has too
	stem := strings.TrimSuffix(path.Base(directive.Path), ".sol")
	return len(tree.Comments) > headerComments && len(directive.Symbols) == 0 && strings.Count(importer.Text, stem) == 1
}
