//go:build bench

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const pragma = "pragma solidity ^0.8.20;\n"

// shape is one way in which an input can grow.
type shape struct {
	name string
	// The small input has size, and the large one ten times that.
	size int
	// files is how many files each input has, so that even the small one outweighs start-up. Zero means its size.
	files int
	write func(file, size int) string
}

var shapes = []shape{
	{"Files", 500, 0, func(file, _ int) string { return vault(file, 3) }},
	{"Statements in a function", 100, 40, longFunction},
	{"Depth of inheritance", 8, 100, deepInheritance},
	{"Depth of calls", 5, 200, deepCalls},
	{"Contracts that call each other", 20, 40, callingContracts},
}

func (b *benchmark) scaling() error {
	table("Ten times the input", "What grows", "Small", "CPU", "Memory", "Large", "CPU", "Memory", "Time", "Memory")
	for _, s := range shapes {
		var commands []command
		for _, size := range []int{s.size, 10 * s.size} {
			dir := filepath.Join(b.work, "scaling", fmt.Sprint(len(commands)))
			if err := s.generate(dir, size); err != nil {
				return err
			}
			scan := b.scan(dir)
			scan.proof = "reentrancy" // every shape ends in that flaw, so a scan that stops short shows
			commands = append(commands, scan)
		}
		costs, err := b.compare(commands...)
		if err != nil {
			return err
		}
		fmt.Printf("| %s, %d to %d | %v | %v | %.1f× | %.1f× |\n",
			s.name, s.size, 10*s.size, costs[0], costs[1], ratio(costs[1], costs[0]), costs[1].peakMB/costs[0].peakMB)
	}
	return nil
}

func (s shape) generate(dir string, size int) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	files := s.files
	if files == 0 {
		files = size
	}
	for file := range files {
		if err := writeFile(filepath.Join(dir, fmt.Sprintf("C%d.sol", file)), s.write(file, size)); err != nil {
			return err
		}
	}
	return nil
}

// lateWrite is the body of a reentrant function.
const lateWrite = `
        uint256 amount = balances[msg.sender];
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok);
        balances[msg.sender] = 0;
`

const ledger = `
    mapping(address => uint256) balances;
    uint256 total;
    function deposit() external payable { balances[msg.sender] += msg.value; }
`

// repeat fills a pattern, in which %[1]d is a number from 0 to count-1 and %[2]d the next.
func repeat(count int, pattern string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, pattern, i, i+1)
	}
	return text.String()
}

func vault(file, flaws int) string {
	return fmt.Sprintf("%scontract Vault%d {%s%s}\n",
		pragma, file, ledger, repeat(flaws, "    function withdraw%[2]d() external {"+lateWrite+"    }\n"))
}

// longFunction has a sink in every fourth statement.
func longFunction(file, size int) string {
	statements := repeat(size/4, `
        x = x * %[2]d + total;
        if (x > %[1]d) total = x;
        unchecked { total += x; }
        emit Step(x);`)
	return fmt.Sprintf("%scontract Long%d {%s    event Step(uint256);\n    function run(uint256 x) external {%s%s    }\n}\n",
		pragma, file, ledger, statements, lateWrite)
}

// deepInheritance adds a variable and an entry point at each level.
func deepInheritance(file, size int) string {
	levels := repeat(size, `abstract contract Level%[2]d is Level%[1]d {
    uint256 value%[2]d;
    function set%[2]d(uint256 x) external { unchecked { value%[2]d += x; } }
}
`)
	return fmt.Sprintf("%sabstract contract Level0 {%s    function withdraw() external {%s    }\n}\n%scontract Deep%d is Level%d {}\n",
		pragma, ledger, lateWrite, levels, file, size)
}

func deepCalls(file, size int) string {
	calls := repeat(size, "    function step%[1]d(uint256 x) internal { total += x; step%[2]d(x + 1); }\n")
	return fmt.Sprintf("%scontract Calls%d {%s    function run(uint256 x) external { step0(x); }\n%s"+
		"    function step%d(uint256) internal {%s    }\n}\n",
		pragma, file, ledger, calls, size, lateWrite)
}

// callingContracts has each contract call the next and then change its own state.
func callingContracts(file, size int) string {
	links := repeat(size, `contract Link%[1]d {
    Link%[2]d next;
    uint256 total;
    function run(address to, uint256 x) external { require(x > total); next.run(to, x); total = x; }
}
`)
	return fmt.Sprintf("%s%scontract Link%d {\n    function run(address to, uint256) external { payable(to).transfer(1); }\n}\n%s",
		pragma, links, size, strings.TrimPrefix(vault(file, 1), pragma))
}
