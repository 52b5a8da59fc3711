package pricemanipulation

import (
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// sourceWords name what is read.
var sourceWords = [...]segment.Word{
	market.Reserves:      segment.NewWord("price.reserves"),
	market.PoolPrice:     segment.NewWord("price.pool"),
	market.Quote:         segment.NewWord("price.quote"),
	market.PoolBalance:   segment.NewWord("price.pool-balance"),
	market.HolderBalance: segment.NewWord("price.holder-balance"),
	market.OwnHoldings:   segment.NewWord("price.own-holdings"),
	market.SharePrice:    segment.NewWord("price.share"),
}

// Words for what the price sets.
var (
	wordPays      = segment.NewWord("priced.payment")
	wordCharges   = segment.NewWord("priced.charge")
	wordWithdraws = segment.NewWord("priced.liquidity")
	wordMints     = segment.NewWord("priced.mint")
	wordCredits   = segment.NewWord("priced.record")
	wordStores    = segment.NewWord("priced.state")
	wordPasses    = segment.NewWord("priced.argument")
	wordTests     = segment.NewWord("priced.test")
	wordReturned  = segment.NewWord("priced.result")
)

// Facts about the reading.
var (
	scales = segment.NewFact("price-scales-amount",
		"The reading is a quote, or multiplies or divides something that is not a constant.")
	onlyProduct = segment.NewFact("reserves-only-as-product", "Two reserves enter only as their product, which a trade cannot lower.")
	clamped     = segment.NewFact("price-clamped-by-oracle",
		"Only the lesser or the greater of the reading and an oracle's price is used, or it stands in for an average.")
	capped = segment.NewFact("price-is-one-of-two-bounds",
		"Only the lesser or the greater of the reading and some other number is used, and no user's amount is priced.")
	asLiquidity = segment.NewFact("price-only-gives-liquidity",
		"The reading only turns two amounts into liquidity of the same pool, which is what the pool itself would give for them.")
	repaysPool  = segment.NewFact("priced-in-loan-callback", "The entry point is the callback of a flash swap or a flash loan.")
	withOracle  = segment.NewFact("price-mixed-with-oracle", "An oracle's price goes into the same result.")
	vaultIsUsed = segment.NewFact("priced-vault-is-used",
		"The contract itself deposits in, redeems from or holds the vault whose share price or holdings it reads.")
	sizesTrade = segment.NewFact("price-sizes-trade",
		"The reading also sets the arguments of a real trade with a pool, or what is sent to that pool.")
	inBand = segment.NewFact("price-held-in-band",
		"The price itself is checked against two settings or numbers, such as a floor and a ceiling.")
	rebalances = segment.NewFact("price-read-to-rebalance",
		"The function reads a pool's price, takes no payment, and adds the contract's own funds as liquidity.")
	quotedIsTraded = segment.NewFact("quote-of-real-swap", "The reading is a quote for the very amount that the function swaps.")
	inKind         = segment.NewFact("priced-in-two-tokens",
		"The reading sets how much is moved of two tokens, as in a deposit in proportion.")
	isTraded     = segment.NewFact("priced-amount-is-traded", "The very amount, or a term of it, goes into a real trade with a pool.")
	trades       = segment.NewFact("function-trades", "The function trades with a pool.")
	callerLimits = segment.NewFact("price-limited-by-caller", "The caller gives a limit for a value that is made of the reading.")
	unchecked    = segment.NewFact("price-taken-as-it-is",
		"The reading scales an amount, and no oracle, product or real trade stands behind it.")
)

// Facts about the use.
var (
	movesValue = segment.NewFact("price-moves-value",
		"The value is paid, charged or minted: now, from where it is stored, or by a method so named.")
	ofUser = segment.NewFact("prices-users-amount",
		"An amount that the caller gives, or one in a user's books or balance, goes into the value.")
	ofShares = segment.NewFact("prices-shares",
		"The supply of the shares that the function mints or burns goes into the value, as it does into a vault's share price.")
	remainder = segment.NewFact("price-only-deducted",
		"The value is what is left of another amount once a priced fee or cost is taken off.")
	several = segment.NewFact("price-in-several-results",
		"More than one result is made of the reading, as the two sides of a position are.")
	relayed = segment.NewFact("priced-for-user-of-own-contract",
		"The caller must be what is named as a token, vault, pool or minter, and it says which user is paid or charged.")
	ofHoldings = segment.NewFact("prices-own-holdings", "The result is made of what the contract itself holds.")
	solvency   = segment.NewFact("price-tests-solvency",
		"The test weighs two amounts of a user's, such as a pledge and a debt, and the function pays one of them out.")
	quotesTrade = segment.NewFact("price-answers-as-quote", "The entry point is named as the preview or quote of a trade.")
	demanded    = segment.NewFact("price-answers-interface", "An interface or an abstract base of the contract demands the entry point.")
	forUser     = segment.NewFact("priced-for-user",
		"The account that is paid, charged or credited is the caller or one that a user chose.")
	forItself   = segment.NewFact("priced-for-itself", "The contract mints to itself or burns its own tokens.")
	laterScales = segment.NewFact("stored-price-scales",
		"Some function stores or passes on a ratio that is made of what is stored here.")
	published = segment.NewFact("stored-price-is-published",
		"An oracle's price method, or one by which lending markets ask for a price, returns what is stored here.")
	laterTested  = segment.NewFact("stored-price-is-tested", "Some function that changes state tests what is stored here.")
	againstDebt  = segment.NewFact("price-tested-against-record", "The value is compared with an amount in one user's books.")
	againstInput = segment.NewFact("price-tested-against-input", "The value is compared with an amount that the caller gives.")
	releases     = segment.NewFact("price-test-releases-funds", "The function also pays or mints to a user.")
	inTransfer   = segment.NewFact("priced-in-token-transfer", "The entry point is a token's transfer or transferFrom.")
	oracleMethod = segment.NewFact("price-answers-as-oracle",
		"The entry point is the price method of a contract that is named as an oracle.")
	lendersMethod = segment.NewFact("price-answers-lender",
		"The entry point is one by which well-known lending markets ask for a price.")
	onlyCallersFunds = segment.NewFact("prices-only-callers-funds",
		"A contract with no books trades what the caller pays in, and the price sets nothing that it mints or pays out.")
	noBooks = segment.NewFact("priced-without-books", "No outsider can change the contract's state, as in a router.")
)
