package action

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
	"github.com/stip-ci/stip-ci/internal/project"
)

// TrustWorkspace lets every git that this process starts work in the job's workspace. In a container job
// another user owns it, and the exception that actions/checkout makes ends with its step.
//
// Before 2.38 git takes safe.directory only from its system and global files, so this makes a global file that includes
// the user's own. The function that it gives removes the file.
func TrustWorkspace() (remove func(), err error) {
	folder, err := os.MkdirTemp(os.Getenv("RUNNER_TEMP"), "stip-ci-git-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary configuration for git: %w", err)
	}
	remove = func() { _ = os.RemoveAll(folder) }

	home, _ := os.UserHomeDir()
	xdgFile := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git", "config")
	usersFiles := []string{xdgFile, filepath.Join(cmp.Or(os.Getenv("HOME"), home), ".gitconfig")}
	if named, ok := os.LookupEnv("GIT_CONFIG_GLOBAL"); ok {
		usersFiles = []string{named}
	}
	global := filepath.Join(folder, "global")
	err = errors.Join(
		atomicfile.Write(global, trustingConfig(usersFiles...)), os.Setenv("GIT_CONFIG_GLOBAL", global),
		// Before 2.32 git knows no GIT_CONFIG_GLOBAL, but reads this file as well as ~/.gitconfig.
		atomicfile.MakeFolder(filepath.Join(folder, "git")),
		atomicfile.Write(filepath.Join(folder, "git", "config"), trustingConfig(xdgFile)), os.Setenv("XDG_CONFIG_HOME", folder),
	)
	if err != nil {
		remove()
		return nil, err
	}
	return remove, nil
}

// trustingConfig gives a git configuration that includes some files and then trusts the job's checkouts.
func trustingConfig(included ...string) (config []byte) {
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
	for _, path := range included {
		if absolute, err := filepath.Abs(path); err == nil && path != "" {
			config = fmt.Appendf(config, "[include]\n\tpath = \"%s\"\n", quote.Replace(filepath.ToSlash(absolute)))
		}
	}
	for _, folder := range checkoutFolders() {
		config = fmt.Appendf(config, "[safe]\n\tdirectory = \"%s\"\n", quote.Replace(filepath.ToSlash(folder)))
	}
	return config
}

// checkoutFolders gives the workspace and each folder on the way to working-directory, since actions/checkout's `path`
// can put the repository in any of them. git compares real paths.
func checkoutFolders() []string {
	workspace, err := filepath.EvalSymlinks(os.Getenv("GITHUB_WORKSPACE"))
	if err != nil {
		return nil
	}
	folders := []string{workspace, workspace + "/*"} // the second covers submodules, from git 2.46
	in, _ := readInputs(os.Getenv)                   // Run reports a bad input
	at, _ := filepath.EvalSymlinks(in.dir)
	for ; at != workspace && at != "" && project.Within(workspace, at); at = filepath.Dir(at) {
		folders = append(folders, at)
	}
	return folders
}
