package trainer

import (
	"cmp"
	"context"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/stip-ci/stip-ci/trainer/torch"
)

// mostGPUJobs is enough to fill an H100.
const mostGPUJobs = 5

// Jobs runs independent trainings side by side, each in a session of its own on one thread. The networks are too small
// to share out well, and this way the number of cores changes no result.
type Jobs struct {
	Torch torch.Options // its Threads is how many run at once, by default one for each core
	// Limit, if set, takes the place of Torch.Threads.
	Limit    int
	Progress *Progress
}

// Run calls work with each index below count.
func (j Jobs) Run(ctx context.Context, name string, count int, work func(context.Context, *torch.Session, int) error) error {
	limit, options := cmp.Or(j.Torch.Threads, runtime.GOMAXPROCS(0)), j.Torch
	options.Threads = 1
	if err := torch.Run(options, func(session *torch.Session) error {
		options.Device = session.Device()
		return nil
	}); err != nil {
		return err
	}
	if options.Device == torch.CUDA {
		limit = min(limit, mostGPUJobs)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(j.Limit, limit))
	bar := j.Progress.Start(name+" on "+string(options.Device), count)
	defer bar.Finish()
	var mutex sync.Mutex
	done := 0
	for i := range count {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := torch.Run(options, func(session *torch.Session) error { return work(ctx, session, i) }); err != nil {
				return err
			}
			mutex.Lock()
			defer mutex.Unlock()
			done++
			bar.Done(done, "")
			return nil
		})
	}
	return group.Wait()
}
