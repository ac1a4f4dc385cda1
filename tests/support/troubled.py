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
