package finding

// Preview shows a fix as whole lines, from the first that it changes to the last.
type Preview struct {
	// Location gives the old lines, and has no columns.
	Location Location
	Lines    []DiffLine
}

// DiffLine is a line of a Preview, without its ending.
type DiffLine struct {
	Mark DiffMark
	Text string
}

// DiffMark says what a fix does with a line, as a unified diff does.
type DiffMark string

// The values of DiffMark.
const (
	Kept    DiffMark = " "
	Removed DiffMark = "-"
	Added   DiffMark = "+"
)

// Old gives the lines as they are.
func (p Preview) Old() []string { return p.without(Added) }

// New gives the lines as the fix leaves them.
func (p Preview) New() []string { return p.without(Removed) }

func (p Preview) without(mark DiffMark) (lines []string) {
	for _, line := range p.Lines {
		if line.Mark != mark {
			lines = append(lines, line.Text)
		}
	}
	return lines
}
