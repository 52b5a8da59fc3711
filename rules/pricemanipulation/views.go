package pricemanipulation

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// lendersMethods are those by which Compound, Aave, Maker and whatever expects a Chainlink feed ask for the price of collateral.
var lendersMethods = []string{"getUnderlyingPrice", "getAssetPrice", "peek", "latestAnswer", "latestRoundData"}

var (
	oracleNames  = market.TermsOf("oracle feed provider pricer")
	quoteMethods = market.TermsOf("preview quote estimate expected simulate calc calculate amount amounts dy dx")
	priceMethods = []string{"getPrice", "price", "consult", "getQuote", "assetPrice", "latestPrice", "getLatestPrice", "fetchPrice"}
)

// oracleFacts says whether the entry point is there for other contracts to ask for a price.
func (s *slicer) oracleFacts() (facts segment.Facts) {
	name := s.Trace.Entry.Decl.Name
	facts.AddIf(slices.Contains(lendersMethods, name), lendersMethod)
	facts.AddIf(s.isOracleMethod(name), oracleMethod)
	facts.AddIf(!slices.Contains(priceMethods, name) && quoteMethods.In(name), quotesTrade)
	facts.AddIf(slices.ContainsFunc(s.Contract.Resolved.Lineage().Order, s.demandsEntry), demanded)
	return facts
}

func (s *slicer) isOracleMethod(name string) bool {
	return slices.Contains(priceMethods, name) && oracleNames.In(s.Contract.Resolved.Decl.Name)
}

// isPublished reports whether other contracts get what a slot holds when they ask for a price.
func (s *slicer) isPublished(slot *flow.Slot) bool {
	if s.Contract.UsageOf(slot).Views&flow.Returned == 0 {
		return false
	}
	for read := range s.Contract.Reads(slot) {
		name := read.Trace.Entry.Decl.Name
		if read.Value.Uses&flow.Returned != 0 && (slices.Contains(lendersMethods, name) || s.isOracleMethod(name)) {
			return true
		}
	}
	return false
}

// demandsEntry reports whether a base declares the entry point and leaves its code to others, as an interface does.
func (s *slicer) demandsEntry(base *resolve.Contract) bool {
	return slices.ContainsFunc(base.Own(), func(function *resolve.Function) bool {
		return !function.Implemented() && function.Decl.Name == s.Trace.Entry.Decl.Name
	})
}
