package torch

import "unsafe"

// The operators keep PyTorch's names and meanings.

func (t Tensor) op(name, overload string, args ...any) Tensor {
	return t.session.op(name, overload, append([]any{t}, args...)...)
}

// Add is t + other. It is a subtraction because the stable interface of 2.10 has no addition.
func (t Tensor) Add(other Tensor) Tensor { return t.subtract(other, -1) }

// AddScaled is t + scale*other.
func (t Tensor) AddScaled(other Tensor, scale float64) Tensor { return t.subtract(other, -scale) }

// Sub is t - other.
func (t Tensor) Sub(other Tensor) Tensor { return t.subtract(other, 1) }

func (t Tensor) subtract(other Tensor, alpha float64) Tensor {
	var out uintptr
	check("subtract", lib.subtract(t.handle, other.handle, alpha, &out))
	return t.session.own(out)
}

// Mul is the elementwise product.
func (t Tensor) Mul(other Tensor) Tensor { return t.op("mul", "Tensor", other) }

// Equal compares elementwise.
func (t Tensor) Equal(other Tensor) Tensor { return t.op("eq", "Tensor", other) }

// Maximum is the elementwise maximum.
func (t Tensor) Maximum(other Tensor) Tensor { return t.op("maximum", "", other) }

// MatMul is the matrix product.
func (t Tensor) MatMul(other Tensor) Tensor { return t.op("matmul", "", other) }

// Linear is t·weightᵀ + bias; the bias may be absent.
func (t Tensor) Linear(weight, bias Tensor) Tensor { return t.op("linear", "", weight, maybe(bias)) }

// ReLU is max(t, 0).
func (t Tensor) ReLU() Tensor { return t.op("relu", "") }

// Sigmoid is the logistic function.
func (t Tensor) Sigmoid() Tensor { return t.op("sigmoid", "") }

// Softmax normalises along dim.
func (t Tensor) Softmax(dim int) Tensor { return t.op("softmax", "int", dim, none) }

// LogSumExp reduces dim to size 1.
func (t Tensor) LogSumExp(dim int) Tensor { return t.op("logsumexp", "", []int{dim}, true) }

// Sum adds along dims and drops them; with none, it adds everything.
func (t Tensor) Sum(dims ...int) Tensor {
	return t.op("sum", "dim_IntList", optional{dims}, false, none)
}

// Reshape gives the same values another shape, in which one size may be -1.
func (t Tensor) Reshape(shape ...int) Tensor { return t.op("reshape", "", shape) }

// Permute reorders the dimensions.
func (t Tensor) Permute(dims ...int) Tensor { return t.op("permute", "", dims) }

// Expand repeats dimensions of size 1 without copying.
func (t Tensor) Expand(shape ...int) Tensor { return t.op("expand", "", shape, false) }

// Narrow takes length entries of dim, from start.
func (t Tensor) Narrow(dim, start, length int) Tensor { return t.op("narrow", "", dim, start, length) }

// Chunks cuts dim into count equal parts.
func (t Tensor) Chunks(dim, count int) []Tensor {
	list := dispatch("chunk", "", []any{t, count, dim})[0]
	defer lib.deleteList.call(list)
	chunks := make([]Tensor, count)
	for i := range chunks {
		var handle uintptr
		lib.listItem.must(list, uintptr(i), uintptr(unsafe.Pointer(&handle)))
		chunks[i] = t.session.own(handle)
	}
	return chunks
}

// Pad adds zeros before and after each dimension, from the last one backwards. A negative amount cuts.
func (t Tensor) Pad(amounts ...int) Tensor { return t.op("pad", "", amounts, "constant", none) }

// Detach shares t's values and stops gradients.
func (t Tensor) Detach() Tensor { return t.op("detach", "") }

// Assign overwrites t with other.
func (t Tensor) Assign(other Tensor) { lib.copyInto.must(t.Detach().handle, other.Detach().handle, 0) }

// Cat joins tensors along dim.
func Cat(dim int, tensors ...Tensor) Tensor { return tensors[0].session.op("cat", "", tensors, dim) }

// Rows picks entries of the first dimension.
func (t Tensor) Rows(index Tensor) Tensor { return t.op("index_select", "", 0, index) }

// SumRows returns, for each i, the sum of the rows index[offsets[i]:offsets[i+1]] of the matrix t.
func (t Tensor) SumRows(index, offsets Tensor) Tensor {
	const sum = 0
	results := dispatch("embedding_bag", "", []any{t, index, offsets, false, sum, false, none, false})
	release(results[1:4])
	return t.session.own(results[0])
}

// SumBy adds the rows of the matrix t that have the same group.
func (t Tensor) SumBy(group Tensor, groups int) Tensor {
	zeros, index := t.groups(group, groups)
	return zeros.op("scatter_add", "", 0, index, t)
}

// MaxBy takes the maximum over the rows of the matrix t that have the same group. An empty group gives zeros.
func (t Tensor) MaxBy(group Tensor, groups int) Tensor {
	zeros, index := t.groups(group, groups)
	return zeros.op("scatter_reduce", "two", 0, index, t, "amax", false)
}

func (t Tensor) groups(group Tensor, groups int) (zeros, index Tensor) {
	shape := t.Shape()
	return t.session.Zeros(groups, shape[1]), group.Reshape(-1, 1).Expand(shape...)
}

// image views [length, channels] as one channels-last image of height 1, the layout that is fastest everywhere.
func (t Tensor) image() Tensor {
	shape := t.Shape()
	return t.Reshape(1, 1, shape[0], shape[1]).Permute(0, 3, 1, 2)
}

func (t Tensor) fromImage() Tensor { return t.Permute(0, 2, 3, 1).Reshape(-1, t.Shape()[1]) }

// Conv convolves [length, in] with weight [out, in/groups, width], padding with zeros, and gives [length, out].
func (t Tensor) Conv(weight, bias Tensor, groups int) Tensor {
	w := weight.Shape()
	return t.image().op("conv2d", "", weight.Reshape(w[0], w[1], 1, w[2]), maybe(bias),
		[]int{1, 1}, []int{0, w[2] / 2}, []int{1, 1}, groups).fromImage()
}

// MaxPool takes the maximum of each size rows of [length, channels].
func (t Tensor) MaxPool(size int) Tensor {
	window := []int{1, size}
	return t.image().op("max_pool2d", "", window, window, []int{0, 0}, []int{1, 1}, false).fromImage()
}

// BatchNorm normalises the columns of a matrix. In training it uses their own statistics, and updates mean and variance.
func (t Tensor) BatchNorm(weight, bias, mean, variance Tensor, training bool, momentum, epsilon float64) Tensor {
	return t.op("batch_norm", "", maybe(weight), maybe(bias), maybe(mean), maybe(variance), training, momentum, epsilon, false)
}

// LayerNorm normalises the rows of a matrix.
func (t Tensor) LayerNorm(weight, bias Tensor) Tensor {
	return t.op("layer_norm", "", weight.Shape(), maybe(weight), maybe(bias), 1e-5, false)
}

// Attention is scaled dot-product attention over [batch, heads, length, size], where allowed is true.
func Attention(query, key, value, allowed Tensor) Tensor {
	return query.op("scaled_dot_product_attention", "", key, value, maybe(allowed), 0.0, false, none, false)
}

// CrossEntropy is the weighted sum of the binary cross-entropies between the logits t and the probabilities target.
func (t Tensor) CrossEntropy(target, weight Tensor) Tensor {
	const sum = 2
	return t.op("binary_cross_entropy_with_logits", "", target, maybe(weight), none, sum)
}
