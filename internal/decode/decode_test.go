package decode_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/decode"
)

type format struct {
	Name   string   `toml:"name" json:"name"`
	Paths  []string `toml:"paths" json:"paths"`
	Tables map[string]struct {
		Size *int `toml:"size" json:"size"`
	} `toml:"tables" json:"tables"`
}

func TestTOMLErrorsSpeakOfTheText(t *testing.T) {
	for text, want := range map[string]string{
		"\nname =\u00a0'a'":       "line 2, column 7: this is a no-break space (U+00A0)",
		"name = “a”":              "column 8: this is a curly quote",
		"paths = ['é', é]":        "column 15: 'é' (U+00E9) can stand only inside quotes",
		"name = warning":          "put a string in quotes",
		"name = note":             "put a string in quotes",
		`name = "src\Vault"`:      "forward slashes",
		"```toml\nname = 'a'":     "Markdown code block",
		"<<<<<<< HEAD\nname = ''": "merge conflict",
		"paths = 'a'":             "paths takes a list of strings",
		"[tables.a]\nsize = '1'":  "line 2, column 8: tables.a.size takes a whole number",
		"[tables]\na = 1":         "tables.a takes a table",
		"nmae = 'a'":              `line 1, column 1: unknown key "nmae"`,
	} {
		if err := decode.StrictTOML(text, &format{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
	var read format
	if err := decode.TOML("nmae = 1\nname = 'a'", &read); err != nil || read.Name != "a" {
		t.Errorf("got %+v, %v", read, err)
	}
}

func TestJSONErrorsSpeakOfTheText(t *testing.T) {
	for text, want := range map[string]string{
		"":                       "the file is empty",
		`{"name": "a"`:           "cut short",
		"{\n\"name\":\u00a0\"\"": "line 2, column 8: this is a no-break space",
		`{'name': 1}`:            "a single quote",
		`{"name": "a",}`:         "no comma after the last item",
		"// mine\n{}":            "no comments",
		`{"name": "a\V"}`:        "forward slashes",
		`{"name": 1}`:            "name must be a string in quotes",
		`[]`:                     "the text must be an object",
		`{}{}`:                   "more follows",
		`{"name": NaN}`:          "column 10: this is not valid JSON",
	} {
		if err := decode.JSON(text, &format{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func FuzzErrorsLieInTheText(f *testing.F) {
	f.Add("name = 'é'\npaths = ['a']\n[tables.a]\nsize = 1")
	f.Add(`{"name": "é", "paths": ["a"], "tables": {"a": {"size": 1}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, err := range []error{decode.StrictTOML(text, &format{}), decode.JSON(text, &format{})} {
			fault, ok := errors.AsType[*decode.Error](err)
			if ok && (fault.Line < 1 || fault.Line > 1+strings.Count(text, "\n") || fault.Column > 1+len(text)) {
				t.Errorf("%q gives %v", text, err)
			}
		}
	})
}
