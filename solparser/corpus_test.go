package solparser

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
)

// eachSource visits the Solidity files of a public set, by their paths within STIP_CI_DATA.
func eachSource(t testing.TB, set string, visit func(path, text string)) {
	data := os.DirFS(fixture.Data(t))
	err := fs.WalkDir(data, set, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(path) != ".sol" {
			return err
		}
		text, err := fs.ReadFile(data, path)
		visit(path, string(text))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestPublicSets(t *testing.T) {
	list, err := os.ReadFile("testdata/invalid.txt")
	if err != nil {
		t.Fatal(err)
	}
	invalid := strings.Split(string(list), "\n")
	for _, set := range []struct {
		name          string
		files, sample int // every sample-th file also goes through the stock parser
	}{{"solc-tests", 1516, 1}, {"wild", 7501, 100}, {"forge", 32337, 100}} {
		t.Run(set.name, func(t *testing.T) {
			files := 0
			eachSource(t, set.name, func(path, text string) {
				file := Parse(text)
				if failed := len(file.Errors) > 0; failed != slices.Contains(invalid, path) {
					t.Errorf("%s: failed is %v%s", path, failed, showErrors(file))
				}
				if files++; files%set.sample == 0 {
					checkAnyInput(t, text)
				}
			})
			if files != set.files {
				t.Errorf("read %d files, want %d", files, set.files)
			}
		})
	}
}

// BenchmarkParse reads every twentieth file of the audited projects.
func BenchmarkParse(b *testing.B) {
	var texts []string
	files, size := 0, 0
	eachSource(b, "forge", func(_, text string) {
		if files++; files%20 == 0 {
			texts, size = append(texts, text), size+len(text)
		}
	})
	for _, way := range []struct {
		name  string
		parse func(string) *File
	}{{"own", Parse}, {"dependency", ParseDependency}} {
		b.Run(way.name, func(b *testing.B) {
			b.SetBytes(int64(size))
			b.ReportAllocs()
			for b.Loop() {
				for _, text := range texts {
					way.parse(text)
				}
			}
		})
	}
}
