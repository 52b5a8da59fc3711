package jsconfig

import (
	"io"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// maxDepth is how deeply brackets may nest. What lies deeper is not read.
const maxDepth = 32

// token is a word, a literal or an operator, or else an opening bracket with all that it encloses.
type token struct {
	kind  js.TokenType
	text  string
	inner tokens
}

type tokens []token

// at gives the zero token outside the list.
func (list tokens) at(i int) token {
	if i < 0 || i >= len(list) {
		return token{}
	}
	return list[i]
}

// split cuts the inside of a bracket at its commas.
func (list tokens) split() (parts []tokens) {
	start := 0
	for i := 0; i <= len(list); i++ {
		if i < len(list) && list[i].kind != js.CommaToken {
			continue
		}
		if i > start {
			parts = append(parts, list[start:i])
		}
		start = i + 1
	}
	return parts
}

// tokenize needs no grammar, so it reads TypeScript as well as JavaScript.
func tokenize(program string) tokens {
	// The lexer steps past the end of a text whose last character is `#`.
	return group(js.NewLexer(parse.NewInputString(program+"\n")), 0)
}

// group reads up to the bracket that closes the current one.
func group(lexer *js.Lexer, depth int) (list tokens) {
	for {
		kind, text := lexer.Next()
		if (kind == js.DivToken || kind == js.DivEqToken) && !endsOperand(list.at(len(list)-1).kind) {
			kind, text = lexer.RegExp()
		}
		switch kind {
		case js.ErrorToken:
			if lexer.Err() == io.EOF || len(text) == 0 {
				return list
			}
		case js.WhitespaceToken, js.LineTerminatorToken, js.CommentToken, js.CommentLineTerminatorToken:
		case js.CloseBraceToken, js.CloseBracketToken, js.CloseParenToken, js.TemplateEndToken:
			if depth > 0 {
				return list
			}
		case js.OpenBraceToken, js.OpenBracketToken, js.OpenParenToken, js.TemplateStartToken:
			inner := group(lexer, depth+1)
			if depth >= maxDepth {
				kind, inner = js.ErrorToken, nil
			}
			list = append(list, token{kind: kind, inner: inner})
		default:
			list = append(list, token{kind: kind, text: string(text)})
		}
	}
}

// endsOperand reports whether a slash after such a token divides, rather than starts a regular expression.
func endsOperand(kind js.TokenType) bool {
	return js.IsIdentifier(kind) || js.IsNumeric(kind) || kind == js.OpenParenToken || kind == js.OpenBracketToken
}
