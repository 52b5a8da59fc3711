package solparser

import (
	"slices"
	"strings"
	"sync"

	"github.com/antlr4-go/antlr/v4"

	"github.com/stip-ci/stip-ci/solparser/internal/grammar"
)

// stockRule is a rule of ANTLR's own parser.
type stockRule func(*grammar.SolidityParser)

func fileItemRule(stock *grammar.SolidityParser) { stock.FileItem() }
func memberRule(stock *grammar.SolidityParser)   { stock.ContractMember() }
func bodyRule(stock *grammar.SolidityParser)     { stock.FunctionBody() }

// longestDiagnosed is the most tokens of one declaration that ANTLR's parser is given, since it keeps an object
// for each. Past that, an error still has its place, but does not say what was expected.
const longestDiagnosed = 20_000

// stockTurn lets one stock parser run at a time. They all fill one cache, and errors are too rare to gain from sharing it.
var stockTurn sync.Mutex

// diagnose reads a failed rule again with ANTLR's own parser, which knows what it expected.
func (p *parser) diagnose(start int, rule stockRule) *SyntaxError {
	if p.at-start > longestDiagnosed {
		return p.unexpected(p.at, "something else")
	}
	stockTurn.Lock()
	defer stockTurn.Unlock()
	stock, stream := newStockParser(p.kinds[start:])
	stock.BuildParseTrees = false
	failure := runStock(stock, rule)
	if failure == nil {
		return p.unexpected(p.at, "something else")
	}
	failed := stream.Index()
	if _, predicting := failure.(*antlr.NoViableAltException); predicting {
		failed = stream.lastRead
	}
	return p.unexpected(start+failed, describeExpected(expectedAt(stock, stream, failed), stock.LiteralNames))
}

func newStockParser(kinds []tokenKind) (*grammar.SolidityParser, *tokenStream) {
	stream := &tokenStream{CommonTokenStream: antlr.NewCommonTokenStream(&tokenSource{kinds: kinds}, antlr.TokenDefaultChannel)}
	stock := grammar.NewSolidityParser(stream)
	stock.RemoveErrorListeners()
	stock.SetErrorHandler(bailOut{antlr.NewDefaultErrorStrategy()})
	stock.Interpreter.SetPredictionMode(antlr.PredictionModeSLL)
	return stock, stream
}

// runStock stops at the first error, and leaves the parser in the state that met it.
func runStock(stock *grammar.SolidityParser, rule stockRule) (failure antlr.RecognitionException) {
	defer func() {
		if thrown := recover(); thrown != nil {
			var ok bool
			failure, ok = thrown.(antlr.RecognitionException)
			if !ok {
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
func expectedAt(stock *grammar.SolidityParser, stream *tokenStream, failed int) (expected []tokenKind) {
	decision := slices.IndexFunc(stock.GetATN().DecisionToState, func(s antlr.DecisionState) bool {
		return s.GetStateNumber() == stock.GetState()
	})
	if stream.Index() == failed || decision < 0 {
		for _, interval := range stock.GetExpectedTokens().GetIntervals() {
			for kind := max(interval.Start, 1); kind < interval.Stop; kind++ {
				expected = append(expected, tokenKind(kind))
			}
		}
		return expected
	}
	// The failure was met while looking ahead, and the runtime keeps no list for that. So try each token.
	trial := stream.Get(failed).(*stockToken)
	for trial.kind = 1; trial.kind < tokenKinds; trial.kind++ {
		stock.SetError(nil)
		stock.Interpreter.AdaptivePredict(stock.BaseParser, stream, decision, stock.GetParserRuleContext())
		if !stock.HasError() || stream.lastRead > failed {
			expected = append(expected, trial.kind)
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

// tokenStream notes how far a prediction got, which the runtime's error does not tell.
type tokenStream struct {
	*antlr.CommonTokenStream
	lastRead int
}

func (s *tokenStream) LA(ahead int) int {
	s.lastRead = s.Index() + ahead - 1
	return s.CommonTokenStream.LA(ahead)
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
