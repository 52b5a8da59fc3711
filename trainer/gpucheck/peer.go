package gpucheck

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/torch"
)

//go:embed peer.py
var peerScript string

// peerJob is what peer.py reads from its standard input.
type peerJob struct {
	Model   string
	Device  torch.Device
	Tensors network.Tensors
	Batches []peerBatch
	Logits  []network.Logits // ours, of the first batch
}

type peerBatch struct {
	torch.Feed
	Samples int
}

// peerSpeed runs the same network on the same batches in PyTorch.
func (c check) peerSpeed(ctx context.Context, name, python string) (samplesPerSecond float64, err error) {
	job := peerJob{Model: name, Device: c.options.Device}
	var items []network.Item
	for _, sample := range c.samples {
		items = append(items, sample.Bag...)
	}
	if err := c.withModel(c.options, name, func(model network.Model) error {
		job.Tensors = model.Parameters().Values()
		packer, rest := network.NewPacker(model.Format(), positions), items
		for range 16 {
			packer.Reset()
			rest = rest[packer.Fill(rest):]
			job.Batches = append(job.Batches, peerBatch{packer.Feed(), packer.Len()})
		}
		job.Logits = network.Score(model, items[:job.Batches[0].Samples])
		return nil
	}); err != nil {
		return 0, err
	}
	input, err := json.Marshal(job)
	if err != nil {
		return 0, err
	}
	peer := exec.CommandContext(ctx, python, "-c", peerScript)
	peer.Stdin, peer.Stderr = bytes.NewReader(input), os.Stderr
	output, err := peer.Output()
	if err != nil {
		return 0, fmt.Errorf("PyTorch under %s: %w", python, err)
	}
	return strconv.ParseFloat(strings.TrimSpace(string(output)), 64)
}
