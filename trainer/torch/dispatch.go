package torch

import (
	"fmt"
	"math"
	"unsafe"
)

// interfaceVersion is the version of the stable interface that we speak: 2.10.
const interfaceVersion = 2<<56 | 10<<48

// optional is an argument whose schema type ends in "?".
type optional struct{ value any }

var none = optional{}

func maybe(t Tensor) optional {
	if !t.Present() {
		return none
	}
	return optional{t}
}

// dispatch runs an operator of ATen. It must be given every argument of the schema, defaults too,
// and cannot run one that has an argument of type Scalar. The results are at the start of the stack.
func dispatch(name, overload string, args []any) *[16]uintptr {
	stack := new([16]uintptr)
	for i, arg := range args {
		stack[i] = encode(arg)
	}
	check(name, int32(lib.dispatch.call(uintptr(unsafe.Pointer(cString("aten::"+name))), uintptr(unsafe.Pointer(cString(overload))),
		uintptr(unsafe.Pointer(stack)), interfaceVersion)))
	return stack
}

// op0 runs an operator with no result.
func (*Session) op0(name, overload string, args ...any) { dispatch(name, overload, args) }

// op runs an operator with one result.
func (s *Session) op(name, overload string, args ...any) Tensor {
	return s.own(dispatch(name, overload, args)[0])
}

// encode makes a StableIValue. The dispatcher takes ownership of all that it points to.
func encode(arg any) uintptr {
	switch arg := arg.(type) {
	case Tensor:
		return copyHandle(arg.handle)
	case int:
		return uintptr(arg)
	case float64:
		return uintptr(math.Float64bits(arg))
	case bool:
		if arg {
			return 1
		}
		return 0
	case string:
		var handle uintptr
		lib.newString.must(uintptr(unsafe.Pointer(cString(arg))), uintptr(len(arg)), uintptr(unsafe.Pointer(&handle)))
		return handle
	case []int:
		return encodeList(arg)
	case []Tensor:
		return encodeList(arg)
	case optional:
		if arg.value == nil {
			return 0
		}
		box := lib.newBox.call(8)
		*pointer[uintptr](box) = encode(arg.value)
		return box
	}
	panic(fmt.Sprintf("torch: no encoding for %T", arg))
}

func encodeList[T any](items []T) uintptr {
	var list uintptr
	lib.newList.must(uintptr(len(items)), uintptr(unsafe.Pointer(&list)))
	for _, item := range items {
		lib.pushBack.must(list, encode(item))
	}
	return list
}
