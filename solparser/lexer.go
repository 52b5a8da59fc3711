package solparser

import (
	"iter"
	"math/bits"
	"slices"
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

// bytesPerToken is about what code with few comments has.
const bytesPerToken = 6

// Token is one token of the source.
type Token struct {
	Span
	Text string
}

// Tokens lists the tokens of a span, without comments and white space. The span must start between tokens,
// as a node's does.
func (f *File) Tokens(span Span) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		text := f.Text[:span.End]
		for kind, token := nextToken(text, int(span.Start)); kind != tokEOF; kind, token = nextToken(text, int(token.End)) {
			if kind != tokComment && !yield(Token{token, text[token.Start:token.End]}) {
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
	likely := (len(text) - at) / bytesPerToken
	l.kinds, l.spans, l.comments = slices.Grow(l.kinds[:0], likely), slices.Grow(l.spans[:0], likely), l.comments[:0]
	for ends := 0; ends < lookaheadPadding; {
		kind, span := nextToken(text, at)
		at = int(span.End)
		switch kind {
		case tokComment:
			l.comments = append(l.comments, span)
			continue
		case tokEOF:
			ends++
		}
		l.kinds = append(l.kinds, kind)
		l.spans = append(l.spans, span)
	}
}

func step(state uint, b byte) uint { return uint(lexerRows[state+uint(byteColumns[b])]) }

// nextToken skips white space and runs the automaton as far as it goes.
func nextToken(text string, at int) (tokenKind, Span) {
	for at < len(text) && step(spaceRow, text[at]) == spaceRow {
		at++
	}
	if at >= len(text) {
		return tokEOF, Span{int32(at), int32(at)}
	}
	start, state := at, step(startRow, text[at])
	for at++; at < len(text); {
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
	kind := tokenKind(lexerRows[state+kindColumn])
	if kind == tokEOF { // it ran a byte or two past the token, as in `1e-`
		return nextToken(text[:at-1], start)
	}
	return kind, Span{int32(start), int32(at)}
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
