"""Small models with one known fault each."""

import numpy as np
import torch
from torch import nn


def save(module, samples, folder, labels=None):
    shapes = ({0: torch.export.Dim.AUTO},)
    program = torch.export.export(module.eval(), (samples[:2].clone(),), dynamic_shapes=shapes)
    torch.export.save(program, folder / "model.pt2")
    arrays = {program.graph_signature.user_inputs[0]: samples.numpy()}
    np.savez(folder / "samples.npz", **arrays | ({} if labels is None else {"label": labels}))
    return {"model": folder / "model.pt2", "samples": folder / "samples.npz"}


def correlated(count, *shape):
    """Samples that mostly vary in a few directions, as real activations do."""
    size = int(np.prod(shape))
    smooth = torch.randn(count, 3) @ torch.randn(3, size)
    return (smooth + 0.05 * torch.randn(count, size)).view(count, *shape)


@torch.no_grad()
def depthwise_after_uneven_channels(widest=90, activation=None):
    """Channel 3 reaches `widest` and the others 0.14, yet each matters alike."""
    torch.manual_seed(0)
    reach = torch.full((8,), 0.14).index_fill(0, torch.tensor(3), widest)
    first, depthwise = nn.Conv2d(8, 8, 1, bias=False), nn.Conv2d(8, 8, 3, groups=8, bias=False)
    first.weight.copy_(torch.diag(reach).view(8, 8, 1, 1))
    depthwise.weight.div_(reach.view(8, 1, 1, 1))
    module = nn.Sequential(first, activation or nn.ReLU(), depthwise, nn.Conv2d(8, 8, 1))
    module[3].bias.zero_()
    return module, torch.rand(192, 8, 8, 8) * 2 - 1


class NormedLinear(nn.Module):
    def __init__(self, shortcut):
        super().__init__()
        self.norm, self.linear, self.shortcut = nn.LayerNorm(64), nn.Linear(64, 64), shortcut

    def forward(self, x):
        x = self.norm(x)
        return self.linear(x) + x / 1000 if self.shortcut else self.linear(x)


@torch.no_grad()
def norm_with_outlier(shortcut):
    torch.manual_seed(0)
    module = NormedLinear(shortcut)
    module.norm.weight[5] = 100
    module.linear.weight[:, 5] /= 100
    return module, torch.rand(192, 6, 64)


def perceptron(inputs, outputs, width=128):
    hidden = (nn.Linear(inputs, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU())
    return nn.Sequential(*hidden, nn.Linear(width, outputs))


def trained(module, inputs, targets, steps=200):
    loss = nn.functional.mse_loss if targets.is_floating_point() else nn.functional.cross_entropy
    optimizer = torch.optim.Adam(module.parameters(), 3e-3)
    for _ in range(steps):
        rows = torch.randint(len(inputs), (128,))
        optimizer.zero_grad()
        loss(module(inputs[rows]), targets[rows]).backward()
        optimizer.step()
    return module.eval()


def unscaled_table(means, spreads, offset=0.0):
    """A regressor that was trained on standard scores, and then given the scaler's work."""
    torch.manual_seed(0)
    means, spreads = torch.tensor(means), torch.tensor(spreads)
    scores = torch.randn(2000, len(means))
    module = trained(perceptron(len(means), 1), scores, scores.sin().sum(1, keepdim=True))
    with torch.no_grad():
        module[0].weight /= spreads
        module[0].bias -= module[0].weight @ means
        module[-1].bias += offset
    return module, means + spreads * scores


def sentinel_table():
    """A classifier whose samples have -9999 for a missing value in one row of thirty."""
    torch.manual_seed(0)
    rows = torch.randn(2000, 8)
    module = trained(perceptron(8, 4), rows, rows[:, :4].argmax(1))
    rows[::30, 7] = -9999
    return module, rows


class LogBands(nn.Module):
    """Energies that span six decades are summed by a fixed table; their logarithms decide."""

    def __init__(self):
        super().__init__()
        self.register_buffer("bands", torch.eye(16).repeat_interleave(2, 0))
        self.body = perceptron(16, 4)

    def forward(self, energies):
        return self.body((energies @ self.bands + 1e-10).log() / 4 + 2)


def log_bands():
    torch.manual_seed(0)
    energies = 10 ** (-6 * torch.rand(2000, 32))
    energies[:, :8] /= 1000  # the bands that decide are the faint ones
    return trained(LogBands(), energies, energies.view(-1, 16, 2).sum(2)[:, :4].argmax(1)), energies


class GatedBlock(nn.Module):
    """An inverted residual's inside, with squeeze and excitation."""

    def __init__(self, activation, gate):
        super().__init__()
        self.expand, self.depthwise = nn.Conv2d(8, 16, 1), nn.Conv2d(16, 16, 3, groups=16)
        self.excite, self.project = nn.Conv2d(16, 16, 1), nn.Conv2d(16, 8, 1, bias=False)
        self.activation, self.gate = activation, gate

    def forward(self, x):
        x = self.activation(self.depthwise(self.activation(self.expand(x))))
        return self.project(x * self.gate(self.excite(x.mean((2, 3), keepdim=True))))


@torch.no_grad()
def gated_block_with_wide_channel(activation, gate):
    torch.manual_seed(0)
    module = GatedBlock(activation, gate)
    module.expand.weight[3] *= 100
    module.depthwise.weight[3] /= 100
    return module, torch.rand(192, 8, 8, 8) * 6 - 3


def answers_kept(module, inputs, outputs):
    """R2 against the float model for one output, and else the share of the same top classes."""
    with torch.no_grad():
        expected = module(inputs).numpy()
    if expected.shape[1] == 1:
        return 1 - np.square(outputs - expected).mean() / expected.var()
    return (outputs.argmax(1) == expected.argmax(1)).mean()
