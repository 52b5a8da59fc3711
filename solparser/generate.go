//go:build ignore

// This program remakes the generated code from the grammar. It needs `antlr4` on PATH.
package main

import (
	"log"

	"github.com/stip-ci/stip-ci/solparser/internal/derive"
)

func main() {
	if err := derive.Generate("."); err != nil {
		log.Fatal(err)
	}
}
