package finding

import (
	"fmt"
	"slices"
)

// Level orders findings by weight. The zero value is silence.
type Level uint8

// The levels, as SARIF names them.
const (
	Silent Level = iota
	Note
	Warning
	Error
)

var levelNames = [...]string{Silent: "off", Note: "note", Warning: "warning", Error: "error"}

// String gives the level's name in SARIF and in the settings, where Silent is "off".
func (l Level) String() string { return levelNames[l] }

// ParseLevel is the reverse of String.
func ParseLevel(name string) (Level, error) {
	level := slices.Index(levelNames[:], name)
	if level < 0 {
		return Silent, fmt.Errorf("%q is not a level: use off, note, warning or error", name)
	}
	return Level(level), nil
}

// MarshalText writes the level's name.
func (l Level) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads a level's name.
func (l *Level) UnmarshalText(name []byte) (err error) {
	*l, err = ParseLevel(string(name))
	return err
}
