package e2e

import (
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/action/githubtest"
	"github.com/stip-ci/stip-ci/internal/fixture"
)

func TestPreCommitInstallsTheHookAndGuardsCommits(t *testing.T) {
	need(t, "pre-commit")
	sources := copySources(t)
	sources.Git("init")
	sources.Commit()
	config := strings.NewReplacer("https://github.com/stip-ci/stip-ci", "file://"+sources.Path, "rev: main", "rev: "+sources.Git("rev-parse", "HEAD"))
	project := fixture.Repository(t, fixture.Files{".pre-commit-config.yaml": config.Replace(yamlBlocks(t, ciPage, "repos")[0]), "foundry.toml": ""})
	environment := newHome(t)
	run(t, project.Path, environment, 0, "pre-commit", "install")
	commit := func(status int, files fixture.Files) string {
		t.Helper()
		project.Write(files)
		project.Git("add", "--all")
		return run(t, project.Path, environment, status, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--message=change")
	}

	has(t, commit(1, fixture.Files{"src/Vault.sol": fixture.Vault}), "Failed", "src/Vault.sol:12:", "[reentrancy]")
	has(t, commit(0, fixture.Files{"src/Vault.sol": githubtest.SafeVault("Vault")}), "Passed")
	has(t, commit(0, fixture.Files{"test/Attack.t.sol": fixture.Vault}), "Passed")
}
