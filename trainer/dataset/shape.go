package dataset

import (
	"hash/fnv"
	"slices"
	"strings"
	"text/scanner"
)

const (
	// shingleLength is long enough that unrelated functions share few runs of tokens, though all their names read the same.
	shingleLength = 6
	// nearCopy is the Jaccard similarity left after about one token in thirty has changed.
	nearCopy = 0.7
	// keyShingles is how many of the lowest hashes make a Key: few enough that most near copies agree on them.
	keyShingles = 6
)

// Shape is a piece of code without its names, literals, comments and layout: the sorted hashes of its runs of tokens.
// It rests on no parser, so that the split stays the same from release to release.
type Shape []uint64

// ShapeOf gives the shape of some Solidity.
func ShapeOf(code string) Shape { return shingle(shapeTokens(code)) }

// Key is shared by most near copies. It serves to cap copies, where a miss does no harm.
func (s Shape) Key() uint64 { return combine(s[:min(len(s), keyShingles)]) }

func tokenHash(text string) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(text))
	return hash.Sum64()
}

// combine hashes a run of hashes, the same on every machine and in every run.
func combine(hashes []uint64) (sum uint64) {
	for _, hash := range hashes {
		sum = (sum ^ hash) * 0x9e3779b97f4a7c15
		sum ^= sum >> 29
	}
	return sum
}

// shapeTokens keeps operators, keywords and the names of members, and makes all other names alike.
func shapeTokens(code string) []uint64 {
	var lexer scanner.Scanner
	lexer.Init(strings.NewReader(code))
	lexer.Error = func(*scanner.Scanner, string) {} // Solidity's 'strings' are bad characters to Go
	var tokens []uint64
	for previous, kind := rune(0), lexer.Scan(); kind != scanner.EOF; previous, kind = kind, lexer.Scan() {
		token := uint64(max(kind, 0))
		if kind == scanner.Ident {
			token = 1
			if text := lexer.TokenText(); previous == '.' || shapeKeyword(text) {
				token = tokenHash(text)
			}
		}
		tokens = append(tokens, token)
	}
	return tokens
}

func shapeKeyword(name string) bool {
	switch name {
	case "function", "if", "else", "for", "while", "return", "returns", "require", "assert", "revert", "emit", "delete", "new",
		"assembly", "unchecked", "address", "msg", "block", "tx", "now", "this", "keccak256", "delegatecall", "create", "create2":
		return true
	}
	return false
}

func shingle(tokens []uint64) Shape {
	shape := make(Shape, max(len(tokens)-shingleLength+1, 1))
	for i := range shape {
		shape[i] = combine(tokens[i:min(i+shingleLength, len(tokens))])
	}
	slices.Sort(shape)
	return slices.Compact(shape)
}

// ShapeIndex finds near copies among the shapes added to it. The zero value is empty. Look-ups may run concurrently.
type ShapeIndex struct {
	sizes   []int
	holders map[uint64][]int32
}

// Add stores a shape under the next number, counting from 0.
func (x *ShapeIndex) Add(shape Shape) {
	if x.holders == nil {
		x.holders = map[uint64][]int32{}
	}
	for _, hash := range shape {
		x.holders[hash] = append(x.holders[hash], int32(len(x.sizes)))
	}
	x.sizes = append(x.sizes, len(shape))
}

// NearCopies gives the numbers of the stored shapes that are near copies of shape.
func (x *ShapeIndex) NearCopies(shape Shape) []int {
	shared := make([]int32, len(x.sizes))
	for _, hash := range shape {
		for _, holder := range x.holders[hash] {
			shared[holder]++
		}
	}
	var near []int
	for i, count := range shared {
		if float64(count) >= nearCopy*float64(len(shape)+x.sizes[i]-int(count)) {
			near = append(near, i)
		}
	}
	return near
}

// ShapesByRule keeps a ShapeIndex for each rule, since a label says nothing of other rules.
type ShapesByRule map[string]*ShapeIndex

// Add stores a shape under the rule's next number.
func (s ShapesByRule) Add(rule string, shape Shape) {
	if s[rule] == nil {
		s[rule] = &ShapeIndex{}
	}
	s[rule].Add(shape)
}

// NearCopies gives the numbers of the rule's shapes that are near copies of shape. A nil shape has none.
func (s ShapesByRule) NearCopies(rule string, shape Shape) []int {
	if s[rule] == nil || shape == nil {
		return nil
	}
	return s[rule].NearCopies(shape)
}
