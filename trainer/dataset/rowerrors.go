package dataset

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"unicode/utf8"
)

const rowExample = `{"path": "src/Vault.sol", "start": 40, "end": 52, "rule": "reentrancy", "label": 1}`

// typographic names the characters that word processors and chat programs put in place of JSON's own.
var typographic = map[rune]string{
	'\u00a0': "a no-break space", '\u202f': "a no-break space", '\u200b': "a zero-width space", '\ufeff': "a byte-order mark",
	'“': "a curly quote", '”': "a curly quote", '‘': "a curly quote", '’': "a curly quote", '\'': "a single quote",
}

// explainJSON says in plain words why a line is not a row.
func explainJSON(line string, err error) error {
	if wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrongType.Field != "" {
		kinds := map[reflect.Kind]string{
			reflect.Int: "a whole number with no quotes", reflect.Bool: "true or false", reflect.String: "text in quotes",
		}
		return fmt.Errorf("%s must be %s", wrongType.Field, cmp.Or(kinds[wrongType.Type.Kind()], "an object"))
	}
	text := strings.TrimSpace(line)
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	if isSyntax && syntax.Offset > 0 {
		if found, _ := utf8.DecodeRuneInString(line[syntax.Offset-1:]); typographic[found] != "" {
			column := utf8.RuneCountInString(line[:syntax.Offset-1]) + 1
			return fmt.Errorf("column %d holds %s (%U): JSON takes plain spaces and straight double quotes",
				column, typographic[found], found)
		}
	}
	switch {
	case strings.HasPrefix(text, "["):
		return errors.New("this is a JSON array, and a label file has one object a line: `jq -c '.[]'` converts it")
	case strings.HasPrefix(text, "<<<<<<<"):
		return errors.New("this is a merge conflict that is not yet resolved")
	case strings.HasPrefix(text, "version https://git-lfs"):
		return errors.New("this is a Git LFS pointer, not the labels themselves: run `git lfs pull`")
	case strings.ContainsRune(text, 0):
		return errors.New("this is not text in UTF-8: save the file in that encoding")
	case !strings.HasPrefix(text, "{"):
		return fmt.Errorf("each line must be a JSON object, such as %s", rowExample)
	case !isSyntax:
		return err
	case strings.HasSuffix(text, "},"):
		return errors.New("a comma follows the row, and rows are parted by line breaks alone")
	case strings.Contains(err.Error(), "escape"):
		return errors.New("a backslash starts an escape in JSON: write paths with forward slashes")
	case !strings.Contains(text, "}"):
		return errors.New("the row does not end on its line: it is cut short, or laid out over several lines, which `jq -c .` mends")
	}
	return fmt.Errorf("the row is not valid JSON at column %d: %w", syntax.Offset, err)
}
