//go:build bench

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/stip-ci/stip-ci/weights"
	"github.com/stip-ci/stip-ci/weights/weightstest"
)

// gates are the words that the taught rules look at: two rare ones, the commonest kind of call, and every check.
var gates = [][]string{{"tx.origin"}, {"delegatecall"}, {"call"}, {"require"}}

// taught measures what one taught rule adds to a scan.
func (b *benchmark) taught() error {
	table("A taught rule", "Work", "The rule looks at", "With it", "CPU", "Memory", "Without it", "CPU", "Memory", "Ratio")
	for _, spec := range []string{openZeppelin, aave} {
		dir, err := b.project(spec)
		if err != nil {
			return err
		}
		for _, words := range gates {
			file := filepath.Join(b.work, "taught.safetensors")
			if err := writeTaught(file, words); err != nil {
				return err
			}
			with := b.scan(dir, "--sarif", "--weights", file)
			with.proof = taughtID
			costs, err := b.compare(with, b.scan(dir, "--sarif"))
			if err != nil {
				return err
			}
			fmt.Printf("| `%s` | `%s` | %v | %v | %.2f |\n",
				parsePackage(spec).release, strings.Join(words, "`, `"), costs[0], costs[1], ratio(costs[0], costs[1]))
		}
	}
	return nil
}

const taughtID = "taught-for-the-benchmark"

// writeTaught adds a rule to the shipped weights. Its network is untrained and flags nothing, but takes as long as any other.
func writeTaught(path string, words []string) error {
	file := *weights.Shipped()
	student := weightstest.Random(1, file.Words, file.Facts, []string{taughtID})
	clear(student.Tensors[weights.HeadsWeight].Data)
	copy(student.Tensors[weights.HeadsBias].Data, []float32{-10, -10})
	rule := weights.TaughtRule{ID: taughtID, Message: "A flaw.", Help: "Why.", Level: "warning", Words: words}
	file.Taught = []weights.Taught{{Rule: rule, Student: student}}
	data, err := file.Encode()
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
