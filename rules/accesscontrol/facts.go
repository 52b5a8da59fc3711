package accesscontrol

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Words for what an entry point lets its caller do. A selfdestruct has the shared word.
var (
	wordSetting   = segment.NewWord("change-setting")
	wordRecord    = segment.NewWord("change-record")
	wordRole      = segment.NewWord("grant-role")
	wordMint      = segment.NewWord("mint-tokens")
	wordTake      = segment.NewWord("take-tokens")
	wordCredit    = segment.NewWord("credit")
	wordDebit     = segment.NewWord("debit-another")
	wordPayout    = segment.NewWord("pay-out")
	wordForward   = segment.NewWord("use-privilege")
	wordCallback  = segment.NewWord("callback")
	wordIdleGuard = segment.NewWord("idle-guard")
	wordOrigin    = segment.NewWord("origin-guard")
)

// Facts about the entry point and its contract.
var (
	callerGives      = segment.NewFact("caller-gives", "The caller pays, or gives up something that is recorded as theirs.")
	marksCaller      = segment.NewFact("marks-caller", "The function tests a record of the caller's and then changes it.")
	testsCaller      = segment.NewFact("tests-caller", "A condition asks for something of the caller's, such as a balance or an item.")
	screensCaller    = segment.NewFact("screens-caller", "A check admits callers by who they are, though not only privileged ones.")
	trustsArgument   = segment.NewFact("trusts-argument", "A check takes an argument for the caller, or for the account that may call.")
	reportsCaller    = segment.NewFact("reports-caller", "The caller is named to another contract, which may check or charge it.")
	asksContract     = segment.NewFact("asks-contract", "A condition depends on what another contract says, other than a balance.")
	checksOwnAddress = segment.NewFact("checks-own-address", "A condition tests the contract's address, as code for delegatecall does.")
	submitsInput     = segment.NewFact("submits-input", "Arguments go to a contract that users do not choose, which may refuse them.")
	matchesRecord    = segment.NewFact("matches-record", "A condition holds an argument against a record in storage, or a hash.")
	takesPassword    = segment.NewFact("takes-password", "A condition asks for the preimage of one fixed hash, which is bound to no caller.")
	needsSwitch      = segment.NewFact("needs-deployment-switch", "A flag must be up that each deployment chooses once, as for a test mode.")
	checksState      = segment.NewFact("checks-state", "A condition asks that the contract be in some state, whatever the call.")
	waitsForTime     = segment.NewFact("waits-for-time", "A condition depends on the time or the block number.")
	checksBalance    = segment.NewFact("checks-balance-after", "A check reads a balance after the function has called out.")
	runsUnknownCode  = segment.NewFact("runs-unknown-code", "The function runs code whose source is missing, which may check more.")
	asksNothing      = segment.NewFact("asks-nothing", "No condition concerns the caller, or anything else that could protect the sink.")
	onlyStores       = segment.NewFact("only-stores", "The function makes no call that can change anything.")
	onlyAssigns      = segment.NewFact("only-assigns", "Each of the function's writes stores an argument, the caller or a constant.")
	deploysContract  = segment.NewFact("deploys-contract", "The function creates a contract.")
	hasAdmin         = segment.NewFact("has-admin", "Another function of the contract is for privileged callers only.")
	peersAreGuarded  = segment.NewFact("peers-are-guarded", "Most other functions that obey their caller are guarded.")
	peersAreOpen     = segment.NewFact("peers-are-open", "Most other functions that obey their caller are open to all.")
	nothingIsGuarded = segment.NewFact("nothing-is-guarded", "It has an initialiser, many setters and no guard at all.")
	guardIsVirtual   = segment.NewFact("guard-is-virtual", "The empty modifier is left for a derived contract to supply.")
	isHelper         = segment.NewFact("is-helper", "It is named as an internal function, or is a step of one that is guarded or paid for.")
	ignoresOwner     = segment.NewFact("ignores-owner", "The item that the caller picks has an owner, who is never looked up.")
	keepsDeposits    = segment.NewFact("keeps-deposits", "Another function takes funds in and records something.")
	paysFromStock    = segment.NewFact("pays-from-stock", "Another function pays out a fixed asset that it did not just take in.")
	isStateless      = segment.NewFact("contract-is-stateless", "No function writes storage, as in code that runs by delegatecall.")
	keepsNoRecords   = segment.NewFact("keeps-no-records", "No other function writes a record for a user, as in a router.")
	isAbstract       = segment.NewFact("contract-is-abstract", "The contract cannot be deployed as it is.")
	mayBeStandIn     = segment.NewFact("may-be-stand-in", "It guards nothing, keeps no deposits, and none of the many other contracts of its project imports it.")
	mayBeHarness     = segment.NewFact("may-be-harness", "It declares several open setters and no guarded function, and none of the many other contracts of its project imports it.")
	namedAsStandIn   = segment.NewFact("named-as-stand-in", "The function or its contract is named as a faucet, for tests, or after a well-known token.")
	servesOnlyAdmins = segment.NewFact("serves-only-admins", "The privileged have the contract act, and no other function is open to users.")
	heirsAreUnseen   = segment.NewFact("heirs-are-unseen", "The function is virtual, its contract is abstract, and nothing in sight is built on that.")
	runsBehindFront  = segment.NewFact("runs-behind-front", "The harm is shown, but another contract delegates to it, for an admin or its own caller.")
	heirsGuardIt     = segment.NewFact("heirs-guard-it", "Every contract that is built on this one guards or replaces the function.")
)

