package guardremoved

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// EntryPoint is a function of one contract that changes state, with what guards it. It keeps no source alive.
type EntryPoint struct {
	owner    *contract
	declarer string // the contract that has its code
	name     string
	// signature and body are its code without layout.
	signature, body string
	site            site
	effect          finding.Step // the first that the fewest checks stand before; no place if that is not in the user's code
	inherited       bool         // from a dependency
	isHook          bool         // it is internal, and stands for the entry points of a base whose source is missing

	opening opening

	authority analysis.Authority
	runsOnce  bool
	// initializers counts the modifiers of that name that it runs. With their source missing, onlyInitializing is one too.
	initializers  int
	isInitializer bool // it has such a modifier itself
	checks        []check
	tests, writes []string
	modifiers     map[string]site // where the user declared each, by its use as written
	unread        []string        // what may be a guard, and has no source
}

// contract is the one that an entry point is deployed in.
type contract struct {
	path, name       string
	bases            []string
	abstract, isTest bool
	members          map[string]bool
}

// site is a declaration in the user's code that a finding can point at.
type site struct {
	at                 finding.Location
	contract, function string
	functionLine       int
	lineHash           string
}

// Inventory gives the entry points of the contracts that a file declares. A file with a syntax error has none, and neither has
// a contract over a limit: a scan reports those.
func Inventory(program *resolve.Program, source *project.Source) (entries []EntryPoint) {
	if len(source.Tree.Errors) > 0 {
		return nil
	}
	version, budget := resolve.VersionOf(source), &flow.Budget{}
	t := taker{map[*project.Source]finding.LineHashes{}, map[segment.Place]string{}, map[segment.Place]string{}}
	for _, resolved := range program.Unit(source).Contracts {
		if !resolved.HoldsState() || budget.Spent() {
			continue
		}
		var found []EntryPoint
		err := analysis.Run(resolved, version, budget, func(analysed *analysis.Contract) { found = t.take(analysed) })
		if err == nil {
			entries = append(entries, found...)
		}
	}
	return entries
}

// taker takes the inventory of one file.
type taker struct {
	lineHashes map[*project.Source]finding.LineHashes
	// codes and quotes are kept since inlining brings each check, and the call that leads to it, up many times.
	codes, quotes map[segment.Place]string
}

func (t taker) take(c *analysis.Contract) (entries []EntryPoint) {
	resolved := c.Resolved
	owner := &contract{
		path: resolved.Unit.Source.Path, name: strings.Clone(resolved.Decl.Name),
		abstract: !resolved.Deployable(), isTest: resolved.OnlyForTests(), members: membersOf(resolved),
	}
	for _, base := range resolved.Lineage().Order[1:] {
		owner.bases = append(owner.bases, strings.Clone(base.Decl.Name))
	}
	add := func(function *resolve.Function) {
		trace := c.Trace(function)
		effect, authority := leastGuardedEffect(c, trace)
		if effect != nil || !function.Exposed() || callsMissingLibrary(function) {
			entries = append(entries, t.describe(c, owner, trace, effect, authority))
		}
	}
	for _, function := range c.Exposed() {
		if !function.ReadOnly() {
			add(function)
		} else {
			c.Trace(function) // for what it reaches
		}
	}
	for _, function := range hooksOfMissingBases(c) {
		add(function)
	}
	return entries
}

// hooksOfMissingBases gives the overrides, such as _authorizeUpgrade, that only a base whose source is missing can call.
// Each stands for the entry points of that base.
func hooksOfMissingBases(c *analysis.Contract) (hooks []*resolve.Function) {
	if len(c.Resolved.Lineage().Missing) == 0 {
		return nil
	}
	for _, function := range c.Resolved.Functions() {
		decl, source := function.Decl, function.Unit.Source
		if decl.Visibility == solparser.Internal && !source.Dependency && !c.Reached()[function] &&
			strings.Contains(source.Tree.Text[decl.NameSpan.End:decl.BodySpan.Start], "override") {
			hooks = append(hooks, function)
		}
	}
	return hooks
}

func (t taker) describe(c *analysis.Contract, owner *contract, trace *flow.Trace, effect *flow.Event, least analysis.Authority) EntryPoint {
	function, tree := trace.Entry, trace.Entry.Unit.Source.Tree
	entry := EntryPoint{
		owner: owner, declarer: strings.Clone(function.Contract.Decl.Name), name: strings.Clone(function.Decl.Name),
		signature: finding.Signature(tree, function.Decl), body: finding.Code(tree, function.Decl.BodySpan),
		inherited: function.Unit.Source.Dependency, isHook: !function.Exposed(), authority: least, runsOnce: c.RunsOnce(trace),
		checks: t.checksOf(c, trace), tests: t.testsOf(trace), initializers: countInitializers(trace), modifiers: map[string]site{},
	}
	own := function
	if trace.FirstOwn != nil {
		own = trace.FirstOwn.Function
	}
	if own.Unit.Source.Dependency {
		decl := c.Resolved.Decl
		entry.site = t.siteAt(c.Resolved.Unit.Source, decl.Bases[0].Span, decl.Span, owner.name, entry.name)
	} else {
		entry.site, entry.opening = t.siteOf(own), openingOf(c, own)
	}
	if effect != nil && segment.InOwnCode(effect.Where).Frame != nil {
		entry.effect = finding.Step{Location: segment.PlaceOf(segment.InOwnCode(effect.Where)).Location(), Text: describeEffect(effect)}
	}

	var unresolved []string
	for _, use := range own.Decl.Modifiers {
		name := strings.Clone(resolve.LastName(use.Name))
		entry.isInitializer = entry.isInitializer || strings.HasSuffix(name, "initializer")
		switch modifier, _ := c.Resolved.Member(name).(*resolve.Function); {
		case modifier == nil:
			unresolved = append(unresolved, name)
		case !modifier.Unit.Source.Dependency:
			entry.modifiers[segment.Quote(flow.Where{Frame: &flow.Frame{Function: own}, Span: use.Span})] = t.siteOf(modifier)
		}
	}
	for _, event := range trace.Events {
		switch event.Kind {
		case flow.Write:
			entry.writes = append(entry.writes, strings.Clone(event.Target.Slot.String()))
		case flow.Missing:
			unresolved = append(unresolved, strings.Clone(event.Method))
		}
	}
	entry.writes = slices.Compact(slices.Sorted(slices.Values(entry.writes)))
	if trace.MissingGuardBefore(int32(len(trace.Events))) {
		entry.unread = unresolved
	}
	return entry
}

func (t taker) siteOf(function *resolve.Function) site {
	declarer := ""
	if function.Contract != nil {
		declarer = function.Contract.Decl.Name
	}
	return t.siteAt(function.Unit.Source, function.Decl.NameSpan, function.Decl.Span, declarer, function.Decl.Name)
}

func (t taker) siteAt(source *project.Source, span, around solparser.Span, contract, function string) site {
	if t.lineHashes[source] == nil {
		t.lineHashes[source] = finding.HashLines(source.Tree.Text)
	}
	at := segment.Place{Source: source, Span: span}.Location()
	return site{at, strings.Clone(contract), strings.Clone(function), source.Tree.Line(around.Start), t.lineHashes[source].Of(at.Line)}
}
