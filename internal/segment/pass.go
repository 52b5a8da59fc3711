package segment

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// Facts about an entry point, and about who can reach a sink.
var (
	Sink               = NewFact("sink", "The token is the one that the sequence is about.")
	Internal           = NewFact("internal", "The entry point is an internal function that nothing in the file calls.")
	InLibrary          = NewFact("in-library", "The entry point belongs to a library.")
	Payable            = NewFact("payable", "The entry point accepts ether.")
	ReadOnly           = NewFact("read-only", "The entry point is declared view or pure.")
	Fallback           = NewFact("fallback", "The entry point is a fallback or receive function.")
	Constructor        = NewFact("constructor", "The entry point is a constructor.")
	OpenToUsers        = NewFact("open-to-users", "Someone with no privilege can get here.")
	RunsOnce           = NewFact("runs-once", "The function uses up a flag of the whole contract, as an initialiser does.")
	GuardSourceMissing = NewFact("guard-source-missing", "A modifier or function whose source is missing runs first, and may be a guard.")
	InLoop             = NewFact("in-loop", "It happens inside a loop.")
	InAssembly         = NewFact("in-assembly", "It is written in inline assembly.")
	CallerFacts        = [...]Fact{
		analysis.Anyone: NewFact("caller-anyone", "No check restricts the caller."),
		analysis.Holder: NewFact("caller-holder", "The caller must be the user that a record names, such as a token's owner."),
		analysis.Listed: NewFact("caller-listed", "The caller must be on a list that only the privileged can extend."),
		analysis.Signed: NewFact("caller-has-signature", "The caller needs the signature of a privileged account."),
		analysis.Admin:  NewFact("caller-admin", "The caller must be a fixed or stored account, hold a role, or be the contract itself."),
	}
)

// The costs of slicing and scoring one sink, and of wording a sequence that is kept. They hold a file to 20,000 findings.
const (
	sinkSteps = 1000
	keptSteps = 4000
)

// LookAhead is how many events a search around a sink may read, so that cost stays linear.
const LookAhead = 200

// Pass is one rule's turn with one trace. A rule builds a sequence with Begin and the Push methods, and ends it with Finish.
type Pass struct {
	Contract *analysis.Contract
	Trace    *flow.Trace
	// Tokens is the sequence so far, and Sink the index of its sink.
	Tokens []Token
	Sink   int

	rule *Rule
	out  *collector
}

// Values gives the values of the trace, each knowing what it goes on to do.
func (p *Pass) Values() []*flow.Value {
	p.Contract.Spend(len(p.Trace.Values))
	p.Trace.FindUses()
	return p.Trace.Values
}

// ValuesOf is Values for those of one kind.
func (p *Pass) ValuesOf(op flow.Op) []*flow.Value {
	p.Trace.FindUses()
	return p.Contract.ValuesOf(p.Trace, op)
}

// EventsAfter gives the first LookAhead events that follow the making of v.
func (p *Pass) EventsAfter(v *flow.Value) []*flow.Event {
	following := p.Trace.Events[min(int(v.At), len(p.Trace.Events)):]
	return following[:min(len(following), LookAhead)]
}

// EntryFacts gives the facts of the sequence's first token, which stands for the entry point.
func (p *Pass) EntryFacts() Facts { return p.Tokens[0].Facts }

// SinkFacts gives the facts of the sequence's sink.
func (p *Pass) SinkFacts() Facts { return p.Tokens[p.Sink].Facts }

// Finish ends a sequence whose finding points at site, or at the user's nearest call that leads there. If the user wrote
// no part of the way, it points at the base in the contract's `is` list that brings the entry point in.
// explain words the evidence, and is called only for a sequence that is kept.
func (p *Pass) Finish(site flow.Where, explain func(*Explanation)) {
	sequence := Sequence{Tokens: p.Tokens, Sink: p.Sink}
	if own := InOwnCode(site); own.Frame != nil {
		sequence.Site, sequence.Function = PlaceOf(own), functionOf(own.Frame.Function)
	} else {
		sequence.Site = p.inheritedAt()
		sequence.Function = Function{Contract: p.Contract.Resolved.Decl.Name, Name: p.Trace.Entry.Decl.Name, Place: sequence.Site}
	}
	p.Record(sequence, func(kept *Sequence) {
		explanation := p.newExplanation()
		explain(explanation)
		kept.Evidence, kept.Flaw, kept.Subjects = explanation.Evidence, explanation.Flaw, explanation.Subjects
	})
}

