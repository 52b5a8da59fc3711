package project

import "github.com/stip-ci/stip-ci/solparser"

// Lender saves a loader from reading and parsing what another has. The zero value lends nothing.
type Lender struct {
	Loader *Loader
	// Same accepts the files that have one text for both loaders. With nil, all have. It is called from several goroutines.
	Same func(path string) bool
}

// Borrow has the loader use another's trees where they will do. Call it before anything is loaded.
func (l *Loader) Borrow(lender Lender) {
	l.lender = lender
	if other := lender.Loader; other != nil && other.workspace == l.workspace {
		other.borrower.CompareAndSwap(nil, l)
	}
}

// lentTree is nil if the loader must parse the file itself. It must for a file with errors, which depend on how much was parsed.
func (l *Loader) lentTree(file *node) *solparser.File {
	other := l.lender.Loader
	if other == nil {
		return nil
	}
	path := l.workspace.nameOf(file)
	theirs := other.workspace.root.find(path)
	if theirs == nil || l.parsesWhole(file, path) && !other.parsesWhole(theirs, path) || l.lender.Same != nil && !l.lender.Same(path) {
		return nil
	}
	if lent := other.parse(theirs); lent.err == nil && len(lent.source.Tree.Errors) == 0 {
		return lent.source.Tree
	}
	return nil
}
