package guardremoved

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// hole stands, in an edit that is made ahead of time, for the guard that it will put back.
const hole = "\x00"

// opening is what it takes to move a guard from one version of a function to another. It keeps no source alive.
type opening struct {
	guards []writtenGuard
	// addModifier and addStatement have a hole for their text. They are zero where the function cannot be edited.
	addModifier, addStatement finding.Edit
	params                    []string
}

// writtenGuard is a modifier that a function uses, or a check with which its body starts.
type writtenGuard struct {
	label, code string
	isModifier  bool
	needs       []string // the members and parameters that it names
}

func openingOf(c *analysis.Contract, function *resolve.Function) (o opening) {
	editor, ok := fix.Edit(function, c.Version)
	if !ok {
		return o
	}
	for _, param := range function.Decl.Params {
		o.params = append(o.params, strings.Clone(param.Name))
	}
	add := func(node solparser.Node, isModifier bool) {
		guard := writtenGuard{
			label: segment.Quote(flow.Where{Frame: &flow.Frame{Function: function}, Span: node.Range()}),
			code:  strings.Clone(editor.Tree.Source(node)), isModifier: isModifier,
		}
		solparser.Walk(node, func(inner solparser.Node) bool {
			if name, ok := inner.(*solparser.Ident); ok && (c.Resolved.Member(name.Name) != nil || slices.Contains(o.params, name.Name)) {
				guard.needs = append(guard.needs, strings.Clone(name.Name))
			}
			return true
		})
		if !strings.Contains(guard.code, "\n") {
			o.guards = append(o.guards, guard)
		}
	}
	for _, use := range function.Decl.Modifiers {
		add(use, true)
	}
	o.addModifier = editor.AddModifier(hole, false)
	statements := function.Decl.Body().Stmts
	for _, stmt := range statements {
		if !isRequire(stmt) {
			break
		}
		add(stmt, false)
	}
	if len(statements) > 0 {
		o.addStatement = editor.Before(statements[0], hole)
	}
	return o
}

// isRequire leaves out `if (...) revert SomeError()`, whose error may have gone with it.
func isRequire(stmt solparser.Stmt) bool {
	expression, ok := stmt.(*solparser.ExprStmt)
	if !ok {
		return false
	}
	call, ok := expression.X.(*solparser.Call)
	if !ok || resolve.LastName(call.Callee) != "require" || len(call.Args) == 0 {
		return false
	}
	_, namesError := call.Args[len(call.Args)-1].(*solparser.Call)
	return len(call.Args) == 1 || !namesError
}

// membersOf gives the names that the functions of a contract can use.
func membersOf(contract *resolve.Contract) map[string]bool {
	names := map[string]bool{}
	for _, base := range contract.Lineage().Order {
		for _, function := range base.Decl.Functions {
			names[strings.Clone(function.Name)] = true
		}
		for _, variable := range base.Decl.Variables {
			names[strings.Clone(variable.Name)] = true
		}
	}
	return names
}

// restore drafts putting back the guard that a message names, if the function itself had it and all that it names still exists.
func (c change) restore(label string) []finding.Fix {
	isIt := func(guard writtenGuard) bool { return "`"+guard.label+"`" == label }
	now := c.now.opening
	at := slices.IndexFunc(c.before.opening.guards, isIt)
	if at < 0 || slices.ContainsFunc(now.guards, isIt) {
		return nil
	}
	guard, edit := c.before.opening.guards[at], now.addStatement
	if guard.isModifier {
		edit = now.addModifier
	}
	isGone := func(name string) bool { return !c.now.owner.members[name] && !slices.Contains(now.params, name) }
	if edit.Text == "" || slices.ContainsFunc(guard.needs, isGone) {
		return nil
	}
	edit.Text = strings.Replace(edit.Text, hole, guard.code, 1)
	return fix.Draft("Put back "+guard.label, edit)
}
