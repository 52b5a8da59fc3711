package derive

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// What is derived from the real grammar is held to ANTLR's own parser by the tests of solparser.
func TestRefusesWhatItCannotDerive(t *testing.T) {
	if _, err := exec.LookPath("antlr4"); err != nil {
		t.Skip("antlr4 is not on PATH")
	}
	for _, e := range []struct{ rules, methods, want string }{
		{"item : A* B | A* C ;", "", "rule item: a decision is still open after [A A A A]"},
		{"item : A B | A B ;", "", "rule item: alternative 2 of a decision is never taken"},
		{"item : item A | B ;", "", "left recursion is not supported"},
		{"item : A ;", "func (p *parser) exitOther() {}", "method exitOther names no rule"},
	} {
		dir := t.TempDir()
		if err := os.MkdirAll(filepath.Join(dir, "internal", "grammar"), 0o755); err != nil {
			t.Fatal(err)
		}
		for name, text := range map[string]string{
			"SolidityLexer.g4":  "lexer grammar SolidityLexer; A : 'a' ; B : 'b' ; C : 'c' ;",
			"SolidityParser.g4": "parser grammar SolidityParser; options { tokenVocab = SolidityLexer; } file : item EOF ; " + e.rules,
			"build.go":          "package solparser\n" + e.methods,
		} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if err := Generate(dir); err == nil || !strings.Contains(err.Error(), e.want) {
			t.Errorf("%s gives %v, want %q", e.rules, err, e.want)
		}
	}
}
