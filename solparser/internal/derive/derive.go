// Package derive turns the ANTLR grammar into Go. It runs the ANTLR tool for the stock lexer and parser, and
// then compiles the tool's transition networks into a table lexer and a recursive-descent parser that need
// no prediction at run time.
package derive

import (
	"bytes"
	"fmt"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
)

const header = "// Code generated from the grammar by go generate. DO NOT EDIT.\n\npackage solparser\n\n"

// Generate writes the generated files of the solparser package in dir.
func Generate(dir string) error {
	out, err := os.MkdirTemp("", "antlr")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(out) }()

	tool := exec.Command("antlr4", "-Dlanguage=Go", "-package", "grammar", "-no-listener", "-Werror",
		"-o", out, "SolidityLexer.g4", "SolidityParser.g4")
	tool.Dir = dir
	if output, err := tool.CombinedOutput(); err != nil {
		return fmt.Errorf("antlr4: %w\n%s", err, output)
	}
	for _, name := range []string{"solidity_lexer.go", "solidity_parser.go"} {
		if err := copyStock(filepath.Join(out, name), filepath.Join(dir, "internal", "grammar", name)); err != nil {
			return err
		}
	}

	lexer, err := readNetwork(filepath.Join(out, "SolidityLexer.interp"))
	if err != nil {
		return err
	}
	if err := writeGo(filepath.Join(dir, "lexer_gen.go"), lexerSource(lexer)); err != nil {
		return err
	}

	parser, err := readNetwork(filepath.Join(out, "SolidityParser.interp"))
	if err != nil {
		return err
	}
	hooks, err := findHooks(dir, parser.rules)
	if err != nil {
		return err
	}
	source, err := parserSource(parser, hooks)
	if err != nil {
		return err
	}
	if err := writeGo(filepath.Join(dir, "parser_gen.go"), source); err != nil {
		return err
	}
	return writeGo(filepath.Join(dir, "parser_gen_test.go"), dispatchSource(parser, hooks))
}

// copyStock keeps the tool's code as it is, but for one unreachable line in each rule that go vet refuses.
func copyStock(from, to string) error {
	source, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return writeGo(to, bytes.ReplaceAll(source,
		[]byte("return localctx\n\tgoto errorExit // Trick to prevent compiler error if the label is not used"),
		[]byte("if false {\ngoto errorExit // keeps the label in use\n}\nreturn localctx")))
}

func writeGo(path string, source []byte) error {
	formatted, err := format.Source(source)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return os.WriteFile(path, formatted, 0o644)
}

// code collects generated source.
type code struct{ bytes.Buffer }

func (c *code) line(format string, args ...any) {
	fmt.Fprintf(&c.Buffer, format+"\n", args...)
}
