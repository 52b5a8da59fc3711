package action_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/action"
	"github.com/stip-ci/stip-ci/internal/fixture"
)

// Old versions of git heed safe.directory only at the scope "global" or "system".
func TestTheWorkspaceIsTrustedInGitsGlobalConfiguration(t *testing.T) {
	folder := fixture.Repository(t, fixture.Files{"home/.gitconfig": "[user]\nname = Mine", `a "b"/sub/pkg/A.sol`: "", "temp/other": ""})
	workspace := folder.Join(`a "b"`)
	for name, value := range map[string]string{
		"HOME": folder.Join("home"), "RUNNER_TEMP": folder.Join("temp"), "GITHUB_WORKSPACE": workspace,
		"INPUT_WORKING_DIRECTORY": "sub/pkg", "XDG_CONFIG_HOME": "", "GIT_CONFIG_GLOBAL": "",
	} {
		t.Setenv(name, value)
	}
	if err := os.Unsetenv("GIT_CONFIG_GLOBAL"); err != nil {
		t.Fatal(err)
	}
	remove, err := action.TrustWorkspace()
	if err != nil {
		t.Fatal(err)
	}
	for _, command := range []string{"git", "env -u GIT_CONFIG_GLOBAL git"} { // the second is how git before 2.32 sees it
		words := strings.Fields(command + " config --list --show-scope")
		out, err := exec.Command(words[0], words[1:]...).Output()
		if err != nil {
			t.Fatal(err)
		}
		has(t, string(out), "global\tuser.name=Mine\n",
			"global\tsafe.directory="+workspace+"\n", "global\tsafe.directory="+workspace+"/sub\n")
	}
	remove()
	if left, _ := os.ReadDir(folder.Join("temp")); len(left) != 1 || folder.Read("home/.gitconfig") != "[user]\nname = Mine" {
		t.Errorf("it left %v", left)
	}
}
