package torch

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
)

func TestFind(t *testing.T) {
	const packaged = "venv [1]/lib/python3.12/site-packages/torch/lib"
	folder := fixture.New(t, fixture.Files{
		"conda/lib/" + libraryFile("torch_cpu"): "", packaged + "/" + libraryFile("torch_cpu"): "", "empty/x": "",
	})
	for _, c := range []struct{ name, flag, variable, value, want string }{
		{"a conda prefix", "conda", "", "", "conda/lib"},
		{"the libraries' folder", "conda/lib", "", "", "conda/lib"},
		{"the flag before the variable", "conda", EnvLibrary, "venv [1]", "conda/lib"},
		{"the variable", "", EnvLibrary, "venv [1]", packaged},
		{"an active virtual environment", "", "VIRTUAL_ENV", "venv [1]", packaged},
		{"an active conda prefix", "", "CONDA_PREFIX", "conda", "conda/lib"},
		{"a wrong flag is not passed over", "empty", "CONDA_PREFIX", "conda", ""},
		{"nothing", "", "", "", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Chdir(folder.Path)
			for _, variable := range []string{EnvLibrary, "VIRTUAL_ENV", "CONDA_PREFIX", "PATH"} {
				t.Setenv(variable, "")
			}
			if c.variable != "" {
				t.Setenv(c.variable, c.value)
			}
			got, err := find(c.flag)
			if filepath.ToSlash(got) != c.want || c.want == "" && (err == nil || !strings.Contains(err.Error(), "pip install torch")) {
				t.Errorf("got %q, %v; want %q, or else how to install it", got, err, c.want)
			}
		})
	}
}
