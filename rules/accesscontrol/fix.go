package accesscontrol

import (
	"slices"
	"strings"
	"unicode"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/lazy"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// fixes drafts the one way to close an open function that its code points to.
func (s *slicer) fixes(found sink) []finding.Fix {
	editor, ok := fix.Edit(s.Trace.Entry, s.Contract.Version)
	switch {
	case !ok || s.Trace.Entry.IsFallback() || s.Trace.MissingModifier:
		return nil
	case len(s.Trace.Entry.Decl.Modifiers) > 0 && s.testsSender():
		return s.reverseGuard()
	case s.isMisnamedConstructor(editor):
		return makeConstructor(editor)
	case strings.HasPrefix(s.Trace.Entry.Decl.Name, "_"):
		return s.makeInternal(editor)
	}
	return s.addSiblingsGuard(editor, found)
}

var constructorComment = lazy.Regexp(`(?i)^\W*(\w+ )?construc?tor\W*$`)

// isMisnamedConstructor matches a function from before 0.5 that was left behind when its contract was renamed: the contract has
// no constructor, and this function is named or described as one, asks for nothing, and hands something to its caller.
func (s *slicer) isMisnamedConstructor(editor fix.Editor) bool {
	entry := s.Trace.Entry
	decl, contract := entry.Decl, entry.Contract
	hasConstructorsHeader := len(decl.Returns) == 0 && len(decl.Modifiers) == 0 && decl.Visibility != solparser.External
	isSaidToBeOne := isNamedLikeContract(entry) || editor.Says(decl, constructorComment)
	if s.Contract.Version >= 5 || contract.Constructor() != nil || !hasConstructorsHeader || !isSaidToBeOne {
		return false
	}
	trades := func(event *flow.Event) bool {
		return isTest(event) || event.Value != nil && event.Value.Origin&flow.FromMsgValue != 0
	}
	favoursCaller := func(event *flow.Event) bool {
		return event.Kind == flow.Write && (event.Value.IsCaller() || event.Target.KeyedBy(flow.FromSender))
	}
	// Heirs and factories would have to pass the arguments.
	needsArguments := len(decl.Params) > 0 && (len(entry.Unit.Index().Heirs(contract)) > 0 || contract.MadeByFactory())
	return !slices.ContainsFunc(s.Trace.Events, trades) && slices.ContainsFunc(s.Trace.Events, favoursCaller) && !needsArguments &&
		!fix.CalledInternally(s.Contract.Resolved, entry) && !fix.CalledByProject(entry)
}

// isNamedLikeContract matches a name that the contract's ends with, a usual name of an owner's contract, and a capital letter
// on the first of a contract's functions where the others have none.
func isNamedLikeContract(function *resolve.Function) bool {
	name := strings.ToLower(function.Decl.Name)
	isUsual := slices.Contains([]string{"constructor", "owned", "ownable"}, name)
	isCapitalised := func(other *resolve.Function) bool { return strings.IndexFunc(other.Decl.Name, unicode.IsUpper) == 0 }
	own := filter.Where(function.Contract.Own(), func(other *resolve.Function) bool { return other.Decl.Kind == function.Decl.Kind })
	standsOut := own[0] == function && len(own) > 1 && len(filter.Where(own, isCapitalised)) == 1 && isCapitalised(function)
	return isUsual || standsOut || strings.HasSuffix(strings.ToLower(function.Contract.Decl.Name), name)
}

// makeConstructor gives the function its contract's name, which every release of 0.4 takes for the constructor.
func makeConstructor(editor fix.Editor) []finding.Fix {
	function := editor.Function
	return fix.Draft("Make "+function.Decl.Name+" the constructor", editor.Replace(function.Decl.NameSpan, function.Contract.Decl.Name))
}

// makeInternal hides a helper that the contract calls itself, and whose leading underscore says that nobody else should.
func (s *slicer) makeInternal(editor fix.Editor) []finding.Fix {
	entry := s.Trace.Entry
	hasNamesake := func(relative *resolve.Contract) bool {
		return slices.ContainsFunc(relative.Own(), func(other *resolve.Function) bool {
			return other != entry && other.Decl.Name == entry.Decl.Name
		})
	}
	lineage := s.Contract.Resolved.Lineage()
	isOverridden := len(lineage.Missing) > 0 || slices.ContainsFunc(lineage.Order, hasNamesake) ||
		slices.ContainsFunc(entry.Unit.Index().Heirs(entry.Contract), hasNamesake)
	if entry.Payable() || isOverridden || !fix.CalledInternally(s.Contract.Resolved, entry) || fix.CalledByProject(entry) {
		return nil
	}
	title := "Make " + entry.Decl.Name + " internal"
	if entry.Decl.Visibility == solparser.DefaultVisibility {
		return fix.Draft(title, editor.AddModifier("internal", true))
	}
	for token := range editor.Tree.Tokens(solparser.Span{Start: entry.Decl.Start, End: entry.Decl.BodySpan.Start}) {
		if token.Text == "public" {
			return fix.Draft(title, editor.Replace(token.Span, "internal"))
		}
	}
	return nil
}
