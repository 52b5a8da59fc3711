//go:build bench

package main

import (
	"fmt"
	"path/filepath"
)

// memory measures the inputs that take the most of it for their size.
func (b *benchmark) memory() error {
	table("Inputs that strain memory", "Work", "Time", "CPU", "Memory")
	for _, s := range []shape{
		{"1,000 files with 10,000 findings, as SARIF", 10, 1000, vault},
		{"One file of 960 public functions that call each other in rungs", 480, 1, rungs},
		{"Eight such files", 480, 8, rungs},
	} {
		dir := filepath.Join(b.work, "memory")
		if err := s.generate(dir, s.size); err != nil {
			return err
		}
		scan := b.scan(dir, "--sarif")
		scan.env, scan.proof = []string{"GOMAXPROCS=8"}, "codeFlows"
		costs, err := b.compare(scan)
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %v |\n", s.name, costs[0])
	}
	return nil
}

// rungs has two functions at each level, each of which calls both of the next.
func rungs(file, size int) string {
	levels := repeat(size, `
    function left%[1]d(uint256 x) public returns (uint256) { if (x * 7 > 9) return left%[2]d(x + 1); return right%[2]d(x); }
    function right%[1]d(uint256 x) public returns (uint256) { if (x * 5 > 9) return left%[2]d(x + 1); return right%[2]d(x); }`)
	last := fmt.Sprintf(`
    function left%[1]d(uint256 x) internal returns (uint256) { return x; }
    function right%[1]d(uint256 x) internal returns (uint256) { return x; }`, size)
	return fmt.Sprintf("%scontract Rungs%d {%s%s%s\n    function withdraw() external {%s    }\n}\n",
		pragma, file, ledger, levels, last, lateWrite)
}
