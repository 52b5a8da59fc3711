package analysis_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/ruletest"
)

func TestQuestionsAboutACalleeShareItsTraces(t *testing.T) {
	source := ruletest.Source(t, `contract Callee { uint a; function f() external { a = 1; } } contract Caller {}`)
	contracts := resolve.NewProgram().Unit(source).Contracts
	var tracing, looking analysis.Summary[int]
	err := analysis.Run(contracts[1], resolve.VersionOf(source), &flow.Budget{}, func(c *analysis.Contract) {
		traced := tracing.OfContract(c, contracts[0], func(callee *analysis.Contract) int {
			callee.AnalyseStorage()
			return callee.Size()
		})
		found := looking.OfContract(c, contracts[0], func(callee *analysis.Contract) int { return callee.Size() })
		if traced == 0 || found != traced {
			t.Errorf("the first question traced %d values, and the second found %d", traced, found)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestAFunctionThatTestsNoCallerIsGradedWithoutTheOthers(t *testing.T) {
	source := ruletest.Source(t, `contract C { uint a;
		function open(uint x) external { require(x > a); a = x; }
		function other() external { a = 0; } }`)
	contract := resolve.NewProgram().Unit(source).Contracts[0]
	err := analysis.Run(contract, resolve.VersionOf(source), &flow.Budget{}, func(c *analysis.Contract) {
		trace := c.Trace(c.Exposed()[0])
		if got := c.AuthorityAt(trace, nil); got != analysis.Anyone || c.Size() != len(trace.Values) {
			t.Errorf("got authority %v after %d values, want Anyone after %d", got, c.Size(), len(trace.Values))
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}
