package project

// WithListings gives a file system whose folders are listed as the workspace has them, which saves reading each again.
func (w *Workspace) WithListings(files FS) FS { return listings{files, w.root} }

type listings struct {
	FS
	root *node
}

// ReadDir implements FS.
func (l listings) ReadDir(path string) ([]Entry, error) {
	folder := l.root.find(path)
	if !folder.isFolder() {
		return l.FS.ReadDir(path)
	}
	children, err := folder.list()
	entries := make([]Entry, len(children))
	for i, child := range children {
		entries[i] = Entry{child.name, child.mode}
	}
	return entries, err
}
