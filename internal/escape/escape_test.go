package escape_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/escape/escapetest"
)

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		`a["汉字"] \ é`:        `a["汉字"] \ é`,
		"a\x1b[2J\r\n\u009b": `a\x1b[2J\r\n\u009b`,
		"\u202eevil\u2028":   `\u202eevil\u2028`,
		"caf\xe9":            `caf\xe9`,
		" \u00a0::error::x":  " \u00a0\\x3a:error::x",
		"x ###[error] a::b":  `x ###\x5berror] a::b`,
	} {
		if got := escape.Line(text); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestProseLeavesPlainWordsAlone(t *testing.T) {
	got := escape.Prose("The caller's `a[b]` is set in Vault.pay, after the call (see @me).")
	if want := "The caller's `a[b]` is set in `Vault.pay`, after the call (see `@me)`."; got != want {
		t.Errorf("got %s", got)
	}
}

func TestMarkdownStaysText(t *testing.T) {
	pieces := []string{
		"`", "``", "```", " ", " ", "\n", "\\", "a", "@me", "#1", "GH-1", "[x](y)", "![x](y)", "<b>", "<!--", "*", "_", "~~", "&#64;",
		"www.example.invalid", "https://example.invalid", "a@example.invalid", ".", ":", ":tada:", "|", "$",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var text strings.Builder
		for range 1 + random.IntN(8) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		markdown := "x " + escape.Prose(text.String()) + " " + escape.Code(text.String()) + "\n\n" + escape.Block("", escape.Lines(text.String()))
		if active := escapetest.Active(markdown); len(active) > 0 {
			t.Fatalf("%q became\n%s\nwith %q", text.String(), markdown, active)
		}
	}
}
