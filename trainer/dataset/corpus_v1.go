package dataset

import "github.com/stip-ci/stip-ci/internal/segment"

// tokenV1 is a token of a corpus of version 1, which had room for 256 facts.
type tokenV1 struct {
	Word  uint16
	Facts [4]uint64
}

func (t tokenV1) numbers() (word uint16, facts []uint16) {
	var set segment.Facts
	copy(set[:], t.Facts[:])
	return t.Word, storeToken(Token{Facts: set}).Facts
}
