// Package gittree reads a commit's files from git, leaving the work tree and the index alone.
package gittree

import (
	"bytes"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unsafe"
)

// How git marks what is not a plain file.
const (
	linkMode      = "120000"
	submoduleMode = "160000"
)

// Tree is the files of one commit. It is safe for concurrent use, and must be closed.
type Tree struct {
	Dir    string // the top of the work tree
	Commit string
	// Files and Submodules are by path from Dir, with forward slashes. Submodules gives the commit of each.
	Files      map[string]File
	Submodules map[string]string

	ctx   context.Context
	mu    sync.Mutex
	blobs *blobReader // started on first use
}

// File is a file or a symbolic link of a Tree.
type File struct {
	ID   string
	Link bool // its content is then its target
	tree *Tree
}

// command runs git so that nothing that the repository configures is executed. The plumbing used here applies no
// filter and runs no hook, which leaves the file-system monitor and a partial clone's fetch on demand.
func command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", append([]string{"--no-pager", "--no-replace-objects", "-c", "core.fsmonitor=false"}, args...)...)
	cmd.Dir = dir
	// A git hook inherits variables that would tie git to another repository than dir's.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE" || name == "GIT_COMMON_DIR"
	})
	cmd.Env = append(cmd.Env, "GIT_ALLOW_PROTOCOL=none", "GIT_NO_LAZY_FETCH=1")
	return cmd
}

// errSilent is git's way of saying no.
var errSilent = errors.New("git gave no answer")

func output(ctx context.Context, dir string, args ...string) (string, error) {
	out, err := command(ctx, dir, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = errSilent
		if said, _, _ := bytes.Cut(bytes.TrimSpace(exit.Stderr), []byte("\n")); len(said) > 0 {
			err = fmt.Errorf("git says: %s", bytes.TrimPrefix(said, []byte("fatal: ")))
		}
	}
	return string(out), err
}

func checkRef(ref string) error {
	if strings.HasPrefix(ref, "-") {
		return fmt.Errorf("%q is not a ref", ref)
	}
	return nil
}

// Resolve gives the commit that a ref names.
func Resolve(ctx context.Context, dir, ref string) (string, error) {
	if err := checkRef(ref); err != nil {
		return "", err
	}
	commit, err := output(ctx, dir, "rev-parse", "--quiet", "--verify", ref+"^{commit}")
	if errors.Is(err, errSilent) || strings.HasPrefix(commit, "^") {
		return "", fmt.Errorf("there is no commit %q here; check its name, or fetch it", ref)
	}
	return strings.TrimSpace(commit), err
}

// MergeBase gives the commit at which HEAD parted from a ref.
func MergeBase(ctx context.Context, dir, ref string) (string, error) {
	if err := checkRef(ref); err != nil {
		return "", err
	}
	commit, err := output(ctx, dir, "merge-base", ref, "HEAD")
	if errors.Is(err, errSilent) {
		return "", fmt.Errorf("%q and HEAD share no history here; in a shallow clone, run 'git fetch --unshallow'", ref)
	}
	if err != nil {
		if _, unknown := Resolve(ctx, dir, ref); unknown != nil {
			return "", unknown
		}
	}
	return strings.TrimSpace(commit), err
}

// Shallow reports whether the clone lacks part of its history.
func Shallow(ctx context.Context, dir string) bool {
	answer, _ := output(ctx, dir, "rev-parse", "--is-shallow-repository")
	return strings.TrimSpace(answer) == "true"
}

// Open lists a commit, given by its full name.
func Open(ctx context.Context, dir, commit string) (*Tree, error) {
	if err := checkRef(commit); err != nil {
		return nil, err
	}
	listing, err := output(ctx, dir, "ls-tree", "-r", "-z", "--full-tree", commit)
	if err != nil {
		return nil, err
	}
	t := &Tree{Dir: dir, Commit: commit, Files: map[string]File{}, Submodules: map[string]string{}, ctx: ctx}
	for record := range strings.SplitSeq(listing, "\x00") {
		// Each is "MODE TYPE ID\tPATH". A crafted tree can hold ".." as a name.
		head, path, _ := strings.Cut(record, "\t")
		if !filepath.IsLocal(path) {
			continue
		}
		id := head[strings.LastIndexByte(head, ' ')+1:]
		if strings.HasPrefix(head, submoduleMode) {
			t.Submodules[path] = id
		} else {
			t.Files[path] = File{ID: id, Link: strings.HasPrefix(head, linkMode), tree: t}
		}
	}
	return t, nil
}

// Holds reports whether the file's content is the size bytes that content gives, without asking git.
func (f File) Holds(content io.Reader, size int64) bool {
	hash := sha1.New()
	if len(f.ID) == 2*sha256.Size {
		hash = sha256.New()
	}
	_, _ = fmt.Fprintf(hash, "blob %d\x00", size)
	_, err := io.Copy(hash, content)
	return err == nil && hex.EncodeToString(hash.Sum(nil)) == f.ID
}

// HoldsText is Holds for a text in hand, which it does not copy.
func (f File) HoldsText(text string) bool {
	return f.Holds(bytes.NewReader(unsafe.Slice(unsafe.StringData(text), len(text))), int64(len(text)))
}

// Read gives the file's content, or its first limit bytes.
func (f File) Read(limit int64) (string, error) {
	t := f.tree
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.blobs == nil {
		t.blobs = startBlobReader(t.ctx, t.Dir)
	}
	return t.blobs.read(f.ID, limit)
}

// Close ends the git process, if there is one. It gives the first error that a Read met.
func (t *Tree) Close() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.blobs == nil {
		return nil
	}
	return t.blobs.close()
}
