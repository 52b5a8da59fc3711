// Package decode reads the TOML and JSON that people write. Its errors speak of their text, where the libraries' speak of Go and of bytes.
package decode

import (
	"fmt"
	"reflect"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Error is a fault at a known place of a text.
type Error struct {
	Line, Column int // from 1, in characters
	Cause        string
	// UnknownKey is the whole key, if the fault is that no such key exists.
	UnknownKey []string
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Cause)
}

// typographic names the characters that word processors and chat programs put in place of plain ones.
var typographic = map[rune]string{
	'\u00a0': "a no-break space", '\u202f': "a no-break space", '\u3000': "a wide space", '\u200b': "a zero-width space",
	'\ufeff': "a byte-order mark", '“': "a curly quote", '”': "a curly quote", '‘': "a curly quote", '’': "a curly quote",
}

// syntaxError explains the fault at a byte of a text by what stands there, or else gives the cause that it is handed.
func syntaxError(text string, offset int, cause string) *Error {
	offset = max(min(offset, len(text)), 0)
	start := strings.LastIndexByte(text[:offset], '\n') + 1
	found, _ := utf8.DecodeRuneInString(text[offset:])
	switch {
	case strings.HasPrefix(text, "<<<<<<<") || strings.Contains(text, "\n<<<<<<< "):
		cause = "the file has a merge conflict that is not yet resolved"
	case strings.HasPrefix(text, "version https://git-lfs"):
		cause = "this is a Git LFS pointer, not the file itself: run `git lfs pull`"
	case strings.ContainsRune(text, 0):
		cause = "this is not text in UTF-8: save the file in that encoding"
	case strings.HasPrefix(text[start:], "```"):
		cause = "this is the fence of a Markdown code block: delete the line"
	case typographic[found] != "":
		cause = fmt.Sprintf("this is %s (%U): use plain spaces and straight quotes", typographic[found], found)
	case found > unicode.MaxASCII && offset < len(text):
		cause = fmt.Sprintf("%q (%[1]U) can stand only inside quotes", found)
	}
	return errorAt(text, offset, cause)
}

func errorAt(text string, offset int, cause string) *Error {
	before := text[:max(min(offset, len(text)), 0)]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return &Error{Line: 1 + strings.Count(before, "\n"), Column: 1 + utf8.RuneCountInString(line), Cause: cause}
}

// describe says what a user must write for a value of a type. The format has its own word for a group of keys.
func describe(t reflect.Type, group string) string {
	switch t.Kind() {
	case reflect.Pointer:
		return describe(t.Elem(), group)
	case reflect.String:
		return "a string in quotes"
	case reflect.Bool:
		return "true or false"
	case reflect.Float32, reflect.Float64:
		return "a number with no quotes"
	case reflect.Struct, reflect.Map:
		return group
	case reflect.Slice, reflect.Array:
		if t.Elem().Kind() == reflect.String {
			return "a list of strings"
		}
		return "a list"
	}
	return "a whole number with no quotes"
}
