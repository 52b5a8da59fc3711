// Package market says where a trace reads prices, what it makes of them, and where it trades with a pool.
// The rules about prices, slippage and shares build on it. It states facts and judges nothing.
package market

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Source is what a trace asks in order to learn a price.
type Source uint8

// The values of Source. One transaction can move those up to SharePrice.
const (
	Reserves      Source = iota
	PoolPrice            // a pool's price or tick
	Quote                // what a trade would give or cost
	PoolBalance          // what a pool holds of a token
	HolderBalance        // what some other fixed account holds, which may be a pool
	OwnHoldings          // the ratio of what the contract itself holds of two assets
	SharePrice
	VirtualPrice
	Oracle
)

// Movable reports whether one transaction can move the answer.
func (s Source) Movable() bool { return s <= SharePrice }

// Reading is one answer from which a trace can learn a price.
type Reading struct {
	Source Source
	Value  *flow.Value
	// Remote is set if the answer comes from another contract of the project, which asks the Source.
	Remote *Remote
}

// Remote is a reading that another contract makes, and builds its answer on.
type Remote struct {
	Source Source
	// Place is where it reads, and Code what is written there. Place has no source if that is in a dependency.
	Place segment.Place
	Code  string
	Shape Shape
	// Anchored says that the contract compares a movable price with a steady one.
	Anchored bool
}

// Where gives the place of the reading in this contract.
func (r Reading) Where() flow.Where {
	if r.Value.Event != nil {
		return r.Value.Event.Where
	}
	return r.Value.Where
}

var sourceOfAnswer = map[protocol.Answer]Source{
	protocol.Reserves: Reserves, protocol.SpotPrice: PoolPrice, protocol.Quote: Quote,
	protocol.SharePrice: SharePrice, protocol.VirtualPrice: VirtualPrice, protocol.OraclePrice: Oracle,
}

// Words in the names of other contracts' methods.
var (
	// valuing marks a method that is worth following into its contract, since it may work out a price.
	valuing = TermsOf(`price prices rate value worth quote amount amounts assets holdings usd convert calc calculate compute consult
		twap peek tvl nav underlying collateral liquidity balance reserves estimate estimated tick health borrow
		usdt usdc busd dollar dollars bnb ratio equivalent cost valuation`)
	// judging marks a method whose yes or no may rest on a price.
	judging = TermsOf("solvent healthy liquidatable collateralized undercollateralized")
	// pricing marks a method that is taken for an oracle's if its code is not in the project.
	pricing = TermsOf("price prices twap consult oracle peek feed")
	// spot marks one that is not, since it says that it gives a pool's present price.
	spot = TermsOf("spot")
)

// readingsOf gives what a call tells of prices.
func readingsOf(c *analysis.Contract, trace *flow.Trace, call *flow.Event) []Reading {
	source, known := sourceOfAnswer[call.Known.Answer]
	switch {
	case call.Known.Answer == protocol.Balance && !keepsOthersAssets(call):
		return balanceReading(c, trace, call.Result)
	case call.Method == "getPoolTokens" && len(call.Arguments) == 1 && call.Arguments[0].Type.IsAddress():
		return nil // Balancer V3 takes the pool's address, and lists only the tokens
	case call.Method == "calculateTokenAmount" && len(call.Arguments) > 0 && call.Arguments[0].Type.Kind == resolve.Integer:
		return nil // a stable pool takes a list of amounts, and a crowdsale one
	case isStablePoolBalance(call), call.Method == "metadata" && isPool(c, trace, call.Target):
		return []Reading{{Source: Reserves, Value: call.Result}}
	case call.Method == "extsload" && call.Frame.Function.Decl.Name == "getSlot0": // how Uniswap V4's library asks the manager
		return []Reading{{Source: PoolPrice, Value: call.Result}}
	case known && source.Movable() && isOutOfReach(c, call):
		return nil
	case known:
		return []Reading{{Source: source, Value: call.Result}}
	case call.Known != protocol.Unknown && call.Method != "totalAssets" && call.Method != "balanceOf":
		return nil
	}
	isVerdict := call.Callee != nil && judging.In(call.Method) && analysis.ReturnsBool(call.Callee)
	isNamedAsValue := valuing.In(call.Method) || isVerdict
	if !isNamedAsValue && !convertsAmount(call) {
		return nil
	}
	trace.FindUses()
	// Whatever a conversion is called, it is worth following if its answer is paid out.
	if call.Result.Uses == 0 || !isNamedAsValue && call.Result.Uses&flow.Paid == 0 {
		return nil
	}
	answers := remoteReadings.Of(c, call, readingsReturned)
	var readings []Reading
	for _, remotes := range answers {
		for i := range remotes {
			readings = append(readings, Reading{remotes[i].Source, call.Result, &remotes[i]})
		}
	}
	if len(answers) == 0 && isNamedAsValue && spot.In(call.Method) && (isPool(c, trace, call.Target) || takesTwoTokens(call)) {
		return []Reading{{Source: PoolPrice, Value: call.Result}}
	}
	isOracle := pricing.In(call.Method) && !spot.In(call.Method) || pricing.In(call.Target.Type.Name)
	if len(readings) == 0 && isNamedAsValue && isOracle {
		return []Reading{{Source: Oracle, Value: call.Result}}
	}
	return readings
}

