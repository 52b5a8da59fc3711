package detector

import (
	"crypto/sha256"
	"encoding/hex"
	"sort"
	"strings"
	"unicode"

	"github.com/stip-ci/stip-ci/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// fingerprint is stored in users' baselines, so it must never change. Equal code in one function has one fingerprint.
func fingerprint(sequence *segment.Sequence) string {
	code := Code(sequence.Site.Source.Tree, sequence.Site.Span)
	sum := sha256.Sum256([]byte(sequence.Rule + "\x00" + sequence.Function.Contract + "\x00" + sequence.Function.Name + "\x00" + code))
	return hex.EncodeToString(sum[:12])
}

// Code gives the text of a span without comments, and without what formatters change: space, the kind of quotes, and uint for uint256.
func Code(file *solparser.File, span solparser.Span) string {
	var code strings.Builder
	at := span.Start
	first := sort.Search(len(file.Comments), func(i int) bool { return file.Comments[i].Start >= span.Start })
	for _, comment := range file.Comments[first:] {
		if !span.Contains(comment) {
			break
		}
		writeCode(&code, file.Text[at:comment.Start])
		at = comment.End
	}
	writeCode(&code, file.Text[at:span.End])
	return code.String()
}

func writeCode(code *strings.Builder, text string) {
	for text != "" {
		length := strings.IndexFunc(text, func(c rune) bool { return c != '_' && c != '$' && !unicode.IsLetter(c) && !unicode.IsDigit(c) })
		if length < 0 {
			length = len(text)
		}
		token := text[:max(length, 1)]
		text = text[len(token):]
		switch token {
		case " ", "\t", "\r", "\n":
		case "'":
			code.WriteByte('"')
		case "uint", "int":
			code.WriteString(token + "256")
		default:
			code.WriteString(token)
		}
	}
}