// Facts about the sink.
var (
	harmIsShown         = segment.NewFact("harm-is-shown", "The contract's own code shows the loss: a role, tokens, funds that it keeps, or what steers them.")
	harmIsUnhindered    = segment.NewFact("harm-is-unhindered", "The harm is shown, nothing is asked, and the contract seems to be used as it is.")
	assetIsKept         = segment.NewFact("asset-is-kept", "Another function shows that the contract holds this asset between transactions.")
	callerExpectsAmount = segment.NewFact("caller-expects-amount", "The caller says how much the balance must be at least, as after a swap.")
	valueIsArgument     = segment.NewFact("value-is-argument", "The value or amount is made of arguments and constants alone.")
	amountIsUnbounded   = segment.NewFact("amount-is-unbounded", "The amount grows with an argument that nothing limits and nothing pays for.")
	amountIsAllotted    = segment.NewFact("amount-is-allotted", "The amount must fit within what is on record for the account that gets it.")
	valueIsBalance      = segment.NewFact("value-is-balance", "The amount is a whole balance.")
	valueIsSurplus      = segment.NewFact("value-is-surplus", "The amount is a balance less something that the caller does not choose.")
	valueIsFraction     = segment.NewFact("value-is-fraction", "The amount is a part of what the caller does not pick, like a fee.")
	valueIsOne          = segment.NewFact("value-is-one", "The amount is one unit.")
	valueIsDerived      = segment.NewFact("value-is-derived", "The value comes in part from storage or from another contract.")
	onlyIfUnset         = segment.NewFact("only-if-unset", "The record must be empty, so none can be replaced.")
	appendsRecord       = segment.NewFact("appends-record", "The write goes to a new place, such as the end of an array.")
	awaitsSettlement    = segment.NewFact("awaits-settlement", "It states the terms of a record, which another function picks and takes a payment or a signature for.")
	recordsCaller       = segment.NewFact("records-caller", "The function also stores its caller, as the maker of a record would be.")
	ownerIsAccount      = segment.NewFact("owner-is-account", "The record or asset is picked by an address, and not by a number.")
	ownerIsOrigin       = segment.NewFact("owner-is-origin", "The assets that are taken are those of tx.origin.")
	readsWrongAllowance = segment.NewFact("reads-wrong-allowance", "An allowance is read, but not the one that the owner gave the caller.")
	paysOwner           = segment.NewFact("pays-owner", "The account whose record changes is paid or credited.")
	paysOutsider        = segment.NewFact("pays-outsider", "The caller, or another account that the caller names, is paid or credited.")
	testsOwnersState    = segment.NewFact("tests-owners-state", "A condition holds the record against the time, a price or another record.")
	assetIsChosen       = segment.NewFact("asset-is-chosen", "The caller picks the token.")
	sparesOwnAssets     = segment.NewFact("spares-own-assets", "The token that the caller picks must differ from one that the contract names.")
	assetIsEther        = segment.NewFact("asset-is-ether", "What is paid is ether.")
	calleeIsUnseen      = segment.NewFact("callee-is-unseen", "Only its name says that the function which is called is restricted.")
	paysFixedAccount    = segment.NewFact("pays-fixed-account", "The caller does not pick who is paid.")
	followsCall         = segment.NewFact("follows-call", "An earlier call of the function may have brought the funds in.")
)

