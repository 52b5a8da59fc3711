package torch

// Optimiser updates all its parameters in one fused kernel. Its state lives on the device, so a step can be replayed.
type Optimiser struct {
	parameters []Tensor
	moments    [][]Tensor // by kind, then by parameter
	steps, one Tensor
	update     func(parameters, gradients []Tensor, moments [][]Tensor, rate Tensor)
}

func newOptimiser(parameters []Tensor, kinds int) *Optimiser {
	s := parameters[0].session
	o := &Optimiser{parameters: parameters, moments: make([][]Tensor, kinds), steps: s.Scalar(0), one: s.Scalar(1)}
	for kind := range o.moments {
		for _, p := range parameters {
			o.moments[kind] = append(o.moments[kind], s.Zeros(p.Shape()...))
		}
	}
	return o
}

// Adam returns Adam with AMSGrad, and with weight decay kept apart from the gradient.
func Adam(parameters []Tensor, decay float64) *Optimiser {
	o := newOptimiser(parameters, 3)
	o.update = func(parameters, gradients []Tensor, moments [][]Tensor, rate Tensor) {
		o.steps.Assign(o.steps.Add(o.one))
		steps := make([]Tensor, len(parameters))
		for i := range steps {
			steps[i] = o.steps
		}
		rate.session.op0("_fused_adamw_", "tensor_lr", parameters, gradients, moments[0], moments[1], moments[2], steps,
			rate, 0.9, 0.999, decay, 1e-8, true, false, none, none)
	}
	return o
}

// SGD returns stochastic gradient descent with momentum.
func SGD(parameters []Tensor, momentum, decay float64) *Optimiser {
	o := newOptimiser(parameters, 1)
	o.update = func(parameters, gradients []Tensor, moments [][]Tensor, rate Tensor) {
		rate.session.op0("_fused_sgd_", "tensor_lr", parameters, gradients, moments[0],
			decay, momentum, rate, 0.0, false, false, false, none, none)
	}
	return o
}

// Minimise takes one step down the loss, at the rate that a tensor of one value holds.
func (o *Optimiser) Minimise(loss, rate Tensor) {
	var parameters, gradients []Tensor
	moments := make([][]Tensor, len(o.moments))
	for i, gradient := range loss.Gradients(o.parameters) {
		if gradient.Present() {
			parameters, gradients = append(parameters, o.parameters[i]), append(gradients, gradient)
			for kind := range moments {
				moments[kind] = append(moments[kind], o.moments[kind][i])
			}
		}
	}
	loss.session.NoGrad(func() { o.update(parameters, gradients, moments, rate.Reshape()) })
}

// State lists the tensors that a checkpoint must hold, always in the same order.
func (o *Optimiser) State() []Tensor {
	state := []Tensor{o.steps}
	for _, kind := range o.moments {
		state = append(state, kind...)
	}
	return state
}

// Reset forgets all steps so far.
func (o *Optimiser) Reset() {
	o.one.session.Scope(func() {
		for _, t := range o.State() {
			t.op("zero_", "")
		}
	})
}
