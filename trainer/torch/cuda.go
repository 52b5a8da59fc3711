package torch

import (
	"errors"
	"fmt"
	"sync"
	"unsafe"
)

// cuda holds the driver's functions, and libtorch's way to choose a stream.
var cuda struct {
	init, retainContext, setContext               function
	createStream, synchronize, setStream          function
	beginCapture, endCapture, instantiate, launch function
	destroyGraph, destroyExecutable, memoryInfo   function

	context uintptr

	// recorder keeps other sessions' backward passes out of a recording. libtorch runs them all on one thread,
	// whose cuDNN handle has streams of its own, and those join any recording that uses it.
	recorder sync.RWMutex

	mutex sync.Mutex
	idle  []*gpu // libtorch caches memory for each stream for ever, so sessions reuse them
}

var loadCUDA = sync.OnceValue(func() error {
	if lib.noCUDA != nil {
		return lib.noCUDA
	}
	if err := open("libcuda.so.1"); err != nil {
		return fmt.Errorf("no NVIDIA driver: %w", err)
	}
	if err := bind(map[string]*function{
		"cuInit":                        &cuda.init,
		"cuDevicePrimaryCtxRetain":      &cuda.retainContext,
		"cuCtxSetCurrent":               &cuda.setContext,
		"cuStreamCreate":                &cuda.createStream,
		"cuStreamSynchronize":           &cuda.synchronize,
		"cuStreamBeginCapture_v2":       &cuda.beginCapture,
		"cuStreamEndCapture":            &cuda.endCapture,
		"cuGraphInstantiateWithFlags":   &cuda.instantiate,
		"cuGraphLaunch":                 &cuda.launch,
		"cuGraphDestroy":                &cuda.destroyGraph,
		"cuGraphExecDestroy":            &cuda.destroyExecutable,
		"cuMemGetInfo_v2":               &cuda.memoryInfo,
		"torch_set_current_cuda_stream": &cuda.setStream,
	}); err != nil {
		return fmt.Errorf("the driver or libtorch %w", err)
	}
	if int32(cuda.init.call(0)) != 0 || int32(cuda.retainContext.call(uintptr(unsafe.Pointer(&cuda.context)), 0)) != 0 {
		return errors.New("the driver finds no GPU")
	}
	return nil
})

// gpu is a session's share of the first GPU.
type gpu struct {
	stream uintptr // runs everything
	// recording never runs anything. libtorch reuses freed memory only on the stream that allocated it,
	// so what a graph allocates while it is recorded here stays its own scratch space.
	recording   uintptr
	isRecording bool
	graphs      []uintptr
}

func openGPU() *gpu {
	cuda.setContext.must(cuda.context)
	cuda.mutex.Lock()
	defer cuda.mutex.Unlock()
	g := new(gpu)
	if last := len(cuda.idle) - 1; last >= 0 {
		g, cuda.idle = cuda.idle[last], cuda.idle[:last]
	} else {
		const nonBlocking = 1
		cuda.createStream.must(uintptr(unsafe.Pointer(&g.stream)), nonBlocking)
		cuda.createStream.must(uintptr(unsafe.Pointer(&g.recording)), nonBlocking)
	}
	cuda.setStream.must(g.stream, 0)
	return g
}

func (g *gpu) close() {
	cuda.synchronize.call(g.stream)
	for _, graph := range g.graphs {
		cuda.destroyExecutable.call(graph)
	}
	g.graphs = nil
	cuda.mutex.Lock()
	defer cuda.mutex.Unlock()
	cuda.idle = append(cuda.idle, g)
}

// record turns the kernels that work would launch into a graph.
func (g *gpu) record(work func()) (executable uintptr) {
	const relaxed = 2 // lets libtorch allocate meanwhile, and other sessions carry on
	var graph uintptr
	cuda.recorder.Lock()
	g.isRecording = true
	defer func() {
		g.isRecording = false
		cuda.recorder.Unlock()
	}()
	cuda.setStream.must(g.recording, 0)
	defer cuda.setStream.must(g.stream, 0)
	cuda.beginCapture.must(g.recording, relaxed)
	var status uintptr
	func() {
		defer func() { status = cuda.endCapture.call(g.recording, uintptr(unsafe.Pointer(&graph))) }()
		work()
	}()
	check(cuda.endCapture.name, int32(status))
	defer cuda.destroyGraph.call(graph)
	cuda.instantiate.must(uintptr(unsafe.Pointer(&executable)), graph, 0)
	g.graphs = append(g.graphs, executable)
	return executable
}

// hasSpareMemory reports whether the GPU has memory to spare. When it runs out, libtorch gives its cache back
// to the driver, and the scratch space of every graph with it.
func (*gpu) hasSpareMemory() bool {
	var free, total uint64
	cuda.memoryInfo.must(uintptr(unsafe.Pointer(&free)), uintptr(unsafe.Pointer(&total)))
	return free > 2<<30
}
