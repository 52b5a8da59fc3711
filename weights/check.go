package weights

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
)

// maxMagnitude is far above any trained value. A diverged run passes it long before its values turn infinite.
const maxMagnitude = 1e9

func (f *File) check() error {
	if err := f.Student.check(); err != nil {
		return err
	}
	var rules []string
	for _, head := range f.Heads {
		rules = append(rules, head.Rule)
	}
	for i := range f.Revisers {
		if err := f.Revisers[i].checkReviser(rules); err != nil {
			return fmt.Errorf("reviser %d: %w", i+1, err)
		}
	}
	for _, taught := range f.Taught {
		if err := errors.Join(taught.Rule.Check(), taught.Student.check()); err != nil {
			return fmt.Errorf("taught rule %q: %w", taught.Rule.ID, err)
		}
		if heads := taught.Student.Heads; len(heads) != 1 || heads[0].Rule != taught.Rule.ID {
			return fmt.Errorf("taught rule %q: its network must have one head, of that name", taught.Rule.ID)
		}
		rules = append(rules, taught.Rule.ID)
	}
	return checkNames("rule", rules)
}

// checkReviser wants each head to review one of the file's own rules, since corrections mean nothing under another student.
func (s *Student) checkReviser(rules []string) error {
	for _, head := range s.Heads {
		rule, grade, _ := strings.Cut(head.Rule, "/")
		if _, ok := ParseGrade(grade); !ok || !slices.Contains(rules, rule) {
			return fmt.Errorf("its head %q reviews no verdict of this file's student", head.Rule)
		}
	}
	return s.check()
}

// Check says what is wrong with a rule's definition, if anything.
func (r TaughtRule) Check() error {
	switch {
	case r.ID == "" || r.ID[0] == '-' || len(r.ID) > 64 || strings.Trim(r.ID, "abcdefghijklmnopqrstuvwxyz0123456789-") != "":
		return errors.New("id must be up to 64 lower-case letters, digits and hyphens, such as tx-origin")
	case strings.TrimSpace(r.Message) == "" || strings.TrimSpace(r.Help) == "":
		return errors.New("message and help must not be empty")
	case strings.ContainsFunc(r.Message+r.Remedy, unicode.IsControl):
		return errors.New("message and remedy must each be one line of text")
	case strings.ContainsFunc(r.Help, func(c rune) bool { return unicode.IsControl(c) && !unicode.IsSpace(c) }):
		return errors.New("help holds a control character")
	case !slices.Contains([]string{"note", "warning", "error"}, r.Level):
		return fmt.Errorf("level is %q, want note, warning or error", r.Level)
	case len(r.Words)+len(r.Facts) == 0:
		return errors.New("words or facts must say which tokens to look at")
	}
	return nil
}

func (s *Student) check() error {
	if err := errors.Join(checkNames("word", s.Words), checkNames("fact", s.Facts)); err != nil {
		return err
	}
	for _, head := range s.Heads {
		if !(head.Note > 0 && head.Note <= 1 && head.Finding > 0 && head.Finding <= 1) {
			return fmt.Errorf("rule %q has thresholds %v and %v, want above 0 and at most 1", head.Rule, head.Note, head.Finding)
		}
		for _, line := range head.Calibration {
			if sum := float64(line.Slope + line.Intercept); line.Slope < 0 || math.IsNaN(sum) || math.IsInf(sum, 0) {
				return fmt.Errorf("rule %q has the calibration %v, want finite numbers and a slope of at least 0", head.Rule, line)
			}
		}
	}
	for _, spec := range s.Layout() {
		if shape := s.Tensors[spec.Name].Shape; !slices.Equal(shape, spec.Shape) {
			return fmt.Errorf("tensor %q has shape %v, want %v", spec.Name, shape, spec.Shape)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Tensors)) {
		if err := s.Tensors[name].check(name); err != nil {
			return err
		}
	}
	for _, part := range s.foldedParts(&s.Folded) {
		if err := checkValues(part.Name, *part.values); err != nil {
			return err
		}
	}
	return nil
}

func (t Tensor) check(name string) error {
	size := 1
	for _, n := range t.Shape {
		size *= n
	}
	if size != len(t.Data) {
		return fmt.Errorf("tensor %q has shape %v but %d values", name, t.Shape, len(t.Data))
	}
	return checkValues(name, t.Data)
}

func checkValues(name string, values []float32) error {
	for _, value := range values {
		// Without the sign, the bits of floats are in the order of their sizes, and those of NaN are the highest.
		if math.Float32bits(value)&^(1<<31) > math.Float32bits(maxMagnitude) {
			return fmt.Errorf("tensor %q holds %v: its training diverged", name, value)
		}
	}
	return nil
}

func checkNames(kind string, names []string) error {
	seen := make(map[string]bool, len(names))
	for _, name := range names {
		if name == "" || strings.ContainsFunc(name, unicode.IsSpace) {
			return fmt.Errorf("%s %q is empty or holds a space", kind, name)
		}
		if seen[name] {
			return fmt.Errorf("%s %q is listed twice", kind, name)
		}
		seen[name] = true
	}
	return nil
}
