// Package fix holds what the rules' fixes share: editing Solidity in the manner of its file, applying the edits, and
// judging what a scan of the result finds. A rule only drafts a fix. A scan offers the drafts that it has checked.
package fix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// maxFunction is the size in bytes of the largest function that gets fixes, since each draft reads its whole function.
const maxFunction = 32 << 10

// Editor makes edits to one function.
type Editor struct {
	Function *resolve.Function
	Tree     *solparser.File
	Version  resolve.Version
}

// Edit gives an editor for a function, or false if it is not the user's to change, or cannot be read.
func Edit(function *resolve.Function, version resolve.Version) (Editor, bool) {
	source, decl := function.Unit.Source, function.Decl
	editable := !source.Dependency && !flow.IsStub(function.Scope) && len(source.Tree.Errors) == 0 &&
		decl.End-decl.Start <= maxFunction && decl.Body() != nil
	return Editor{function, source.Tree, version}, editable
}

// Draft makes a list of one fix, whose edits are in the order of the text.
func Draft(title string, edits ...finding.Edit) []finding.Fix {
	slices.SortStableFunc(edits, compareEdits)
	return []finding.Fix{{Title: title, Edits: edits}}
}

// Replace puts text in the place of a span.
func (e Editor) Replace(span solparser.Span, text string) finding.Edit {
	return finding.Edit{Location: segment.Place{Source: e.Function.Unit.Source, Span: span}.Location(), Text: strings.Clone(text)}
}

// Insert adds text at an offset.
func (e Editor) Insert(at int32, text string) finding.Edit {
	return e.Replace(solparser.Span{Start: at, End: at}, text)
}

// Before adds statements ahead of one that stands directly in a block, and above the comments that belong to it.
func (e Editor) Before(stmt solparser.Node, statements ...string) finding.Edit {
	start := stmt.Range().Start
	indent, startsLine := e.indent(start)
	if !startsLine {
		return e.Insert(start, strings.Join(statements, " ")+" ")
	}
	newline := e.newline(start)
	return e.Insert(e.commentsAbove(start), indent+strings.Join(statements, newline+indent)+newline)
}

// After adds a statement behind one that stands directly in a block, and behind the comment that ends its line.
func (e Editor) After(stmt solparser.Node, statement string) finding.Edit {
	span := stmt.Range()
	indent, startsLine := e.indent(span.Start)
	end, endsLine := e.lineEnd(span.End)
	if !startsLine || !endsLine {
		return e.Insert(span.End, " "+statement)
	}
	return e.Insert(end, e.newline(end)+indent+statement)
}

// Ahead has a statement run just before the innermost statement of a path. It puts the lone arm of an `if` in braces.
// There are no edits where that arm has several lines, or the statement is a loop's lone body or a part of its header.
func (e Editor) Ahead(path Path, statement string) []finding.Edit {
	stmt, block := path.Statement()
	if block != nil {
		return []finding.Edit{e.Before(stmt, statement)}
	}
	if stmt == nil {
		return nil
	}
	parent, _ := path[:slices.Index(path, solparser.Node(stmt))].Statement()
	_, isArm := parent.(*solparser.If)
	_, isElseIf := stmt.(*solparser.If)
	span := stmt.Range()
	if !isArm || isElseIf || strings.Contains(e.Tree.Source(span), "\n") {
		return nil
	}
	return []finding.Edit{e.Insert(span.Start, "{ "+statement+" "), e.Insert(span.End, " }")}
}

// AddElse gives an `if` a second arm of one statement, laid out like its first.
func (e Editor) AddElse(branch *solparser.If, then *solparser.Block, statement string) finding.Edit {
	outer, _ := e.indent(branch.Start)
	inner, startsLine := e.indent(then.Stmts[0].Range().Start)
	if !startsLine {
		return e.Insert(then.End, " else { "+statement+" }")
	}
	newline, gap := e.newline(then.Start), e.separator(then.Start)
	return e.Insert(then.End, gap+"else"+gap+"{"+newline+inner+statement+newline+outer+"}")
}

