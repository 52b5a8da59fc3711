package finding

import (
	"strings"

	"github.com/stip-ci/stip-ci/solparser"
)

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
