// Package escape keeps text from a scanned repository as text: in terminals, CI logs, JSON and Markdown.
package escape

import (
	"bufio"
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
	text = strings.ReplaceAll(line.String(), legacyCommand, `##\x5b`)
	if strings.HasPrefix(strings.TrimSpace(text), "::") {
		return strings.Replace(text, ":", `\x3a`, 1)
	}
	return text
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
	// Unlike encoding/json, this encoder indents as it goes, and learns only the types that it meets.
	text, err := json.Marshal(value, jsonv1.DefaultOptionsV1(), jsontext.EscapeForHTML(false), jsontext.WithIndent("  "))
	if err != nil {
		return err
	}
	return writeEscapedJSON(w, append(text, '\n'))
}

// writeEscapedJSON writes a JSON text with what is unsafe to print spelt as escapes.
func writeEscapedJSON(w io.Writer, text []byte) error {
	out, passed := bufio.NewWriter(w), 0
	for at := 0; at < len(text); {
		isCommand := text[at] == '[' && bytes.HasSuffix(text[:at+1], []byte(legacyCommand))
		if !isCommand && (text[at] >= ' ' && text[at] <= '~' || text[at] == '\n') {
			at++
			continue
		}
		r, size := utf8.DecodeRune(text[at:])
		if isCommand || !unicode.IsGraphic(r) {
			_, _ = out.Write(text[passed:at]) // Flush gives the error
			for _, unit := range utf16.AppendRune(nil, r) {
				_, _ = fmt.Fprintf(out, `\u%04x`, unit)
			}
			passed = at + size
		}
		at += size
	}
	_, _ = out.Write(text[passed:])
	return out.Flush()
}
