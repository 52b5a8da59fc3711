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
	once   sync.Once
	starts []int32
}

// Position locates a byte offset.
func (f *File) Position(offset int32) Position {
	line := f.Line(offset)
	column := 1
	for _, r := range f.Text[f.lines.starts[line-1]:offset] {
		column += utf16.RuneLen(r)
	}
	return Position{line, column}
}

// Line gives the line of a byte offset.
func (f *File) Line(offset int32) int {
	starts := f.lineStarts()
	return sort.Search(len(starts), func(i int) bool { return starts[i] > offset })
}

// LineText gives a line without its ending.
func (f *File) LineText(line int) string {
	text, _, _ := strings.Cut(f.Text[f.lineStarts()[line-1]:], "\n")
	return strings.TrimRight(text, "\r")
}

// Source gives the text of a node.
func (f *File) Source(node Node) string {
	span := node.Range()
	return f.Text[span.Start:span.End]
}

func (f *File) lineStarts() []int32 {
	f.lines.once.Do(func() {
		f.lines.starts = []int32{0}
		for at := 0; ; {
			next := strings.IndexByte(f.Text[at:], '\n')
			if next < 0 {
				return
			}
			at += next + 1
			f.lines.starts = append(f.lines.starts, int32(at))
		}
	})
	return f.lines.starts
}
