package solparser

import (
	"strings"
	"testing"
)

func TestPositions(t *testing.T) {
	file := mustParse(t, "// a\r\n/* é😀 */\tuint x;\r\n")
	start := file.Variables[0].Start
	if got := file.Position(start); got != (Position{2, 11}) || file.LineText(2) != "/* é😀 */\tuint x;" {
		t.Errorf("got %v in %q", got, file.LineText(2))
	}
}

func TestPositionsOnLongLines(t *testing.T) {
	const piece, units, pieces = "aé😀\xff", 5, 100_000
	line := strings.Repeat(piece, pieces)
	file := &File{Text: line + "\n" + line + "\n"}
	for number := 1; number <= 2; number++ {
		for i := range pieces + 1 {
			got := file.Position(int32((number-1)*(len(line)+1) + i*len(piece)))
			if want := (Position{number, 1 + i*units}); got != want {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	}
	if got := file.Position(int32(len(file.Text))); got != (Position{3, 1}) || file.LineText(3) != "" {
		t.Errorf("the end is at %v", got)
	}
}
