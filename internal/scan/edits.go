package scan

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/parallel"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/suppress"
	"github.com/stip-ci/stip-ci/solparser"
)

// readEdits compares the two versions of each changed file, and notes the old suppressions. It is given the files that are
// reshaped whatever their text.
func (c *comparison) readEdits(reshaped []string) edits {
	type edit struct {
		oldComments     []suppress.Comment
		functions       []string
		inBodies        bool
		recast, rewired bool
	}
	names := slices.AppendSeq(filter.Where(c.then.Files, func(name string) bool { return c.gone[name] }), maps.Keys(c.changed))
	now, then := c.now.batchFor(nil), c.then.batchFor(nil)
	read := parallel.Map(names, func(name string) (e edit) {
		old, existed := c.then.versionOf(then, name)
		if c.then.Selects(name) {
			e.oldComments = old.comments
		}
		current, exists := c.now.versionOf(now, name)
		if existed && exists {
			e.functions, e.inBodies = current.editedFunctions(old)
		}
		e.recast = !slices.Equal(current.standings, old.standings)
		e.rewired = e.recast || !slices.Equal(current.imports, old.imports)
		return e
	})
	all := edits{reshaped: reshaped, rewired: slices.Clone(reshaped), inBodies: map[string][]string{}}
	for i, e := range read {
		c.oldComments = append(c.oldComments, e.oldComments...)
		if e.recast {
			all.recast = append(all.recast, names[i])
		}
		if e.rewired {
			all.rewired = append(all.rewired, names[i])
		}
		if e.inBodies {
			all.inBodies[names[i]] = e.functions
		} else if !c.gone[names[i]] {
			all.reshaped = append(all.reshaped, names[i])
		}
	}
	return all
}

// version is one side's text of a file that the change alters.
type version struct {
	*project.Source
	comments  []suppress.Comment
	imports   []string // the text of each directive
	standings []standing
}

// standing is what decides whether a contract counts among those that its project deploys.
type standing struct {
	name, bases          string
	isDeployable, isTest bool
}

// versionOf is false for a file that cannot be read.
func (s *Session) versionOf(batch *Batch, path string) (version, bool) {
	source, err := batch.Load(path)
	if err != nil {
		return version{}, false
	}
	v := version{Source: source}
	v.comments, _ = suppress.Find(source, s.config.rules)
	for _, directive := range source.Tree.Imports {
		v.imports = append(v.imports, source.Tree.Source(directive))
	}
	for _, contract := range batch.Program.Unit(source).Contracts {
		if contract.HoldsState() {
			one := standing{name: contract.Decl.Name, isDeployable: contract.Deployable(), isTest: contract.LooksLikeTest()}
			for _, base := range contract.Decl.Bases {
				one.bases += source.Tree.Source(base.Name) + " "
			}
			v.standings = append(v.standings, one)
		}
	}
	return v, true
}

// editedFunctions names the functions of libraries that differ from the old version, or are new. It is false unless that is all
// that differs, beside comments and the bodies of other contracts' functions.
func (v version) editedFunctions(old version) (names []string, ok bool) {
	if len(v.Tree.Errors)+len(old.Tree.Errors) > 0 || v.declarations() != old.declarations() ||
		!slices.EqualFunc(v.Tree.Functions, old.Tree.Functions, func(now, then *solparser.Function) bool {
			return v.identify(now) == old.identify(then)
		}) {
		return nil, false
	}
	for i, library := range v.Tree.Contracts {
		if library.Kind != solparser.Library {
			continue
		}
		now, then := v.overloads(library), old.overloads(old.Tree.Contracts[i])
		for name := range then {
			if now[name] == nil {
				return nil, false
			}
		}
		for name := range now {
			if !slices.Equal(now[name], then[name]) {
				names = append(names, name)
			}
		}
	}
	return names, true
}

// declarations gives the file's code without the functions of its libraries, and without the bodies of its contracts' functions.
func (v version) declarations() string {
	var kept strings.Builder
	from := int32(0)
	keepUpTo := func(end int32) {
		for token := range v.Tree.Tokens(solparser.Span{Start: from, End: end}) {
			kept.WriteString(token.Text)
			kept.WriteByte(' ')
		}
	}
	for _, contract := range v.Tree.Contracts {
		for _, function := range contract.Functions {
			if contract.Kind == solparser.Library {
				keepUpTo(function.Start)
				from = function.End
			} else if function.BodySpan.End > 0 {
				keepUpTo(function.BodySpan.Start + 1)
				from = function.BodySpan.End
			}
		}
	}
	keepUpTo(int32(len(v.Tree.Text)))
	return kept.String()
}

// overloads identifies the functions of a library, by name.
func (v version) overloads(library *solparser.Contract) map[string][]string {
	functions := map[string][]string{}
	for _, function := range library.Functions {
		functions[function.Name] = append(functions[function.Name], v.identify(function))
	}
	return functions
}

// identify gives a function's text, and the suppressions that cover some of it with their lines counted from its own first.
func (v version) identify(function *solparser.Function) string {
	identity := v.Tree.Source(function)
	if len(v.comments) == 0 {
		return identity
	}
	first, last := v.Tree.Line(function.Start), v.Tree.Line(function.End)
	for _, comment := range v.comments {
		if comment.First <= last && first <= comment.Last {
			identity += fmt.Sprintln(max(comment.First, first)-first, min(comment.Last, last)-first, v.textAt(comment.Location))
		}
	}
	return identity
}

// textAt gives the lines that a place lies on.
func (v version) textAt(at finding.Location) (text string) {
	for line := at.Line; line <= at.EndLine; line++ {
		text += v.Tree.LineText(line)
	}
	return text
}
