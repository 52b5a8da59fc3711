package torch

import "fmt"

// Feed is the host's data for one run of a Step.
type Feed struct {
	Ints   [][]int64
	Floats [][]float32
}

// Inputs are a Feed's slices as vectors on the device.
type Inputs struct{ Ints, Floats []Tensor }

// Upload copies a feed to the device.
func (s *Session) Upload(feed Feed) Inputs {
	ints, intSizes := join(feed.Ints)
	floats, floatSizes := join(feed.Floats)
	return Inputs{split(s.Ints(ints), intSizes), split(s.Floats(floats), floatSizes)}
}

// Step is work that runs many times on different data. These networks are so small that a GPU spends its time
// waiting for launches, so there a Step is recorded as a CUDA graph for each size of feed, and replayed.
//
// The work must therefore depend on its inputs' sizes and on tensors made before it, and on nothing else.
// It cannot copy to or from the host, and it leaves its results by assigning them to older tensors.
type Step struct {
	session *Session
	work    func(Inputs)
	replays map[string]*replay
}

type replay struct {
	ints, floats Tensor
	runs         int
	graph        uintptr
}

// NewStep prepares work to run many times.
func (s *Session) NewStep(work func(Inputs)) *Step { return &Step{s, work, map[string]*replay{}} }

// Run does the work once. On a GPU it returns without waiting for it.
func (st *Step) Run(feed Feed) {
	s := st.session
	s.Scope(func() {
		if s.gpu == nil || s.eager {
			st.work(s.Upload(feed))
			return
		}
		ints, intSizes := join(feed.Ints)
		floats, floatSizes := join(feed.Floats)
		key := fmt.Sprint(intSizes, floatSizes)
		r := st.replays[key]
		if r == nil {
			r = &replay{ints: s.Ints(ints).Keep(), floats: s.Floats(floats).Keep()}
			st.replays[key] = r
		} else {
			set(r.ints, ints)
			set(r.floats, floats)
		}
		work := func() { st.work(Inputs{split(r.ints, intSizes), split(r.floats, floatSizes)}) }
		// The first run is eager: libraries set themselves up in it, and a size may never come again.
		r.runs++
		if r.runs == 2 && s.gpu.hasSpareMemory() {
			r.graph = s.gpu.record(func() { s.Scope(work) })
		}
		if r.graph == 0 {
			work()
			return
		}
		cuda.launch.must(r.graph, s.gpu.stream)
	})
}

// alignment keeps each part of a joined feed where vector loads want it.
const alignment = 16

func aligned(size int) int { return (size + alignment - 1) / alignment * alignment }

// join lays slices end to end, so that they travel in one copy.
func join[T element](parts [][]T) (joined []T, sizes []int) {
	total := alignment // never empty
	for _, part := range parts {
		total += aligned(len(part))
		sizes = append(sizes, len(part))
	}
	joined = make([]T, total)
	start := 0
	for _, part := range parts {
		copy(joined[start:], part)
		start += aligned(len(part))
	}
	return joined, sizes
}

func split(joined Tensor, sizes []int) []Tensor {
	parts := make([]Tensor, len(sizes))
	start := 0
	for i, size := range sizes {
		parts[i] = joined.Narrow(0, start, size)
		start += aligned(size)
	}
	return parts
}
