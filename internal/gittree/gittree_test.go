package gittree_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/gittree"
)

func openHead(t *testing.T, dir string) *gittree.Tree {
	t.Helper()
	commit, err := gittree.Resolve(t.Context(), dir, "HEAD")
	if err != nil {
		t.Fatal(err)
	}
	tree, err := gittree.Open(t.Context(), dir, commit)
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func TestFilesComeFromTheCommit(t *testing.T) {
	const odd = "--odd\tname\n/合约.sol"
	for _, format := range []string{"sha1", "sha256"} {
		repo := fixture.New(t, fixture.Files{odd: "committed", "link": "-> target"})
		repo.Git("init", "--object-format="+format)
		repo.Commit()
		repo.Write(fixture.Files{odd: "edited"})

		tree := openHead(t, repo.Path)
		file := tree.Files[odd]
		start, _ := file.Read(3)
		whole, _ := file.Read(100)
		if err := tree.Close(); err != nil || start != "com" || whole != "committed" || !tree.Files["link"].Link {
			t.Errorf("%s: got %q, %q, %v from %v", format, start, whole, err, tree.Files)
		}
		if !file.Holds(strings.NewReader("committed"), 9) || file.Holds(strings.NewReader("edited"), 6) {
			t.Errorf("%s: the hash is not git's", format)
		}
	}
}

func TestRefsThatGiveNoBase(t *testing.T) {
	repo := fixture.Repository(t, nil)
	repo.Git("checkout", "--orphan", "apart")
	repo.Write(fixture.Files{"other": ""})
	repo.Commit()
	for ref, want := range map[string]string{"--all": "is not a ref", "absent": `no commit "absent"`, "main..apart": "no commit",
		"main": "share no history"} {
		if _, err := gittree.MergeBase(t.Context(), repo.Path, ref); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", ref, err, want)
		}
	}
}

func TestAMissingObjectIsAnErrorAndIsNotFetched(t *testing.T) {
	repo := fixture.Repository(t, fixture.Files{"A.sol": "text"})
	id := repo.Git("rev-parse", "HEAD:A.sol")
	repo.Remove(".git/objects/" + id[:2] + "/" + id[2:])
	repo.Git("config", "remote.origin.promisor", "true")
	repo.Git("config", "remote.origin.url", repo.Path)
	repo.Git("config", "remote.origin.uploadpack", "touch fetched; false")

	tree := openHead(t, repo.Path)
	if _, err := tree.Files["A.sol"].Read(100); err == nil || tree.Close() == nil {
		t.Error("there was no error")
	}
	if _, err := os.Stat(repo.Join("fetched")); err == nil {
		t.Error("the repository's command was run")
	}
}
