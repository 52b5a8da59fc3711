package dataset

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

const (
	splitHeader = "# stip-ci split, version 1: set, project, split. Projects that are not listed train."
	// largestHeldCluster keeps one family of copies from making up a held-out figure.
	largestHeldCluster = 12
)

// The parts that go to training, validation and test. Projects with no labels yet are worth most to training.
var (
	labelledShares   = [...]float64{0.60, 0.15, 0.25}
	unlabelledShares = [...]float64{0.70, 0.15, 0.15}
)

// ProjectKey names a project across sets.
type ProjectKey struct{ Set, Project string }

// Splits holds the projects that are kept out of training.
type Splits map[ProjectKey]Split

// Of gives the split of a file.
func (s Splits) Of(set *Set, path string) Split { return s[ProjectKey{set.Name, set.Project(path)}] }

// DrawSplits splits the manifest's projects, keeping each cluster of near copies together. It is deterministic.
func (m *Manifest) DrawSplits() (Splits, error) { return m.drawSplits(Splits{}, m.Sets) }

// ExtendSplits draws the splits of the added sets alone. The other sets keep the splits that the manifest pins,
// and a copy of one of their projects goes where that project is.
func (m *Manifest) ExtendSplits(added []*Set) (Splits, error) {
	pinned, err := m.ReadSplits()
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(pinned, func(key ProjectKey, _ Split) bool { return slices.Contains(added, m.Set(key.Set)) })
	return m.drawSplits(pinned, added)
}

// drawSplits adds the projects of the drawn sets to splits.
func (m *Manifest) drawSplits(splits Splits, drawn []*Set) (Splits, error) {
	units, err := m.units()
	if err != nil {
		return nil, err
	}
	type cluster struct {
		units    []*unit
		strata   []stratum
		tieBreak uint64
		pinned   []Split // of its projects in the sets that are not drawn
	}
	var all []cluster
	quotas := quotas{}
	for _, group := range clusters(units) {
		c := cluster{tieBreak: combine([]uint64{tokenHash(group[0].set.Name), tokenHash(group[0].name)})}
		for _, u := range group {
			if slices.Contains(drawn, u.set) {
				c.units = append(c.units, u)
			} else {
				c.pinned = append(c.pinned, splits[u.key()])
			}
		}
		c.strata = strata(c.units)
		quotas.expect(c.strata)
		all = append(all, c)
	}
	// Pinned and large clusters go first, so that small ones can even out what they leave.
	slices.SortStableFunc(all, func(a, b cluster) int {
		return cmp.Or(len(b.pinned)-len(a.pinned), len(b.strata)-len(a.strata), cmp.Compare(a.tieBreak, b.tieBreak))
	})
	for _, c := range all {
		split := Train
		if len(c.pinned) > 0 {
			split = slices.Min(c.pinned)
		} else if len(c.strata) <= largestHeldCluster {
			split = quotas.neediest(c.strata)
		}
		for _, s := range c.strata {
			quotas[s][split].taken++
		}
		for _, u := range c.units {
			if split != Train {
				splits[u.key()] = split
			}
		}
	}
	return splits, nil
}

// stratum is a kind of row that every split should get its share of. With no rule it stands for a project with no rows.
type stratum struct {
	set   *Set
	rule  string
	label Label
}

// strata lists a cluster's rows, or its projects if it has no rows.
func strata(cluster []*unit) []stratum {
	var rows, projects []stratum
	for _, u := range cluster {
		projects = append(projects, stratum{set: u.set})
		for _, row := range u.rows {
			rows = append(rows, stratum{u.set, row.Rule, row.Label})
		}
	}
	if rows == nil {
		return projects
	}
	return rows
}

type quota struct{ wanted, taken float64 }

type quotas map[stratum]*[Test + 1]quota

func (q quotas) expect(strata []stratum) {
	for _, s := range strata {
		if q[s] == nil {
			q[s] = new([Test + 1]quota)
		}
		shares := labelledShares
		if held := s.set.TestShare; held > 0 {
			shares = [...]float64{1 - shares[Validation] - held, shares[Validation], held}
		} else if s.rule == "" {
			shares = unlabelledShares
		}
		for split, share := range shares {
			q[s][split].wanted += share
		}
	}
}

// neediest gives the split whose quotas would be least full with these strata in it.
func (q quotas) neediest(strata []stratum) Split {
	var fullness [Test + 1]float64
	for _, s := range strata {
		for split, quota := range q[s] {
			fullness[split] += (quota.taken + float64(len(strata))/2) / quota.wanted
		}
	}
	return Split(slices.Index(fullness[:], slices.Min(fullness[:])))
}

// Write stores the split, sorted.
func (s Splits) Write(w io.Writer) error {
	lines := []string{}
	for key, split := range s {
		lines = append(lines, fmt.Sprintf("%s\t%s\t%s\n", key.Set, key.Project, split))
	}
	slices.Sort(lines)
	_, err := io.WriteString(w, splitHeader+"\n"+strings.Join(lines, ""))
	return err
}

// ReadSplits reads the split that the manifest pins.
func (m *Manifest) ReadSplits() (Splits, error) {
	text, err := readText(m.Split)
	if err != nil {
		return nil, fmt.Errorf("the manifest's split, which `stip-ci trainer split` writes: %w", err)
	}
	lines := strings.Split(text, "\n")
	if strings.TrimSpace(lines[0]) != splitHeader {
		return nil, fmt.Errorf("%s is not a split of version 1: upgrade stip-ci, or run `stip-ci trainer split`", m.Split)
	}
	splits := Splits{}
	for i, line := range lines[1:] {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		fields := strings.Split(line, "\t")
		if len(fields) != 3 {
			return nil, fmt.Errorf("%s:%d: expected set, project and split, with tabs between", m.Split, i+2)
		}
		if splits[ProjectKey{fields[0], fields[1]}], err = ParseSplit(fields[2]); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", m.Split, i+2, err)
		}
	}
	return splits, nil
}

// Split is the part of the data that an example belongs to.
type Split uint8

// The splits.
const (
	Train Split = iota
	Validation
	Test
)

var splitNames = []string{"train", "validation", "test"}

func (s Split) String() string { return splitNames[s] }

// ParseSplit reads a split's name.
func ParseSplit(name string) (Split, error) {
	index := slices.Index(splitNames, name)
	if index < 0 {
		return 0, fmt.Errorf("unknown split %q: use train, validation or test", name)
	}
	return Split(index), nil
}
