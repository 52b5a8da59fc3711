package githubtest

import (
	"io"
	"log"
	"net/http"
	"net/http/cgi"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Git runs git in dir, free of the user's own settings, and gives its output.
func (h *Hub) Git(dir string, args ...string) string {
	h.t.Helper()
	out, err := git(dir, args...)
	if err != nil {
		h.t.Fatalf("git %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return out
}

func git(dir string, args ...string) (string, error) {
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.invalid"}, args...)...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	out, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

// Commit writes files to a branch, which starts from the trunk if it is new, and gives the commit. An empty text deletes.
func (h *Hub) Commit(branch string, files map[string]string) string {
	h.t.Helper()
	if _, err := git(h.origin, "checkout", branch, "--"); err != nil && branch != Trunk {
		h.Git(h.origin, "checkout", "-b", branch, Trunk)
	}
	for name, text := range files {
		path := filepath.Join(h.origin, name)
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if text == "" {
			err = os.Remove(path)
		} else if err == nil {
			err = os.WriteFile(path, []byte(text), 0o644)
		}
		if err != nil {
			h.t.Fatal(err)
		}
	}
	h.Git(h.origin, "add", "--all")
	h.Git(h.origin, "commit", "--allow-empty", "--message", "Change "+branch)
	return h.tip("HEAD")
}

func (h *Hub) tip(ref string) string { return h.Git(h.origin, "rev-parse", ref) }

// merge points ref at a test merge of a branch into the trunk.
func (h *Hub) merge(branch, ref string) string {
	h.Git(h.origin, "checkout", "--detach", Trunk)
	h.Git(h.origin, "merge", "--no-ff", "--no-edit", branch)
	h.Git(h.origin, "update-ref", ref, "HEAD")
	return h.tip(ref)
}

// gitHandler serves the repository to those who have the token.
func (h *Hub) gitHandler() http.HandlerFunc {
	program, _ := exec.LookPath("git")
	backend := &cgi.Handler{
		Path: program, Args: []string{"http-backend"}, Root: "/" + Repository, Stderr: io.Discard, Logger: log.New(io.Discard, "", 0),
		Env: []string{"GIT_PROJECT_ROOT=" + filepath.Join(h.origin, ".git"), "GIT_HTTP_EXPORT_ALL=1"},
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
	commit, err := git(h.origin, "merge-base", "--end-of-options", base, head)
	if err != nil {
		h.refuse(w, http.StatusNotFound, "Not Found")
		return
	}
	answer(w, http.StatusOK, map[string]any{"merge_base_commit": map[string]string{"sha": commit}})
}
