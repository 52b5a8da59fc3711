package solparser

import (
	"slices"
	"strings"

	"github.com/antlr4-go/antlr/v4"

	"github.com/stip-ci/stip-ci/solparser/internal/grammar"
)

// stockRule is a rule of ANTLR's own parser.
type stockRule func(*grammar.SolidityParser)

func fileItemRule(stock *grammar.SolidityParser) { stock.FileItem() }
func memberRule(stock *grammar.SolidityParser)   { stock.ContractMember() }
func bodyRule(stock *grammar.SolidityParser)     { stock.FunctionBody() }

// diagnose reads a failed rule again with ANTLR's own parser, which knows what it expected.
func (p *parser) diagnose(start int, rule stockRule) *SyntaxError {
	stock := newStockParser(&tokenSource{kinds: p.kinds[start:]})
	stock.BuildParseTrees = false
	failure := runStock(stock, rule)
	if failure == nil {
		return p.unexpected(p.at, "something else")
	}
	token := failure.GetOffendingToken().(*stockToken)
	return p.unexpected(start+token.GetTokenIndex(), describeExpected(expectedAt(stock, token), stock.LiteralNames))
}

func newStockParser(source antlr.Lexer) *grammar.SolidityParser {
	stock := grammar.NewSolidityParser(antlr.NewCommonTokenStream(source, antlr.TokenDefaultChannel))
	stock.RemoveErrorListeners()
	stock.SetErrorHandler(bailOut{antlr.NewDefaultErrorStrategy()})
	stock.Interpreter.SetPredictionMode(antlr.PredictionModeSLL)
	return stock
}

// runStock stops at the first error, and leaves the parser in the state that met it.
func runStock(stock *grammar.SolidityParser, rule stockRule) (failure antlr.RecognitionException) {
	defer func() {
		if thrown := recover(); thrown != nil {
			var ok bool
			if failure, ok = thrown.(antlr.RecognitionException); !ok {
				panic(thrown)
			}
		}
	}()
	rule(stock)
	return nil
}

// bailOut unwinds on the first error. The runtime's BailErrorStrategy does not, and can loop without end.
type bailOut struct{ *antlr.DefaultErrorStrategy }

func (bailOut) Sync(antlr.Parser) {}

func (bailOut) ReportError(_ antlr.Parser, failure antlr.RecognitionException) { panic(failure) }

func (bailOut) RecoverInline(stock antlr.Parser) antlr.Token {
	panic(antlr.NewInputMisMatchException(stock))
}

// expectedAt gives the tokens that could stand in the place of the one that failed.
func expectedAt(stock *grammar.SolidityParser, failed *stockToken) (expected []tokenKind) {
	stream := stock.GetTokenStream()
	decision := slices.IndexFunc(stock.GetATN().DecisionToState, func(s antlr.DecisionState) bool {
		return s.GetStateNumber() == stock.GetState()
	})
	if stream.Index() == failed.GetTokenIndex() || decision < 0 {
		for _, interval := range stock.GetExpectedTokens().GetIntervals() {
			for kind := max(interval.Start, 1); kind < interval.Stop; kind++ {
				expected = append(expected, tokenKind(kind))
			}
		}
		return expected
	}
	// The failure was met while looking ahead, and the runtime keeps no list for that. So try each token.
	for failed.kind = 1; failed.kind < tokenKinds; failed.kind++ {
		stock.SetError(nil)
		stock.Interpreter.AdaptivePredict(stock.BaseParser, stream, decision, stock.GetParserRuleContext())
		if !stock.HasError() || stock.GetError().GetOffendingToken() != antlr.Token(failed) {
			expected = append(expected, failed.kind)
		}
	}
	return expected
}

// describeExpected sums up a long list by the construct that its tokens start.
func describeExpected(expected []tokenKind, literals []string) string {
	has := func(kind tokenKind) bool { return slices.Contains(expected, kind) }
	var words []string
	switch {
	case has(tokLet):
		words = append(words, "an assembly statement")
	case has(tokIf):
		words = append(words, "a statement")
	case has(tokNumber) && has(tokIdentifier):
		words = append(words, "an expression")
	case has(tokFunction) && has(tokStruct):
		words = append(words, "a declaration")
	case has(tokFunction) && has(tokMapping):
		words = append(words, "a type")
	case has(tokIdentifier):
		words = append(words, "a name")
	case has(tokSlash):
		words = append(words, "an operator")
	}
	summed := len(words) > 0
	for _, kind := range expected {
		switch {
		case summed && !slices.Contains([]tokenKind{tokSemicolon, tokComma, tokCloseParen, tokCloseBracket, tokCloseBrace}, kind):
		case kind == tokString:
			words = append(words, "a string")
		case kind == tokNumber:
			words = append(words, "a number")
		case int(kind) < len(literals) && literals[kind] != "":
			words = append(words, literals[kind])
		}
	}
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}

// tokenSource feeds our tokens to ANTLR's parser, which needs only their kinds.
type tokenSource struct {
	antlr.BaseLexer
	kinds []tokenKind
}

func (s *tokenSource) NextToken() antlr.Token {
	token := &stockToken{kind: s.kinds[0]}
	if token.kind != tokEOF {
		s.kinds = s.kinds[1:]
	}
	return token
}

type stockToken struct {
	antlr.CommonToken
	kind tokenKind
}

func (t *stockToken) GetTokenType() int {
	if t.kind == tokEOF {
		return antlr.TokenEOF
	}
	return int(t.kind)
}
