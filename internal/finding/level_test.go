package finding_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/finding"
)

func TestLevelsKeepTheirNames(t *testing.T) {
	for name, want := range map[string]finding.Level{"off": finding.Silent, "note": finding.Note, "warning": finding.Warning,
		"error": finding.Error} {
		var level finding.Level
		if err := level.UnmarshalText([]byte(name)); err != nil || level != want || level.String() != name {
			t.Errorf("%s gave %v, %v", name, level, err)
		}
	}
	if _, err := finding.ParseLevel("high"); err == nil {
		t.Error("high is no level")
	}
}
