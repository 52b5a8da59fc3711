package segment

import (
	"strings"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
)

// Facts about an external call.
var (
	SendsEther         = NewFact("sends-ether", "The call carries ether.")
	GasLimited         = NewFact("gas-limited", "The call is given a fixed amount of gas.")
	DeclaredView       = NewFact("declared-view", "The function that is called is declared view or pure.")
	ERC20Transfer      = NewFact("erc20-transfer", "The call is a token's transfer.")
	ERC20TransferFrom  = NewFact("erc20-transfer-from", "The call is a token's transferFrom.")
	ERC20Approve       = NewFact("erc20-approve", "The call is a token's approve.")
	ReceiverHook       = NewFact("receiver-hook", "The call is the receiver hook of an ERC-721, ERC-1155 or ERC-777 token.")
	SafeTransferToUser = NewFact("safe-transfer-to-user", "The callee will call a hook of an address that a user chose.")
	MintToUser         = NewFact("mint-to-user", "The call mints to an address that a user chose.")
	PassesUser         = NewFact("passes-user", "An address that a user chose is among the arguments.")
)

// CallFacts says what an external call does, as far as its form and its method's name tell.
func (p *Pass) CallFacts(call *flow.Event) (facts Facts) {
	facts.AddIf(call.Value != nil && call.How != flow.Stipend, SendsEther)
	facts.AddIf(call.Gas != nil, GasLimited)
	facts.AddIf(call.DeclaredView, DeclaredView)
	chosen := func(v *flow.Value) bool { return v != nil && p.Control(v).Has(UserChosen) }
	known := call.Known
	isERC777Send := call.Method == "send" && len(call.Arguments) == 3
	switch toUser := chosen(call.Argument(protocol.Payee)); {
	case known.CallsPayee && toUser, isERC777Send && chosen(call.Arguments[0]):
		facts.Add(SafeTransferToUser)
	case known.Effect == protocol.Moves:
		pulls := strings.HasSuffix(call.Method, "From")
		facts.AddIf(pulls, ERC20TransferFrom)
		facts.AddIf(!pulls, ERC20Transfer)
	case known.Effect == protocol.Approves:
		facts.Add(ERC20Approve)
	case known.Effect == protocol.Notifies:
		facts.Add(ReceiverHook)
	case known.Effect == protocol.Mints:
		facts.AddIf(len(call.Arguments) > 0 && chosen(call.Arguments[0]), MintToUser)
	default:
		for _, arg := range call.Arguments {
			facts.AddIf(arg.Type.IsAddress() && chosen(arg), PassesUser)
		}
	}
	return facts
}
