package solparser

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf16"
)

// Position counts from 1. Lines end at \n alone, and columns are UTF-16 code units, as in SARIF.
type Position struct{ Line, Column int }

// lineIndex is built on first use, since most files never need a position.
type lineIndex struct {
	once  sync.Once
	spans []Span // without their endings
	// waypoints lie along long lines, so that no column is counted from far away.
	waypoints []waypoint
}

type waypoint struct{ offset, column int32 }

const waypointGap = 256

// Position locates a byte offset.
func (f *File) Position(offset int32) Position {
	line := f.Line(offset)
	from, waypoints := waypoint{f.lines.spans[line-1].Start, 1}, f.lines.waypoints
	passed := sort.Search(len(waypoints), func(i int) bool { return waypoints[i].offset > offset })
	if passed > 0 && waypoints[passed-1].offset > from.offset {
		from = waypoints[passed-1]
	}
	column := int(from.column)
	for _, r := range f.Text[from.offset:offset] {
		column += utf16.RuneLen(r)
	}
	return Position{line, column}
}

// Line gives the line of a byte offset.
func (f *File) Line(offset int32) int {
	spans := f.lineSpans()
	return sort.Search(len(spans), func(i int) bool { return spans[i].Start > offset })
}

// LineText gives a line without its ending.
func (f *File) LineText(line int) string { return f.Source(f.lineSpans()[line-1]) }

// Source gives the text of a node.
func (f *File) Source(node Node) string {
	span := node.Range()
	return f.Text[span.Start:span.End]
}

func (f *File) lineSpans() []Span {
	f.lines.once.Do(func() {
		f.lines.spans = make([]Span, 0, strings.Count(f.Text, "\n")+1)
		start := 0
		for line := range strings.SplitSeq(f.Text, "\n") {
			f.lines.add(start, line)
			start += len(line) + 1
		}
	})
	return f.lines.spans
}

func (l *lineIndex) add(start int, line string) {
	l.spans = append(l.spans, Span{int32(start), int32(start + len(strings.TrimRight(line, "\r")))})
	if len(line) <= waypointGap {
		return
	}
	column, last := 1, 0
	for at, r := range line {
		if at-last >= waypointGap {
			l.waypoints, last = append(l.waypoints, waypoint{int32(start + at), int32(column)}), at
		}
		column += utf16.RuneLen(r)
	}
}
