package solparser

import (
	"iter"
	"math/bits"
	"strings"
)

// tokenKind is a token type of the grammar, with 0 for the end of the text.
type tokenKind uint8

// lexerRows is the automaton of SolidityLexer.g4. A state is the index at which its row starts, and 0 is dead.
// byteColumns tells which of the row's other columns holds the state after a byte.
const (
	kindColumn  = 0 // the token that has been read if it ends here, or 0
	exitsColumn = 1 // the two bytes that lead out of the state, or 0 if there are more
)

// lookaheadPadding is how many end tokens follow the text, so that no decision reads past the last one.
const lookaheadPadding = 4

// Token is one token of the source.
type Token struct {
	Span
	Text string
}

// Tokens lists the tokens of a span, without comments and white space. The span must start between tokens,
// as a node's does.
func (f *File) Tokens(span Span) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		p := newParser(f, span)
		defer p.release()
		for _, token := range p.spans[:len(p.spans)-lookaheadPadding] {
			if !yield(Token{token, f.Text[token.Start:token.End]}) {
				return
			}
		}
	}
}

// tokenList keeps kinds apart from spans, since the parser mostly reads kinds.
type tokenList struct {
	kinds    []tokenKind
	spans    []Span
	comments []Span
}

// tokenize replaces the list by the tokens of text from an offset on.
func (l *tokenList) tokenize(text string, at int) {
	kinds, spans, comments := l.kinds[:0], l.spans[:0], l.comments[:0]
	for at < len(text) {
		if tokenKind(lexerRows[step(startRow, text[at])+kindColumn]) == tokSpace {
			at++
			continue
		}
		kind, end := longestPrefix(text, at)
		// The automaton can run two bytes past a token, as in `1e-`.
		for kind == tokEOF {
			kind, end = longestPrefix(text[:end-1], at)
		}
		if span := (Span{int32(at), int32(end)}); kind == tokComment {
			comments = append(comments, span)
		} else {
			kinds, spans = append(kinds, kind), append(spans, span)
		}
		at = end
	}
	for range lookaheadPadding {
		kinds, spans = append(kinds, tokEOF), append(spans, Span{int32(at), int32(at)})
	}
	l.kinds, l.spans, l.comments = kinds, spans, comments
}

func step(state uint, b byte) uint { return uint(lexerRows[state+uint(byteColumns[b])]) }

// longestPrefix runs the automaton as far as it goes. The kind is tokEOF if it stopped inside a token.
func longestPrefix(text string, at int) (tokenKind, int) {
	state := uint(startRow)
	for at < len(text) {
		next := step(state, text[at])
		if next == 0 {
			break
		}
		at++
		if next == state {
			if exits := lexerRows[state+exitsColumn]; exits != 0 {
				at += indexEither(text[at:], byte(exits>>8), byte(exits))
			}
			// Here no step waits for the one before it.
			for at < len(text) && step(state, text[at]) == state {
				at++
			}
		}
		state = next
	}
	return tokenKind(lexerRows[state+kindColumn]), at
}

// indexEither gives an offset that no a or b comes before: that of the first one, or one near the end.
func indexEither(text string, a, b byte) int {
	if a == b {
		if at := strings.IndexByte(text, a); at >= 0 {
			return at
		}
		return len(text)
	}
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	at := 0
	for ; at+8 <= len(text); at += 8 {
		s := text[at : at+8]
		word := uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
			uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
		x, y := word^ones*uint64(a), word^ones*uint64(b)
		if found := ((x-ones)&^x | (y-ones)&^y) & highs; found != 0 {
			return at + bits.TrailingZeros64(found)/8
		}
	}
	return at
}
