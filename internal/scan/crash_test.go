package scan

import (
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/classify"
	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/project"
)

func TestAPanicFailsItsFileAlone(t *testing.T) {
	w, err := project.Open(project.Options{Dir: fixture.New(t, fixture.Files{"A.sol": fixture.Vault}).Path})
	if err != nil {
		t.Fatal(err)
	}
	a := newAnalysis(w, &classify.Classifier{})
	a.classifier = nil // using the nil detector panics
	if err := a.add(t.Context(), w.Select(project.Scope{}).Files); err != nil || !a.failed("A.sol") || !strings.Contains(a.problems["A.sol"][0].Message, "bug in stip-ci") {
		t.Errorf("got %v and %+v", err, a.problems)
	}
}
