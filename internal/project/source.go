package project

import "github.com/stip-ci/stip-ci/solparser"

// Source is a parsed file with its imports followed. It never changes once a loader has handed it out.
type Source struct {
	Path string // as reports show it, with forward slashes
	Tree *solparser.File
	// Imports matches Tree.Imports by index, with nil for one that was not found. It may form cycles.
	Imports []*Source
	// Dependency marks code that is read for context and never reported.
	Dependency bool
	// Compilers has a range of versions, such as "0.7.6 || 0.8.20" or "*", for each tool that builds the file. Each tool takes
	// the newest of its range that the pragmas allow. It is empty if no configuration says, or what it says cannot be read.
	Compilers []string

	loader *Loader
}
