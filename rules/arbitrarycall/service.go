package arbitrarycall

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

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

// servicesOf lists the services of a function, with those that it passes on to further contracts.
// It leaves out what is open to all, which is the callee's own flaw.
func servicesOf(contract *analysis.Contract, trace *flow.Trace) (found []service) {
	const most = 4
	s := slicer{supplied.NewPass(&segment.Pass{Contract: contract, Trace: trace})}
	obeys := func(event *flow.Event, v *flow.Value) bool {
		if len(found) == most || operandOf(trace, v).position == 0 || !contract.AuthorityAt(trace, event.Given).Privileged() {
			return false
		}
		limits := s.Find(event, v).Limits &^ (supplied.Denied | supplied.Rated)
		return limits == 0 || limits == supplied.PassedOn && mayBeOrder(event)
	}
	steps := s.stepsForCaller()
	for _, call := range steps.calls {
		if obeys(call.event, call.target) && obeys(call.event, call.head) {
			target, data := operandOf(trace, call.target), operandOf(trace, call.head)
			found = append(found, service{party: target, data: data, facts: s.holdingsBehind(call)})
		}
	}
	for _, pull := range steps.pulls {
		if obeys(pull.Event, pull.From) {
			facts := pull.facts.With(s.destination(pull.Transfer, s.Find(pull.Event, pull.From)))
			found = append(found, service{
				isPull: true, party: operandOf(trace, pull.From),
				token: operandOf(trace, pull.Token), payee: operandOf(trace, pull.To), amount: operandOf(trace, pull.Amount),
				facts: facts.Among(segment.FactsOf(creditsPayer, payerPermits)),
			})
		}
	}
	return found
}

// stepsForCaller lists the free calls and the pulls that a trace makes, or has made.
func (s *slicer) stepsForCaller() (steps orders) {
	for _, call := range s.Trace.Events {
		switch {
		case isRawCall(call):
			steps.calls = append(steps.calls, freeCall{event: call, target: call.Target, head: selectorPart(call)})
		case mayBeOrder(call) && slices.ContainsFunc(call.Arguments, mayCarryOrder) && s.Contract.AuthorityAt(s.Trace, call.Given).Privileged():
			further := s.ordersOf(call)
			steps.calls, steps.pulls = append(steps.calls, further.calls...), append(steps.pulls, further.pulls...)
		}
	}
	for _, transfer := range s.Contract.Transfers(s.Trace) {
		if transfer.Pulls() {
			steps.pulls = append(steps.pulls, orderedPull{Transfer: transfer})
		}
	}
	return steps
}
