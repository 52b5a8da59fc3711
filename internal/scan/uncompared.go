package scan

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/diff"
	"github.com/stip-ci/stip-ci/internal/finding"
)

// This file tells of what a scan or a diff cannot see: code that is not checked out, and the old version of a dependency.

// emptySubmodules warns of the submodules that are not checked out, and would be scanned if they were.
func (s *Session) emptySubmodules() (problems []finding.Problem) {
	folders, _ := s.wouldEnter(diff.EmptySubmodules(s.Workspace))
	for _, folder := range folders {
		const message = "is a submodule that is not checked out, so it was not scanned; run 'git submodule update --init', or exclude it"
		problems = append(problems, fileProblem(finding.Warning, folder, message))
	}
	return problems
}

// wouldEnter gives those of some folders whose Solidity the session would select.
func (s *Session) wouldEnter(folders []string) ([]string, error) {
	samples := make([]string, len(folders))
	for i, folder := range folders {
		samples[i] = folder + "/Sample.sol"
	}
	entered, err := s.wouldSelect(samples)
	for i, sample := range entered {
		entered[i] = path.Dir(sample)
	}
	return entered, err
}

// reportAbsent fails the scan for sources that the change alters and that are not on the disk.
func (c *comparison) reportAbsent(absent diff.Absent) error {
	sparse, err := c.now.wouldSelect(absent.SparseChanged)
	if err != nil {
		return err
	}
	for _, name := range sparse {
		const message = "has changed and lies outside the sparse checkout, so it was not scanned; check it out, or name the folders to scan"
		c.problems = append(c.problems, fileProblem(finding.Error, name, message))
	}
	entered, err := c.now.wouldEnter(absent.Submodules)
	for _, folder := range absent.Submodules {
		const message = "is a submodule that the change adds or bumps, and its new commit is not checked out, so it was not compared; " +
			"run 'git submodule update --init'"
		level := finding.Warning
		switch {
		case slices.Contains(entered, folder) && c.liesAmongSources(folder):
			level = finding.Error
		case c.mayBeImported(folder):
			level = c.levelOfMissingDependency()
		}
		c.problems = append(c.problems, fileProblem(level, folder, message))
	}
	return err
}

// levelOfMissingDependency is that of a bump which cannot be compared, since the dependency is not there.
func (c *comparison) levelOfMissingDependency() finding.Level {
	if c.now.options.WithoutDependencies {
		return finding.Warning
	}
	return finding.Error
}

// mayBeImported reports whether a submodule lies where libraries do, while some import of a package was not found.
// Its remappings are inside it, so there is no telling which import is its own.
func (c *comparison) mayBeImported(folder string) bool {
	isMissing := func(imported diff.Package) bool { return imported.Folder == "" }
	isLibrary := diff.PackageOf("", folder+"/").Name != ""
	return isLibrary && slices.ContainsFunc(slices.Collect(maps.Keys(c.importersOfPackages())), isMissing)
}

// liesAmongSources tells a submodule that is likely to hold Solidity from one of documents, say.
func (c *comparison) liesAmongSources(folder string) bool {
	parent := path.Dir(folder) + "/"
	return slices.ContainsFunc(c.now.Files, func(name string) bool { return strings.HasPrefix(name, parent) })
}

// findBumps looks for imported packages whose version the change alters and whose old files git does not have. The base is read
// without their folders, so a finding that rests on their code counts as new. It also gives the files that import them.
func (c *comparison) findBumps() (folders, importers []string) {
	const consequence = "Its old files cannot be had, so a finding that needs its code counts as new, " +
		"and the rest could not be fully compared."
	folders = c.base.UnlistedSubmodules()
	for _, folder := range folders {
		c.bumps = append(c.bumps, Change{DependencyChanged, finding.Location{Path: folder}, "This submodule is bumped. " + consequence})
	}
	manifests := c.base.ChangedManifests()
	if len(manifests) == 0 {
		return folders, nil
	}
	users := c.importersOfPackages()
	for _, imported := range slices.SortedFunc(maps.Keys(users), diff.Package.Compare) {
		at := slices.IndexFunc(manifests, func(m diff.Manifest) bool {
			return slices.ContainsFunc(users[imported], m.Governs) && m.Bumps(imported.Name)
		})
		if at < 0 {
			continue
		}
		text := fmt.Sprintf("The dependency %s is changed. %s", imported.Name, consequence)
		if imported.Folder == "" {
			const notInstalled = "is not installed, so what imports it could not be compared"
			text = fmt.Sprintf("The dependency %s is changed. It %s.", imported.Name, notInstalled)
			message := fmt.Sprintf("changes %s, which %s; install the dependencies", imported.Name, notInstalled)
			c.problems = append(c.problems, fileProblem(c.levelOfMissingDependency(), manifests[at].Path, message))
		} else {
			folders = append(folders, imported.Folder)
		}
		importers = append(importers, users[imported]...)
		c.bumps = append(c.bumps, Change{DependencyChanged, finding.Location{Path: manifests[at].Path}, text})
	}
	return folders, importers
}

// importersOfPackages gives the files that import each package that git does not track.
func (c *comparison) importersOfPackages() map[diff.Package][]string {
	users := map[diff.Package][]string{}
	for name, n := range c.now.graph.nodes {
		for i, target := range n.targets {
			untracked := target == "" || c.now.graph.nodes[target].dependency && !c.base.Tracks(target)
			if imported := diff.PackageOf(n.imports[i], target); untracked && imported.Name != "" {
				users[imported] = append(users[imported], name)
			}
		}
	}
	return users
}

// missingPaths gives the named paths that are not there, as problems name them, each with its absolute form.
func (s *Session) missingPaths() map[string]string {
	missing := map[string]string{}
	for _, named := range s.options.Paths {
		absolute := named
		if !filepath.IsAbs(named) {
			absolute = filepath.Join(realPath(s.options.Dir), named)
		}
		missing[filepath.ToSlash(named)] = absolute
	}
	for _, folder := range s.config.scope().Folders {
		missing[s.Workspace.Rel(folder)] = folder
	}
	maps.DeleteFunc(missing, func(_, absolute string) bool { return diff.Exists(absolute) })
	return missing
}