// convertsAmount matches a view that turns numbers into a number, and is not about any account.
func convertsAmount(call *flow.Event) bool {
	if call.Callee == nil || !analysis.IsView(call) {
		return false
	}
	isOther := func(v *flow.Value) bool { return v.Type.Kind != resolve.Integer }
	returns := call.Callee.Returns()
	return len(returns) == 1 && returns[0].Kind == resolve.Integer && !slices.ContainsFunc(call.Arguments, isOther)
}

// takesTwoTokens matches a call whose arguments are two addresses, as those of a Balancer pool's `getSpotPrice` are.
func takesTwoTokens(call *flow.Event) bool {
	return len(call.Arguments) == 2 && call.Arguments[0].Type.IsAddress() && call.Arguments[1].Type.IsAddress()
}

var averaging = TermsOf("twap twat consult weighted")

// libraryReadings finds, by their names, the functions of libraries whose source is missing that ask a pool for its price.
func libraryReadings(c *analysis.Contract, trace *flow.Trace) (readings []Reading) {
	for _, v := range OperationsOf(c, trace).Unfollowed {
		if v.Name == "" {
			continue
		}
		switch answer := protocol.Lookup(v.Name, len(v.Args)).Answer; {
		case answer == protocol.SpotPrice, answer == protocol.Reserves:
			readings = append(readings, Reading{Source: sourceOfAnswer[answer], Value: v})
		case averaging.In(v.Name) && (v.Args[0].Type.IsAddress() || v.Args[0].Type.Name != ""):
			readings = append(readings, Reading{Source: Oracle, Value: v})
		}
	}
	return readings
}

// Asked gives the contract that answers, or nil if a library's missing code asks it. For a ratio it is the one that gives the divisor.
func (r Reading) Asked() *flow.Value {
	answer := r.Value
	if answer.Op == flow.Div {
		answer = unadjusted(answer.Args[1])
	}
	if answer.Event == nil {
		return nil
	}
	return answer.Event.Target
}

// Method gives the name of what is asked, or "" for a ratio that the trace works out itself.
func (r Reading) Method() string {
	if r.Value.Event != nil {
		return r.Value.Event.Method
	}
	return r.Value.Name
}

// isStablePoolBalance matches Curve's `balances(i)`, and not the getter of the same name that takes an account.
func isStablePoolBalance(call *flow.Event) bool {
	return call.Method == "balances" && len(call.Arguments) == 1 && call.Arguments[0].Type.Kind == resolve.Integer
}

var keepers = TermsOf("controller strategy")

// keepsOthersAssets reports whether a balanceOf is not a token's, but says what a strategy's holdings are worth.
func keepsOthersAssets(call *flow.Event) bool {
	return len(call.Arguments) == 0 || keepers.In(call.Target.Type.Name)
}

var remoteReadings analysis.Summary[[]Remote]

// isPriceElsewhere reports whether a reading is a price to the contracts that ask this one. A vault's count of its holdings is not.
func isPriceElsewhere(c *analysis.Contract, trace *flow.Trace, reading Reading) bool {
	if reading.Source == HolderBalance && reading.Remote == nil {
		return inRatioOfBalances(c, trace, reading.Value)
	}
	return reading.Source != OwnHoldings
}

// readingsReturned lists the readings that a function's results are made of, one of each source.
func readingsReturned(c *analysis.Contract, trace *flow.Trace) (remotes []Remote) {
	prices := PricesOf(c, trace)
	if len(prices.readings) == 0 {
		return nil
	}
	for _, event := range trace.Events {
		if event.Kind != flow.Return || event.Reverts {
			continue
		}
		for reading, shape := range prices.In(event.Args...) {
			if !isPriceElsewhere(c, trace, reading) || slices.ContainsFunc(remotes, func(r Remote) bool { return r.Source == reading.Source }) {
				continue
			}
			remote := Remote{Source: reading.Source}
			if reading.Remote != nil {
				remote = *reading.Remote
			} else if where := segment.InOwnCode(reading.Where()); where.Frame != nil {
				remote.Place, remote.Code = segment.PlaceOf(where), segment.Quote(where)
			}
			remote.Shape, remote.Anchored = shape, remote.Anchored || prices.Anchored()
			remotes = append(remotes, remote)
		}
	}
	return remotes
}
