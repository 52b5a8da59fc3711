package project

import (
	"slices"
	"strings"
)

// Scope narrows what a workspace selects.
type Scope struct {
	// Exclude, if set, is asked about each file and folder below a named folder, by its absolute path.
	Exclude func(path string) bool
	// Folders, if set, are absolute paths, and nothing outside them is selected unless it is named itself.
	// They are scanned even where the project's configuration would skip them.
	Folders []string
	// Screen leaves out the named files that a scan of the whole root would not select.
	Screen bool
}

// Selection is the files to scan.
type Selection struct {
	Files []string // as reports show them, sorted
	// Skipped counts tests, scripts and excluded files. Dependencies, build output and dot-folders are not even listed.
	Skipped int
}

// role is what a file or folder is to its project.
type role uint8

const (
	own        role = iota
	auxiliary       // tests, scripts and what the settings exclude
	dependency      // build output and dot-folders too
)

// Select finds the files to scan. Call it once, before any loading. A named file is always selected, and a named folder always entered.
func (w *Workspace) Select(scope Scope) Selection {
	w.exclude, w.selected = scope.Exclude, map[*node]bool{}
	walk := walker{Workspace: w, seen: map[visit]bool{}, skipped: map[*node]bool{}}
	for _, path := range scope.Folders {
		switch folder := w.root.find(path); {
		case folder == nil:
			walk.fail(w.Rel(path), "is named in the settings but cannot be read: %v", w.root.whyAbsent(path))
		case w.InGit && !w.root.contains(folder):
			walk.fail(w.Rel(path), "is named in the settings but lies outside the repository")
		default:
			walk.folders = append(walk.folders, folder)
		}
	}
	walk.confined = len(scope.Folders) > 0
	for _, n := range w.named {
		walk.enter(n, scope.Screen)
	}

	var selection Selection
	for n := range w.selected {
		selection.Files = append(selection.Files, w.nameOf(n))
		delete(walk.skipped, n)
	}
	slices.Sort(selection.Files)
	selection.Skipped = len(walk.skipped)
	return selection
}

type walker struct {
	*Workspace
	confined bool
	folders  []*node
	seen     map[visit]bool // ends loops of links
	skipped  map[*node]bool
}

type visit struct {
	folder *node
	role   role
}

// enter starts at a path that the user named.
func (w *walker) enter(n *node, screen bool) {
	switch {
	case n.isFolder():
		inner := slices.DeleteFunc(slices.Clone(w.folders), func(folder *node) bool { return !n.contains(folder) })
		if len(inner) == 0 && (n != w.root || !w.confined) {
			w.walk(n, own)
		}
		for _, folder := range inner {
			w.take(folder, own)
		}
	case screen && !w.admits(n):
		w.skipped[n] = true
	case !n.isFile():
		w.fail(w.nameOf(n), "cannot be read: %v", errNotRegular)
	default:
		w.selected[n] = true
	}
}

func (w *walker) admits(file *node) bool {
	if !w.confined {
		return file.isSolidity() && w.ownBelow(w.root, file)
	}
	return file.isSolidity() && slices.ContainsFunc(w.folders, func(folder *node) bool { return folder.contains(file) && w.ownBelow(folder, file) })
}

func (w *walker) take(n *node, as role) {
	switch {
	case n.isFolder():
		w.walk(n, as)
	case !IsSolidity(n.name):
	case as == auxiliary:
		w.skipped[n] = true
	case !n.isFile():
		w.fail(w.nameOf(n), "cannot be read: %v", errNotRegular)
	default:
		w.selected[n] = true
	}
}

