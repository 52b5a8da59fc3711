//go:build !linux && !darwin

package torch

import "errors"

func libraryFile(name string) string { return name + ".dll" }

func open(string) error {
	return errors.New("training runs on Linux and macOS; on Windows, use WSL")
}

func lookUp(name string) function { return function{name: name} }
