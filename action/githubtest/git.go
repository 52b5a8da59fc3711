package githubtest

import (
	"io"
	"log"
	"net/http"
	"net/http/cgi"
	"os"
	"os/exec"
	"strings"

	"github.com/stip-ci/stip-ci/internal/fixture"
)

// ask is for the handlers, where git's refusal is an answer and does not end the test.
func (h *Hub) ask(args ...string) (string, error) {
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Env = h.origin.Path, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	out, err := cmd.Output()
	return strings.TrimSpace(string(out)), err
}

// Commit writes files to a branch, which starts from the trunk if it is new, and gives the commit. An empty text deletes.
func (h *Hub) Commit(branch string, files map[string]string) string {
	h.t.Helper()
	if _, err := h.ask("checkout", branch, "--"); err != nil && branch != Trunk {
		h.origin.Git("checkout", "-b", branch, Trunk)
	}
	for name, text := range files {
		if text == "" {
			h.origin.Remove(name)
		} else {
			h.origin.Write(fixture.Files{name: text})
		}
	}
	h.origin.Commit()
	return h.tip("HEAD")
}

// CatchUp brings the trunk's commits into a branch, by "rebase" or by "merge". GitHub keeps the branch's old commit.
func (h *Hub) CatchUp(branch, way string) {
	h.origin.Git("checkout", branch, "--")
	h.origin.Git("update-ref", "refs/kept/"+h.tip(branch), branch)
	h.origin.Git(way, Trunk)
}

func (h *Hub) tip(ref string) string { return h.origin.Git("rev-parse", ref) }

// merge points ref at a test merge of a branch into the trunk.
func (h *Hub) merge(branch, ref string) string {
	h.origin.Git("checkout", "--detach", Trunk)
	h.origin.Git("merge", "--no-ff", "--no-edit", branch)
	h.origin.Git("update-ref", ref, "HEAD")
	return h.tip(ref)
}

// gitHandler serves the repository to those who have the token.
func (h *Hub) gitHandler() http.HandlerFunc {
	program, _ := exec.LookPath("git")
	backend := &cgi.Handler{
		Path: program, Args: []string{"http-backend"}, Root: "/" + Repository, Stderr: io.Discard, Logger: log.New(io.Discard, "", 0),
		Env: []string{"GIT_PROJECT_ROOT=" + h.origin.Join(".git"), "GIT_HTTP_EXPORT_ALL=1"},
	}
	return func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != Token || len(r.Header.Values("Authorization")) != 1 {
			http.NotFound(w, r)
			return
		}
		backend.ServeHTTP(w, r)
	}
}

func (h *Hub) compare(w http.ResponseWriter, r *http.Request) {
	base, head, _ := strings.Cut(r.PathValue("range"), "...")
	commit, err := h.ask("merge-base", "--end-of-options", base, head)
	if err != nil {
		h.refuse(w, http.StatusNotFound, "Not Found")
		return
	}
	answer(w, http.StatusOK, map[string]any{"merge_base_commit": map[string]string{"sha": commit}})
}
