package reentrancy

import "github.com/stip-ci/stip-ci/internal/segment"

// Facts about the call.
var (
	runsForeignCode  = segment.NewFact("runs-foreign-code", "The call can run code that a user chose.")
	behindCallee     = segment.NewFact("foreign-behind-callee", "A trusted callee passes control on to an address that a user chose.")
	givesCallerData  = segment.NewFact("gives-callers-data", "A trusted callee of unknown code gets bytes or a path from the caller.")
	givesUserToken   = segment.NewFact("gives-users-token", "A trusted callee moves a token that a user chose.")
	movesAnyToken    = segment.NewFact("moves-unlisted-token", "The call moves an unlisted token that depends on a user's input.")
	mintsCollection  = segment.NewFact("mints-in-a-collection", "A callee of unknown code looks like an NFT contract, and mints to a user.")
	chosenByCreator  = segment.NewFact("chosen-by-creator", "Anyone can have a factory make this contract, with a token of their choice.")
	calleeKeepsHold  = segment.NewFact("callee-keeps-control", "The callee's code is known, and calls no address that a user chose.")
	calleeHoldsLock  = segment.NewFact("callee-holds-lock", "The callee holds a lock of its own while the user's code runs, so a repeat of the call reverts.")
	fromARecord      = segment.NewFact("from-a-record", "The payee comes from a record that an admin entered, or that a trusted contract keeps.")
	calleeIsSetting  = segment.NewFact("callee-is-a-setting", "The callee is a setting of the whole contract that users seem to set.")
	calleeIsDerived  = segment.NewFact("callee-is-derived", "The callee's address is a hash, or a trusted contract's answer.")
	calleeExamined   = segment.NewFact("callee-is-examined", "A check looks the user's address up in storage or in another contract.")
	calleeOnOpenList = segment.NewFact("callee-on-open-list", "A check looks the callee up in a list that users can change.")
	calleeUndeclared = segment.NewFact("method-is-undeclared", "The method's declaration is missing, so it may be a view.")
	payeeGetsControl = segment.NewFact("payee-gets-control", "The code that runs is that of a user who is sent ether, or a token that has a hook.")
	callsBack        = segment.NewFact("calls-back", "The user's contract is given the caller's own data, as in a flash loan's callback.")
	littleGas        = segment.NewFact("little-gas", "The call has too little gas to do much more than one write.")
	refusesCode      = segment.NewFact("refuses-code", "The address that gets control was required to have no code.")

	paysOut         = segment.NewFact("gives-value", "The function pays, mints or credits something other than the token that it calls.")
	givenAlready    = segment.NewFact("given-already", "Something has been paid, minted or credited by the time that the foreign code runs.")
	givesOneNFT     = segment.NewFact("gives-only-an-nft", "All that the function gives is an ERC-721 token, which can leave only once.")
	paysCalleeToken = segment.NewFact("gives-only-callee-token", "All that the function pays or credits is the very token that it calls.")
	passesPaymentOn = segment.NewFact("gives-only-own-payment", "All that the function pays is what its caller pays in with the same call.")
	givesNothing    = segment.NewFact("gives-nothing", "The function only keeps records: it pays, mints and credits nothing, and instructs no other contract.")

	adminIsAContract = segment.NewFact("admin-is-a-contract", "Another contract of the file deploys this one, and so is likely its admin.")
	paidByOperator   = segment.NewFact("paid-by-operator", "An admin or a keeper makes the call, but it goes to a user, who can call the open functions.")
	guardIsUsedUp    = segment.NewFact("guard-is-used-up", "The write takes away the privilege that let the caller in.")

	keepsNoAccounts = segment.NewFact("keeps-no-accounts", "Nobody but an admin can change the contract's state.")

	lockHeld         = segment.NewFact("lock-held", "A lock that the function checks is set during the call.")
	flagSetUnchecked = segment.NewFact("flag-set-unchecked", "A flag is set during the call, and the function never checks it.")
	lockedElsewhere  = segment.NewFact("locked-elsewhere", "A modifier calls a fixed contract before and after the function, as one does that keeps its lock there.")
	flagSkipsCall    = segment.NewFact("flag-skips-call", "A flag is set during the call, and only decides a branch.")
)

// Words for what is still to come, beside those for writes.
var (
	wordLateCall     = segment.NewWord("late-call")
	wordLateTransfer = segment.NewWord("late-transfer")
	wordLateRead     = segment.NewWord("late-read")
)

