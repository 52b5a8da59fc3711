package weights

import (
	_ "embed"
	"fmt"
	"os"
	"sync"
	"unsafe"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
)

const (
	// Version is the newest format that this build reads, and the one that it writes.
	Version = 2
	// MaxSize leaves room for about forty taught rules.
	MaxSize = 64 << 20

	formatName = "stip-ci-student"
)

// File is what a weights file holds.
type File struct {
	// Student scores the built-in rules.
	Student
	// Revisers hold a team's corrections, and apply in order. Each of their heads has a ReviewName, and may change that verdict.
	Revisers []Student
	Taught   []Taught
	// Card is the model card, in Markdown: data, settings, scores and limits.
	Card string
}

// Taught is a rule that a team added. It has a network of its own, so teaching it changes no other rule's scores.
type Taught struct {
	Rule    TaughtRule
	Student Student // with one head
}

// TaughtRule is what a team writes about its rule.
type TaughtRule struct {
	ID      string `json:"id" toml:"id"`
	Message string `json:"message" toml:"message"`
	Remedy  string `json:"remedy" toml:"remedy"`
	Help    string `json:"help" toml:"help"`   // Markdown
	Level   string `json:"level" toml:"level"` // note, warning or error
	// The rule looks at each token that has one of Words (any word, if there are none) and all of Facts.
	Words []string `json:"words" toml:"words"`
	Facts []string `json:"facts" toml:"facts"`
}

//go:embed student.safetensors
var shipped string

// Shipped gives the embedded student, whose tensors point into the program itself. Callers share it and must not change it.
// It is not checked as Parse would, since that would read every page of it on every run: a test does so.
var Shipped = sync.OnceValue(func() *File {
	file, _, err := decode(unsafe.Slice(unsafe.StringData(shipped), len(shipped)))
	if err != nil {
		panic("the embedded weights are broken: " + err.Error())
	}
	return file
})

// Load reads and checks the weights file at path.
func Load(path string) (*File, error) {
	data, err := readRegular(path)
	if err != nil {
		return nil, fmt.Errorf("weights: %w", err)
	}
	file, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("weights %s: %w", path, err)
	}
	return file, nil
}

func readRegular(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", path)
	case info.Size() > MaxSize:
		return nil, fmt.Errorf("%s: %w", path, errTooLarge)
	}
	return atomicfile.ReadFile(path)
}
