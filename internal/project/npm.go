package project

import (
	"encoding/json"
	"path"
	"slices"
	"strings"
)

const (
	packageFile = "package.json"
	nodeModules = "node_modules"
)

// manifest holds the keys of package.json that bear on imports.
type manifest struct {
	Name    string
	Version string
	Exports json.RawMessage
}

// manifestOf reads a folder's package.json on first use. It is empty where there is none, or a broken one.
func manifestOf(folder *node) *manifest {
	folder.manifestOnce.Do(func() {
		folder.manifest = &manifest{}
		if text, err := readConfigText(folder.find(packageFile)); err == nil {
			_ = json.Unmarshal([]byte(text), folder.manifest)
		}
	})
	return folder.manifest
}

// splitPackage cuts an import such as "@scope/name/a/B.sol" into the package's name and the path within it.
func splitPackage(importPath string) (name, subpath string) {
	name, subpath, _ = strings.Cut(importPath, "/")
	if strings.HasPrefix(name, "@") {
		unscoped, rest, _ := strings.Cut(subpath, "/")
		return name + "/" + unscoped, rest
	}
	return name, subpath
}

// exported gives the file that a package's `exports` offers under a path, or nil.
func exported(pkg *node, subpath string) *node {
	if !pkg.isFolder() {
		return nil
	}
	m := manifestOf(pkg)
	target := m.export("./" + subpath)
	if m.Exports == nil && m.Name == "forge-std" {
		target = "./src/" + strings.TrimPrefix(subpath, "src/") // Hardhat 3 supplies the exports that this package lacks
	}
	if !strings.HasPrefix(target, "./") || strings.HasPrefix(path.Clean(target), "..") {
		return nil
	}
	return pkg.find(target)
}

// export follows Node's rules: an exact key wins, and then the pattern with the longest text before its star.
func (m *manifest) export(subpath string) (target string) {
	var entries map[string]json.RawMessage
	if json.Unmarshal(m.Exports, &entries) != nil {
		return ""
	}
	if exact, ok := entries[subpath]; ok {
		return exportTarget(exact, 0)
	}
	var best []int
	for key, entry := range entries {
		prefix, suffix, isPattern := strings.Cut(key, "*")
		rest, hasPrefix := strings.CutPrefix(subpath, prefix)
		middle, hasSuffix := strings.CutSuffix(rest, suffix)
		rank := []int{len(prefix), len(key)}
		if !hasPrefix || !hasSuffix || slices.Compare(rank, best) <= 0 {
			continue
		}
		if isPattern {
			best, target = rank, strings.ReplaceAll(exportTarget(entry, 0), "*", middle)
		} else if strings.HasSuffix(key, "/") {
			best, target = rank, exportTarget(entry, 0)+middle
		}
	}
	return target
}

// exportTarget takes the first of a list, and of several conditions only "default", as Hardhat 3 does.
func exportTarget(entry json.RawMessage, depth int) string {
	const deepest = 8
	var target string
	var conditions struct{ Default json.RawMessage }
	var list []json.RawMessage
	switch {
	case depth > deepest, json.Unmarshal(entry, &target) == nil:
	case json.Unmarshal(entry, &conditions) == nil:
		target = exportTarget(conditions.Default, depth+1)
	case json.Unmarshal(entry, &list) == nil:
		for i := 0; i < len(list) && target == ""; i++ {
			target = exportTarget(list[i], depth+1)
		}
	}
	return target
}

// inNodeModules looks where Node would. The importer's path is a real one, so pnpm's store works too.
func (s *search) inNodeModules() *node {
	name, subpath := splitPackage(s.path)
	// Only Hardhat 3 heeds `exports`. For other tools they are a last resort.
	exportsFirst := slices.ContainsFunc(s.layouts, func(l *layout) bool { return l.hardhat })
	return first(slices.Collect(s.importer.parent.upward()), func(folder *node) *node {
		modules := folder.find(nodeModules)
		plain := func() *node { return s.at(modules, s.path) }
		throughExports := func() *node { return s.solidity(exported(modules.find(name), subpath)) }
		if exportsFirst {
			return s.try(throughExports, plain)
		}
		return s.try(plain, throughExports)
	})
}

// hoisted finds a remapping's target in the node_modules of a folder further up, where a workspace installs its packages.
func (s *search) hoisted(l *layout, target string) *node {
	if !Within(l.abs(nodeModules), target) {
		return nil
	}
	relative := strings.TrimPrefix(target, l.root.path)
	return first(slices.Collect(l.root.upward()), func(folder *node) *node { return s.at(folder, "."+relative) })
}

// asNpmPackage resolves the import in a folder whose package.json has the name that the import starts with.
func (s *search) asNpmPackage(folder *node) *node {
	name, subpath := splitPackage(s.path)
	if folder.find(packageFile) == nil || manifestOf(folder).Name != name {
		return nil
	}
	if found := s.solidity(exported(folder, subpath)); found != nil {
		return found
	}
	return s.inPackage(folder, subpath)
}

// inSiblingPackage finds the packages of a monorepo in which nothing has been installed.
func (s *search) inSiblingPackage() *node {
	folders := s.around(s.importer.parent)
	for i, folder := range folders {
		if folder.entry(packageFile) == nil {
			continue
		}
		candidates := []*node{folder}
		if slices.ContainsFunc(folders[i+1:], func(outer *node) bool { return outer.entry(packageFile) != nil }) {
			candidates = slices.AppendSeq(candidates, folder.parent.folders())
		}
		if found := first(candidates, s.asNpmPackage); found != nil {
			return found
		}
	}
	return nil
}

// inVersionedPackage serves Remix's imports, such as "@scope/name@4.9.3/X.sol", from an installed package of that major version.
func (s *search) inVersionedPackage() *node {
	versioned, subpath := splitPackage(s.path)
	at := strings.LastIndex(versioned, "@")
	if at <= 0 {
		return nil
	}
	return first(slices.Collect(s.importer.parent.upward()), func(folder *node) *node {
		pkg := folder.find(nodeModules).find(versioned[:at])
		if !pkg.isFolder() || majorVersion(manifestOf(pkg).Version) != majorVersion(versioned[at+1:]) {
			return nil
		}
		return s.at(pkg, subpath)
	})
}

func majorVersion(version string) string {
	major, _, _ := strings.Cut(strings.TrimLeft(version, "v^~"), ".")
	return major
}
