package decode

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2"
)

// TOML fills a struct, and passes over keys that it does not have. A fault of the text is an *Error.
func TOML[T any](text string, into *T) error {
	return explainTOML(text, reflect.TypeFor[T](), toml.Unmarshal([]byte(text), into))
}

// StrictTOML is TOML, but refuses an unknown key. It still fills the known ones, so that a caller can look at the version first.
func StrictTOML[T any](text string, into *T) error {
	err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(into)
	return explainTOML(text, reflect.TypeFor[T](), err)
}

func explainTOML(text string, format reflect.Type, err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := &unknown.Errors[0]
		fault := errorAt(text, offsetOf(text, first), fmt.Sprintf("unknown key %q", strings.Join(first.Key(), ".")))
		fault.UnknownKey = first.Key()
		return fault
	}
	fault, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return err
	}
	offset, cause := offsetOf(text, fault), strings.TrimPrefix(fault.Error(), "toml: ")
	if key := fault.Key(); len(key) > 0 && strings.HasPrefix(cause, "cannot ") {
		if wanted := typeAt(format, key); wanted != nil {
			return errorAt(text, offset, strings.Join(key, ".")+" takes "+describe(wanted, "a table"))
		}
		return errorAt(text, offset, strings.Join(key, ".")+" has the wrong kind of value")
	}
	if strings.Contains(cause, "escape") {
		cause = "a backslash starts an escape inside double quotes: write paths with forward slashes"
	} else if rest := text[offset:]; startsWithWord(rest) && strings.HasSuffix(strings.TrimRight(text[:offset], " \t"), "=") {
		cause = "this is no number, true or false: put a string in quotes"
	}
	return syntaxError(text, offset, cause)
}

func startsWithWord(text string) bool { return strings.IndexFunc(text, unicode.IsLetter) == 0 }

// offsetOf gives the byte at which the decoder stopped.
func offsetOf(text string, fault *toml.DecodeError) (offset int) {
	line, column := fault.Position()
	for earlier := range strings.Lines(text) {
		line--
		if line <= 0 {
			break
		}
		offset += len(earlier)
	}
	return min(offset+max(column-1, 0), len(text))
}

// typeAt gives the type that a key is decoded into, or nil.
func typeAt(t reflect.Type, key []string) reflect.Type {
	switch {
	case len(key) == 0:
		return t
	case t.Kind() == reflect.Pointer, t.Kind() == reflect.Slice:
		return typeAt(t.Elem(), key)
	case t.Kind() == reflect.Map:
		return typeAt(t.Elem(), key[1:])
	case t.Kind() == reflect.Struct:
		for _, field := range reflect.VisibleFields(t) {
			if strings.EqualFold(cmp.Or(field.Tag.Get("toml"), field.Name), key[0]) {
				return typeAt(field.Type, key[1:])
			}
		}
	}
	return nil
}
