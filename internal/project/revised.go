package project

// revision is what sets a loader apart from the one that it was made from.
type revision struct {
	original *Loader
	file     *node
	text     string
}

// Revised gives a loader that sees another text in one file, which it parses whole. It shares the trees of the other files with l.
func (l *Loader) Revised(path, text string) *Loader {
	return &Loader{
		workspace: l.workspace, whole: map[string]bool{path: true}, units: map[*node]*unit{},
		revision: &revision{l, l.workspace.root.find(path), text},
	}
}

// borrow gives a file's source with the original loader's tree, and its imports not yet followed.
func (l *Loader) borrow(file *node) (Source, error) {
	lent := l.revision.original.parse(file)
	source := &lent.source
	return Source{Path: source.Path, Tree: source.Tree, Dependency: source.Dependency, Compilers: source.Compilers, loader: l}, lent.err
}

func (l *Loader) textOf(file *node) (string, error) {
	if l.revision != nil {
		return l.revision.text, nil
	}
	return file.files.ReadFile(file.path, MaxFileSize)
}
