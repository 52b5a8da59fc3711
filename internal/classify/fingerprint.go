package classify

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// fingerprint is stored in users' baselines, so it must never change. Equal code in one function has one fingerprint.
func fingerprint(sequence *segment.Sequence) string {
	code := finding.Code(sequence.Site.Source.Tree, sequence.Site.Span)
	sum := sha256.Sum256([]byte(sequence.Rule + "\x00" + sequence.Function.Contract + "\x00" + sequence.Function.Name + "\x00" + code))
	return hex.EncodeToString(sum[:12])
}
