package project

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
)

// RemappingsFile is the one configuration file that projects often generate and do not commit.
const RemappingsFile = "remappings.txt"

// MaxConfigSize is the most bytes that a configuration file may have. The TOML decoder's time grows with the square of the keys.
const MaxConfigSize = 128 << 10

// layout is what the configuration files in one folder say.
type layout struct {
	root *node
	// readFile reads a further configuration file, by its path from root.
	readFile func(path string) (string, error)
	// getenv is empty for a dependency, since the environment speaks of the user's own projects.
	getenv func(name string) string

	foundry, hardhat bool
	sources          []string        // absolute
	roles            map[string]role // by absolute path
	aroundSources    map[string]role // the role of all else in a skipped folder that leads to sources
	skips            []func(relative string) bool
	nodeModules      string      // absolute
	libs             []string    // absolute; the folders that hold packages
	remappings       []remapping // the first wins a tie
	builds           []build
}

// configFile is a kind of configuration file, by the names that it may have.
type configFile struct {
	names []string
	read  func(l *layout, text string) error
}

// configFiles are in the order of Foundry's precedence among remappings.
var configFiles = []configFile{
	{[]string{RemappingsFile}, (*layout).readRemappings},
	{[]string{"foundry.toml"}, (*layout).readFoundry},
	{[]string{"soldeer.toml"}, (*layout).readSoldeer},
	{[]string{
		"hardhat.config.ts", "hardhat.config.js", "hardhat.config.cjs", "hardhat.config.mjs", "hardhat.config.cts", "hardhat.config.mts",
		"buidler.config.js", "buidler.config.ts",
	}, (*layout).readHardhat},
	{[]string{"truffle-config.js", "truffle.js"}, (*layout).readTruffle},
	{[]string{"brownie-config.yaml", "brownie-config.yml"}, (*layout).readBrownie},
}

// IsConfig reports whether a file of this name can change what is scanned or where an import leads.
// Any TOML file can, since foundry.toml may extend it.
func IsConfig(name string) bool {
	return name == packageFile || filepath.Ext(name) == ".toml" ||
		slices.ContainsFunc(configFiles, func(kind configFile) bool { return slices.Contains(kind.names, name) })
}

// lineError is a fault at a known place of a configuration file.
type lineError struct {
	line, column int
	error
}

// layoutOf reads a folder's configuration on first use. It is nil where there is none.
func (w *Workspace) layoutOf(folder *node) *layout {
	folder.layoutOnce.Do(func() {
		for _, kind := range configFiles {
			for _, name := range kind.names {
				if file := folder.find(name); file != nil && !file.isFolder() {
					w.readConfig(folder, name, kind)
					break
				}
			}
		}
		if folder.layout != nil {
			folder.layout.protectSources()
		}
	})
	return folder.layout
}

func (w *Workspace) newLayout(folder *node) *layout {
	l := &layout{root: folder, roles: map[string]role{}, aroundSources: map[string]role{}, getenv: os.Getenv}
	l.nodeModules = l.abs(nodeModules)
	if w.inDependency(folder) {
		l.getenv = func(string) string { return "" }
	}
	l.readFile = func(path string) (string, error) {
		w.mu.Lock()
		w.configs = append(w.configs, w.Rel(l.abs(path)))
		w.mu.Unlock()
		if folder.find(path) == nil {
			return "", folder.whyAbsent(path)
		}
		return readConfigText(folder.find(path))
	}
	return l
}

func (w *Workspace) readConfig(folder *node, name string, kind configFile) {
	if folder.layout == nil {
		folder.layout = w.newLayout(folder)
	}
	path := w.Rel(filepath.Join(folder.path, name))
	text, err := folder.layout.readFile(name)
	// With no text, the tool's defaults still apply.
	if err = cmp.Or(err, kind.read(folder.layout, text)); err != nil {
		at, _ := errors.AsType[lineError](err)
		problem := Problem{Path: path, Line: at.line, Column: at.column, Message: "was not fully understood, so imports may be missed: " + err.Error()}
		if name != RemappingsFile && w.ownBelow(w.root, folder) {
			problem.Message, problem.Unscanned = "was not fully understood, so the wrong files may have been scanned: "+err.Error(), true
		}
		w.report(problem)
	}
}

// readConfigText refuses a link to any other kind of file, whose content could reach a message.
func readConfigText(file *node) (string, error) {
	if !file.isFile() || !IsConfig(file.name) {
		return "", errors.New("it is neither a regular file nor a link to another configuration file")
	}
	return ReadText(file.files, file.path, MaxConfigSize)
}

// layoutsAround lists the projects that hold a folder, innermost first.
func (w *Workspace) layoutsAround(folder *node) []*layout {
	if folder == nil {
		return nil
	}
	folder.aroundOnce.Do(func() {
		if own := w.layoutOf(folder); own != nil {
			folder.around = []*layout{own}
		}
		if folder != w.root || !w.InGit {
			folder.around = slices.Clip(append(folder.around, w.layoutsAround(folder.parent)...))
		}
	})
	return folder.around
}

func (l *layout) abs(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(l.root.path, path)
}

func (l *layout) mark(as role, folders ...string) {
	for _, folder := range folders {
		l.roles[l.abs(folder)] = as
	}
}

// relative gives a file's path from the project's root, with forward slashes.
func (l *layout) relative(file *node) string {
	path, _ := filepath.Rel(l.root.path, file.path)
	return filepath.ToSlash(path)
}

// installs reports whether a file belongs to one of the project's dependencies.
func (l *layout) installs(file *node) bool {
	return Within(l.nodeModules, file.path) || slices.ContainsFunc(l.libs, func(lib string) bool { return Within(lib, file.path) })
}

// protectSources drops a role that would hide sources, as when tests and sources share a folder.
// Where the sources lie further down, all else on the way to them keeps the role.
func (l *layout) protectSources() {
	for folder, as := range l.roles {
		for _, source := range l.sources {
			if !Within(folder, source) {
				continue
			}
			delete(l.roles, folder)
			for at := source; at != folder && !Within(folder, l.root.path); {
				at = filepath.Dir(at)
				l.aroundSources[at] = max(l.aroundSources[at], as)
			}
		}
	}
}

// roleOf gives the role that the configuration names for a file or folder, if any.
func (l *layout) roleOf(n *node) (role, bool) {
	if as, ok := l.aroundSources[n.parent.path]; ok && !l.holdsSource(n.path) {
		return as, true
	}
	if !n.isFile() {
		as, ok := l.roles[n.path]
		return as, ok
	}
	isSkipped := slices.ContainsFunc(l.skips, func(covers func(string) bool) bool { return covers(l.relative(n)) })
	return auxiliary, isSkipped
}

// holdsSource reports whether a path lies in a source folder or on the way to one.
func (l *layout) holdsSource(path string) bool {
	return slices.ContainsFunc(l.sources, func(source string) bool { return Within(source, path) || Within(path, source) })
}
