package project_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/project"
)

// readBodies asks for every body that a source reaches, as an analysis might.
func readBodies(source *project.Source) {
	if source == nil {
		return
	}
	for _, function := range source.Tree.Functions {
		function.Body()
	}
	for _, imported := range source.Imports {
		readBodies(imported)
	}
}

func TestAFaultyImportIsNamedOnceAtAnyDepth(t *testing.T) {
	for text, want := range map[string]string{
		"function f() {}":                "",
		"error f();":                     "",
		"function f() { g() }":           "read only in part",
		"function f( {}":                 "read only in part",
		"":                               "declares nothing",
		"pragma solidity ^0.8.0; // f()": "declares nothing",
		"struct S { uint a; }":           "does not declare f",
		`import "./Absent.sol";`:         "was not found",
	} {
		for _, home := range []string{"node_modules/x", "src", "test"} {
			for _, entry := range []string{"F.sol", "All.sol"} {
				folder := fixture.New(t, fixture.Files{
					"src/A.sol":     fmt.Sprintf(`import {f} from "../%s/%s";`, home, entry),
					home + "/F.sol": text, home + "/All.sol": `import {f} from "./F.sol";`,
				})
				w := open(t, project.Options{Dir: folder.Path})
				w.Select(project.Scope{})
				loader := w.NewLoader([]string{"src/A.sol"}) // as in a diff, which scans fewer files than it selects
				source, err := loader.Load("src/A.sol")
				if err != nil {
					t.Fatal(err)
				}
				readBodies(source)
				var said []string
				for _, missing := range loader.Missing(source) {
					said = append(said, missing.Why)
				}
				for _, problem := range w.Problems() {
					said = append(said, problem.Message)
				}
				if len(said) != min(len(want), 1) || !strings.Contains(strings.Join(said, ""), want) || unscanned(w) != "" {
					t.Errorf("%q in %s through %s: got %q, want %q", text, home, entry, said, want)
				}
				if w.NewLoader([]string{home + "/F.sol", home + "/All.sol"}); len(w.Problems()) > 0 {
					t.Errorf("%q in %s: a file that is scanned is also warned of: %v", text, home, w.Problems())
				}
			}
		}
	}
}

func TestAFileOfCommentsIsAFaultOnlyIfSomethingOfItIsUsed(t *testing.T) {
	for importer, faults := range map[string]int{`import "./Slots.sol";`: 0, `import "./Slots.sol"; contract A is Slots {}`: 1} {
		folder := fixture.New(t, fixture.Files{"A.sol": importer, "Slots.sol": strings.Repeat("// a slot\n", 9)})
		w := open(t, project.Options{Dir: folder.Path})
		loader := w.NewLoader(w.Select(project.Scope{}).Files)
		if source, err := loader.Load("A.sol"); err != nil || len(loader.Missing(source)) != faults {
			t.Errorf("%s: got %v, want %d faults", importer, err, faults)
		}
	}
}
