package scan

import (
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
)

func TestAPanicFailsItsFileAlone(t *testing.T) {
	s, err := Open(Options{Dir: fixture.New(t, fixture.Files{"A.sol": fixture.Vault}).Path})
	if err != nil {
		t.Fatal(err)
	}
	s.config.classifier = nil // using it panics
	result, err := s.Report(t.Context(), s.Files)
	if err != nil || !result.Incomplete() || !strings.Contains(result.Problems[0].Message, "bug in stip-ci") {
		t.Errorf("got %v and %+v", err, result)
	}
}
