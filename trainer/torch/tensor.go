package torch

import (
	"fmt"
	"runtime"
	"unsafe"
)

// Tensor is a handle that is valid until the Scope that made it ends. The zero Tensor is an absent argument.
type Tensor struct {
	session *Session
	handle  uintptr
}

// The values of c10::ScalarType and c10::DeviceType, which libtorch's file formats fix.
const (
	dtypeInt64   = 4
	dtypeFloat32 = 6

	deviceCPU  = 0
	deviceCUDA = 1
	noIndex    = ^uintptr(0)
)

type element interface{ float32 | int64 }

func dtypeOf[T element]() uintptr {
	if unsafe.Sizeof(T(0)) == 8 {
		return dtypeInt64
	}
	return dtypeFloat32
}

// Floats copies data to the session's device. With no shape it is a vector.
func (s *Session) Floats(data []float32, shape ...int) Tensor { return upload(s, data, shape) }

// Ints is Floats for indices.
func (s *Session) Ints(data []int64, shape ...int) Tensor { return upload(s, data, shape) }

// Scalar makes a tensor with no dimensions.
func (s *Session) Scalar(value float32) Tensor {
	t := s.empty(dtypeFloat32, nil)
	t.Set([]float32{value})
	return t
}

// Zeros makes a tensor of zeros.
func (s *Session) Zeros(shape ...int) Tensor { return s.op("zero_", "", s.empty(dtypeFloat32, shape)) }

func upload[T element](s *Session, data []T, shape []int) Tensor {
	if len(shape) == 0 {
		shape = []int{len(data)}
	}
	t := s.empty(dtypeOf[T](), shape)
	set(t, data)
	return t
}

func (s *Session) empty(dtype uintptr, shape []int) Tensor {
	device, index := uintptr(deviceCPU), noIndex
	if s.gpu != nil {
		device, index = deviceCUDA, 0
	}
	sizes, strides, _ := layout(shape)
	var handle uintptr
	lib.empty.must(uintptr(len(shape)), uintptr(unsafe.Pointer(sizes)), uintptr(unsafe.Pointer(strides)),
		dtype, device, index, uintptr(unsafe.Pointer(&handle)))
	return s.own(handle)
}

// layout describes a row-major array to C.
func layout(shape []int) (sizes, strides *int64, count int) {
	both := make([]int64, 2*len(shape)+1)
	count = 1
	for i := len(shape) - 1; i >= 0; i-- {
		both[i], both[len(shape)+i] = int64(shape[i]), int64(count)
		count *= shape[i]
	}
	return &both[0], &both[len(shape)], count
}

// onHost lends data to libtorch as a tensor of the given shape.
func onHost[T element](data []T, shape []int, use func(handle uintptr)) {
	sizes, strides, count := layout(shape)
	if count != len(data) {
		panic(failure{fmt.Errorf("%d values do not fill the shape %v", len(data), shape)})
	}
	var handle uintptr
	lib.fromBlob.must(uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(shape)),
		uintptr(unsafe.Pointer(sizes)), uintptr(unsafe.Pointer(strides)), 0,
		dtypeOf[T](), deviceCPU, noIndex, uintptr(unsafe.Pointer(&handle)))
	defer lib.free.call(handle)
	use(handle)
	runtime.KeepAlive(data)
}

func set[T element](t Tensor, data []T) {
	// CUDA stages pageable memory before it returns, so the copy need not wait for the device.
	const nonBlocking = 1
	onHost(data, t.Shape(), func(host uintptr) { lib.copyInto.must(t.handle, host, nonBlocking) })
}

// Set overwrites the tensor's values, unseen by backpropagation.
func (t Tensor) Set(data []float32) { t.session.Scope(func() { set(t.Detach(), data) }) }

// Values copies the tensor to the host, in row-major order.
func (t Tensor) Values() []float32 {
	data := make([]float32, t.Len())
	t.session.Scope(func() {
		onHost(data, t.Shape(), func(host uintptr) { lib.copyInto.must(host, t.Detach().handle, 0) })
	})
	return data
}

// Shape lists the sizes of the tensor's dimensions.
func (t Tensor) Shape() []int {
	var dims int64
	var sizes uintptr
	lib.dim.must(t.handle, uintptr(unsafe.Pointer(&dims)))
	lib.sizes.must(t.handle, uintptr(unsafe.Pointer(&sizes)))
	shape := make([]int, dims)
	for i, size := range unsafe.Slice(pointer[int64](sizes), dims) {
		shape[i] = int(size)
	}
	return shape
}

// Len counts the tensor's values.
func (t Tensor) Len() int {
	_, _, count := layout(t.Shape())
	return count
}

// Present is false for the zero Tensor.
func (t Tensor) Present() bool { return t.handle != 0 }

// Keep returns a handle that lasts as long as the session.
func (t Tensor) Keep() Tensor {
	handle := copyHandle(t.handle)
	t.session.kept = append(t.session.kept, handle)
	return Tensor{t.session, handle}
}

func copyHandle(handle uintptr) uintptr {
	var copied uintptr
	lib.copyHandle.must(handle, uintptr(unsafe.Pointer(&copied)))
	return copied
}

// Trainable marks the tensor as one that gradients flow to, and returns it.
func (t Tensor) Trainable() Tensor {
	lib.requireGrad.must(t.handle, 1)
	return t
}

// Gradients returns the gradient of a scalar for each of inputs: the zero Tensor where it does not depend on one.
func (t Tensor) Gradients(inputs []Tensor) []Tensor {
	if g := t.session.gpu; g != nil && !g.isRecording {
		cuda.recorder.RLock()
		defer cuda.recorder.RUnlock()
	}
	t.session.op0("_backward", "", t, inputs, none, none, false)
	var undefined uintptr
	lib.undefined.must(uintptr(unsafe.Pointer(&undefined)))
	defer lib.free.call(undefined)
	gradients := make([]Tensor, len(inputs))
	for i, input := range inputs {
		// A handle points to an at::Tensor, which is one pointer to its TensorImpl.
		slot := lib.grad.call(*pointer[uintptr](input.handle))
		var defined bool
		lib.isDefined.must(slot, uintptr(unsafe.Pointer(&defined)))
		if defined {
			gradients[i] = t.session.own(copyHandle(slot))
			lib.assign.must(undefined, slot)
		}
	}
	return gradients
}
