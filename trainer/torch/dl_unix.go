//go:build linux || darwin

package torch

import (
	"runtime"

	"github.com/ebitengine/purego"
)

func libraryFile(name string) string {
	if runtime.GOOS == "darwin" {
		return "lib" + name + ".dylib"
	}
	return "lib" + name + ".so"
}

func open(path string) error {
	_, err := purego.Dlopen(path, purego.RTLD_LAZY|purego.RTLD_GLOBAL)
	return err
}

// lookUp finds a symbol in any library that is open, or returns 0.
func lookUp(name string) function {
	address, _ := purego.Dlsym(purego.RTLD_DEFAULT, name) // callers know which symbols may be missing
	return function{name, address}
}
