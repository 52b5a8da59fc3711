package torch

import (
	"errors"
	"fmt"
	"runtime"
)

// Device says where tensors live. It is a pflag.Value.
type Device string

// The devices.
const (
	Auto Device = "auto" // CUDA if it works, else the CPU
	CPU  Device = "cpu"
	CUDA Device = "cuda"
)

func (d Device) String() string { return string(d) }

// Type names the flag's values in help.
func (Device) Type() string { return "auto|cpu|cuda" }

// Set parses a flag's value.
func (d *Device) Set(text string) error {
	*d = Device(text)
	if *d != Auto && *d != CPU && *d != CUDA {
		return errors.New("want auto, cpu or cuda")
	}
	return nil
}

// Options say how a session runs.
type Options struct {
	Library string // see Load
	Device  Device // the zero value is Auto
	Threads int    // for work on the CPU; 0 leaves it to libtorch
	Eager   bool   // launch each kernel from the host, not from a recorded CUDA graph
}

// Session owns tensors. It belongs to the goroutine that called Run; several can run side by side.
type Session struct {
	gpu   *gpu // nil on the CPU
	eager bool
	live  []uintptr // handles, oldest first
	kept  []uintptr // handles that outlive their scope
}

// Run calls work with a new session, and frees its tensors afterwards.
func Run(options Options, work func(*Session) error) (err error) {
	if err := Load(options.Library); err != nil {
		return err
	}
	runtime.LockOSThread() // gradient mode, thread count and CUDA stream are all per thread
	defer runtime.UnlockOSThread()
	defer func() {
		switch r := recover().(type) {
		case nil:
		case failure:
			err = r.error
		default:
			panic(r)
		}
	}()
	if options.Threads > 0 {
		lib.setThreads.call(uintptr(options.Threads))
	}
	s := &Session{eager: options.Eager}
	if options.Device != CPU {
		if err := loadCUDA(); err == nil {
			s.gpu = openGPU()
			defer s.gpu.close()
		} else if options.Device == CUDA {
			return fmt.Errorf("CUDA cannot be used: %w", err)
		}
	}
	defer func() { release(s.kept) }()
	s.Scope(func() { err = work(s) })
	return err
}

// Device is CPU or CUDA.
func (s *Session) Device() Device {
	if s.gpu != nil {
		return CUDA
	}
	return CPU
}

// Scope frees the tensors that work makes, so that a loop's memory stays flat.
func (s *Session) Scope(work func()) {
	mark := len(s.live)
	defer func() {
		release(s.live[mark:])
		s.live = s.live[:mark]
	}()
	work()
}

// NoGrad is a Scope that records nothing for backpropagation. It does not nest.
func (s *Session) NoGrad(work func()) {
	lib.gradMode.call(0)
	defer lib.gradMode.call(1)
	s.Scope(work)
}

func (s *Session) own(handle uintptr) Tensor {
	s.live = append(s.live, handle)
	return Tensor{s, handle}
}

func release(handles []uintptr) {
	for _, handle := range handles {
		lib.free.call(handle)
	}
}
