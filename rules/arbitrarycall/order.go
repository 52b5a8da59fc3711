package arbitrarycall

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

var byAnotherContract = segment.NewFact("made-by-another-contract", "A contract of the project takes the step on this one's orders.")

// service is a call or a pull that a function makes with the arguments of its privileged caller, and without vetting them.
type service struct {
	isPull bool
	// party is the target of a call, or the payer of a pull.
	party, data, token, payee, amount operand
	// facts holds what the contract has to lose in a call, or whether it credits the payer of a pull.
	facts segment.Facts
}

// operand says where in a function's arguments a value lies. The zero operand is in none of them.
type operand struct {
	position int    // counted from 1
	nested   bool   // the value is only a part of the argument
	field    string // the part's name, if the argument is a struct
}

func operandOf(trace *flow.Trace, v *flow.Value) operand {
	if v == nil {
		return operand{}
	}
	v, whole := supplied.Plain(v), supplied.Whole(v)
	found := operand{position: slices.Index(analysis.Parameters(trace), whole) + 1, nested: v != whole}
	if found.nested && supplied.Plain(v.Args[0]) == whole {
		found.field = v.Name
	}
	return found
}

// in gives what a call passes for the operand, or nil if that cannot be told.
func (o operand) in(call *flow.Event) *flow.Value {
	if o.position == 0 || o.position > len(call.Arguments) {
		return nil
	}
	argument := call.Arguments[o.position-1]
	if !o.nested || supplied.Whole(argument).Op == flow.Param {
		return argument
	}
	return argument.Field(o.field)
}

var services analysis.Summary[[]service]

// servicesOf lists the services of a function. It leaves out what is open to all, which is the callee's own flaw.
func servicesOf(contract *analysis.Contract, trace *flow.Trace) (found []service) {
	const most = 4
	s := slicer{supplied.NewPass(&segment.Pass{Contract: contract, Trace: trace})}
	obeys := func(event *flow.Event, v *flow.Value) bool {
		if len(found) == most || operandOf(trace, v).position == 0 || !contract.AuthorityAt(trace, event.Given).Privileged() {
			return false
		}
		return s.Find(event, v).Limits&^(supplied.Denied|supplied.Rated) == 0
	}
	for _, call := range trace.Events {
		if isRawCall(call) && obeys(call, call.Target) && obeys(call, selectorPart(call)) {
			target, data := operandOf(trace, call.Target), operandOf(trace, selectorPart(call))
			found = append(found, service{party: target, data: data, facts: s.Holdings()})
		}
	}
	for _, pull := range contract.Transfers(trace) {
		if pull.Pulls() && obeys(pull.Event, pull.From) {
			found = append(found, service{
				isPull: true, party: operandOf(trace, pull.From),
				token: operandOf(trace, pull.Token), payee: operandOf(trace, pull.To), amount: operandOf(trace, pull.Amount),
				facts: s.destination(pull, s.Find(pull.Event, pull.From)).Among(segment.FactsOf(creditsPayer)),
			})
		}
	}
	return found
}

// sliceOrder follows a call that hands an outsider's arguments to a contract which trusts this one.
func (s *slicer) sliceOrder(call *flow.Event) {
	if pull, proxied := supplied.ProxiedPull(call); proxied {
		s.slicePull(pull, segment.FactsOf(byAnotherContract))
		return
	}
	if !slices.ContainsFunc(call.Arguments, mayNameAccount) || !s.OpenAt(call) {
		return
	}
	for _, service := range slices.Concat(services.Of(s.Contract, call, servicesOf)...) {
		switch party, data := service.party.in(call), service.data.in(call); {
		case party == nil:
		case service.isPull:
			s.slicePull(analysis.Transfer{
				Event: call, Effect: protocol.Moves, From: party,
				Token: service.token.in(call), To: service.payee.in(call), Amount: service.amount.in(call),
			}, service.facts.With(segment.FactsOf(byAnotherContract)))
		case data != nil:
			s.sliceCall(freeCall{event: call, target: party, head: headOf(data), ordered: true, holdings: service.facts})
		}
	}
}

// mayNameAccount matches an address, or a struct or array that may hold one, that comes from the call's arguments.
func mayNameAccount(v *flow.Value) bool {
	return v.Origin&flow.FromParam != 0 && (supplied.MayBeAddress(v) || v.Type.Reference())
}
