// Package torch calls libtorch, which it loads at run time through purego, with no cgo.
//
// Nearly everything goes through libtorch's stable C interface (torch/csrc/stable/c/shim.h).
// All work happens inside [Run]. An operator that fails unwinds to there and becomes its error,
// so that networks read as formulas.
package torch

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

// function is a C function whose arguments are all integers or pointers.
type function struct {
	name    string
	address uintptr
}

//go:uintptrescapes
func (f function) call(args ...uintptr) uintptr {
	result, _, _ := purego.SyscallN(f.address, args...)
	return result
}

// must calls a function that returns a status.
//
//go:uintptrescapes
func (f function) must(args ...uintptr) { check(f.name, int32(f.call(args...))) }

// failure is the panic that Run turns into an error.
type failure struct{ error }

func check(what string, status int32) {
	if status != 0 {
		panic(failure{fmt.Errorf("libtorch: %s failed with status %d (its reason is on standard error)", what, status)})
	}
}

// pointer views an address that C owns.
func pointer[T any](address uintptr) *T { return *(**T)(unsafe.Pointer(&address)) }

// lib is set once, by Load.
var lib struct {
	sync.Mutex
	dir    string
	noCUDA error

	dispatch, copyHandle, free, undefined, isDefined, assign function
	empty, fromBlob, copyInto, dim, sizes                    function
	newList, pushBack, listItem, deleteList                  function
	newString, newBox                                        function
	requireGrad, grad, gradMode, setThreads                  function
	subtract                                                 func(a, b uintptr, alpha float64, out *uintptr) int32
}

// Load opens the libtorch in dir, which is a conda prefix, a virtual environment or the libraries' own folder.
// If dir is empty it looks in $STIP_CI_LIBTORCH and then in the usual places. Once it has succeeded, it does nothing.
func Load(dir string) error {
	lib.Lock()
	defer lib.Unlock()
	if lib.dir != "" {
		return nil
	}
	dir, err := find(dir)
	if err != nil {
		return err
	}
	tuneProcess()
	// global_deps brings in the BLAS and OpenMP libraries, which find each other only by global symbols.
	for _, name := range []string{"torch_global_deps", "c10", "torch_cpu"} {
		if path := filepath.Join(dir, libraryFile(name)); exists(path) {
			if err := open(path); err != nil {
				return fmt.Errorf("loading libtorch: %w", err)
			}
		}
	}
	// libtorch looks for CUDA only once, on its first use of any device.
	if path := filepath.Join(dir, libraryFile("torch_cuda")); exists(path) {
		lib.noCUDA = open(path)
	} else {
		lib.noCUDA = fmt.Errorf("the libtorch in %s is built for the CPU only; `pip install torch` has CUDA", dir)
	}
	var subtract function
	if err := bind(map[string]*function{
		"torch_call_dispatcher":               &lib.dispatch,
		"aoti_torch_new_tensor_handle":        &lib.copyHandle,
		"aoti_torch_delete_tensor_object":     &lib.free,
		"aoti_torch_new_uninitialized_tensor": &lib.undefined,
		"aoti_torch_is_defined":               &lib.isDefined,
		"aoti_torch_assign_tensors":           &lib.assign,
		"aoti_torch_empty_strided":            &lib.empty,
		"aoti_torch_create_tensor_from_blob":  &lib.fromBlob,
		"aoti_torch_copy_":                    &lib.copyInto,
		"aoti_torch_get_dim":                  &lib.dim,
		"aoti_torch_get_sizes":                &lib.sizes,
		"aoti_torch_aten_subtract_Tensor":     &subtract,
		"aoti_torch_grad_mode_set_enabled":    &lib.gradMode,
		"torch_new_list_reserve_size":         &lib.newList,
		"torch_list_push_back":                &lib.pushBack,
		"torch_list_get_item":                 &lib.listItem,
		"torch_delete_list":                   &lib.deleteList,
		"torch_new_string_handle":             &lib.newString,
		"torch_set_requires_grad":             &lib.requireGrad,
		// The stable interface has no way to do these three.
		"_Znwm":                               &lib.newBox,     // operator new
		"_ZN3c1010TensorImpl12mutable_gradEv": &lib.grad,       // c10::TensorImpl::mutable_grad
		"_ZN2at15set_num_threadsEi":           &lib.setThreads, // at::set_num_threads
	}); err != nil {
		return fmt.Errorf("the libtorch in %s %w; %s", dir, err, installHelp)
	}
	purego.RegisterFunc(&lib.subtract, subtract.address)
	lib.dir = dir
	return nil
}

func bind(symbols map[string]*function) error {
	missing := ""
	for name, f := range symbols {
		*f = lookUp(name)
		if f.address == 0 {
			missing = max(missing, name) // the same one in every run
		}
	}
	if missing != "" {
		return fmt.Errorf("lacks %s", missing)
	}
	return nil
}

// tuneProcess must run before OpenMP is loaded.
func tuneProcess() {
	// Idle OpenMP threads otherwise spin, which on a shared machine starves the one with work.
	const policy = "OMP_WAIT_POLICY"
	if setenv := lookUp("setenv"); setenv.address != 0 && os.Getenv(policy) == "" {
		setenv.call(uintptr(unsafe.Pointer(cString(policy))), uintptr(unsafe.Pointer(cString("PASSIVE"))), 1)
	}
	// glibc otherwise returns every step's activations to the kernel and faults them in again.
	if mallopt := lookUp("mallopt"); mallopt.address != 0 {
		const trimThreshold, topPad, mmapThreshold = -1, -2, -3
		for option, bytes := range map[int]uintptr{trimThreshold: 1 << 30, topPad: 64 << 20, mmapThreshold: 32 << 20} {
			mallopt.call(uintptr(option), bytes)
		}
	}
}

func cString(s string) *byte { return unsafe.StringData(s + "\x00") }
