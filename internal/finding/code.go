package finding

import (
	"crypto/sha256"
	"encoding/hex"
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

// Fingerprint is stored in users' baselines, so it must never change. Equal code in one function has one fingerprint.
func Fingerprint(rule, contract, function, code string) string {
	sum := sha256.Sum256([]byte(rule + "\x00" + contract + "\x00" + function + "\x00" + code))
	return hex.EncodeToString(sum[:12])
}

// Signature gives a function's name with the types of its parameters as written, which tells overloads apart.
func Signature(file *solparser.File, function *solparser.Function) string {
	var types []string
	for _, param := range function.Params {
		if param.Type != nil {
			types = append(types, strings.TrimSuffix(Code(file, param.Type.Range()), "payable"))
		}
	}
	return function.Name + "(" + strings.Join(types, ",") + ")"
}
