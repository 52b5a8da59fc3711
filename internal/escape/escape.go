// Package escape keeps text from a scanned repository as text: in terminals, CI logs, JSON and Markdown.
package escape

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// GitHub's runner obeys this anywhere in a line of the log, and "::" at the start of one.
const legacyCommand = "##["

// Line gives one line that neither a terminal nor GitHub's runner acts on. What they would is spelt as in a Go string.
func Line(text string) string {
	text = strings.ReplaceAll(spellOut(text), legacyCommand, `##\x5b`)
	if strings.HasPrefix(strings.TrimSpace(text), "::") {
		return strings.Replace(text, ":", `\x3a`, 1)
	}
	return text
}

// spellOut spells what cannot be printed as in a Go string.
func spellOut(text string) string {
	plain := 0
	for plain < len(text) && ' ' <= text[plain] && text[plain] <= '~' {
		plain++
	}
	if plain == len(text) {
		return text
	}
	var line strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if unicode.IsGraphic(r) && (r != utf8.RuneError || size > 1) {
			line.WriteString(text[:size])
		} else {
			line.WriteString(strings.Trim(strconv.Quote(text[:size]), `"`))
		}
		text = text[size:]
	}
	return line.String()
}

// Lines is Line for text whose line breaks are meant.
func Lines(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for i, line := range lines {
		lines[i] = Line(line)
	}
	return strings.Join(lines, "\n")
}

// Clip cuts text to at most limit bytes, between characters, and marks the cut.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit-len("…")], "") + "…"
}

// WriteJSON writes indented JSON that is as safe to print as a Line, and still decodes to the very same strings.
func WriteJSON(w io.Writer, value any) error {
	var text bytes.Buffer
	if err := AppendJSON(&text, value); err != nil {
		return err
	}
	_, err := text.WriteTo(w)
	return err
}

// AppendJSON is WriteJSON for a caller that has a buffer of the right size, or one to use again.
func AppendJSON(text *bytes.Buffer, value any) error {
	start := text.Len()
	// Unlike encoding/json, this encoder indents as it goes, and learns only the types that it meets.
	err := json.MarshalWrite(text, value, jsonv1.DefaultOptionsV1(), jsontext.EscapeForHTML(false), jsontext.WithIndent("  "))
	if err != nil {
		text.Truncate(start)
		return err
	}
	text.WriteByte('\n')
	at, size := nextUnsafe(text.Bytes(), start)
	if size == 0 {
		return nil
	}
	encoded := bytes.Clone(text.Bytes()[start:])
	text.Truncate(at)
	for at -= start; size > 0; {
		r, _ := utf8.DecodeRune(encoded[at:])
		for _, unit := range utf16.AppendRune(nil, r) {
			_, _ = fmt.Fprintf(text, `\u%04x`, unit) // a buffer takes all
		}
		passed := at + size
		at, size = nextUnsafe(encoded, passed)
		text.Write(encoded[passed:at])
	}
	return nil
}

// nextUnsafe finds, from an offset on, the first character of a JSON text that is unsafe to print. With none it gives the end.
func nextUnsafe(text []byte, from int) (at, size int) {
	for at = from; at < len(text); at++ {
		switch b := text[at]; {
		case b == '[' && bytes.HasSuffix(text[:at+1], []byte(legacyCommand)):
			return at, 1
		case ' ' <= b && b <= '~', b == '\n':
		default:
			r, size := utf8.DecodeRune(text[at:])
			if !unicode.IsGraphic(r) {
				return at, size
			}
			at += size - 1
		}
	}
	return at, 0
}
