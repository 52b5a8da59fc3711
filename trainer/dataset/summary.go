package dataset

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Summary counts the examples by rule, part and label.
func (c *Corpus) Summary() string {
	labels := []Range{Exactly(Silence), NotFinding, Exactly(Note), AtLeastNote, Exactly(Finding)}
	type counts struct {
		byLabel  map[Range]int
		sinkless int // flaws that the gate misses; not counted in the test split, which nobody may tune on
	}
	rows := map[string]*counts{}
	for _, example := range c.Examples {
		name := fmt.Sprintf("%-22s%-12s", example.Rule, example.Part())
		if rows[name] == nil {
			rows[name] = &counts{byLabel: map[Range]int{}}
		}
		rows[name].byLabel[example.Label]++
		if len(example.Bag) == 0 && example.Label.Min > Silence && example.Split != Test {
			rows[name].sinkless++
		}
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%-34s", "")
	for _, label := range labels {
		fmt.Fprintf(&text, "%15s", label)
	}
	text.WriteString("  flawed, no sink\n")
	for _, name := range slices.Sorted(maps.Keys(rows)) {
		text.WriteString(name)
		for _, label := range labels {
			fmt.Fprintf(&text, "%15d", rows[name].byLabel[label])
		}
		if rows[name].sinkless > 0 {
			fmt.Fprintf(&text, "%17d", rows[name].sinkless)
		}
		text.WriteString("\n")
	}
	return text.String()
}
