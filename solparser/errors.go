package solparser

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// SyntaxError is a place that could not be read. File.Position gives its line and column.
type SyntaxError struct {
	Span
	Message string
}

func (e *SyntaxError) Error() string { return e.Message }

// refuse fails a rule that the grammar alone would let through.
func (p *parser) refuse(token int, expected string) bool {
	p.refusal = p.unexpected(token, expected)
	return false
}

func (p *parser) refuseSpan(span Span, message string) bool {
	p.refusal = &SyntaxError{span, message}
	return false
}

func (p *parser) unexpected(token int, expected string) *SyntaxError {
	var message string
	switch p.kinds[token] {
	case tokUnclosedComment:
		message = "found a comment that never ends, expected '*/'"
	case tokUnclosedString:
		message = "found a string that does not end on its line, expected a closing quote"
	default:
		message = fmt.Sprintf("found %s, expected %s", p.describe(token), expected)
	}
	return &SyntaxError{p.spans[token], message}
}

// describe names a token in a few printable characters.
func (p *parser) describe(token int) string {
	const longest = 40
	text := p.text(token)
	switch p.kinds[token] {
	case tokEOF:
		return "the end of the file"
	case tokString:
		return "a string"
	case tokStray:
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 {
			return fmt.Sprintf("the byte 0x%02X", text[0])
		}
		if r > unicode.MaxASCII || !unicode.IsPrint(r) {
			return fmt.Sprintf("the character %U", r)
		}
	}
	if len(text) > longest {
		text = text[:longest] + "..."
	}
	return "'" + text + "'"
}

// wholeFileCause explains a file with errors if it is not Solidity as it stands, or else gives nil.
func wholeFileCause(text string) *SyntaxError {
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") ||
		len(text) >= 4 && (text[0]|text[2] == 0) != (text[1]|text[3] == 0) {
		return &SyntaxError{Message: "the file is encoded as UTF-16; save it as UTF-8"}
	}
	if rest := strings.TrimSpace(text); strings.IndexAny(rest, "{[") == 0 && strings.HasPrefix(strings.TrimLeft(rest, "{[ \t\r\n"), `"`) {
		return &SyntaxError{Message: "the file is JSON, such as a block explorer's export, and not Solidity; save each source in it as its own file"}
	}
	at := 0
	for line := range strings.Lines(text) {
		if isVyperPragma(line) {
			return &SyntaxError{Span{int32(at), int32(at + 1)}, "the file is Vyper, and not Solidity; rename it to .vy, or exclude it"}
		}
		if strings.HasPrefix(line, "<<<<<<<") || strings.HasPrefix(line, ">>>>>>>") {
			if marker := strings.Fields(line)[0]; len(marker) == len("<<<<<<<") {
				return &SyntaxError{Span{int32(at), int32(at + len(marker))}, "the file has merge-conflict markers; resolve the conflict"}
			}
		}
		at += len(line)
	}
	return nil
}

func isVyperPragma(line string) bool {
	directive, isComment := strings.CutPrefix(line, "#")
	directive = strings.TrimSpace(directive)
	return isComment && (strings.HasPrefix(directive, "@version") || strings.HasPrefix(directive, "pragma version"))
}
