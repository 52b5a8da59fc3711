// Package protocol is the one table of well-known external methods: what each does, and what its arguments are for.
package protocol

import (
	"slices"
	"strings"
)

// Effect is what a method does.
type Effect uint8

// The values of Effect.
const (
	OtherEffect Effect = iota
	Reads              // it changes nothing
	Moves              // tokens, from Payer or else from its caller, to Payee
	Mints
	Burns
	Approves
	Permits  // it approves by a signature
	Notifies // it is the hook that a token calls on a holder
	Swaps
	AddsLiquidity
	RemovesLiquidity
	Syncs // a pool takes its balances for its reserves
)

// Answer is the kind of thing that a method returns.
type Answer uint8

// The values of Answer.
const (
	OtherAnswer Answer = iota
	Balance
	Supply
	Allowance
	TokenOwner
	Reserves     // of a pool
	SpotPrice    // a pool's price or tick at this moment
	Quote        // what a trade would give or cost at this moment
	SharePrice   // a vault's rate between shares and assets
	VirtualPrice // a stable pool's invariant for each share, which no trade lowers
	OraclePrice  // an outside or time-weighted price
	PoolAddress  // the pool of two tokens, from a factory
	PoolToken    // one of a pool's two tokens
)

// Role is what an argument is for.
type Role uint8

// The values of Role.
const (
	OtherRole Role = iota
	Payer
	Payee // the spender, in an approval
	Amount
	TokenID
	Token // where the method is not the token's own
	Holder
	Data
	LeastOutput
	GreatestInput
	ExactOutput // what a pair is told to pay
	Path
	Deadline
)

// Method is one overload of a well-known method.
type Method struct {
	// names holds one name, or several with spaces between them.
	names  string
	Effect Effect
	Answer Answer
	Params []Role
	// CallsPayee says that the method runs a hook of the recipient.
	CallsPayee bool
	// OneSided says that liquidity may be added or removed out of proportion, which is in part a swap.
	OneSided bool
}

// Index gives the position of the first argument with a role, or -1.
func (m *Method) Index(role Role) int { return slices.Index(m.Params, role) }

// Unknown stands for every method that is not in the table.
var Unknown = &Method{}

// byName holds the overloads of each method. The methods themselves are static data, so that start-up only has to index them.
var byName = func() map[string][]*Method {
	const names = 160
	index := make(map[string][]*Method, names)
	for _, methods := range [...][]Method{tokenMethods, priceMethods, tradeMethods, routerMethods} {
		for i := range methods {
			for name := range strings.FieldsSeq(methods[i].names) {
				index[name] = append(index[name], &methods[i])
			}
		}
	}
	return index
}()

// Lookup gives the method of that name and number of arguments, or Unknown.
// An overload that is not listed does what the first one does, and its arguments have no roles.
func Lookup(name string, arguments int) *Method {
	overloads := byName[name]
	if overloads == nil {
		overloads = byName[withEtherForCoin(name)]
	}
	if overloads == nil {
		return Unknown
	}
	for _, method := range overloads {
		if len(method.Params) == arguments {
			return method
		}
	}
	other := *overloads[0]
	other.Params = nil
	return &other
}
