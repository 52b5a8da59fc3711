package detector

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// fingerprint is stored in users' baselines, so it must never change. Equal code in one function has one fingerprint.
func fingerprint(sequence *segment.Sequence) string {
	code := Code(sequence.Site.Source.Tree, sequence.Site.Span)
	sum := sha256.Sum256([]byte(sequence.Rule + "\x00" + sequence.Function.Contract + "\x00" + sequence.Function.Name + "\x00" + code))
	return hex.EncodeToString(sum[:12])
}

// Code gives the tokens of a span, without what formatters change: space, the kind of quotes, and uint for uint256.
func Code(file *solparser.File, span solparser.Span) string {
	var code strings.Builder
	for token := range file.Tokens(span) {
		code.WriteString(strings.ReplaceAll(token.Text, "'", `"`))
		if token.Text == "uint" || token.Text == "int" {
			code.WriteString("256")
		}
	}
	return code.String()
}
