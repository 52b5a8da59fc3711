package finding

// Fix is one way to mend a flaw. Its edits do not overlap, and are applied together or not at all.
type Fix struct {
	Title string `json:"title"`
	Edits []Edit `json:"edits"` // of one file, in the order of its text
	// Preview is set once the fix has been checked.
	Preview Preview `json:"-"`
}

// Edit replaces a region of a file, as it was scanned, with a text. An empty region makes it an insertion.
type Edit struct {
	Location Location `json:"location"`
	Text     string   `json:"text"`
}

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
