package deployment_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/fix/fixtest"
	"github.com/stip-ci/stip-ci/rules/deployment"
)

func TestFixTestsTheResultForZero(t *testing.T) {
	const factory = `
contract Factory {
    address[] all;
    function deploy(bytes memory code) public {
        address made;
        assembly {
            %s
        }
        all.push(made);
    }
}`
	fixtest.Check(t, deployment.Rule, "pragma solidity ^0.8.20;"+factory, map[string]string{
		"an assignment":     "made := create(0, add(code, 32), mload(code))«→\n            if iszero(made) { revert(0, 0) }»",
		"a declaration":     "let at := create(0, add(code, 32), mload(code))«→ if iszero(at) { revert(0, 0) }» made := at",
		"a part of a value": "made := and(create(0, add(code, 32), mload(code)), not(0))",
	})
	fixtest.Check(t, deployment.Rule, "pragma solidity ^0.4.18;"+factory, map[string]string{
		"before assembly had if": "made := create(0, add(code, 32), mload(code))«→\n            switch made case 0 { revert(0, 0) }»",
	})
}
