package project_test

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/project"
)

func TestACycleLoadsOnceFromAnyNumberOfGoroutines(t *testing.T) {
	const count = 200
	root, files := fixture.New(t, nil), project.NewOverlay(nil)
	for i := range count {
		files.Set(root.Join(fmt.Sprintf("%03d.sol", i)), fmt.Sprintf(`import "./%03d.sol"; import "./%03d.sol";`, (i+1)%count, i))
	}
	w := open(t, project.Options{Dir: root.Path, FS: files})
	paths := w.Select(project.Scope{}).Files
	loader, sources := w.NewLoader(paths), make([]*project.Source, count)
	var group sync.WaitGroup
	for i, path := range paths {
		group.Go(func() {
			sources[i], _ = loader.Load(path)
			at := sources[i]
			for range count {
				at = at.Imports[0]
			}
			if at != sources[i] || at.Imports[1] != at {
				t.Errorf("the cycle from %s ends at another source", path)
			}
		})
	}
	group.Wait()
}

func TestSourcesKnowTheirRoleAndCompiler(t *testing.T) {
	folder := fixture.New(t, fixture.Files{
		"foundry.toml": "[profile.default]\nsolc = '0.7.6'", "lib/x/foundry.toml": "[profile.default]\nsolc = '0.8.0'",
		"src/A.sol": `import "./B.sol"; import "x/X.sol"; import "../test/T.sol"; import "./Absent.sol";`,
		"src/B.sol": "", "lib/x/src/X.sol": "", "test/T.sol": "",
	})
	sources, err := project.Load(project.Options{Dir: folder.Path, Paths: []string{"src/A.sol"}})
	if err != nil {
		t.Fatal(err)
	}
	imports := sources[0].Imports
	if imports[0].Dependency || !imports[1].Dependency || !imports[2].Dependency || imports[3] != nil ||
		imports[1].Compilers[0] != "0.7.6" {
		t.Errorf("got %+v, %+v, %+v and %+v", imports[0], imports[1], imports[2], imports[3])
	}
}

func TestAFileOverTheLimitIsRefused(t *testing.T) {
	folder := tree(t, fixture.Files{"A.sol": `import "./Big.sol";`}, "Big.sol")
	if err := os.Truncate(folder.Join("Big.sol"), project.MaxFileSize+1); err != nil {
		t.Fatal(err)
	}
	w := open(t, project.Options{Dir: folder.Path})
	loader := w.NewLoader(w.Select(project.Scope{}).Files)
	if _, err := loader.Load("Big.sol"); err == nil || !strings.Contains(err.Error(), "8 MiB") {
		t.Errorf("got %v", err)
	}
	if source, err := loader.Load("A.sol"); err != nil || source.Imports[0] != nil || len(loader.Missing(source)) != 1 {
		t.Errorf("its importer gives %+v, %v", source, err)
	}
}

func TestTooManyImportsAreRefused(t *testing.T) {
	folder := fixture.New(t, fixture.Files{"A.sol": strings.Repeat(`import "./A.sol";`, project.MaxImports+1)})
	if _, err := project.Load(project.Options{Dir: folder.Path}); err == nil || !strings.Contains(err.Error(), "10000 imports") {
		t.Errorf("got %v", err)
	}
}

func TestOverlay(t *testing.T) {
	folder := fixture.New(t, fixture.Files{"Kept.sol": "// disk", "Edited.sol": "// disk", "Removed.sol": "// disk"})
	files := project.NewOverlay(project.Disk{})
	files.Set(folder.Join("Edited.sol"), "// edited")
	files.Set(folder.Join("new/Added.sol"), "// added")
	files.Remove(folder.Join("Removed.sol"))
	sources, err := project.Load(project.Options{Dir: folder.Path, FS: files})
	got := ""
	for _, source := range sources {
		got += source.Path + source.Tree.Text + ";"
	}
	if err != nil || got != "Edited.sol// edited;Kept.sol// disk;new/Added.sol// added;" {
		t.Errorf("got %s, %v", got, err)
	}
}
