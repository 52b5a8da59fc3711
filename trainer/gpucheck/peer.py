"""The student and the teacher of trainer/network in eager PyTorch. Prints training samples per second.

It is given every advantage short of compiling: the same packed batches, already on the device, and fused Adam.
"""
import json
import sys
import time

import torch
import torch.nn.functional as F

job = json.load(sys.stdin)
device = job["Device"]
p = {name: torch.tensor(t["Data"], dtype=torch.float32, device=device).view(t["Shape"]) for name, t in job["Tensors"].items()}
learned = [t.requires_grad_() for name, t in p.items() if "running" not in name and name != "embed.positions"]


class Batch:
    def __init__(self, feed):
        self.rows, self.offsets, self.heads, *self.owners = (torch.tensor(part, device=device) for part in feed["Ints"])
        self.shares, _, *self.masks = (torch.tensor(part or [], dtype=torch.float32, device=device)[:, None] for part in feed["Floats"])
        self.samples = feed["Samples"]
        self.labels = torch.randint(2, (len(self.heads), 2), device=device).float()

    def embed(self, weight):
        table = torch.cat([p["embed.words"], p["embed.facts"], p["embed.positions"]])
        return F.embedding_bag(self.rows, F.pad(F.linear(table, weight), (0, 0, 0, 1)), self.offsets, mode="sum")

    def reduce(self, cells, how):
        zeros = cells.new_zeros(len(self.heads), cells.shape[1])
        index = self.owners[2][:, None].expand_as(cells)
        return zeros.scatter_add(0, index, cells) if how == "sum" else zeros.scatter_reduce(0, index, cells, how, include_self=False)

    def head(self, x, outputs):
        weight = p["heads.weight"].view(-1, outputs, x.shape[1]).index_select(0, self.heads)
        return (weight * x[:, None]).sum(2) + p["heads.bias"].view(-1, outputs).index_select(0, self.heads)


def on_image(x, op):
    return op(x.reshape(1, 1, *x.shape).permute(0, 3, 1, 2)).permute(0, 2, 3, 1).flatten(0, 2)


def conv(x, weight, groups=1):
    return on_image(x, lambda image: F.conv2d(image, weight[:, :, None], padding=(0, weight.shape[2] // 2), groups=groups))


def pool(x, size):
    return on_image(x, lambda image: F.max_pool2d(image, (1, size)))


def linear(name, x):
    return F.linear(x, p[name + ".weight"], p[name + ".bias"])


def layer_norm(name, x):
    return F.layer_norm(x, x.shape[1:], p[name + ".weight"], p[name + ".bias"])


def batch_norm(name, x, training):
    return F.batch_norm(x, p[name + ".running_mean"], p[name + ".running_var"], p[name + ".weight"], p[name + ".bias"], training)


def student(b, training):
    mask = b.masks[0]
    left, middle, right = b.embed(p["conv1.weight"].permute(2, 0, 1).reshape(192, -1)).chunk(3, 1)
    x = F.pad(left, (0, 0, 1, -1)) + middle + F.pad(right, (0, 0, -1, 1))
    x = (batch_norm("norm1", x, training) * mask).relu()
    kernels = torch.cat([F.pad(p[f"psa.branch{i}.weight"], (3 - i, 3 - i)) for i in range(4)])
    cells = (conv(x, kernels, 4) * mask).view(-1, 4, 64)
    means = (b.reduce(cells.sum(1), "sum") * b.shares).view(-1, 4, 16)
    attention = linear("psa.excite", linear("psa.squeeze", means).relu()).sigmoid().softmax(1).view(-1, 1, 64)
    x = conv((cells * attention.index_select(0, b.owners[2])).view(-1, 64), p["conv2.weight"])
    features = b.reduce(pool(batch_norm("norm2", x, training) * mask, 4).relu(), "amax")
    return b.head(linear("dense", F.dropout(features, 0.1, training)).relu(), 2)


def attend(name, x, owners, heads, groups, window):
    size = 64 // heads
    x = layer_norm(name + ".norm", x)
    query = linear(name + ".query", x).view(-1, window, heads, size).transpose(1, 2)
    key, value = (
        shared.reshape(-1, window, groups, 1, size).expand(-1, -1, -1, heads // groups, -1).reshape(-1, window, heads, size).transpose(1, 2)
        for shared in linear(name + ".pairs", x).chunk(2, 1)
    )
    allowed = owners.view(-1, 1, window, 1) == owners.view(-1, 1, 1, window)
    return linear(name + ".out", F.scaled_dot_product_attention(query, key, value, allowed).transpose(1, 2).reshape(-1, 64))


def mlp(name, x):
    return x + linear(name + ".out", linear(name + ".in", layer_norm(name + ".norm", x)).relu())


def teacher(b, training):
    whole, half, quarter = b.masks
    embedded = layer_norm("project.norm", b.embed(p["project.weight"])) * whole
    x = (embedded + attend("query", embedded, b.owners[0], 4, 2, 256)) * whole
    y = (x + linear("memory.values", linear("memory.keys", layer_norm("memory.norm", x)).softmax(1))) * whole
    z = conv(embedded, p["stem.weight"])
    wide = (linear("mbconv.in", layer_norm("mbconv.norm", z)) * whole).relu()
    z = pool(mlp("local", z + linear("mbconv.out", conv(wide, p["mbconv.depthwise.weight"], 128).relu())) * whole, 2)
    z = pool(mlp("global", z + attend("single", z, b.owners[1], 1, 1, 128)) * half, 2)
    x = torch.cat([pool(x, 4), pool(y, 4), z], 1)
    for i in (1, 2, 3):
        if i > 1:
            x = torch.maximum(x, F.pad(x, (0, 0, -1, 1))) * quarter
        x = (batch_norm(f"norm{i}", conv(x, p[f"conv{i}.weight"]), training) * quarter).relu()
    z = b.head(F.dropout(b.reduce(x, "amax"), 0.1, training), 3)
    return torch.stack([z[:, 1:].logsumexp(1) - z[:, 0], z[:, 2] - z[:, :2].logsumexp(1)], 1)


model = {"student": student, "teacher": teacher}[job["Model"]]
batches = [Batch(feed) for feed in job["Batches"]]
with torch.no_grad():
    torch.testing.assert_close(model(batches[0], False)[: batches[0].samples].cpu(), torch.tensor(job["Logits"]), rtol=0, atol=5e-4)

optimiser = torch.optim.AdamW(learned, 1e-3, amsgrad=True, fused=True)


def train(rounds):
    for b in batches * rounds:
        optimiser.zero_grad()
        loss = F.binary_cross_entropy_with_logits(model(b, True), b.labels)
        loss.backward()
        optimiser.step()
    loss.item()
    return rounds * sum(b.samples for b in batches)


train(2)
start = time.perf_counter()
print(train(12) / (time.perf_counter() - start))
