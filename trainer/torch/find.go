package torch

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// EnvLibrary is the environment variable that names libtorch's folder.
const EnvLibrary = "STIP_CI_LIBTORCH"

const installHelp = `install version 2.10 or newer with one of
  pip install torch
  micromamba create -y -p ./libtorch -c conda-forge 'libtorch=2.10.0=cpu_*'   (then pass --libtorch ./libtorch)`

// find returns the folder of libtorch's libraries. A folder that the user named is never passed over for another.
func find(dir string) (string, error) {
	if dir == "" {
		dir = os.Getenv(EnvLibrary)
	}
	if dir != "" {
		if found := under(dir); found != "" {
			return found, nil
		}
		return "", fmt.Errorf("%s holds no %s; %s", dir, libraryFile("torch_cpu"), installHelp)
	}
	for _, prefix := range []string{os.Getenv("VIRTUAL_ENV"), os.Getenv("CONDA_PREFIX")} {
		if found := under(prefix); found != "" {
			return found, nil
		}
	}
	if found := under(pythonPackage()); found != "" {
		return found, nil
	}
	return "", fmt.Errorf("libtorch was not found in a virtual environment, a conda prefix or python3's packages; %s", installHelp)
}

// under looks in the libraries' own folder, a conda prefix, a torch package and a virtual environment.
func under(root string) string {
	if root == "" {
		return ""
	}
	candidates := []string{root, filepath.Join(root, "lib")}
	pythons, _ := os.ReadDir(filepath.Join(root, "lib")) // no such folder, no candidates
	for _, python := range pythons {
		if strings.HasPrefix(python.Name(), "python3") {
			candidates = append(candidates, filepath.Join(root, "lib", python.Name(), "site-packages", "torch", "lib"))
		}
	}
	for _, dir := range candidates {
		if exists(filepath.Join(dir, libraryFile("torch_cpu"))) {
			return dir
		}
	}
	return ""
}

// pythonPackage asks python3 where its torch is, without importing it.
func pythonPackage() string {
	// The working folder leaves the search path, so that a checkout cannot supply its own "torch".
	const script = `import sys; sys.path = [p for p in sys.path if p]
import importlib.util as u; print(u.find_spec("torch").submodule_search_locations[0])`
	out, err := exec.Command("python3", "-c", script).Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(out))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
