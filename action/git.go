package action

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/stip-ci/stip-ci/internal/gittree"
)

// checkout is the repository that the job has checked out, most often as one commit with no history.
type checkout struct {
	dir              string
	serverURL, token string
}

func (c checkout) git(ctx context.Context, args ...string) (string, error) {
	return c.gitWith(ctx, nil, args...)
}

func (c checkout) gitWith(ctx context.Context, config [][2]string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{"--literal-pathspecs"}, args...)...)
	cmd.Dir = c.dir
	cmd.Env = append(os.Environ(), "GIT_TERMINAL_PROMPT=0", "GCM_INTERACTIVE=never")
	cmd.Env = append(cmd.Env, gitConfig(append(config, [2]string{"core.fsmonitor", "false"}, [2]string{"core.hooksPath", os.DevNull}))...)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		said, _, _ := bytes.Cut(bytes.TrimSpace(exit.Stderr), []byte("\n"))
		err = fmt.Errorf("git says: %s", bytes.TrimPrefix(said, []byte("fatal: ")))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// gitConfig gives the variables that add settings to git's. Unlike arguments, other users cannot read them.
func gitConfig(settings [][2]string) (variables []string) {
	count, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	for _, setting := range settings {
		variables = append(variables,
			fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", count, setting[0]),
			fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", count, setting[1]))
		count++
	}
	return append(variables, fmt.Sprintf("GIT_CONFIG_COUNT=%d", count))
}

// head gives the checked-out commit and its parents, which a shallow clone names only in the commit's own text.
func (c checkout) head(ctx context.Context) (commit string, parents []string, err error) {
	commit, err = c.git(ctx, "rev-parse", "--verify", "HEAD")
	if err != nil {
		return "", nil, err
	}
	text, err := c.git(ctx, "cat-file", "commit", commit)
	header, _, _ := strings.Cut(text, "\n\n")
	for line := range strings.SplitSeq(header, "\n") {
		if parent, ok := strings.CutPrefix(line, "parent "); ok {
			parents = append(parents, parent)
		}
	}
	return commit, parents, err
}

// need fetches those of the commits that the checkout lacks, with no history if it has none itself.
func (c checkout) need(ctx context.Context, commits ...string) error {
	var missing []string
	for _, commit := range commits {
		if !isCommitID(commit) {
			return fmt.Errorf("%q is not a commit", commit)
		}
		if _, err := c.git(ctx, "cat-file", "-e", commit+"^{commit}"); err != nil {
			missing = append(missing, commit)
		}
	}
	if len(missing) == 0 {
		return nil
	}
	return c.fetch(ctx, "--depth=1", missing...)
}

// fetch applies depth, an option of git fetch, only to a shallow checkout, so that a full one stays full.
func (c checkout) fetch(ctx context.Context, depth string, revisions ...string) error {
	args := []string{"fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-auto-gc"}
	if gittree.Shallow(ctx, c.dir) {
		// Unless told of HEAD, git names only commits with a ref as those that it has, and may be sent every file again.
		args = append(args, depth, "--negotiation-tip=HEAD")
	}
	return c.online(ctx, append(append(args, "--", "origin"), revisions...)...)
}

// online runs git with the checkout's own credentials and then, since it may have kept none, with the token.
func (c checkout) online(ctx context.Context, args ...string) error {
	_, err := c.git(ctx, args...)
	if err != nil && c.token != "" {
		header := "http." + c.serverURL + "/.extraHeader"
		credentials := base64.StdEncoding.EncodeToString([]byte("x-access-token:" + c.token))
		settings := [][2]string{{header, ""}, {header, "Authorization: Basic " + credentials}, {"http.followRedirects", "false"}}
		_, err = c.gitWith(ctx, settings, args...)
	}
	return err
}

// fillIn makes a partial clone fetch the files that differ in base. The scan itself never goes to the network.
func (c checkout) fillIn(ctx context.Context, base string) error {
	if partial, _ := c.git(ctx, "config", "--bool", "remote.origin.promisor"); partial != "true" {
		return nil
	}
	return c.online(ctx, "diff-tree", "-r", "--numstat", base, "HEAD")
}

// leftOut names a Solidity file among paths that a sparse checkout lacks, if there is one.
func (c checkout) leftOut(ctx context.Context, paths []string) string {
	listing, _ := c.git(ctx, append([]string{"ls-files", "-t", "-z", "--"}, paths...)...)
	for entry := range strings.SplitSeq(listing, "\x00") {
		if path, ok := strings.CutPrefix(entry, "S "); ok && strings.HasSuffix(strings.ToLower(path), ".sol") {
			return path
		}
	}
	return ""
}

// isCommitID is false for the zeros that stand for no commit.
func isCommitID(id string) bool {
	return (len(id) == 40 || len(id) == 64) && strings.Trim(id, "0123456789abcdef") == "" && strings.Trim(id, "0") != ""
}
