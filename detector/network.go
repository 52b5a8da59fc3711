// Package detector scores token sequences with the student, and grades the scores by its thresholds.
package detector

import (
	"hash/maphash"
	"math"
	"sync"
	"unsafe"

	"github.com/stip-ci/stip-ci/detector/internal/kernel"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/weights"
)

// Logits are one head's two outputs: at least a note, and a finding.
type Logits struct{ Note, Finding float32 }

// Sigmoid turns a logit into the score that thresholds apply to.
func Sigmoid(logit float32) float32 { return float32(1 / (1 + math.Exp(-float64(logit)))) }

// Network runs one student. It is safe for concurrent use.
type Network struct {
	student *weights.Student
	table   []kernel.Row // weights.Taps rows for each entry
	// wordEntries and factEntries are indexed by this build's numbers, and hold -1 for what the student lacks.
	wordEntries, factEntries []int
	firstFact, firstPosition int
	biasEntry                int

	seeds [2]maphash.Seed
	mutex sync.Mutex
	known map[digest]Logits
}

// digest stands for a head and a sequence. At 128 bits, unequal ones never meet.
type digest [2]uint64

// maxKnown keeps the remembered scores within about 10 MB.
const maxKnown = 1 << 18

// NewNetwork needs a student that was read from a file, or made ready by weights.File.Ready.
func NewNetwork(student *weights.Student) *Network {
	table := student.Folded.Table
	return &Network{
		student:       student,
		table:         unsafe.Slice((*kernel.Row)(table), len(table)/kernel.Width),
		wordEntries:   weights.Rows(segment.Words(), student.Words),
		factEntries:   weights.Rows(segment.FactNames(), student.Facts),
		firstFact:     len(student.Words),
		firstPosition: len(student.Words) + len(student.Facts),
		biasEntry:     len(student.Words) + len(student.Facts) + weights.Positions,
		seeds:         [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()},
		known:         map[digest]Logits{},
	}
}

// Logits scores at least one token for the student's head of that index. Equal sequences are scored once.
func (n *Network) Logits(tokens []segment.Token, sink, head int) Logits {
	work := workspaces.Get().(*workspace)
	defer workspaces.Put(work)

	n.lookUp(work, tokens, sink)
	entries := unsafe.Slice((*byte)(unsafe.Pointer(&work.entries[0])), 4*len(work.entries))
	key := digest{maphash.Bytes(n.seeds[0], entries), maphash.Bytes(n.seeds[1], entries) + uint64(head)}
	n.mutex.Lock()
	logits, seen := n.known[key]
	n.mutex.Unlock()
	if seen {
		return logits
	}

	logits = n.forward(work, head)
	n.mutex.Lock()
	if len(n.known) == maxKnown {
		clear(n.known)
	}
	n.known[key] = logits
	n.mutex.Unlock()
	return logits
}

// lookUp lists the table's entries for each token: its word, its facts and, last, its position.
func (n *Network) lookUp(work *workspace, tokens []segment.Token, sink int) {
	entries, starts := work.entries[:0], append(work.starts[:0], 0)
	for t := range tokens {
		if entry := n.wordEntries[tokens[t].Word]; entry >= 0 {
			entries = append(entries, int32(entry))
		}
		for fact := range tokens[t].Facts.All() {
			if entry := n.factEntries[fact]; entry >= 0 {
				entries = append(entries, int32(n.firstFact+entry))
			}
		}
		entries = append(entries, int32(n.firstPosition+weights.PositionRow(t, sink)))
		starts = append(starts, len(entries))
	}
	work.entries, work.starts = entries, starts
}