// Facts about what is still to come when the call is made.
var (
	readBeforeCall = segment.NewFact("read-before-call", "The slot's old value was relied on before the call.")
	neverReadAgain = segment.NewFact("never-read-again", "The slot's old value was relied on, and is not checked again after the call.")
	checkedBefore  = segment.NewFact("checked-before", "A check before the call read this very place.")
	decidedTheCall = segment.NewFact("decided-the-call", "A branch on the way to the call read this place.")
	fundedTheCall  = segment.NewFact("funded-the-call", "The call's ether or arguments were worked out from this place.")
	sizedAPayout   = segment.NewFact("sized-a-payout", "The old value set how much the function pays out or credits.")
	servedAsID     = segment.NewFact("served-as-an-id", "The old value is the key of another place that the function writes.")
	wouldStopIt    = segment.NewFact("would-stop-a-repeat", "Made in time, the change could fail a check or shrink a payout.")
	wouldHelpIt    = segment.NewFact("would-help-a-repeat", "Made in time, the change would only ease a check or raise a payout.")

	staleCopy = segment.NewFact("stale-copy", "The write stores something made from a copy of the slot that was taken before the call.")

	checkedAgain      = segment.NewFact("checked-again", "The place is read afresh and checked after the call.")
	revertsBelowZero  = segment.NewFact("reverts-below-zero", "The write is a subtraction that reverts if the slot holds too little.")
	alsoWrittenBefore = segment.NewFact("also-written-before", "The same place was already written before the call.")
	repeatable        = segment.NewFact("repeatable", "The change would stop a repeat, and nothing else was found that does.")
	marksAsDone       = segment.NewFact("ends-one-time-right", "The write fills a place that had to be empty, or clears one that had to name the caller.")
	marksMessage      = segment.NewFact("marks-the-message", "The write marks as done a hash of the bytes that the call delivers.")
	repeatRefused     = segment.NewFact("repeat-refused", "A write before the call fails a check of the function, or empties its payout.")
	repeatUnwinds     = segment.NewFact("repeat-unwinds", "After a nested run, a check or a debit that follows the call can revert both.")
	payoutIsBooked    = segment.NewFact("payout-is-booked", "What the call pays out has been written off in the record by which it was owed.")
	onlyIfCallFailed  = segment.NewFact("only-if-call-failed", "The write happens only when the call has failed.")
	tidiesUp          = segment.NewFact("tidies-up", "The change is made only if a record is found used up after the call.")
	nextRound         = segment.NewFact("next-round", "The write follows the call only in a later round of a loop.")
	keyedByCallee     = segment.NewFact("keyed-by-callee", "The place, or the balance, belongs to the very contract that is called.")
	decidesNothing    = segment.NewFact("decides-nothing", "No function that changes state checks the slot or pays by it.")
	movesFunds        = segment.NewFact("moves-funds", "The call moves ether or tokens.")
	takesPayment      = segment.NewFact("takes-payment", "The late transfer brings funds into the contract.")
	paysFreshBalance  = segment.NewFact("pays-fresh-balance", "The payout is sized by what is left there after the call.")
	lateInCallee      = segment.NewFact("late-in-callee", "The callee's own code writes what was relied on after it has called the user.")
	seenInCallee      = segment.NewFact("seen-in-callee", "The other contract's code shows that the late call changes what was read.")

	balanceDifference = segment.NewFact("balance-difference", "The effect uses balances that were read on both sides of the call.")
	ownBalance        = segment.NewFact("own-balance", "The balance that is measured is the contract's own.")
	sharedBalance     = segment.NewFact("shared-balance", "The balance of a fixed other account, which no lock here guards, is measured around a user's contract.")
	measuredByView    = segment.NewFact("measured-by-view", "What is measured is a total that a fixed contract's view reports.")
	moreIsBetter      = segment.NewFact("gain-is-rewarded", "A greater rise in the balance passes the check, or is paid or credited.")
	assetIsLent       = segment.NewFact("asset-is-lent", "The function has paid out the very asset that it measures, as a flash loan does.")
	gainIsCapped      = segment.NewFact("gain-is-capped", "What counts is the lesser of the change in the balance and another amount.")
	mustMatch         = segment.NewFact("gain-must-match", "The change in the balance must equal an amount.")

	unlockedSibling = segment.NewFact("unlocked-sibling", "Another open function changes the slot and ignores the lock.")
	pricedByView    = segment.NewFact("priced-by-view", "A view that ignores the lock works out a ratio from the slot.")
)

// Words and facts for the function that foreign code calls next.
var (
	wordReentry     = segment.NewWord("reentry")
	wordReentryView = segment.NewWord("reentry.view")

	checksOldValue     = segment.NewFact("checks-old-value", "It gives value or changes the slot, behind a check that the change could fail.")
	paysByOldValue     = segment.NewFact("pays-by-old-value", "It pays or credits more than it would after the pending change.")
	costIsErased       = segment.NewFact("cost-is-erased", "It charges the caller in a place that the pending write then overwrites.")
	mixesOldAndNew     = segment.NewFact("mixes-old-and-new", "It works out a rate or surplus from a move that is only half made.")
	creditsPayment     = segment.NewFact("credits-a-payment", "It takes in the asset that is being measured, and credits the payer.")
	undoesCheck        = segment.NewFact("undoes-a-check", "It changes a field of the same record that was checked only before the call.")
	breaksEarlierCheck = segment.NewFact("breaks-earlier-check", "It can make false what was checked of the same record only before the call.")
	seesHalfARecord    = segment.NewFact("sees-half-a-record", "It pays by a part of the record that has been raised, and by the part that has yet to follow.")
	handsPaymentOn     = segment.NewFact("hands-payment-on", "It pays out again what it takes in, so that the balance ends as it began.")
	readByController   = segment.NewFact("read-by-controller", "It shows the old record to the controller that allowed the payout.")
	paysForNothing     = segment.NewFact("pays-and-takes-nothing", "The function that is run meanwhile sends out or mints an asset, and takes no payment.")
	needsPayment       = segment.NewFact("needs-payment", "It takes ether or tokens in.")
	replacesValue      = segment.NewFact("replaces-checked-value", "It stores a value of the caller's choice in the place that is read again.")
)

// Stored corpora hold these, so they stay in the vocabulary.
var (
	_ = segment.NewWord("early-write")
	_ = segment.NewFact("checked-under-other-key", "Retired: a check before the call read the slot under another key.")
	_ = segment.NewFact("fed-another-effect", "Retired: the old value went into another write or payment.")
	_ = segment.NewFact("stale-input", "Retired: the effect uses other state that was read before the call and that the function changes.")
)
