package lsp

import (
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"github.com/stip-ci/stip-ci/internal/finding"
)

const byteOrderMark = "\ufeff"

// span is a half-open range of bytes.
type span struct{ start, end int }

func (s span) contains(inner span) bool { return s.start <= inner.start && inner.end <= s.end }
func (s span) touches(other span) bool  { return s.start <= other.end && other.start <= s.end }

// moved gives the span after old has been replaced by so many bytes.
func (s span) moved(old span, length int) span {
	move := func(offset int) int {
		if offset >= old.end {
			return offset + length - (old.end - old.start)
		}
		return min(offset, old.start+length)
	}
	if s.end <= old.start {
		return s
	}
	return span{move(s.start), move(s.end)}
}

// text converts between byte offsets, the scanner's locations and the client's positions.
type text struct {
	content  string
	encoding protocol.PositionEncodingKind
	// lines and scannerLines hold where each line starts. For the scanner, a lone CR ends one only in a file that has no LF.
	lines, scannerLines []int
}

func isKnownEncoding(encoding protocol.PositionEncodingKind) bool {
	return encoding == protocol.PositionEncodingKindUTF8 || encoding == protocol.PositionEncodingKindUTF16 ||
		encoding == protocol.PositionEncodingKindUTF32
}

func newText(content string, encoding protocol.PositionEncodingKind) *text {
	t := &text{content, encoding, []int{0}, []int{len(content) - len(strings.TrimPrefix(content, byteOrderMark))}}
	hasLF := strings.Contains(content, "\n")
	for i := range len(content) {
		loneCR := content[i] == '\r' && !strings.HasPrefix(content[i:], "\r\n")
		if content[i] == '\n' || loneCR {
			t.lines = append(t.lines, i+1)
			if !loneCR || !hasLF {
				t.scannerLines = append(t.scannerLines, i+1)
			}
		}
	}
	return t
}

// units gives the length of the character that opens rest, in an encoding's units and in bytes.
func units(rest string, encoding protocol.PositionEncodingKind) (count, size int) {
	r, size := utf8.DecodeRuneInString(rest)
	switch encoding {
	case protocol.PositionEncodingKindUTF8:
		return size, size
	case protocol.PositionEncodingKindUTF32:
		return 1, size
	}
	return utf16.RuneLen(r), size
}

// offset finds a line and column that count from 0. What lies past an end is taken for that end, as the protocol asks.
func (t *text) offset(lines []int, line, column int, encoding protocol.PositionEncodingKind) int {
	if line >= len(lines) {
		return len(t.content)
	}
	at, end := lines[line], len(t.content)
	if line+1 < len(lines) {
		end = at + len(strings.TrimRight(t.content[at:lines[line+1]], "\r\n"))
	}
	for column > 0 && at < end {
		count, size := units(t.content[at:end], encoding)
		column, at = column-count, at+size
	}
	return at
}

// span finds a range that the client names.
func (t *text) span(r protocol.Range) span {
	start := t.offset(t.lines, int(r.Start.Line), int(r.Start.Character), t.encoding)
	return span{start, max(start, t.offset(t.lines, int(r.End.Line), int(r.End.Character), t.encoding))}
}

// locate finds a place that the scanner names. One that means the whole file is at its start.
func (t *text) locate(at finding.Location) span {
	if at.Line == 0 {
		return span{}
	}
	offset := func(line, column int) int {
		return t.offset(t.scannerLines, line-1, column-1, protocol.PositionEncodingKindUTF16)
	}
	start := offset(at.Line, at.Column)
	return span{start, max(start, offset(max(at.Line, at.EndLine), at.EndColumn))}
}

func (t *text) position(offset int) protocol.Position {
	line, column := sort.SearchInts(t.lines, offset+1)-1, 0
	for at := t.lines[line]; at < offset; {
		count, size := units(t.content[at:], t.encoding)
		column, at = column+count, at+size
	}
	return protocol.Position{Line: uint32(line), Character: uint32(column)}
}

func (t *text) rangeOf(s span) protocol.Range {
	return protocol.Range{Start: t.position(s.start), End: t.position(s.end)}
}
