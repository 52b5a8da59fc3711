package diff

import (
	"bytes"
	"cmp"
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/lazy"
	"github.com/stip-ci/stip-ci/internal/project"
)

// manifestNames are the files that say which version of a package is installed.
var manifestNames = []string{
	"package.json", "package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml", "pnpm-workspace.yaml",
	"bun.lock", binaryLock, "foundry.toml", "foundry.lock", "soldeer.toml", "soldeer.lock", "brownie-config.yaml",
}

const (
	binaryLock      = "bun.lockb"
	maxManifestSize = 64 << 20
)

// Package is a dependency that git does not hold, so that its old files cannot be had.
type Package struct {
	Name   string
	Folder string // empty if it is not installed
}

// Compare orders packages by name.
func (p Package) Compare(other Package) int {
	return cmp.Or(cmp.Compare(p.Name, other.Name), cmp.Compare(p.Folder, other.Folder))
}

// installedIn matches the path of a package's file. It captures the package's folder, and its name without the version that Soldeer adds.
var installedIn = []lazy.Pattern{
	lazy.Regexp(`^((?:.*/)?node_modules/((?:@[^/]+/)?[^/]+))/`),
	lazy.Regexp(`^((?:.*?/)??(?:dependencies|lib)/([^/]+?)(?:-v?\d[^/]*)?)/`),
}

// PackageOf gives the package that an import leads into. The target is the imported file, or empty if it was not found.
func PackageOf(written, target string) Package {
	for _, pattern := range installedIn {
		if match := pattern().FindStringSubmatch(target); match != nil {
			return Package{Name: match[2], Folder: match[1]}
		}
		if match := pattern().FindStringSubmatch(written); match != nil && target == "" {
			return Package{Name: match[2]}
		}
	}
	parts := strings.Split(written, "/")
	switch {
	case target != "" || strings.HasPrefix(written, ".") || len(parts) == 1:
		return Package{}
	case strings.HasPrefix(written, "@") && len(parts) > 2:
		return Package{Name: parts[0] + "/" + parts[1]}
	}
	return Package{Name: parts[0]}
}

// Manifest is a list of dependencies, or a lock file, that the change alters.
type Manifest struct {
	Path          string
	before, after string
}

// ChangedManifests gives them in the order of their paths.
func (b *Base) ChangedManifests() (manifests []Manifest) {
	for _, name := range b.listedWhere(func(name string) bool { return slices.Contains(manifestNames, path.Base(name)) }) {
		// Git has nothing to give for a folder that a sparse checkout leaves out.
		if !Exists(b.head.Abs(path.Dir(name))) || !b.Differs(name) {
			continue
		}
		file, _ := b.lookup(name)
		before, _ := file.Read(maxManifestSize) // Close tells of an error
		after, _ := project.Disk{}.ReadFile(b.head.Abs(name), maxManifestSize)
		manifests = append(manifests, Manifest{name, laidOut(before), laidOut(after)})
	}
	return manifests
}

// laidOut gives JSON one value on each line, and any other text as it is.
func laidOut(text string) string {
	var indented bytes.Buffer
	if json.Indent(&indented, []byte(text), "", " ") == nil {
		return indented.String()
	}
	return text
}

// Governs reports whether the manifest speaks for the imports of a file.
func (m Manifest) Governs(file string) bool {
	folder := path.Dir(m.Path)
	return folder == "." || strings.HasPrefix(file, folder+"/")
}

// Bumps reports whether the manifest named a package, and now says something else of it.
func (m Manifest) Bumps(name string) bool {
	if path.Base(m.Path) == binaryLock {
		return true
	}
	before := entriesOf(m.before, name)
	return len(before) > 0 && !slices.Equal(before, entriesOf(m.after, name))
}

// entriesOf gives each line that names a package, with the lines that belong to it: those that are indented further, or after a
// TOML line `name = ...` the rest of its table. That much serves every format, and at worst takes a package for changed.
func entriesOf(manifest, name string) (entries []string) {
	name = strings.ToValidUTF8(name, "\uFFFD") // an import may hold any bytes, and a pattern may not
	mention := regexp.MustCompile(`(^|[^\w@.-])` + regexp.QuoteMeta(name) + `($|[^\w/-])`)
	deeperThan, open := 0, false
	for line := range strings.Lines(manifest) {
		text := strings.Trim(line, " \t\r\n,")
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		open = open && indent > deeperThan && text != ""
		if !open && strings.Contains(text, name) && mention.MatchString(text) {
			deeperThan, open = indent, true
			if strings.HasPrefix(text, "name =") {
				deeperThan = -1
			}
		}
		if open {
			entries = append(entries, text)
		}
	}
	return entries
}

// UnlistedSubmodules gives the bumped submodules that have been met so far, and whose old commit is not in the clone.
func (b *Base) UnlistedSubmodules() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Sorted(slices.Values(b.unlisted))
}