// Facts about what the rest of the contract does with the storage that a sink writes.
var (
	slotIsAddress   = segment.NewFact("slot-is-address", "It holds an address.")
	slotIsFlag      = segment.NewFact("slot-is-flag", "It holds true or false.")
	slotIsText      = segment.NewFact("slot-is-text", "It holds a string or bytes.")
	slotIsTransient = segment.NewFact("slot-is-transient", "It is transient storage, which is cleared when the transaction ends.")
	slotIsCache     = segment.NewFact("slot-is-cache", "It is cleared, and another open function works it out again when it is empty.")
	slotIsCalled    = segment.NewFact("slot-is-called", "Another function calls or pays the address in it.")
	slotIsPaid      = segment.NewFact("slot-reaches-payment", "It goes into a payment or a balance that another function makes or changes.")
	slotServesPayer = segment.NewFact("slot-serves-payer", "Another function reads it, to some effect, and moves funds or tokens.")
	slotIsCashed    = segment.NewFact("slot-is-cashed", "Another function pays out an amount that it reads there, or lowers it as it pays.")
	slotIsUnused    = segment.NewFact("slot-is-unused", "Other functions at most return it.")
	slotSetByAdmin  = segment.NewFact("slot-set-by-admin", "Deployment, an initialiser or a privileged function also sets it.")
	slotSetByUsers  = segment.NewFact("slot-set-by-users", "Another function that is open to users also changes it.")
	slotIsPaidFor   = segment.NewFact("slot-is-paid-for", "Another function changes it for a caller who pays or gives something up.")
)

// Facts about a test of tx.origin.
var (
	onOnePath    = segment.NewFact("guard-on-one-path", "The test of tx.origin is made in one state only, and another guard in the others.")
	onlyConsults = segment.NewFact("only-consults", "The function stores nothing, moves no funds, and calls no contract of its caller's choice.")
)

// Facts about a callback.
var (
	callbackFacts = map[analysis.Callback]segment.Fact{
		analysis.SwapCallback:    segment.NewFact("swap-callback", "A pool or lender calls it back only on the contract that called."),
		analysis.LoanCallback:    segment.NewFact("loan-callback", "A lender calls it on whichever contract the borrower names."),
		analysis.TokenCallback:   segment.NewFact("token-callback", "A token calls it on whichever contract a holder names."),
		analysis.MessageCallback: segment.NewFact("message-callback", "A bridge, an oracle or a pool with hooks calls it."),
	}
	checksLender    = segment.NewFact("checks-lender", "The callback checks its caller, but not who began the call.")
	expectsCall     = segment.NewFact("expects-call", "The function demands a flag or hash that is set only during another call.")
	callbackPays    = segment.NewFact("callback-pays", "The callback pays or approves the contract's own funds, or mints.")
	callbackPulls   = segment.NewFact("callback-pulls", "The callback takes tokens from an account that its arguments name.")
	callbackActsFor = segment.NewFact("callback-acts-for", "The callback passes an address from its arguments to a fixed contract.")
	callbackStores  = segment.NewFact("callback-stores", "The callback changes storage that is not looked up by its caller.")
)
