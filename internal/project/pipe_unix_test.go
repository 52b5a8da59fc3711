//go:build unix

package project_test

import (
	"syscall"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/project"
)

// Reading any of these pipes would hang the test.
func TestPipesAreNeverRead(t *testing.T) {
	folder := fixture.New(t, fixture.Files{"A.sol": `import "./Pipe.sol"; import "./Link.sol";`, "Link.sol": "-> Pipe.sol"})
	for _, name := range []string{"Pipe.sol", "foundry.toml"} {
		if err := syscall.Mkfifo(folder.Join(name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	w := open(t, project.Options{Dir: folder.Path})
	loader := w.NewLoader(w.Select(project.Scope{}).Files)
	if source, err := loader.Load("A.sol"); err != nil || len(loader.Missing(source)) != 2 || unscanned(w) != "Link.sol Pipe.sol foundry.toml" {
		t.Errorf("got %+v, %v, with problems %v", source, err, w.Problems())
	}
	if _, err := loader.Load("Pipe.sol"); err == nil {
		t.Error("a pipe was loaded")
	}
}
