package project

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxRemappings bounds the work for one import.
const maxRemappings = 5000

// remapping is solc's `context:prefix=target`.
type remapping struct{ context, prefix, target string }

func (l *layout) readRemappings(text string) (first error) {
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' || strings.HasPrefix(line, "//") {
			continue
		}
		if err := l.addRemapping(line); err != nil {
			first = cmp.Or[error](first, lineError{i + 1, 1, err})
		}
	}
	return first
}

func (l *layout) addRemapping(line string) error {
	if len(l.remappings) == maxRemappings {
		return fmt.Errorf("it is over the limit of %d remappings", maxRemappings)
	}
	from, target, ok := strings.Cut(line, "=")
	context, prefix, hasContext := strings.Cut(from, ":")
	if !hasContext || strings.HasPrefix(prefix, "//") {
		context, prefix = "", from
	}
	prefix = strings.TrimSpace(prefix)
	if !ok || prefix == "" {
		return errors.New("a remapping must have the form prefix=target")
	}
	if strings.ContainsAny(strings.TrimSpace(from)[:1], `"'`) {
		return errors.New("a remapping must not be in quotes")
	}
	target = strings.TrimSpace(target)
	if strings.HasSuffix(prefix, "/") && target != "" && !strings.HasSuffix(target, "/") {
		target += "/" // as Foundry does
	}
	l.remappings = append(l.remappings, remapping{strings.TrimPrefix(strings.TrimSpace(context), "./"), prefix, target})
	return nil
}

// addFirstRemapping adds a remapping that wins over the others of its prefix.
func (l *layout) addFirstRemapping(line string) error {
	if err := l.addRemapping(line); err != nil {
		return err
	}
	last := len(l.remappings) - 1
	l.remappings = slices.Insert(l.remappings[:last], 0, l.remappings[last])
	return nil
}

// remap applies the remapping with the longest context, and among those the longest prefix, as solc does.
func (l *layout) remap(importer *node, path string) (target string, ok bool) {
	from := l.relative(importer)
	var best *remapping
	for i := range l.remappings {
		next := &l.remappings[i]
		if !strings.HasPrefix(path, next.prefix) || !strings.HasPrefix(from, next.context) {
			continue
		}
		if best == nil || cmp.Or(cmp.Compare(len(next.context), len(best.context)), cmp.Compare(len(next.prefix), len(best.prefix))) > 0 {
			best = next
		}
	}
	if best == nil {
		return "", false
	}
	return l.abs(best.target + path[len(best.prefix):]), true
}
