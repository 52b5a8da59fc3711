package project

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
)

const maxPath = 4096 // as on Linux

var errNotSolidity = errors.New("it is not the path of a .sol file")

// Resolve gives the file that an import leads to. Both files are named as reports show them.
func (w *Workspace) Resolve(importer, importPath string) (string, error) {
	from := w.root.find(importer)
	if !from.isFile() {
		return "", fmt.Errorf("%s does not exist", importer)
	}
	target, err := w.resolve(from, importPath)
	if err != nil {
		return "", err
	}
	return w.nameOf(target), nil
}

// resolve depends on where the importer lies and on nothing else, so a file means the same whichever scan reaches it.
func (w *Workspace) resolve(importer *node, importPath string) (*node, error) {
	if len(importPath) > maxPath {
		return nil, errNotSolidity
	}
	importPath = strings.ReplaceAll(importPath, `\`, "/")
	s := search{Workspace: w, importer: importer, path: importPath, layouts: w.governing(importer)}
	if strings.HasPrefix(importPath, "./") || strings.HasPrefix(importPath, "../") {
		if found := s.try(s.relative, s.flattened); found != nil {
			return found, nil
		}
		return nil, errors.New("there is no such Solidity file")
	}

	found := s.try(s.throughRemappings, s.inProject, s.inNodeModules, s.throughHardhatInstaller, s.inLibs,
		s.inSiblingPackage, s.inEnclosingFolder, s.inSiblingFolder, s.inVersionedPackage, s.flattened)
	if found != nil {
		return found, nil
	}
	if !IsSolidity(importPath) {
		return nil, errNotSolidity
	}
	if s.remapped != "" {
		return nil, fmt.Errorf("it is remapped to %s, which is missing; install the dependencies or check out the submodules", w.Rel(s.remapped))
	}
	prefix, _, _ := strings.Cut(importPath, "/")
	return nil, fmt.Errorf("install the dependencies, or map %s in remappings.txt", prefix)
}

// governing lists the projects whose configuration applies to a file, in order of precedence. A dependency is compiled
// under the configuration of the project that installed it, and only then under its own.
func (w *Workspace) governing(file *node) []*layout {
	var installers, others []*layout
	for _, layout := range w.layoutsAround(file.parent) {
		if layout.installs(file) {
			installers = append(installers, layout)
		} else {
			others = append(others, layout)
		}
	}
	slices.Reverse(installers)
	return append(installers, others...)
}

// search is one import on its way through the places where it may be.
type search struct {
	*Workspace
	importer *node
	path     string
	layouts  []*layout
	remapped string // where a remapping led in vain
}

func (s *search) solidity(n *node) *node {
	if n.isSolidity() {
		return n
	}
	return nil
}

func (s *search) at(folder *node, path string) *node { return s.solidity(folder.find(path)) }

// first gives the first file that look finds.
func first[T any](places []T, look func(T) *node) *node {
	for _, place := range places {
		if found := look(place); found != nil {
			return found
		}
	}
	return nil
}

func (s *search) try(ways ...func() *node) *node {
	return first(ways, func(way func() *node) *node { return way() })
}

func (s *search) relative() *node { return s.solidity(s.importer.parent.findFolded(s.path)) }

// throughRemappings leaves out a Hardhat project that installed the importer: there, each package has its own remappings.
func (s *search) throughRemappings() *node { return s.remap(false) }

// throughHardhatInstaller serves Hardhat 2 projects, whose plugins apply the project's remappings to every file.
func (s *search) throughHardhatInstaller() *node { return s.remap(true) }

func (s *search) remap(ofHardhatInstaller bool) *node {
	return first(s.layouts, func(l *layout) *node {
		isHardhatInstaller := l.hardhat && !l.foundry && l.installs(s.importer)
		if isHardhatInstaller != ofHardhatInstaller {
			return nil
		}
		target, ok := l.remap(s.importer, s.path)
		if !ok {
			return nil
		}
		s.remapped = cmp.Or(s.remapped, target)
		if found := s.at(l.root, target); found != nil {
			return found
		}
		return s.hoisted(l, target)
	})
}

func (s *search) inProject() *node {
	// Innermost first: a dependency's "src/X.sol" is its own.
	return first(s.layoutsAround(s.importer.parent), func(l *layout) *node { return s.at(l.root, s.path) })
}

// inLibs finds what Foundry's automatic remappings would: packages by the name of their folder, and the remappings that
// packages bring, with the least deeply nested first.
func (s *search) inLibs() *node {
	var libs []*node
	for _, layout := range s.layouts {
		libs = append(libs, layout.libFolders()...)
	}
	if len(libs) == 0 {
		for _, folder := range s.around(s.importer.parent) {
			if lib := folder.find("lib"); lib.isFolder() && hasSourceFolder(folder) {
				libs = append(libs, lib)
			}
		}
	}
	name, rest, _ := strings.Cut(s.path, "/")
	seen := map[*node]bool{}
	for len(libs) > 0 {
		lib := libs[0]
		libs = libs[1:]
		if seen[lib] {
			continue
		}
		seen[lib] = true
		if found := s.inPackage(lib.find(name), rest); found != nil {
			return found
		}
		if lib.name == nodeModules {
			continue
		}
		for pkg := range lib.folders() {
			if found := s.throughPackage(pkg); found != nil {
				return found
			}
			if nested := pkg.find("lib"); nested.isFolder() {
				libs = append(libs, nested)
			}
		}
	}
	return nil
}

func (l *layout) libFolders() (folders []*node) {
	for _, lib := range l.libs {
		if folder := l.root.find(lib); folder.isFolder() {
			folders = append(folders, folder)
		}
	}
	return folders
}

func (s *search) inPackage(pkg *node, path string) *node {
	return first([]string{"src/", "contracts/", "./"}, func(folder string) *node { return s.at(pkg, folder+path) })
}

// throughPackage tries the names that a package goes by other than its folder's.
func (s *search) throughPackage(pkg *node) *node {
	if layout := s.layoutOf(pkg); layout != nil {
		if target, ok := layout.remap(s.importer, s.path); ok && s.at(pkg, target) != nil {
			return s.at(pkg, target)
		}
	}
	return cmp.Or(s.asNpmPackage(pkg), s.asNpmPackage(pkg.find("contracts")))
}

// inSiblingFolder is inSiblingPackage for packages with no package.json: "@scope/core/contracts/X.sol" is looked for in
// a folder "core" beside the importer's own package.
func (s *search) inSiblingFolder() *node {
	parts := strings.SplitN(s.path, "/", 4)
	if len(parts) < 4 || !strings.HasPrefix(s.path, "@") || !isSourceName(parts[2]) {
		return nil
	}
	return first(s.around(s.importer.parent), func(folder *node) *node {
		if sibling := folder.parent.find(parts[1]); sibling != folder && hasSourceFolder(folder) {
			return s.at(sibling, parts[2]+"/"+parts[3])
		}
		return nil
	})
}

// inEnclosingFolder serves sources with no configuration, such as those saved from a block explorer, where an import
// is a path from some folder above, or an alias like "@src" for one.
func (s *search) inEnclosingFolder() *node {
	found := first(s.around(s.importer.parent), func(folder *node) *node {
		return cmp.Or(s.at(folder, strings.TrimLeft(s.path, "/")), s.at(folder, strings.TrimLeft(s.path, "/@")))
	})
	if found == s.importer {
		return nil
	}
	return found
}

// flattened serves sources that a block explorer put in one folder without changing their imports. Anywhere else, a
// neighbour of the same name is as likely to be a fork of the file as a copy.
func (s *search) flattened() *node {
	folder := s.importer.parent
	found := s.at(folder, path.Base(s.path))
	if found == nil || found == s.importer || len(s.layouts) > 0 || folder.parent == nil || isSourceName(folder.name) || isSourceName(folder.parent.name) {
		return nil
	}
	inside, _ := folder.list()
	beside, _ := folder.parent.list()
	if slices.ContainsFunc(inside, (*node).isFolder) || slices.ContainsFunc(beside, (*node).isSolidity) {
		return nil
	}
	return found
}
