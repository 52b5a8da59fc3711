package gittree

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
)

// blobReader asks one `git cat-file` for any number of files.
type blobReader struct {
	cmd      *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
	err      error // the first, after which the stream cannot be trusted
}

func startBlobReader(ctx context.Context, dir string) *blobReader {
	cmd := command(ctx, dir, "cat-file", "--batch")
	requests, inErr := cmd.StdinPipe()
	replies, outErr := cmd.StdoutPipe()
	err := errors.Join(inErr, outErr)
	if err == nil {
		err = cmd.Start()
	}
	return &blobReader{cmd, requests, bufio.NewReader(replies), err}
}

func (r *blobReader) read(id string, limit int64) (string, error) {
	var content strings.Builder
	if r.err == nil {
		if err := r.copy(&content, id, limit); err != nil {
			r.err = fmt.Errorf("git cannot give the object %s, which a partial clone must fetch first: %w", id, err)
		}
	}
	return content.String(), r.err
}

func (r *blobReader) copy(content io.Writer, id string, limit int64) error {
	if _, err := fmt.Fprintln(r.requests, id); err != nil {
		return err
	}
	header, err := r.replies.ReadString('\n')
	if err != nil {
		return err
	}
	var size int64
	if _, err := fmt.Sscanf(header, id+" blob %d", &size); err != nil {
		return errors.New("it is missing")
	}
	kept, err := io.CopyN(content, r.replies, min(size, limit))
	if err != nil {
		return err
	}
	_, err = io.CopyN(io.Discard, r.replies, size-kept+1) // a newline ends the reply
	return err
}

func (r *blobReader) close() error {
	if r.cmd.Process != nil {
		_ = r.requests.Close()
		_ = r.cmd.Wait() // whatever went wrong has shown in a read
	}
	return r.err
}
