package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
)

func TestReadmeShowsWhatTheExamplesGive(t *testing.T) {
	readme, err := os.ReadFile("../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	_, shown, _ := strings.Cut(string(readme), "$ go run ./cmd/stip-ci scan examples\n")
	shown, _, _ = strings.Cut(shown, "```")
	printed, _ := command(fixture.Folder{Path: "../.."}, "scan examples").Output()
	// Retraining moves the confidence a little.
	confidence := regexp.MustCompile(`Confidence \d+%`)
	if got := confidence.ReplaceAllString(string(printed), ""); got == "" || got != confidence.ReplaceAllString(shown, "") {
		t.Errorf("the scan prints\n%s\nand the README has\n%s", printed, shown)
	}
}
