package solparser

import (
	"strings"
	"testing"
)

func TestDepthLimit(t *testing.T) {
	for _, e := range []struct{ start, open, middle, close, end string }{
		{"function f() { ", "(", "a", ")", "; }"},
		{"function f() { ", "{", "", "}", " }"},
		{"function f() { ", "!", "a", "", "; }"},
		{"function f() { ", "a ? ", "b", " : c", "; }"},
		{"function f() { ", "if (a) b; else ", "c", "", "; }"},
		{"function f() { ", "a + ", "b", "", "; }"},
		{"function f() { ", "a = ", "b", "", "; }"},
		{"function f() { ", "", "a", ".b", "; }"},
		{"function f() { ", "", "a", "()", "; }"},
		{"function f() { assembly { ", "f(", "", ")", " } }"},
		{"function f() { assembly { ", "{", "", "}", " } }"},
		{"function f() m(", "a + ", "b", "", ") {}"},
		{"function f(", "", "a", "[]", ") {}"},
		{"function f(", "function (", "", ")", ") {}"},
		{"contract A is B(", "a + ", "b", "", ") {}"},
		{"uint a = ", "a + ", "b", "", ";"},
		{"", "mapping(a => ", "b", ")", " c;"},
		{"", "", "a", "[]", " b;"},
		{"function ()", "", "", "[]", " b;"},
		{"using ", "", "a", ".b", " for *;"},
	} {
		source := func(depth int) string {
			return e.start + strings.Repeat(e.open, depth) + e.middle + strings.Repeat(e.close, depth) + e.end + " function last() {}"
		}
		t.Run(source(1), func(t *testing.T) {
			mustParse(t, source(MaxDepth-10))
			for _, depth := range []int{MaxDepth + 1, 100 * MaxDepth} {
				file := Parse(source(depth))
				checkTree(t, file)
				if len(file.Errors) != 1 || !strings.Contains(file.Errors[0].Message, "more than 1000 levels") {
					t.Errorf("%d deep gives %s", depth, showErrors(file))
				}
				if last := file.Functions[len(file.Functions)-1]; last.Name != "last" || last.Body() == nil {
					t.Errorf("%d deep hides the next function", depth)
				}
			}
		})
	}
}

var hostilePieces = []string{
	"/* ", "'", "'\\", "//\r", "1e-", "(", "{", "}", ";", "#", "pragma ", "import {a,", "contract A {", "contract A is ",
	"function f() {", "function f() { a b c; }", "function f() { assembly {", "modifier m { _ ", "uint a = (", "a + ",
}

// At this size, work that grew with the square of the input would outlast the test's time limit.
func TestHostileInputEnds(t *testing.T) {
	const size = 1 << 20
	for _, piece := range hostilePieces {
		file := ParseDependency(strings.Repeat(piece, size/len(piece)) + "\n@")
		if len(file.Errors) == 0 || len(file.Errors) > maxErrors {
			t.Errorf("%q gives %d errors", piece, len(file.Errors))
		}
	}
}

func TestErrorInHugeFunction(t *testing.T) {
	file := Parse("function f() {" + strings.Repeat("a;", longestDiagnosed) + ") }")
	if len(file.Errors) != 1 || file.Source(file.Errors[0]) != ")" {
		t.Errorf("got %s", showErrors(file))
	}
}
