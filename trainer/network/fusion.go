package network

import "github.com/stip-ci/stip-ci/trainer/torch"

// fuse is the adaptive fusion module: F = Concat(X', Y', Z), each pooled to a quarter of the length.
func (n *Teacher) fuse(b *Batch) torch.Tensor {
	p, mask := n.p, b.masks[0]
	embedded := p.layerNorm("project.norm", b.embed(p, p.Get("project.weight"))).Mul(mask)
	var parts []torch.Tensor
	x := embedded
	if !n.Design.NoQuery {
		x = x.Add(n.attention("query", x, b.owners[0], heads, headGroups, window)).Mul(mask)
		parts = append(parts, x.MaxPool(cell))
	}
	if !n.Design.NoMemory {
		scores := p.linear("memory.keys", p.layerNorm("memory.norm", x)).Softmax(1)
		parts = append(parts, x.Add(p.linear("memory.values", scores)).Mul(mask).MaxPool(cell))
	}
	if !n.Design.NoMultistage {
		parts = append(parts, n.multistage(b, embedded))
	}
	return torch.Cat(1, parts...)
}

// multistage is the paper's equations 12 and 13.
func (n *Teacher) multistage(b *Batch, x torch.Tensor) torch.Tensor {
	p := n.p
	z := x.Conv(p.Get("stem.weight"), torch.Tensor{}, 1)
	wide := p.linear("mbconv.in", p.layerNorm("mbconv.norm", z)).Mul(b.masks[0]).ReLU()
	z = z.Add(p.linear("mbconv.out", wide.Conv(p.Get("mbconv.depthwise.weight"), torch.Tensor{}, expanded).ReLU()))
	z = n.mlp("local", z).Mul(b.masks[0]).MaxPool(2)
	z = z.Add(n.attention("single", z, b.owners[1], 1, 1, window/2))
	return n.mlp("global", z).Mul(b.masks[1]).MaxPool(2)
}

func (n *Teacher) mlp(name string, x torch.Tensor) torch.Tensor {
	return x.Add(n.p.linear(name+".out", n.p.linear(name+".in", n.p.layerNorm(name+".norm", x)).ReLU()))
}

// attention lets each position see its own sequence, within a window. Each group's heads share its keys and values.
func (n *Teacher) attention(name string, x, owners torch.Tensor, heads, groups, window int) torch.Tensor {
	size := width / heads
	x = n.p.layerNorm(name+".norm", x)
	query := n.p.linear(name+".query", x).Reshape(-1, window, heads, size).Permute(0, 2, 1, 3)
	pairs := n.p.linear(name+".pairs", x).Chunks(1, 2)
	for i, shared := range pairs {
		pairs[i] = shared.Reshape(-1, window, groups, 1, size).Expand(-1, -1, -1, heads/groups, -1).
			Reshape(-1, window, heads, size).Permute(0, 2, 1, 3)
	}
	allowed := owners.Reshape(-1, 1, window, 1).Equal(owners.Reshape(-1, 1, 1, window))
	return n.p.linear(name+".out", torch.Attention(query, pairs[0], pairs[1], allowed).Permute(0, 2, 1, 3).Reshape(-1, width))
}
