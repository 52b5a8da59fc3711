package project

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
)

// RemappingsFile is the one configuration file that projects often generate and do not commit.
const RemappingsFile = "remappings.txt"

// MaxConfigSize is the most bytes that a configuration file may have. The TOML decoder's time grows with the square of the keys.
const MaxConfigSize = 128 << 10

// layout is what the configuration files in one folder say.
type layout struct {
	root       *node
	foundry    bool
	sources    []string        // absolute
	roles      map[string]role // by absolute path
	libs       []string        // absolute; the folders that hold packages
	remappings []remapping     // the first wins a tie
	compiler   string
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
	{[]string{"hardhat.config.ts", "hardhat.config.js", "hardhat.config.cjs", "hardhat.config.mjs", "hardhat.config.cts", "buidler.config.js"}, (*layout).readHardhat},
	{[]string{"truffle-config.js", "truffle.js"}, (*layout).readTruffle},
	{[]string{"brownie-config.yaml", "brownie-config.yml"}, (*layout).readBrownie},
}

// IsConfig reports whether a file of this name can change what is scanned or where an import leads.
func IsConfig(name string) bool {
	return name == packageFile || slices.ContainsFunc(configFiles, func(kind configFile) bool { return slices.Contains(kind.names, name) })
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

func (w *Workspace) readConfig(folder *node, name string, kind configFile) {
	if folder.layout == nil {
		folder.layout = &layout{root: folder, roles: map[string]role{}}
	}
	path := w.Rel(filepath.Join(folder.path, name))
	w.mu.Lock()
	w.configs = append(w.configs, path)
	w.mu.Unlock()

	text, err := readConfigText(folder.find(name))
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
	var layouts []*layout
	for _, at := range w.around(folder) {
		if found := w.layoutOf(at); found != nil {
			layouts = append(layouts, found)
		}
	}
	return layouts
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

// protectSources drops a role that would hide sources, as when tests and sources share a folder.
func (l *layout) protectSources() {
	for folder := range l.roles {
		if slices.ContainsFunc(l.sources, func(source string) bool { return Within(folder, source) }) {
			delete(l.roles, folder)
		}
	}
}

// holdsSource reports whether a path lies in a source folder or on the way to one.
func (l *layout) holdsSource(path string) bool {
	return slices.ContainsFunc(l.sources, func(source string) bool { return Within(source, path) || Within(path, source) })
}
