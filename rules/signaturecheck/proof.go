package signaturecheck

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

var merkleProof = segment.NewFact("merkle-proof", "The proof is a Merkle path, and not a signature.")

// proof is a signature or a Merkle path that a trace verifies.
type proof struct {
	where    flow.Where
	at       int32 // how many events came before it
	isMerkle bool
	// message is the digest or the leaf, and signature the rest of what is verified.
	message   *flow.Value
	signature []*flow.Value
	// encodings counts the forms in which the signature is accepted.
	encodings int

	// signer holds the Keys of the values that stand for the signer, or for the root that a path leads to.
	signer map[uint64]bool
	// expected holds what the signer is compared with, in comparisons that have an effect.
	expected []*flow.Value
	// dropped is set if a comparison is made and has no effect.
	dropped     bool
	refusesZero bool

	coverage
}

func (p *proof) noun() string {
	if p.isMerkle {
		return "Merkle proof"
	}
	return "signature"
}

// signatureParams gives the parameters that hold the signature and no part of the message.
func (p *proof) signatureParams() (params uint64) {
	for _, part := range p.signature {
		params |= part.Params
	}
	return params &^ p.message.Params
}

func findProofs(p *segment.Pass) (found []*proof) {
	const mostProofs = 8
	if !p.Trace.Makes(flow.Recover) && !p.Trace.Makes(flow.Hash) {
		return nil
	}
	for _, v := range p.Trace.Values {
		var next *proof
		switch {
		case v.Op == flow.Recover && len(v.Args) > 1 && !multipliesPoints(v):
			next = &proof{where: v.Where, at: v.At, message: v.Args[0], signature: v.Args[1:], signer: map[uint64]bool{v.Key: true}}
		case v.Op == flow.Equal && v.Origin&flow.FromHash != 0:
			next = merkleCheck(v)
		default:
			continue
		}
		if next == nil || next.signatureParams()|next.message.Params == 0 {
			continue
		}
		same := func(other *proof) bool {
			return other.message.Key == next.message.Key && other.signatureParams() == next.signatureParams()
		}
		if at := slices.IndexFunc(found, same); at >= 0 {
			found[at].signer[v.Key] = true
			found[at].encodings++
		} else if len(found) < mostProofs {
			next.encodings = 1
			found = append(found, next)
		}
	}
	return found
}

// multipliesPoints matches ecrecover used as cheap curve arithmetic, as in a VRF. Its digest is zero or a difference, and no message.
func multipliesPoints(recovery *flow.Value) bool {
	digest := recovery.Args[0].Bare()
	return digest.Is(0) || digest.Op == flow.Sub
}

// merkleCheck matches a comparison of a root with a leaf that was hashed with each entry of a list.
func merkleCheck(comparison *flow.Value) *proof {
	for _, side := range comparison.Args {
		if leaf := leafOf(side, 4); leaf != nil && side.Origin&flow.FromHash != 0 && side.Params&^leaf.Params != 0 {
			return &proof{
				where: comparison.Where, isMerkle: true, message: leaf,
				signature: []*flow.Value{side}, signer: map[uint64]bool{side.Key: true},
			}
		}
	}
	return nil
}

// leafOf gives the hash that a loop starts from, or nil.
func leafOf(node *flow.Value, depth int) *flow.Value {
	node = node.Bare()
	switch {
	case node.Op == flow.Varying && node.Args[0].Origin&flow.FromHash != 0:
		return node.Args[0]
	case node.Op == flow.Choice && depth > 0:
		if leaf := leafOf(node.Args[2], depth-1); leaf != nil {
			return leaf
		}
		return leafOf(node.Args[1], depth-1)
	case node.Op == flow.Hash && segment.InDependency(node.Where):
		// Where the library is missing, its stub hashes the leaf with the whole list.
		if parts := flow.HashParts(node); len(parts) == 2 && parts[1].Type.Kind == resolve.Array {
			return parts[0]
		}
	}
	return nil
}

// enforced are the uses by which a comparison makes a difference.
const enforced = flow.Checked | flow.DecidesWrite | flow.DecidesCall | flow.DecidesPayment | flow.DecidesReturn |
	flow.Returned | flow.Stored | flow.Passed

// readComparisons follows the signer through the trace, and notes what it is compared with.
func (s slicer) readComparisons() {
	for _, v := range s.Values() {
		switch v.Op {
		case flow.Choice:
			if s.isSigner(v.Args[1]) || s.isSigner(v.Args[2]) {
				s.signer[v.Key] = true
			}
		case flow.Equal:
			if s.isSigner(v.Args[0]) {
				s.noteComparison(v, v.Args[1])
			} else if s.isSigner(v.Args[1]) {
				s.noteComparison(v, v.Args[0])
			}
		}
	}
	for _, expected := range s.expected {
		if expected.Influence&flow.FromCaller != 0 {
			s.signer[expected.Key] = true
		}
	}
	// The caller may name a signer or root that must in turn equal a stored one.
	for _, v := range s.Values() {
		if v.Op != flow.Equal || v.Uses&flow.Checked == 0 {
			continue
		}
		for i, side := range v.Args {
			other := v.Args[1-i]
			isStored := !s.isSigner(other) && other.Origin&(flow.FromState|flow.FromImmutable) != 0
			if s.isSigner(side) && side.Bare().Op == flow.Param && isStored {
				s.expected = append(s.expected, other)
			}
		}
	}
	s.refusesZero = segment.InDependency(s.where) || slices.ContainsFunc(s.Values(), func(v *flow.Value) bool {
		testsSigner := v.Op == flow.Equal && v.Args[1].Is(0) && s.isSigner(v.Args[0]) || v.Op == flow.Less && s.isSigner(v.Args[1])
		return testsSigner && v.Uses&enforced != 0
	})
}

func (p *proof) isSigner(v *flow.Value) bool { return v != nil && p.signer[v.Key] }

func (p *proof) noteComparison(comparison, other *flow.Value) {
	switch {
	case other.Is(0):
	case comparison.Uses&(enforced|flow.Decides) == 0:
		p.dropped = true
	default:
		p.expected = append(p.expected, other)
	}
}