// Cut removes a statement with its comments, and gives them as Before takes them.
// It is false where the statement shares its lines with other code, and target does not, or the other way round.
func (e Editor) Cut(stmt, target solparser.Node) (removal finding.Edit, text string, ok bool) {
	span := stmt.Range()
	_, startsLine := e.indent(span.Start)
	_, targetStartsLine := e.indent(target.Range().Start)
	end, endsLine := e.lineEnd(span.End)
	if !startsLine || !endsLine {
		text = e.Tree.Source(span)
		span.Start = int32(len(strings.TrimRight(e.Tree.Text[:span.Start], " \t")))
		return e.Replace(span, ""), text, !startsLine
	}
	lines := solparser.Span{Start: e.commentsAbove(span.Start), End: end}
	text = strings.TrimSpace(e.Tree.Source(lines))
	lines.End += int32(len(e.newline(end)))
	return e.Replace(lines, ""), text, targetStartsLine
}

// AddModifier adds the use of a modifier to the function's header, ahead of the others or behind them.
func (e Editor) AddModifier(use string, first bool) finding.Edit {
	decl := e.Function.Decl
	if first && len(decl.Modifiers) > 0 {
		at := decl.Modifiers[0].Start
		return e.Insert(at, use+e.separator(at))
	}
	var last, word solparser.Token // the header's last token before its results, and the last that is outside parentheses
	depth := 0
	for token := range e.Tree.Tokens(solparser.Span{Start: decl.Start, End: decl.BodySpan.Start}) {
		if depth == 0 && token.Text == "returns" {
			break
		}
		last = token
		switch {
		case token.Text == "(":
			depth++
		case token.Text == ")":
			depth--
		case depth == 0:
			word = token
		}
	}
	if word.Start <= decl.NameSpan.Start {
		return e.Insert(last.End, " "+use)
	}
	return e.Insert(last.End, e.separator(word.Start)+use)
}

// separator gives what stands between the word at an offset and its like: a new line if it has one of its own.
func (e Editor) separator(at int32) string {
	if indent, startsLine := e.indent(at); startsLine {
		return e.newline(at) + indent
	}
	return " "
}

// Require gives a statement that reverts unless cond holds. Reasons came late in 0.4, and its first releases have only `throw`.
func (e Editor) Require(cond, reason string) string {
	switch {
	case e.Version >= 5:
		return fmt.Sprintf("require(%s, %q);", cond, reason)
	case strings.Contains(e.Tree.Text, "throw;") && !strings.Contains(e.Tree.Text, "require("):
		return fmt.Sprintf("if (!(%s)) throw;", cond)
	}
	return fmt.Sprintf("require(%s);", cond)
}

// ReplaceWithRequire puts the result of Require in the place of the innermost statement of a path.
func (e Editor) ReplaceWithRequire(path Path, cond, reason string) finding.Edit {
	stmt, block := path.Statement()
	text := e.Require(cond, reason)
	if block == nil && strings.HasPrefix(text, "if") { // or a following `else` would belong to it
		text = "{ " + text + " }"
	}
	return e.Replace(stmt.Range(), text)
}

// NewLocal gives the first of names that means nothing yet in the function. It is false if all are taken, or if one more
// variable might not fit in the 16 slots of the stack that the compiler can reach.
func (e Editor) NewLocal(names ...string) (string, bool) {
	const mostSlots = 9
	decl := e.Function.Decl
	slots, taken := len(decl.Modifiers), map[string]bool{}
	note := func(node solparser.Node) bool {
		switch node := node.(type) {
		case *solparser.Ident:
			taken[node.Name] = true
		case *solparser.Variable:
			taken[node.Name] = true
			slots++
			if node.Location == solparser.Calldata {
				slots++
			}
		}
		return true
	}
	for _, variable := range slices.Concat(decl.Params, decl.Returns) {
		note(variable)
	}
	solparser.Walk(decl, note)
	at := slices.IndexFunc(names, func(name string) bool { return !taken[name] && e.Function.Lookup(name) == nil })
	if at < 0 || slots > mostSlots {
		return "", false
	}
	return names[at], true
}
