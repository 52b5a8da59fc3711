package segment

import (
	"os"
	"slices"
	"testing"

	"github.com/stip-ci/stip-ci/solparser"
)

func TestAStubThatLeadsToAWordIsAmongItsSpellings(t *testing.T) {
	text, err := os.ReadFile("../flow/stubs.sol")
	if err != nil {
		t.Fatal(err)
	}
	stubs := solparser.Parse(string(text))
	for word, names := range spellings {
		for _, contract := range stubs.Contracts {
			for _, stub := range contract.Functions {
				isParameter := func(name string) bool {
					return slices.ContainsFunc(stub.Params, func(param *solparser.Variable) bool { return param.Name == name })
				}
				for token := range stubs.Tokens(stub.BodySpan) {
					if slices.Contains(names, token.Text) && !isParameter(token.Text) && !slices.Contains(names, stub.Name) {
						t.Errorf("%s may lead to %s through %s", stub.Name, Words()[word], token.Text)
					}
				}
			}
		}
	}
}
