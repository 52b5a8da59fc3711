package segment

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/solparser"
)

// Facts about an entry point, and about who can reach a sink.
var (
	isSink          = fact("sink")
	entryInternal   = fact("internal")
	entryLibrary    = fact("in-library")
	entryPayable    = fact("payable")
	entryReadOnly   = fact("read-only")
	entryFallback   = fact("fallback")
	entryCreation   = fact("constructor")
	openToUsers     = fact("open-to-users")
	runsOnce        = fact("runs-once")
	guardMissing    = fact("guard-source-missing")
	guardConsumed   = fact("guard-is-used-up")
	inLoop          = fact("in-loop")
	inAssembly      = fact("in-assembly")
	authorityGrades = [...]Fact{
		flow.Anyone: fact("caller-anyone"), flow.Holder: fact("caller-holder"), flow.Listed: fact("caller-listed"),
		flow.Signed: fact("caller-has-signature"), flow.Admin: fact("caller-admin"),
	}
)

// Facts about who chooses a value.
var (
	isCaller     = fact("is-caller")
	isThis       = fact("is-this")
	isConstant   = fact("is-constant")
	isCreated    = fact("is-created")
	byCaller     = fact("by-caller")
	byStoredUser = fact("by-stored-user")
	byAdmin      = fact("by-admin")
	byContract   = fact("by-contract")
	byUnknown    = fact("by-unknown")
	byUser       = fact("user-chosen")
	fromRecord   = fact("from-a-record")
	allowListed  = fact("allow-listed")
)

// sinkSteps is the cost of slicing, scoring and wording one sink. It holds a file to 20,000 of them.
const sinkSteps = 5000

// lookAhead is how many events a search around a sink may read, so that cost stays linear.
const lookAhead = 200

// slicer cuts the sequences of one trace.
type slicer struct {
	contract *flow.Contract
	trace    *flow.Trace
	out      *collector
	tokens   []Token
	sink     int

	// Scratch space, kept from one sink to the next.
	bounds        bounds
	before, after []*flow.Event
}

func (s *slicer) push(word Word, facts Facts, where flow.Where) {
	s.tokens = append(s.tokens, Token{word, facts, placeOf(where)})
}

// pushNew leaves out a token that says nothing new since position from, so that repetition changes no score.
func (s *slicer) pushNew(from int, word Word, facts Facts, where flow.Where) {
	if !slices.ContainsFunc(s.tokens[from:], func(token Token) bool { return token.Word == word && token.Facts == facts }) {
		s.push(word, facts, where)
	}
}

func (s *slicer) pushSink(word Word, facts Facts, where flow.Where) {
	facts.Add(isSink)
	s.sink = len(s.tokens)
	s.push(word, facts, where)
}

// anyUse lets pushUses show every use.
const anyUse = ^flow.Use(0)

// pushUses shows what v goes on to do, among the uses that matter to the rule.
func (s *slicer) pushUses(v *flow.Value, among flow.Use) {
	for _, use := range useWords {
		if v.Uses&among&use.use != 0 {
			s.push(use.word, Facts{}, v.Use.Where)
		}
	}
}

// begin starts a sequence with its entry token, and returns who can reach event.
func (s *slicer) begin(event *flow.Event) Facts {
	s.beginBare()
	access := s.access(event)
	s.tokens[0].Facts = s.tokens[0].Facts.With(access)
	return access
}

// beginBare starts a sequence for a rule to which the caller makes no difference.
func (s *slicer) beginBare() {
	s.contract.Spend(sinkSteps)
	entry := s.trace.Entry
	var facts Facts
	facts.addIf(!entry.Exposed() && !s.trace.IsConstructor(), entryInternal)
	facts.addIf(entry.Contract.Decl.Kind == solparser.Library, entryLibrary)
	facts.addIf(entry.ReadOnly(), entryReadOnly)
	facts.addIf(s.trace.IsConstructor(), entryCreation)
	s.tokens, s.sink = s.tokens[:0], 0
	s.push(wordEntry, facts, s.entryWhere())
}

func (s *slicer) entryWhere() flow.Where {
	return flow.Where{Frame: s.trace.Root, Span: s.trace.Entry.Decl.NameSpan}
}

func (s *slicer) access(event *flow.Event) (facts Facts) {
	given, before := s.trace.Final, int32(len(s.trace.Events))
	if event != nil {
		given, before = event.Given, event.Index
	}
	authority := s.contract.AuthorityAt(s.trace, given)
	facts.Add(authorityGrades[authority])
	if !authority.Privileged() {
		facts.Add(openToUsers)
		facts.addIf(s.trace.MissingGuardBefore(before), guardMissing)
	}
	return facts
}

// control says who chooses v.
func (s *slicer) control(v *flow.Value) (facts Facts) {
	switch {
	case v.IsCaller():
		facts.Add(isCaller, byCaller, byUser)
	case v.Origin == flow.FromThis:
		facts.Add(isThis)
	case v.Origin&^flow.FromHash == 0:
		facts.Add(isConstant)
	case v.Origin&flow.FromCreate != 0:
		facts.Add(isCreated)
	default:
		control := s.contract.ControlOf(v)
		facts.addIf(control&flow.ByCaller != 0, byCaller)
		facts.addIf(control&flow.ByStoredUser != 0, byStoredUser)
		if control&(flow.ByCaller|flow.ByStoredUser) != 0 {
			facts.Add(byUser)
		} else {
			facts.addIf(control&flow.ByAdmin != 0, byAdmin)
			facts.addIf(control&flow.ByContract != 0, byContract)
			facts.addIf(control&flow.ByUnknown != 0, byUnknown)
		}
	}
	return facts
}

func (f Facts) userChosen() bool { return f.Has(byUser) }

// target says who chooses the address that event calls, and whether it had to be on a list.
func (s *slicer) target(event *flow.Event) Facts {
	facts := s.control(event.Target)
	if facts.userChosen() && !facts.Has(isCaller) && s.contract.Vetted(event.Target, event.Given) {
		return factsOf(allowListed)
	}
	return facts
}
