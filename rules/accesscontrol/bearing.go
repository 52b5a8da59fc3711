package accesscontrol

import "github.com/stip-ci/stip-ci/internal/segment"

// Groups of facts, by what they tell.
var (
	aboutUnseenGuards = segment.FactsOf(
		screensCaller, heirsGuardIt, guardIsVirtual, isAbstract, segment.RunsOnce, expectsCall, checksOwnAddress, runsUnknownCode,
		hasAdmin, isStateless, peersAreGuarded, peersAreOpen, nothingIsGuarded, isHelper, trustsArgument, mayBeStandIn,
		heirsAreUnseen, needsSwitch, takesPassword, namedAsStandIn, mayBeHarness,
	)
	aboutChecks     = segment.FactsOf(asksNothing, testsCaller, asksContract, matchesRecord, waitsForTime)
	aboutExchange   = with(aboutChecks, callerGives, marksCaller, reportsCaller, submitsInput, amountIsAllotted)
	aboutConditions = with(aboutChecks, checksState, onlyIfUnset, reportsCaller)
	aboutValue      = segment.FactsOf(
		segment.IsCaller, segment.IsConstant, valueIsArgument, valueIsBalance, valueIsSurplus, valueIsOne, valueIsDerived,
		valueIsFraction,
	)
	aboutWhoGains = segment.FactsOf(ownerIsOrigin, ignoresOwner, paysOwner, paysOutsider, testsOwnersState)
	aboutWriters  = segment.FactsOf(slotSetByAdmin, slotSetByUsers, slotIsPaidFor, slotIsCache)
	aboutFunds    = segment.FactsOf(
		keepsDeposits, paysFromStock, assetIsChosen, assetIsEther, segment.Payable, followsCall, checksBalance, keepsNoRecords,
		paysFixedAccount, sparesOwnAssets, assetIsKept, servesOnlyAdmins, callerExpectsAmount,
	)
	aboutSetting = with(aboutConditions.With(aboutValue).With(aboutWriters),
		onlyStores, onlyAssigns, deploysContract, recordsCaller, appendsRecord,
		slotIsAddress, slotIsFlag, slotIsText, slotIsTransient, slotIsCalled, slotIsPaid, slotServesPayer, slotIsUnused,
	)
)

// demands are the facts that rule out asksNothing.
var demands = segment.FactsOf(
	callerGives, screensCaller, testsCaller, reportsCaller, asksContract, matchesRecord, waitsForTime, checksBalance,
	runsUnknownCode, expectsCall, checksOwnAddress, segment.RunsOnce, sparesOwnAssets, guardIsVirtual, needsSwitch, testsOwnersState,
)

// bearing holds the facts that bear on each kind of sink, besides aboutUnseenGuards. The others are left out, since a few
// hundred examples would teach the student chance patterns in them.
var bearing = map[segment.Word]segment.Facts{
	wordSetting: aboutSetting,
	wordRecord:  with(aboutSetting, ownerIsAccount, ignoresOwner),
	wordRole:    with(aboutConditions, callerGives, onlyAssigns, segment.KeyedByCaller),
	wordMint:    with(aboutExchange.With(aboutValue), slotSetByAdmin, keepsNoRecords, amountIsUnbounded),
	wordTake:    with(aboutChecks.With(aboutWhoGains), ownerIsAccount, readsWrongAllowance, reportsCaller),
	wordCredit: with(aboutExchange.With(aboutValue).With(aboutWriters),
		slotServesPayer, slotIsCashed, segment.KeyedByCaller, segment.Unkeyed, amountIsUnbounded, awaitsSettlement),
	wordDebit: with(aboutConditions.With(aboutWriters).With(aboutWhoGains),
		onlyStores, slotIsPaid, slotIsCashed, slotServesPayer, slotIsUnused, ownerIsAccount),
	wordPayout: with(aboutExchange.With(aboutValue).With(aboutFunds),
		ignoresOwner, ownerIsAccount, amountIsUnbounded),
	wordForward: with(aboutConditions, calleeIsUnseen),

	segment.WordSelfdestruct: aboutConditions,
}

func with(facts segment.Facts, more ...segment.Fact) segment.Facts {
	facts.Add(more...)
	return facts
}
