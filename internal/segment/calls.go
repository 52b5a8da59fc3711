package segment

import "github.com/stip-ci/stip-ci/internal/flow"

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
	toUser := func(i int) bool { return i < len(call.Args) && p.Control(call.Args[i]).Has(UserChosen) }
	switch call.Method {
	case "transfer", "safeTransfer":
		facts.Add(ERC20Transfer)
	case "transferFrom":
		facts.Add(ERC20TransferFrom)
	case "approve":
		facts.Add(ERC20Approve)
	case "onERC721Received", "onERC1155Received", "onERC1155BatchReceived", "tokensReceived", "tokensToSend":
		facts.Add(ReceiverHook)
	case "safeTransferFrom", "safeBatchTransferFrom":
		facts.AddIf(toUser(1), SafeTransferToUser)
		facts.AddIf(!toUser(1), ERC20TransferFrom)
	case "send": // ERC-777
		facts.AddIf(len(call.Args) == 3 && toUser(0), SafeTransferToUser)
	case "safeMint", "mintBatch":
		facts.AddIf(toUser(0), SafeTransferToUser)
	case "mint":
		facts.AddIf(toUser(0), MintToUser)
	default:
		for i, arg := range call.Args {
			facts.AddIf(arg.Type.IsAddress() && toUser(i), PassesUser)
		}
	}
	return facts
}