func (w *walker) walk(folder *node, as role) {
	if w.seen[visit{folder, as}] {
		return
	}
	w.seen[visit{folder, as}] = true
	children, err := folder.list()
	if err != nil && as == own {
		w.fail(w.nameOf(folder), "cannot be read: %v", Cause(err))
	}
	for _, child := range children {
		if child.isFile() && !IsSolidity(child.name) {
			continue
		}
		switch childRole := max(as, w.roleOf(child)); {
		case childRole == dependency:
		case !child.isLink():
			w.take(child, childRole)
		case childRole == own:
			w.followLink(child)
		}
	}
}

// followLink scans what a link leads to, under its real path. A repository cannot bring other files of the machine into a report.
func (w *walker) followLink(link *node) {
	target, err := link.follow()
	path, solidity := w.nameOf(link), IsSolidity(link.name)
	switch {
	case err != nil && solidity:
		w.fail(path, "is a link that cannot be followed: %v", err)
	case err != nil, target.contains(link), !solidity && !target.isFolder():
	case w.InGit && !w.root.contains(target):
		w.report(Problem{Path: path, Message: "is a link that leaves the repository, and was not followed; name it to scan it", Unscanned: solidity})
	case !target.isFolder() && !target.isSolidity():
		w.fail(path, linksElsewhere)
	case target.isFolder() && w.root.contains(target) && !w.ownBelow(w.root, target):
		// Projects link whole dependencies into their sources in place of a remapping.
	default:
		w.take(target, own)
	}
}

// ownBelow reports whether nothing on the way down from a folder to n would be skipped.
func (w *Workspace) ownBelow(folder, n *node) bool {
	for at := n; !at.contains(folder); at = at.parent {
		if w.roleOf(at) != own {
			return false
		}
	}
	return true
}

// isDependency reports whether a file is only ever read for context.
func (w *Workspace) isDependency(file *node) bool {
	return !w.selected[file] && (w.InGit && !w.root.contains(file) || !w.ownBelow(w.root, file))
}

// inDependency reports whether a folder lies in a dependency, whatever the settings exclude.
func (w *Workspace) inDependency(folder *node) bool {
	for at := folder; !at.contains(w.root); at = at.parent {
		if at.name == nodeModules || w.configuredRole(at) == dependency {
			return true
		}
	}
	return false
}

// roleOf judges n itself, whatever the folders around it are.
func (w *Workspace) roleOf(n *node) role {
	name := strings.ToLower(n.name)
	if name == nodeModules || strings.HasPrefix(name, "._") || !n.isFile() && strings.HasPrefix(name, ".") {
		return dependency // "._" starts the attribute files that macOS puts in archives
	}
	if configured := w.configuredRole(n); configured != own {
		return configured
	}
	if strings.HasSuffix(name, ".t.sol") || strings.HasSuffix(name, ".s.sol") || w.exclude != nil && w.exclude(n.path) {
		return auxiliary
	}
	return own
}

func (w *Workspace) configuredRole(n *node) role {
	declared := n.isFile()
	for _, layout := range w.layoutsAround(n.parent) {
		if as, ok := layout.roleOf(n); ok {
			return as
		}
		declared = declared || layout.foundry && layout.root == n.parent || layout.holdsSource(n.path)
		if n.isFile() && layout.foundry {
			break // a project's `skip` does not reach into another project below it
		}
	}
	if declared {
		return own
	}
	return conventionalRole(n)
}

// conventionalRole judges a folder that no configuration speaks of. A name alone is never enough: it must stand beside the sources.
func conventionalRole(folder *node) role {
	switch folder.name {
	case "test", "tests", "script", "scripts":
		if hasSourceFolder(folder.parent) {
			return auxiliary
		}
	case "lib":
		for inner := range folder.folders() {
			if inner.entry(".git") != nil || hasSourceFolder(folder.parent) && (hasSourceFolder(inner) || inner.entry("package.json") != nil) {
				return dependency
			}
		}
	}
	return own
}

func isSourceName(name string) bool { return name == "src" || name == "contracts" }

func hasSourceFolder(folder *node) bool {
	return folder.find("src").isFolder() || folder.find("contracts").isFolder()
}
