package solparser

import (
	"slices"
	"testing"

	"github.com/antlr4-go/antlr/v4"

	"github.com/stip-ci/stip-ci/solparser/internal/grammar"
)

// checkAgainstStock holds the derived lexer and parser to ANTLR's own: the same tokens, the same verdict, and
// the same tree when the builder is driven by the stock parser's rules.
func checkAgainstStock(t *testing.T, file *File) {
	t.Helper()
	whole := Span{0, int32(len(file.Text))}
	derived := newParser(&File{Text: file.Text}, whole)
	if want := stockTokens(file.Text); !slices.Equal(derived.kinds, want.kinds) ||
		!slices.Equal(derived.spans, want.spans) || !slices.Equal(derived.comments, want.comments) {
		t.Fatalf("the stock lexer gives other tokens for\n%.300q", file.Text)
	}
	derived.parseSourceFile() // marks the placeholders

	replay := newParser(&File{Text: file.Text}, whole)
	replay.kinds = derived.kinds
	stock, _ := newStockParser(replay.kinds)
	var tree antlr.Tree
	valid := runStock(stock, func(stock *grammar.SolidityParser) { tree = stock.SourceFile() }) == nil && replay.replay(tree)
	if valid != (len(file.Errors) == 0) {
		t.Fatalf("valid is %v for the stock parser, but we found %v in\n%.300s", valid, file.Errors, file.Text)
	}
	if valid && !sameTree(file, replay.file) {
		t.Fatalf("the stock parser gives another tree for\n%.300s", file.Text)
	}
}

func stockTokens(text string) (list tokenList) {
	runes := make([]rune, len(text)) // one for each byte, so that offsets agree
	for i := range runes {
		runes[i] = rune(text[i])
	}
	for _, token := range grammar.NewSolidityLexer(antlr.NewInputStream(string(runes))).GetAllTokens() {
		span := Span{int32(token.GetStart()), int32(token.GetStop() + 1)}
		if token.GetChannel() == antlr.TokenHiddenChannel {
			list.comments = append(list.comments, span)
		} else {
			list.kinds, list.spans = append(list.kinds, tokenKind(token.GetTokenType())), append(list.spans, span)
		}
	}
	for range lookaheadPadding {
		list.kinds, list.spans = append(list.kinds, tokEOF), append(list.spans, Span{int32(len(text)), int32(len(text))})
	}
	return list
}

func (p *parser) replay(tree antlr.Tree) bool {
	rule, isRule := tree.(antlr.RuleContext)
	if !isRule {
		p.at++
		return true
	}
	m := p.mark()
	for _, child := range tree.GetChildren() {
		if !p.replay(child) {
			return false
		}
	}
	if !p.finishRule(rule.GetRuleIndex(), m) {
		return false
	}
	if rule.GetRuleIndex() == grammar.SolidityParserRULE_functionBody {
		p.function.body.block, p.function.BodySpan = p.popBlock(), p.since(m)
		p.addFunction()
	}
	return true
}

// TestBrokenFilesAgainstStock drops, doubles and swaps the tokens of a file that uses the whole grammar.
func TestBrokenFilesAgainstStock(t *testing.T) {
	file := mustParse(t, tour)
	tokens := slices.Collect(file.Tokens(Span{0, int32(len(tour))}))
	for i, token := range tokens {
		edits := []string{"", token.Text + " " + token.Text, tokens[i*31%len(tokens)].Text}
		checkAnyInput(t, tour[:token.Start]+" "+edits[i%len(edits)]+" "+tour[token.End:])
	}
}
