package lsp

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stip-ci/stip-ci/internal/fixture"
)

var (
	benchProject = flag.String("project", "", "the folder that BenchmarkEdit opens")
	benchFile    = flag.String("file", "", "the file that it edits, relative to that folder")
)

// BenchmarkEdit types into the last function of a real file, and waits for the diagnostics of each edit. It reports their latency,
// and the live heap after ten edits and after the last. docs/editors.md has the command.
func BenchmarkEdit(b *testing.B) {
	if *benchProject == "" {
		b.Skip("-project and -file name nothing to edit")
	}
	folder, err := filepath.Abs(*benchProject)
	if err != nil {
		b.Fatal(err)
	}
	content, err := os.ReadFile(filepath.Join(folder, *benchFile))
	if err != nil {
		b.Fatal(err)
	}
	defer debug.SetGCPercent(debug.SetGCPercent(800)) // as the command does
	tree, _ := parse(string(content))
	functions := tree.Contracts[len(tree.Contracts)-1].Functions
	at := functions[len(functions)-1].BodySpan.Start + 1

	e := start(b, fixture.Folder{Path: folder})
	e.open(*benchFile, tree.Text[:at]+" uint256 typed = 0;"+tree.Text[at:])
	var latencies []time.Duration
	edit := func() {
		count, began := len(latencies), time.Now()
		e.edit(*benchFile, fmt.Sprintf("typed = %d;", count), fmt.Sprintf("typed = %d;", count+1))
		if diagnostics := e.next(*benchFile); strings.Contains(summary(diagnostics), "problem") {
			b.Fatalf("the file is not fully scanned: %+v", diagnostics)
		}
		latencies = append(latencies, time.Since(began))
	}
	for range 10 {
		edit()
	}
	early := settledHeap()
	for b.Loop() {
		edit()
	}
	slices.Sort(latencies)
	b.ReportMetric(latencies[len(latencies)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(latencies[len(latencies)*9/10].Seconds()*1000, "p90-ms")
	b.ReportMetric(early, "early-MB")
	b.ReportMetric(settledHeap(), "late-MB")
}

// settledHeap lets the server finish with the files around the edited one. It collects twice, which empties pools.
func settledHeap() (megabytes float64) {
	time.Sleep(2 * time.Second)
	runtime.GC()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}
