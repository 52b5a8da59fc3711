package trainer

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/stip-ci/stip-ci/trainer/fit"
)

// Checkpoints are the files, one for each stage, from which an interrupted run can carry on.
type Checkpoints struct {
	prefix, fingerprint string
	resume              bool
}

// NewCheckpoints keeps a run's checkpoints beside its output. Data is the bytes that the run learns from.
func NewCheckpoints(output string, resume bool, settings Settings, data []byte) *Checkpoints {
	return &Checkpoints{output, fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%+v %x", settings, sha256.Sum256(data)))), resume}
}

// forJob gives the checkpoints of one of the run's teachers.
func (c *Checkpoints) forJob(job int) *Checkpoints {
	if c == nil {
		return nil
	}
	return &Checkpoints{fmt.Sprintf("%s.%d", c.prefix, job+1), c.fingerprint, c.resume}
}

func (c *Checkpoints) of(stage Stage) *fit.Checkpoint {
	if c == nil {
		return nil
	}
	path := fmt.Sprintf("%s.%s.checkpoint", c.prefix, stage)
	return &fit.Checkpoint{Path: path, Fingerprint: c.fingerprint, Resume: c.resume, Interval: 10 * time.Second}
}

// Remove deletes the checkpoints, once the output is safe.
func (c *Checkpoints) Remove() error {
	all := []*fit.Checkpoint{c.of(Pre), c.of(DataFree), c.of(Post)}
	for job := range mostTeachers {
		all = append(all, c.forJob(job).of(TeacherStage), c.forJob(job).of(Pre))
	}
	for _, checkpoint := range all {
		if err := os.Remove(checkpoint.Path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
