package dataset

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/decode"
)

const manifestVersion = 1

// largestTestShare leaves room for validation and for some training.
const largestTestShare = 0.8

// Manifest lists the sets that a corpus is built from.
type Manifest struct {
	Version int    `toml:"version"`
	Split   string `toml:"split"` // the file that pins the split
	Sets    []*Set `toml:"set"`
}

// Set is one folder of Solidity files. After ReadManifest its paths can be opened as they are.
type Set struct {
	Source
	// Folder is given for a set that lies beside the manifest. The others lie in the data folder, under their names.
	Folder string `toml:"folder"`
	// ProjectDepth is how many leading parts of a path name its project. With 0 each file is a project.
	ProjectDepth int `toml:"project-depth"`
	// Labels is the set's own label file, in its folder, and Grades what "0", "grey" and "1" stand for in it, where that is not Exact.
	Labels  string           `toml:"labels"`
	Grades  map[string]Range `toml:"meaning"`
	meaning Meaning
	// LaterLabels is a further label file in the set's folder. It is read as Labels is, but has no say in the split.
	LaterLabels string `toml:"later-labels"`
	// TestShare, if given, is the part of the set that the split keeps for the test.
	TestShare float64 `toml:"test-share"`
	// OurLabels is a pattern for label files beside the manifest. Their meaning is Exact.
	OurLabels string `toml:"our-labels"`
	// Inline says that the files carry their labels in `// want` comments.
	Inline bool `toml:"inline"`
	// Rules, if any are given, are the only ones whose published labels are used.
	Rules []string `toml:"rules"`
	// Written is a pattern for the files that were written or cut down as examples. They always train.
	Written string `toml:"written"`
	// Weight is that of a labelled example, 1 by default.
	Weight float32 `toml:"weight"`
	// PublishedWeight, if given, multiplies Weight for the set's own labels.
	PublishedWeight float32 `toml:"published-weight"`
	// WrittenWeight, if given, replaces Weight for the Written files.
	WrittenWeight float32 `toml:"written-weight"`
	// EditWeight is that of an example from the pair generator, which leaves a set alone while it is 0.
	EditWeight float32 `toml:"edit-weight"`
	// UnlabelledProjects is how many projects, drawn at random, lend their sinks for the teacher to label.
	UnlabelledProjects int `toml:"unlabelled-projects"`
}

const largestCalibrationWeight = 100

// ReadManifest reads a manifest whose sets are unpacked in the folder data.
func ReadManifest(path, data string) (*Manifest, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	var manifest Manifest
	err = decode.StrictTOML(text, &manifest)
	if manifest.Version > manifestVersion {
		return nil, fmt.Errorf("%s has version %d and this build reads up to %d: upgrade stip-ci", path, manifest.Version, manifestVersion)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	beside := func(name *string) {
		if *name != "" {
			*name = filepath.Join(filepath.Dir(path), *name)
		}
	}
	beside(&manifest.Split)
	for _, set := range manifest.Sets {
		if set.Name == "" || manifest.Set(set.Name) != set {
			return nil, fmt.Errorf("%s: each set needs a name of its own, and one is called %q", path, set.Name)
		}
		beside(&set.Folder)
		beside(&set.OurLabels)
		if set.Folder == "" {
			if data == "" {
				return nil, fmt.Errorf("%s: set %s lies in the data folder, and none was given", path, set.Name)
			}
			set.Folder = filepath.Join(data, set.Name)
		}
		if !(set.TestShare >= 0 && set.TestShare <= largestTestShare) {
			return nil, fmt.Errorf("%s: the test-share of set %s must lie between 0 and %v", path, set.Name, largestTestShare)
		}
		if !(set.CalibrationWeight >= 0 && set.CalibrationWeight <= largestCalibrationWeight) {
			return nil, fmt.Errorf("%s: the calibration-weight of set %s must lie between 0 and %d",
				path, set.Name, largestCalibrationWeight)
		}
		set.Weight = cmp.Or(set.Weight, 1)
		if err := set.readMeaning(); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return &manifest, nil
}

func (s *Set) readMeaning() error {
	s.meaning = Exact
	fields := map[string]*Range{"0": &s.meaning.Clean, "grey": &s.meaning.Grey, "1": &s.meaning.Flawed}
	for _, label := range slices.Sorted(maps.Keys(s.Grades)) {
		if fields[label] == nil {
			return fmt.Errorf("set %s gives a meaning to %q, and the labels are 0, grey and 1", s.Name, label)
		}
		*fields[label] = s.Grades[label]
	}
	return nil
}

// Set finds a set by its name, or gives nil.
func (m *Manifest) Set(name string) *Set {
	for _, set := range m.Sets {
		if set.Name == name {
			return set
		}
	}
	return nil
}

// Find is Set with an error that lists the names.
func (m *Manifest) Find(name string) (*Set, error) {
	if set := m.Set(name); set != nil {
		return set, nil
	}
	var names []string
	for _, set := range m.Sets {
		names = append(names, set.Name)
	}
	return nil, fmt.Errorf("the manifest has no set %q, only %s", name, strings.Join(names, ", "))
}
