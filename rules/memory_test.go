package rules_test

import (
	"runtime"
	"strings"
	"testing"
	"weak"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules"
)

// Each project is smaller than the one before, so it does not overwrite all that the earlier ones left in reused memory.
func TestReusedMemoryKeepsNoEarlierProjectAlive(t *testing.T) {
	const projects, mostAlive = 20, 3
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // each core has pools of its own
	// Two collections empty the pools of what other tests left there.
	runtime.GC()
	runtime.GC()
	var programs []weak.Pointer[resolve.Program]
	for size := projects; size > 0; size-- {
		writes := strings.Repeat("owed[to] -= 1; ", 10*size)
		source := ruletest.Source(t, `pragma solidity ^0.8.0;
contract Payer { mapping(address => uint) owed; function pay(address to) external { to.call{value: owed[to]}(""); `+writes+` } }
contract Bank { Payer payer; mapping(address => uint) owed; function take(address to) external { payer.pay(to); `+writes+` } }`)
		program := resolve.NewProgram()
		if _, err := segment.Cut(program, source, segment.Options{Rules: rules.All}); err != nil {
			t.Fatal(err)
		}
		programs = append(programs, weak.Make(program))
	}
	runtime.GC()
	alive := 0
	for _, program := range programs {
		if program.Value() != nil {
			alive++
		}
	}
	if alive > mostAlive {
		t.Errorf("%d of %d projects are still in memory", alive, projects)
	}
}
