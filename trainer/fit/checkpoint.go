package fit

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"time"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/tensorfile"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/weights"
)

var checkpointFormat = tensorfile.Format{Name: "stip-ci-checkpoint", Version: 1}

// Checkpoint is a file that holds a run's state at the end of an epoch.
type Checkpoint struct {
	Path string
	// Fingerprint stands for the data and the settings. A run resumes only from its own checkpoint.
	Fingerprint string
	// Resume starts from the file if there is one.
	Resume bool
	// Interval is the least time between two saves. The last epoch is always saved.
	Interval time.Duration

	saved time.Time
}

type checkpointHeader struct {
	Fingerprint string          `json:"fingerprint"`
	Epochs      int             `json:"epochs"`
	Padding     network.Padding `json:"padding"` // shapes decide the order of sums, and so the last bits
}

func (c *Checkpoint) save(epochs int, last bool, state []torch.Tensor, packer *network.Packer) error {
	if c == nil || !last && time.Since(c.saved) < c.Interval {
		return nil
	}
	c.saved = time.Now()
	tensors := network.Tensors{}
	for i, tensor := range state {
		values := tensor.Values()
		tensors[strconv.Itoa(i)] = weights.Tensor{Shape: []int{len(values)}, Data: values}
	}
	return tensorfile.Write(c.Path, checkpointFormat, checkpointHeader{c.Fingerprint, epochs, packer.Padding}, tensors)
}

// restore returns how many epochs are done.
func (c *Checkpoint) restore(state []torch.Tensor, packer *network.Packer) (epochs int, err error) {
	if c == nil || !c.Resume {
		return 0, nil
	}
	header, tensors, err := tensorfile.Read[checkpointHeader](c.Path, checkpointFormat)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	atomicfile.Release(c.Path) // the next checkpoint replaces it
	for i, tensor := range state {
		stored := tensors[strconv.Itoa(i)]
		if header.Fingerprint != c.Fingerprint || len(stored.Data) != tensor.Len() {
			return 0, fmt.Errorf("%s is from a run with other data or settings: use the same, or start afresh without --resume", c.Path)
		}
		tensor.Set(stored.Data)
	}
	packer.Padding = header.Padding
	return header.Epochs, nil
}
