package parallel_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/parallel"
)

func TestResultsKeepTheirOrder(t *testing.T) {
	letters := strings.Split(strings.Repeat("abcdefg", 100), "")
	if got := parallel.Map(letters, strings.ToUpper); !slices.Equal(got, strings.Split(strings.Repeat("ABCDEFG", 100), "")) {
		t.Errorf("got %v", got)
	}
}

func TestTheCallerCanRecoverFromAPanic(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "bug" {
			t.Errorf("recovered %v", cause)
		}
	}()
	parallel.Map([]string{"bug"}, func(cause string) int { panic(cause) })
}
