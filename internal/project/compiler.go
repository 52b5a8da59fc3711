package project

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/lazy"
)

// anyCompiler is the range of a tool that picks the newest compiler that the pragmas allow.
const anyCompiler = "*"

// build is one way in which a project is compiled. A project has one for each of its tools.
type build struct {
	// versions is a range as in a pragma, of which the tool takes the newest that fits. It is empty if it could not be read.
	versions  string
	overrides []override
}

// override gives some files a compiler of their own.
type override struct {
	covers   func(relative string) bool
	versions string
}

var release = lazy.Regexp(`(?:^|[^\d.])(0\.\d+\.\d+)`)

// compilerRange gives a range as it stands, the "0.7.6" of "v0.7.6+commit.7338295f" or "bin/solc-0.7.6", and otherwise nothing.
func compilerRange(setting string) string {
	if strings.Contains(setting, "0.") && strings.Trim(setting, "0123456789.x*^~<>=|- ") == "" {
		return setting
	}
	if match := release().FindStringSubmatch(setting); match != nil {
		return match[1]
	}
	return ""
}

// compilers gives Source.Compilers for a file.
func (w *Workspace) compilers(file *node) []string {
	layouts := w.governing(file)
	at := slices.IndexFunc(layouts, func(l *layout) bool { return len(l.builds) > 0 })
	if at < 0 {
		return nil
	}
	relative := layouts[at].relative(file)
	var ranges []string
	for _, b := range layouts[at].builds {
		versions := b.versions
		if i := slices.IndexFunc(b.overrides, func(o override) bool { return o.covers(relative) }); i >= 0 {
			versions = b.overrides[i].versions
		}
		ranges = append(ranges, versions)
	}
	if slices.Contains(ranges, "") {
		// Only a tool that names its version says anything about the one whose version could not be read.
		return slices.DeleteFunc(ranges, func(versions string) bool { return versions == "" || versions == anyCompiler })
	}
	return ranges
}
