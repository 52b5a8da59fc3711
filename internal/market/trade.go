package market

import (
	"cmp"
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// TradeKind tells apart the ways of dealing with a pool.
type TradeKind uint8

// The values of TradeKind.
const (
	Swap         TradeKind = iota
	PairSwap               // with a constant-product pair itself, which is told the exact output
	PoolSwap               // with a concentrated pool itself, which calls back to be paid
	AddBothSides           // liquidity at the pool's present ratio
	AddOneSide
	RemoveBothSides
	RemoveOneSide
	OtherTrade // known only by a parameter that is declared as a least output
)

// Limit is an argument, or a field of one, that bounds the result of a trade.
type Limit struct {
	Value *flow.Value
	// Greatest marks a greatest input, and OnPrice a limit on the pool's price. Any other is a least output.
	Greatest, OnPrice bool
}

// Trade is a call that deals with a pool.
type Trade struct {
	Call   *flow.Event
	Kind   TradeKind
	Limits []Limit
	// WellKnown is unset where only the name of a parameter says that the call trades.
	WellKnown bool
}

// Amount gives the amount that the trade names exactly, or nil if it cannot be told.
func (t Trade) Amount() *flow.Value {
	if amount := t.Call.Argument(protocol.Amount); amount != nil {
		return amount
	}
	for _, arg := range t.Call.Arguments {
		if amount := cmp.Or(arg.Field("amountIn"), arg.Field("amountOut")); amount != nil {
			return amount
		}
	}
	return nil
}

// Recipient gives the account that gets the output, or nil if it cannot be told.
func (t Trade) Recipient() *flow.Value {
	recipient := t.Call.Argument(protocol.Payee)
	for _, arg := range t.Call.Arguments {
		recipient = cmp.Or(arg.Field("recipient"), recipient)
	}
	return recipient
}

// Tokens gives the tokens and paths that the trade names, as far as they can be told.
func (t Trade) Tokens() (tokens []*flow.Value) {
	for i, role := range t.Call.Known.Params {
		if role == protocol.Token || role == protocol.Path {
			tokens = append(tokens, t.Call.Arguments[i])
		}
	}
	for _, arg := range t.Call.Arguments {
		for _, name := range [...]string{"tokenIn", "tokenOut", "token0", "token1", "path"} {
			if token := arg.Field(name); token != nil {
				tokens = append(tokens, token)
			}
		}
	}
	return tokens
}

// Words in the names of other contracts' methods and of their parameters.
var (
	swapping  = TermsOf("swap exchange trade sell convert zap unoswap")
	adjusting = TermsOf("set update init initialize create register configure add open")
	least     = TermsOf("min mins minimum minimal")
	outputs   = TermsOf("out output outputs return returns receive received dy mint shares lp liquidity bpt amount amounts tokens")
	inputs    = TermsOf("in input sold burn")
	greatest  = TermsOf("max maximum")
	priced    = TermsOf("sqrt")
	poolTypes = TermsOf("pair lp pool")
	limiting  = TermsOf("limit")
	// limitWords has a word of every name of a limit.
	limitWords = slices.Concat(least, greatest, limiting)
)

// TradeOf recognises a well-known trade, or a call whose declaration has a parameter for the least output.
func TradeOf(call *flow.Event) (Trade, bool) {
	if call.Kind != flow.Call || call.Reverts || call.Method == "" || analysis.OnlyReads(call) || call.Target.IsThis() {
		return Trade{}, false
	}
	if limits := commandLimits(call); len(limits) > 0 {
		return Trade{Call: call, Kind: Swap, Limits: limits, WellKnown: true}, true
	}
	known := call.Known.Trades()
	trade := Trade{Call: call, Kind: kindOf(call), WellKnown: known && !isOwnSwap(call) || mintsPositionToken(call)}
	// `mint` is also how a position in a concentrated pool is opened.
	mayTrade := call.Known == protocol.Unknown && !adjusting.In(call.Method) || call.Method == "mint"
	if known || mayTrade {
		trade.Limits = declaredLimits(call)
	}
	if known && len(trade.Limits) == 0 {
		trade.Limits = knownLimits(call)
	}
	if call.Method == "swap" && call.Argument(protocol.ExactOutput) != nil && !isPairSwap(call) {
		trade.Kind = Swap
	}
	return trade, known || len(trade.Limits) > 0 || isPoolsOwnLiquidity(call)
}

// isPoolsOwnLiquidity matches the mint of a pair or of a concentrated pool, which share their name with a token's and take no limit.
func isPoolsOwnLiquidity(call *flow.Event) bool {
	return IsPairMint(call) || OpensPosition(call) || call.Method == "modifyLiquidity"
}

// OpensPosition matches the mint by which a concentrated pool takes liquidity between two ticks.
func OpensPosition(call *flow.Event) bool {
	const arguments = 5
	return call.Kind == flow.Call && !call.Reverts && call.Method == "mint" && len(call.Arguments) == arguments &&
		call.Arguments[1].Type.Kind == resolve.Integer && call.Arguments[1].Type.Signed
}

// isOwnSwap matches a method that is called `swap` but starts with two addresses, as that of no well-known pool does.
func isOwnSwap(call *flow.Event) bool {
	return call.Method == "swap" && len(call.Arguments) > 1 && call.Arguments[0].Type.IsAddress() && call.Arguments[1].Type.IsAddress()
}

// mintsPositionToken matches the mint of a concentrated pool's position manager.
func mintsPositionToken(call *flow.Event) bool {
	return call.Method == "mint" && len(call.Arguments) == 1 && slices.Contains(fieldNames(call.Arguments[0]), "amount0Min")
}

// IsPairMint matches the mint by which a constant-product pair takes what was sent to it as liquidity.
func IsPairMint(call *flow.Event) bool {
	onlyRecipient := len(call.Arguments) == 1 && call.Arguments[0].Type.IsAddress()
	return call.Kind == flow.Call && !call.Reverts && call.Method == "mint" && onlyRecipient && isNamedAsPair(call.Target)
}

var pairNames = TermsOf("pair")

func isNamedAsPair(target *flow.Value) bool {
	slot := target.Bare().Slot
	return poolTypes.In(target.Type.Name) || slot != nil && pairNames.In(slot.Name)
}

func kindOf(call *flow.Event) TradeKind {
	switch known := call.Known; {
	case known.Index(protocol.ExactOutput) >= 0:
		return PairSwap
	case isPoolSwap(call), isManagerSwap(call):
		return PoolSwap
	case known.Effect == protocol.Swaps, swapping.In(call.Method):
		return Swap
	case known.Effect == protocol.AddsLiquidity && known.OneSided:
		return AddOneSide
	case known.Effect == protocol.AddsLiquidity, call.Method == "mint" && len(call.Arguments) == 1:
		return AddBothSides
	case known.Effect == protocol.RemovesLiquidity && known.OneSided:
		return RemoveOneSide
	case known.Effect == protocol.RemovesLiquidity:
		return RemoveBothSides
	}
	return OtherTrade
}

func isPoolSwap(call *flow.Event) bool {
	return call.Method == "swap" && call.Known.Index(protocol.LeastOutput) >= 0 && call.Arguments[1].Type.Kind == resolve.Bool
}

// isManagerSwap matches `swap(key, params, hookData)`, which is that of Uniswap V4's manager.
func isManagerSwap(call *flow.Event) bool {
	if call.Method != "swap" || len(call.Arguments) != 3 {
		return false
	}
	params := call.Arguments[1]
	return slices.Contains(fieldNames(params), "amountSpecified") || isLiteral(params) && params.Bare().Name == "SwapParams"
}

// NamesMinimum reports whether a name is that of a minimum other than a least input.
func NamesMinimum(name string) bool { return least.In(name) && !inputs.In(name) }

// namesLeastOutput reports whether a name is plainly that of a least output, such as `amountOutMin` or `_minShares`.
func namesLeastOutput(name string) bool { return NamesMinimum(name) && outputs.In(name) }

// isPairSwap tells a pair's swap from the many other methods of that name with four arguments.
func isPairSwap(call *flow.Event) bool {
	amount, data := call.Arguments[0].Type, call.Arguments[3]
	isAmount := amount.Kind == resolve.Integer || amount.Kind == resolve.Unknown && amount.Name == ""
	return isAmount && !isLiteral(call.Arguments[0]) && (data.Type.Kind == resolve.Bytes || data.Bare().Op == flow.Fixed || data.Bare().Op == flow.Encode)
}

// declaredLimits goes by the names of the callee's parameters, and of the fields of the structs that it takes.
func declaredLimits(call *flow.Event) (limits []Limit) {
	consider := func(name string, v *flow.Value) {
		switch {
		case v.Type.IsAddress(), !limitWords.In(name):
		case priced.In(name) && limiting.In(name):
			limits = append(limits, Limit{Value: v, OnPrice: true})
		case namesLeastOutput(name), call.Known.Trades() && NamesMinimum(name):
			limits = append(limits, Limit{Value: v})
		case greatest.In(name) && inputs.In(name) && call.Known.Trades() && call.Method != "joinPool":
			limits = append(limits, Limit{Value: v, Greatest: true})
		}
	}
	for i, arg := range call.Arguments {
		if call.Callee != nil && i < len(call.Callee.Decl.Params) {
			consider(call.Callee.Decl.Params[i].Name, arg)
		}
		for _, name := range fieldNames(arg) {
			consider(name, fieldOf(arg, name))
		}
	}
	return limits
}

// fieldNames lists the fields of a struct, or those that were set if its declaration is missing.
func fieldNames(v *flow.Value) (names []string) {
	for _, field := range v.Type.Fields() {
		names = append(names, field.Name)
	}
	if len(names) > 0 {
		return names
	}
	for v = v.Bare(); v.Op == flow.Update; v = v.Args[0].Bare() {
		if v.Name != "" {
			names = append(names, v.Name)
		}
	}
	return names
}

// fieldOf gives a field of a struct, or else the struct that it is a part of: a parameter, say, or one that is all zero.
func fieldOf(v *flow.Value, name string) *flow.Value {
	if field := v.Field(name); field != nil {
		return field
	}
	return beforeUpdates(v)
}

// knownLimits goes by the positions in the table of well-known methods.
func knownLimits(call *flow.Event) (limits []Limit) {
	if isManagerSwap(call) && isLiteral(call.Arguments[1]) {
		return []Limit{{Value: lastField(call.Arguments[1]), OnPrice: true}}
	}
	for i, role := range call.Known.Params {
		switch arg := call.Arguments[i]; {
		case role == protocol.ExactOutput && isPairSwap(call):
			limits = append(limits, Limit{Value: arg})
		case role == protocol.Payee && call.Method == "swap" && isStruct(call.Arguments[0]):
			limits = append(limits, Limit{Value: arg}) // Balancer's vault has its limit here
		case call.Method == "batchSwap" && role == protocol.LeastOutput:
			limits = append(limits, Limit{Value: withoutGreatestInputs(arg)})
		case call.Method == "joinPool" && role == protocol.LeastOutput:
			limits = append(limits, Limit{Value: lastEncoded(fieldOf(arg, "userData"))})
		case call.Method == "exactInputSingle" && isLiteral(arg): // its last two fields are the limits
			fields := arg.Bare().Args
			limits = append(limits, Limit{Value: fields[len(fields)-2]}, Limit{Value: fields[len(fields)-1], OnPrice: true})
		case call.Method == "exactInput" && isLiteral(arg):
			limits = append(limits, Limit{Value: lastField(arg)})
		case role == protocol.LeastOutput:
			limits = append(limits, Limit{Value: arg, OnPrice: isPoolSwap(call)})
		case role == protocol.GreatestInput:
			limits = append(limits, Limit{Value: arg, Greatest: true})
		}
	}
	return limits
}

// withoutGreatestInputs gives the limits of a batch as they were before those entries were set that are plainly not negative.
func withoutGreatestInputs(limits *flow.Value) *flow.Value {
	isPositive := func(v *flow.Value) bool {
		return v.Op == flow.Number && v.Number > 0 || (v.Op == flow.Narrow || v.Op == flow.Convert) && !v.Args[0].Type.Signed
	}
	for limits = limits.Bare(); limits.Op == flow.Update && isPositive(limits.Args[1]); {
		limits = limits.Args[0].Bare()
	}
	return limits
}

// isLiteral matches `Params(a, b, c)` where the struct's declaration is missing.
func isLiteral(v *flow.Value) bool {
	const fewestFields = 3
	return v.Bare().Op == flow.Unknown && len(v.Bare().Args) >= fewestFields
}

func lastField(literal *flow.Value) *flow.Value {
	return literal.Bare().Args[len(literal.Bare().Args)-1]
}

func isStruct(v *flow.Value) bool { return len(fieldNames(v)) > 0 || isLiteral(v) }

// lastEncoded gives the last of the values in `abi.encode(...)`.
func lastEncoded(data *flow.Value) *flow.Value {
	if bare := data.Bare(); bare.Op == flow.Encode && len(bare.Args) > 0 {
		return bare.Args[len(bare.Args)-1]
	}
	return data
}