// inheritedAt gives the base, in the contract's `is` list, through which it has the entry point.
func (p *Pass) inheritedAt() Place {
	contract := p.Contract.Resolved
	at := contract.Decl.Span
	for _, written := range contract.Decl.Bases {
		base, _ := resolve.Scope{Unit: contract.Unit}.Path(written.Name).(*resolve.Contract)
		if base != nil && slices.Contains(base.Lineage().Order, p.Trace.Entry.Contract) {
			at = written.Name.Range()
		}
	}
	return Place{contract.Unit.Source, at}
}

// Record is Finish for a rule that puts its sequences together itself. It fills in the rule and the entry point,
// and copies the tokens.
func (p *Pass) Record(sequence Sequence, explain func(kept *Sequence)) {
	p.out.pending = sequence
	p.out.pending.Rule, p.out.pending.Entry = p.rule.ID, functionOf(p.Trace.Entry)
	p.out.keepPending(func(kept *Sequence) {
		p.Contract.Spend(keptSteps)
		kept.OnlyForTests = p.Contract.Resolved.OnlyForTests()
		explain(kept)
	})
}

// Push adds a token.
func (p *Pass) Push(word Word, facts Facts, where flow.Where) {
	p.Tokens = append(p.Tokens, Token{word, facts, PlaceOf(where)})
}

// PushNew leaves out a token that says nothing new since position from, so that repetition changes no score.
func (p *Pass) PushNew(from int, word Word, facts Facts, where flow.Where) {
	if !slices.ContainsFunc(p.Tokens[from:], func(token Token) bool { return token.Word == word && token.Facts == facts }) {
		p.Push(word, facts, where)
	}
}

// PushSink adds the token that the sequence is about.
func (p *Pass) PushSink(word Word, facts Facts, where flow.Where) {
	facts.Add(Sink)
	p.Sink = len(p.Tokens)
	p.Push(word, facts, where)
}

// Begin starts a sequence with its entry token, and returns who can reach event.
func (p *Pass) Begin(event *flow.Event) Facts {
	p.BeginAnyCaller()
	access := p.Access(event)
	p.Tokens[0].Facts = p.Tokens[0].Facts.With(access)
	return access
}

// BeginAnyCaller starts a sequence for a rule to which the caller makes no difference.
func (p *Pass) BeginAnyCaller() {
	p.Contract.Spend(sinkSteps)
	entry := p.Trace.Entry
	var facts Facts
	facts.AddIf(!entry.Exposed() && !p.Trace.IsConstructor(), Internal)
	facts.AddIf(entry.Contract.Decl.Kind == solparser.Library, InLibrary)
	facts.AddIf(entry.ReadOnly(), ReadOnly)
	facts.AddIf(p.Trace.IsConstructor(), Constructor)
	p.Tokens, p.Sink = p.Tokens[:0], 0
	p.Push(WordEntry, facts, p.EntryWhere())
}

// EntryWhere gives the name of the entry point, as a place.
func (p *Pass) EntryWhere() flow.Where {
	return flow.Where{Frame: p.Trace.Root, Span: p.Trace.Entry.Decl.NameSpan}
}

// Access says who can reach event, or with nil who can complete the entry point.
func (p *Pass) Access(event *flow.Event) (facts Facts) {
	given, before := p.Trace.Final, int32(len(p.Trace.Events))
	if event != nil {
		given, before = event.Given, event.Index
	}
	authority := p.Contract.AuthorityAt(p.Trace, given)
	facts.Add(CallerFacts[authority])
	if !authority.Privileged() {
		facts.Add(OpenToUsers)
		facts.AddIf(p.Trace.MissingGuardBefore(before), GuardSourceMissing)
	}
	return facts
}
