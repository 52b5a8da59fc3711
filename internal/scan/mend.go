package scan

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/internal/project"
)

// maxRounds bounds the scans that Mend makes, and with them the fixes of one function.
const maxRounds = 20

// ErrOutside is why Mend leaves alone a file that it was not asked to change.
var ErrOutside = errors.New("it lies outside the named paths, or behind a symbolic link")

// Mended is what Mend did to one file.
type Mended struct {
	Path string // as reports show it
	// Fixed are the findings whose first fix was made, in that order. Each has the lines that the earlier fixes left.
	Fixed []finding.Finding
	// Err says why the file was left as it was.
	Err error

	absolute, original, text string
	// closed is set once its fixes, which each passed alone, have together made a finding.
	closed bool
}

// mender tries fixes on copies of the files.
type mender struct {
	options Options
	named   []string // real paths
	files   map[string]*Mended
}

// Mend makes the fixes of what a scan with these options reports, in the files that lie in its paths. Fixes of one function
// can depend on each other, so it makes one in each and scans again. It writes each file once, at the end.
func Mend(ctx context.Context, options Options) ([]Mended, error) {
	m := mender{options: options, files: map[string]*Mended{}}
	m.options.Fixes = AllFixes
	paths := options.Paths
	if len(paths) == 0 {
		paths = []string{"."}
	}
	for _, path := range paths {
		if !filepath.IsAbs(path) {
			path = filepath.Join(options.Dir, path)
		}
		if real, err := atomicfile.Locate(path); err == nil {
			m.named = append(m.named, real)
		}
	}
	result, err := m.scan(ctx)
	for round := 0; err == nil && result != nil && round < maxRounds; round++ {
		result, err = m.round(ctx, result)
	}
	if err != nil {
		return nil, err
	}
	return m.write(), nil
}

func (m *mender) scan(ctx context.Context) (*Result, error) {
	files := project.NewOverlay(project.Disk{})
	for _, file := range m.files {
		if file.Err == nil {
			files.Set(file.absolute, file.text)
		}
	}
	m.options.FS = files
	return Run(ctx, m.options)
}

// round makes the next fixes and gives the scan that follows, or nil if there were none. A file's first round only takes a copy
// of it, so that every fix which is made was checked on the very text that it edits.
func (m *mender) round(ctx context.Context, before *Result) (*Result, error) {
	earlier, busy := map[string]Mended{}, false
	for path, chosen := range oneInEachFunction(before.Findings) {
		switch file := m.files[path]; {
		case file == nil:
			m.files[path], busy = m.copyOf(before.Root, path), true
		case file.Err == nil && !file.closed:
			earlier[path], busy = *file, true
			file.apply(chosen)
		}
	}
	if !busy {
		return nil, nil
	}
	after, err := m.scan(ctx)
	if err != nil {
		return nil, err
	}
	gained := gainedByFixes(before.All, after.All)
	if len(gained) == 0 {
		return after, nil
	}
	// Where the new finding is in another file, any of the round's fixes may be its cause.
	blamed := filter.Where(slices.Collect(maps.Keys(earlier)), func(path string) bool { return gained[path] })
	if len(blamed) < len(gained) {
		blamed = slices.Collect(maps.Keys(earlier))
	}
	for _, path := range blamed {
		*m.files[path] = earlier[path]
		m.files[path].closed = true
	}
	return m.scan(ctx)
}

// oneInEachFunction gives, by the file that they edit, findings whose fixes share no function and no line.
func oneInEachFunction(findings []finding.Finding) map[string][]finding.Finding {
	chosen := map[string][]finding.Finding{}
	for _, found := range findings {
		if len(found.Fixes) == 0 {
			continue
		}
		lines := found.Fixes[0].Preview.Location
		clashes := func(other finding.Finding) bool {
			taken := other.Fixes[0].Preview.Location
			return other.FunctionLine == found.FunctionLine || taken.Line <= lines.EndLine && lines.Line <= taken.EndLine
		}
		if !slices.ContainsFunc(chosen[lines.Path], clashes) {
			chosen[lines.Path] = append(chosen[lines.Path], found)
		}
	}
	return chosen
}

func (m *mender) copyOf(root, path string) *Mended {
	file := &Mended{Path: path, absolute: filepath.FromSlash(path)}
	if !filepath.IsAbs(file.absolute) {
		file.absolute = filepath.Join(root, file.absolute)
	}
	if !slices.ContainsFunc(m.named, func(named string) bool { return project.Within(named, file.absolute) }) {
		file.Err = ErrOutside
		return file
	}
	file.original, file.Err = project.Disk{}.ReadFile(file.absolute, project.MaxFileSize)
	file.text = file.original
	return file
}

func (f *Mended) apply(chosen []finding.Finding) {
	var edits []finding.Edit
	for _, found := range chosen {
		edits = append(edits, found.Fixes[0].Edits...)
	}
	f.text, f.Err = fix.Apply(f.text, edits)
	f.Fixed = slices.Concat(f.Fixed, chosen)
}

func (m *mender) write() (mended []Mended) {
	for _, file := range m.files {
		if file.Err == nil && len(file.Fixed) > 0 {
			file.Err = atomicfile.Rewrite(file.absolute, file.original, file.text)
		}
		if file.Err != nil {
			file.Fixed = nil
		}
		if file.Err != nil || len(file.Fixed) > 0 {
			mended = append(mended, *file)
		}
	}
	slices.SortFunc(mended, func(a, b Mended) int { return cmp.Compare(a.Path, b.Path) })
	return mended
}
