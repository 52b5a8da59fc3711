package shareinflation

import "github.com/stip-ci/stip-ci/internal/segment"

var wordShares = segment.NewWord("shares-in-proportion")

// Facts about the assets by which the shares are divided.
var (
	inflatable  = segment.NewFact("assets-can-be-given", "Anyone can add to the assets without getting shares.")
	liveBalance = segment.NewFact("assets-are-a-balance", "The assets count a live balance of a token or of ether.")
	refreshed   = segment.NewFact("assets-refreshed-from-balance",
		"The assets count a total that a function sets from a live balance.")
	paidIn = segment.NewFact("assets-raised-by-payment",
		"The assets count a total that anyone can pay into without getting shares.")
	paidInWhole = segment.NewFact("assets-raised-by-whole-payment", "That total grows by all that is paid in, and not only by a fee.")
	storedRate  = segment.NewFact("shares-at-stored-rate",
		"The shares are priced at a stored rate or index, which a function works out over the supply.")
	assetsElsewhere = segment.NewFact("assets-told-by-contract", "The assets count the answer of a contract whose code is not known.")
	assetsUnknown   = segment.NewFact("assets-not-followed", "The assets come from code whose source is missing.")
)

// Facts about what keeps the supply from being a few units, or makes the rounding harmless.
var (
	unprotected = segment.NewFact("supply-can-be-tiny",
		"No virtual, locked or seeded shares, least supply or limit of the depositor's was found.")
	virtualShares = segment.NewFact("virtual-shares", "A number that users have no say in is added to the supply before it is used.")
	lockedShares  = segment.NewFact("first-shares-locked",
		"The deposit gives some shares to a fixed account, or takes a fixed number from the first ones.")
	seeded      = segment.NewFact("supply-seeded", "A declaration, a constructor or an initialiser creates shares.")
	leastSupply = segment.NewFact("least-supply-kept", "A function that reduces the supply compares it with a fixed least supply.")
	leastShares = segment.NewFact("depositor-limits-shares", "The depositor gives a least number of shares.")
	manyShares  = segment.NewFact("deposit-needs-many-shares", "A deposit fails unless it gives at least a thousand shares.")
	lossBounded = segment.NewFact("rounding-loss-bounded",
		"The shares must reach a setting or be worth about what is paid, or only what they are worth is charged.")
	noDust = segment.NewFact("holdings-cannot-be-dust",
		"A deposit has a least size or is scaled up, and every withdrawal takes a whole holding or leaves a least one.")
	factorySeeds = segment.NewFact("factory-deposits-first", "A contract of the project deploys the vault, and at once deposits for a fixed account.")
	firstIsAdmin = segment.NewFact("first-deposit-restricted",
		"While there are no shares the deposit fails, or needs a privileged caller.")
)

// Facts about the deposit.
var (
	takesPayment  = segment.NewFact("shares-are-paid-for", "The function takes tokens or ether from a user.")
	firstScaled   = segment.NewFact("first-shares-scaled-up", "The first deposit gets a million shares or more for each unit.")
	notDeployable = segment.NewFact("vault-is-abstract", "The contract is abstract, and leaves the rest to its heirs.")
	emptyCase     = segment.NewFact("empty-supply-handled", "The number of shares is worked out in another way while there are none.")
	outsideToken  = segment.NewFact("shares-are-outside-token", "The shares are another contract's token, which others may burn.")
	redeemable    = segment.NewFact("shares-redeemable", "Some function reduces the supply or burns shares.")
)
