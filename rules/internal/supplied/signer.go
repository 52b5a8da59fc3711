package supplied

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

// WithoutOwnSignature takes back the trust that a signature gives to an input, if an outsider can be the one who signs.
// A signer speaks for their own funds, but has no say over whom the contract calls in its own name.
func (p Pass) WithoutOwnSignature(event *flow.Event, in Input) Input {
	if in.Limits&Signed != 0 && p.anyoneCanSign(event, in.Value) {
		in.Limits = in.Limits&^(Signed|Hashed) | SelfSigned
	}
	return in
}

// anyoneCanSign reports whether the trace compares its signers only with accounts that the caller names, and that are not v.
func (p Pass) anyoneCanSign(event *flow.Event, v *flow.Value) bool {
	compared := false
	for _, guard := range p.Contract.Guards(p.Trace) {
		if guard.Subject.IsCaller() {
			continue
		}
		signer := p.Find(event, guard.Against)
		isAnyAccount := signer.Source == Argument && signer.Limits&^(Signed|Hashed|Denied|Rated|Sometimes|IsCaller|OpenList) == 0
		if guard.Authority != analysis.Anyone || !isAnyAccount || Same(guard.Against, v) {
			return false
		}
		compared = true
	}
	return compared
}
