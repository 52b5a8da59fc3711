// Package finding holds findings as plain data, and what reports say about their rules.
package finding

import "slices"

// Location is a region of a file. Lines and columns count from 1, in UTF-16 code units; EndColumn is one past the end.
type Location struct {
	Path      string `json:"path"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
	// Snippet is the whole of Line, or empty if that is thousands of characters long.
	Snippet string `json:"snippet"`
}

// Step is one place on the way to a flaw.
type Step struct {
	Location Location `json:"location"`
	Text     string   `json:"text"`
}

// Flow is the way from one entry point to a flaw.
type Flow struct {
	Entry string `json:"entry"` // Contract.function
	Steps []Step `json:"steps"`

	// Level and Confidence are the student's verdict on this way alone.
	Level      Level       `json:"-"`
	Confidence float64     `json:"-"`
	Declared   Declaration `json:"-"`
}

// Declaration tells apart entry points of one name: overloads, and those of contracts that share a name.
type Declaration struct {
	Path   string
	Offset int32
}

// Finding is one flaw, however many contracts inherit it or entry points reach it.
type Finding struct {
	Rule       string   `json:"rule"`
	Level      Level    `json:"level"`
	Confidence float64  `json:"confidence"`
	Message    string   `json:"message"`
	Remedy     string   `json:"remedy"`
	Location   Location `json:"location"`
	Contract   string   `json:"contract"`
	Function   string   `json:"function"`
	// FunctionLine is where the function that holds Location starts.
	FunctionLine int    `json:"functionLine"`
	Flows        []Flow `json:"flows"`
	// Fingerprint survives moving, reformatting and commenting the code, and renaming its file.
	Fingerprint string `json:"fingerprint"`
	// LineHash is GitHub's primaryLocationLineHash.
	LineHash string `json:"-"`

	// Fixes are the ways to mend the flaw, the best first.
	Fixes []Fix `json:"fixes,omitempty"`
	// Drafts are what the rule would offer as Fixes. No scan has checked them, so they are never shown.
	Drafts []Fix `json:"-"`

	// SharedFlaw is set where several sites are one flaw.
	SharedFlaw Location `json:"-"`
	// InTest marks a flaw of a mock or a test, which is never more than a note.
	InTest bool `json:"-"`
	// Subjects name what is at stake at the finding's level, such as the variables that are stale. Merge sorts them.
	Subjects []string `json:"-"`
}

// Relocated gives a copy with change applied to its place and to that of each step and edit. The copy's Flows is never nil.
func (f Finding) Relocated(change func(Location) Location) Finding {
	f.Location = change(f.Location)
	f.Flows = append([]Flow{}, f.Flows...)
	for i, flow := range f.Flows {
		steps := slices.Clone(flow.Steps)
		for j := range steps {
			steps[j].Location = change(steps[j].Location)
		}
		f.Flows[i].Steps = steps
	}
	f.Fixes = slices.Clone(f.Fixes)
	for i, fix := range f.Fixes {
		edits := slices.Clone(fix.Edits)
		for j := range edits {
			edits[j].Location = change(edits[j].Location)
		}
		f.Fixes[i].Edits, f.Fixes[i].Preview.Location = edits, change(fix.Preview.Location)
	}
	return f
}

// Problem is something that the scan could not do. At level Error the scan is incomplete.
type Problem struct {
	Level    Level    `json:"level"`
	Message  string   `json:"message"`
	Location Location `json:"location"` // Line is 0 when the whole file is meant
}
