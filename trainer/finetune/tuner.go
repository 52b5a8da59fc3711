// Package finetune retrains a student on a team's own verdicts, and teaches it new rules.
package finetune

import (
	"context"
	"hash/crc32"
	"math/rand/v2"

	"github.com/stip-ci/stip-ci/trainer"
	"github.com/stip-ci/stip-ci/trainer/fit"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/torch"
)

// Tuner retrains in one session.
type Tuner struct {
	Session  *torch.Session
	Seed     uint64
	Progress *trainer.Progress // may be nil
}

// random gives each step its own stream, so that adding a rule changes no other.
func (t *Tuner) random(step string) *rand.Rand {
	return rand.New(rand.NewPCG(t.Seed, uint64(crc32.ChecksumIEEE([]byte(step)))))
}

// fit runs a plan for at least the given number of steps. A team's examples are too few to estimate batch norm from.
func (t *Tuner) fit(ctx context.Context, name string, student *network.Student, plan fit.Plan, steps int) error {
	plan.FreezeNorm, plan.Seed = true, t.random(name).Uint64()
	plan.Epochs = plan.EpochsFor(steps)
	bar := t.Progress.Start(name, plan.Epochs)
	defer bar.Finish()
	plan.Progress = bar.Set
	return fit.Run(ctx, student, plan)
}
