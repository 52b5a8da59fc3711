package slippage

import (
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/segment"
)

var wordSwap = segment.NewWord("trade.swap")

var tradeWords = [...]segment.Word{
	market.Swap:            wordSwap,
	market.PairSwap:        wordSwap,
	market.PoolSwap:        segment.NewWord("trade.pool-swap"),
	market.AddBothSides:    segment.NewWord("trade.add-both-sides"),
	market.AddOneSide:      segment.NewWord("trade.add-one-side"),
	market.RemoveBothSides: segment.NewWord("trade.remove-both-sides"),
	market.RemoveOneSide:   segment.NewWord("trade.remove-one-side"),
	market.OtherTrade:      segment.NewWord("trade.other"),
}

// boundFacts say where the limit of a trade comes from.
var boundFacts = [...]segment.Fact{
	noBound:     segment.NewFact("limit-none", "The least output is 0, 1 or other dust, or the greatest input or the price has no limit."),
	quoteBound:  segment.NewFact("limit-from-quote", "The limit comes from a pool's quote or reserves in the same transaction."),
	callerBound: segment.NewFact("limit-from-caller", "The caller gives the limit."),
	otherBound: segment.NewFact("limit-from-elsewhere",
		"The limit comes from a setting, from the amount itself or from another contract."),
	oracleBound: segment.NewFact("limit-from-oracle", "The limit comes from an oracle's price or a virtual price."),
}

// Facts about what else bounds a trade.
var (
	unbounded = segment.NewFact("trade-unbounded",
		"The limit is absent or quoted, and nothing else in the function bounds the result.")
	resultHeld       = segment.NewFact("trade-result-checked", "What the trade gives is afterwards held to a limit other than zero.")
	checkedElsewhere = segment.NewFact("trade-then-unseen-check",
		"After the trade the function calls something that is named as a check, and whose code is missing or in another contract.")
	laterBound   = segment.NewFact("later-trade-limited", "A later trade in the same function has a limit that is not merely quoted.")
	earlierBound = segment.NewFact("earlier-swap-limited",
		"Liquidity is added after a swap on the same router whose limit is not merely quoted, and so at a price that met that limit.")
	laterCalldata = segment.NewFact("later-trade-by-calldata",
		"After the trade a fixed contract, such as an aggregator, is sent calldata that the caller wrote.")
	namedOutcome = segment.NewFact("caller-names-outcome",
		"The caller pays in, and after the trade is handed another amount that they named, so the payment is the limit.")
	oneToken     = segment.NewFact("adds-one-token", "A position in a concentrated pool is given nothing of one of the two tokens.")
	callerChecks = segment.NewFact("caller-limits-outcome",
		"After the trade the function holds some outcome to a limit that the caller gives.")
	takesLimit = segment.NewFact("entry-takes-least-output",
		"The entry point has a parameter for a least output, and checks it or passes it on.")
	limitUnseen = segment.NewFact("limit-may-be-in-missing-code",
		"A number that the caller gives, and that is put to no other use, goes to a modifier or a later function whose source is missing.")
	clientsBound = segment.NewFact("clients-limit-outcome",
		"The output is handed on, and the contracts of the project that call the entry point hold the outcome to a limit.")
	delegated = segment.NewFact("trader-is-delegatecalled",
		"Another contract of the project runs the entry point by delegatecall, so the funds are there and not here.")
	simulated = segment.NewFact("trade-only-simulated", "The pool calls back a function that always reverts, as in a quoter.")
	quoteHeld = segment.NewFact("quote-checked-first", "A quote or the pool's price is first required to be within a limit.")
	limitHeld = segment.NewFact("callers-limit-checked",
		"The caller's limit is itself compared with an oracle's price or a stored one.")
	exactOutput    = segment.NewFact("trade-for-exact-output", "The trade names what it must give, and its limit is on what it may take.")
	outsidersLimit = segment.NewFact("outsider-limits-others-funds",
		"An outsider gives the limit for funds that the contract holds for others, and nothing checks it.")
	byName = segment.NewFact("trade-known-by-parameter",
		"The method is no well-known pool's or router's. Only the name of a parameter says that it has a limit.")
	atOraclePrice = segment.NewFact("trade-priced-by-oracle",
		"The call is to a contract of the project that asks an oracle and deals with no pool.")
	inCallee = segment.NewFact("trade-made-elsewhere",
		"Another contract of the project makes the trade, and outsiders cannot call it directly.")
)

// Facts about whose funds are traded.
var (
	callerPays   = segment.NewFact("trades-callers-payment", "The function first takes tokens or ether from the caller.")
	callerSpends = segment.NewFact("trades-callers-claim", "The function reduces or burns something that the caller holds.")
	callerGets   = segment.NewFact("trade-output-to-user", "The trade's output goes to the caller or to an account that a user chose.")
	paysAfter    = segment.NewFact("trade-then-pays-user",
		"After the trade the function pays the caller or an account that a user chose.")
	wholeBalance  = segment.NewFact("trades-own-balance", "The amount comes from what the contract holds.")
	givenAmount   = segment.NewFact("trades-given-amount", "The amount comes from an argument or from the ether that was sent.")
	protocolFunds = segment.NewFact("trades-others-funds", "The caller neither pays in, gives up a claim nor is paid.")
	sentAhead     = segment.NewFact("trades-funds-sent-ahead",
		"The contract keeps no books and collects nothing, and hands the output on, as an adapter does.")
	ownToken     = segment.NewFact("trades-own-token", "The contract's own address is one of the tokens that are traded.")
	sellsHolding = segment.NewFact("token-sells-own-holding",
		"Outside any transfer, this trade or an earlier one sells what a token holds of itself, and the caller has given nothing for it.")
	spendsReserve = segment.NewFact("token-spends-other-holding",
		"Outside any transfer, a token trades what it holds of another asset against itself, and has sold nothing for it first.")
	sizedByPool = segment.NewFact("payment-sized-by-pool",
		"How much is taken from the caller is worked out from a pool's reserves, as in a trade to a given price.")
	sameAsFees = segment.NewFact("trade-shared-with-transfer",
		"The contract is a token, and its ordinary transfer makes the same call.")
	orderedByToken = segment.NewFact("trade-ordered-by-token-transfer",
		"A token of the project calls the entry point in the course of its transfers, as it does to have its fees traded.")
	inCallback = segment.NewFact("trades-in-callback", "The entry point is the callback of a swap, a flash loan or a token.")
	duringMove = segment.NewFact("trades-in-token-transfer",
		"The trade is made in the course of a transfer of the contract's own token.")
	holdsNothing = segment.NewFact("trades-without-books", "No outsider can change the contract's state, as in a router.")
	callersVenue = segment.NewFact("trades-where-caller-says",
		"The caller pays nothing in and names the pool or the router, so the contract cannot be meant to hold the funds.")
	callersTokens = segment.NewFact("trades-what-caller-says", "The caller pays nothing in, and names the tokens or the path.")
	appointed     = segment.NewFact("trader-appointed-by-user", "The caller must be the account that another user's record names.")
	lentStorage   = segment.NewFact("trader-runs-by-delegatecall",
		"The function compares its own address with an immutable one, as a module that runs on another's funds does.")
	notDeployed  = segment.NewFact("trader-is-abstract", "The contract is abstract, and leaves the rest to its heirs.")
	newPool      = segment.NewFact("trade-in-new-pool", "The function first creates a pool, or a contract that may be the token of one.")
	poolMayExist = segment.NewFact("new-pool-may-exist",
		"The function creates the pool only if there is none, for tokens that exist already, so an outsider can create it first.")
)
