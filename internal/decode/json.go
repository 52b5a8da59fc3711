package decode

import (
	"encoding/json"
	"errors"
	"strings"
)

// JSON fills a struct. A fault of syntax, or a value of the wrong kind, is an *Error.
func JSON[T any](text string, into *T) error {
	err := json.Unmarshal([]byte(text), into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		subject := wrong.Field
		if subject == "" {
			subject = "the text"
		}
		return errorAt(text, int(wrong.Offset)-1, subject+" must be "+describe(wrong.Type, "an object"))
	}
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return err
	}
	offset := max(int(syntax.Offset)-1, 0)
	before, rest := strings.TrimSpace(text[:offset]), text[offset:]
	cause := "this is not valid JSON"
	switch {
	case strings.TrimSpace(text) == "":
		cause = "the file is empty"
	case strings.Contains(syntax.Error(), "unexpected end"):
		cause = "the JSON is cut short"
	case strings.Contains(syntax.Error(), "escape"):
		cause = "a backslash starts an escape in JSON: write paths with forward slashes"
	case strings.HasPrefix(rest, "'"):
		cause = "this is a single quote, and JSON takes double ones"
	case strings.HasPrefix(rest, "/"), strings.HasPrefix(rest, "#"):
		cause = "JSON has no comments"
	case strings.HasSuffix(before, ",") && strings.IndexAny(rest, "]}") == 0:
		cause = "JSON allows no comma after the last item"
	case strings.Contains(syntax.Error(), "after top-level value"):
		cause = "more follows the end of the JSON"
	}
	return syntaxError(text, offset, cause)
}
