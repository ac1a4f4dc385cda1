"""Small models, each built to show one thing. make_fixtures.py exports them all."""

from dataclasses import dataclass, field

import torch
import torch.nn.functional as F
from torch import nn

SAMPLES = 48


class Residual(nn.Module):
    """One ReLU module used three times and in place, as torchvision's ResNet has it."""

    def __init__(self):
        super().__init__()
        self.stem = nn.Conv2d(3, 32, 3, padding=1, bias=False)
        self.norm = nn.BatchNorm2d(32)
        self.relu = nn.ReLU(inplace=True)
        self.pool = nn.MaxPool2d(2)
        self.block = nn.Sequential(
            nn.Conv2d(32, 64, 3, padding=1),
            nn.BatchNorm2d(64),
            nn.ReLU6(),
            nn.Conv2d(64, 64, 3, padding=1, groups=64),
            nn.Conv2d(64, 32, 1),
            nn.BatchNorm2d(32),
        )
        self.last = nn.Conv2d(32, 64, 3, padding="same")
        self.dropout = nn.Dropout()
        self.head = nn.Linear(64, 10)

    def forward(self, image):
        x = self.pool(self.relu(self.norm(self.stem(image))))
        y = self.block(x)
        y += x
        y = self.relu(self.last(self.relu(y)))
        return self.head(self.dropout(F.adaptive_avg_pool2d(y, 1).flatten(1)))


class Stack(nn.Module):
    def __init__(self, count=12, width=32):
        super().__init__()
        self.layers = nn.ModuleList(nn.Linear(width, width) for _ in range(count))
        self.act = nn.Tanh()

    def forward(self, x):
        for layer in self.layers:
            x = x + self.act(layer(x))
        return x


class Wide(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(1024, 1024)

    def forward(self, x):
        return self.fc(x)


class Nested(nn.Module):
    """Keyword, nested and constant inputs and outputs, and arithmetic on symbolic sizes."""

    def __init__(self):
        super().__init__()
        self.state = nn.Linear(6, 32)
        self.goal = nn.Linear(4, 32)
        self.register_buffer("offset", torch.randn(32), persistent=False)

    def forward(self, obs, *, steps, gain):
        x = self.state(obs["state"]) + self.goal(obs["goals"][0]).unsqueeze(1) + self.offset
        batch, length = x.shape[:2]
        flat = x.reshape(batch * length, 32)[: (batch * length + 1) // 2].sum()
        return {"pair": (x * gain, steps * 0.5), "none": None, "total": flat / length}


class HigherOrder(nn.Module):
    def __init__(self):
        super().__init__()
        self.frozen = nn.Linear(16, 16)
        self.cast = nn.Linear(16, 16)
        self.branch = nn.Linear(16, 16)
        self.head = nn.Linear(16, 16)

    def forward(self, x):
        with torch.no_grad():
            x = self.frozen(x).relu_()
        with torch.autocast("cpu", dtype=torch.bfloat16):
            x = self.cast(x)
        x = torch.cond(x.sum() > -1e6, lambda t: self.branch(t), lambda t: t.cos(), (x.float(),))
        _, x = torch.while_loop(
            lambda i, t: i < 3, lambda i, t: (i + 1, t * 0.9), (torch.zeros(()), x.detach())
        )
        return self.head(x)


class InPlace(nn.Module):
    """Writes that other values can see: to an input, a buffer and a view."""

    def __init__(self):
        super().__init__()
        self.first = nn.Linear(16, 16)
        self.second = nn.Linear(16, 16)
        self.register_buffer("calls", torch.zeros(1))

    def forward(self, x):
        self.calls.add_(1)
        y = self.first(x.mul_(2) + 0)
        half = y[:, :8]
        y.relu_()
        y[:, 12:] = 1.0
        return self.second(y) * self.calls, half + 0


class Tied(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed = nn.Embedding(2000, 128)
        self.mix = nn.Linear(128, 128)
        self.head = nn.Linear(128, 2000, bias=False)
        self.head.weight = self.embed.weight

    def forward(self, tokens):
        return self.head(self.mix(self.embed(tokens)).tanh())


class Gpt2Conv1D(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.weight = nn.Parameter(torch.randn(width, 2 * width) / width**0.5)
        self.bias = nn.Parameter(torch.randn(2 * width))

    def forward(self, x):
        return torch.addmm(self.bias, x, self.weight)


class Attention(nn.Module):
    """Layers that no class name reveals, one called twice, and masks of huge constants."""

    def __init__(self):
        super().__init__()
        self.own = nn.MultiheadAttention(32, 4, batch_first=True)
        self.cross = nn.MultiheadAttention(32, 4, batch_first=True)
        self.twice = nn.utils.parametrizations.weight_norm(nn.Linear(32, 32))
        self.conv1d = Gpt2Conv1D(32)
        self.norm = nn.LayerNorm(32)
        mask = torch.zeros(5, 5)
        mask[:, 1], mask[:, 2], mask[:, 3] = -torch.inf, torch.finfo().min, -1e4
        self.register_buffer("mask", mask)

    def forward(self, x):
        x = x + self.own(x, x, x, need_weights=False)[0]
        memory = self.norm(x)
        x = x + self.cross(x, memory, memory, need_weights=False)[0]
        scores = self.twice(x) @ self.twice(memory).transpose(1, 2) / 32
        return self.conv1d((torch.softmax(scores + self.mask, -1) @ x).mean(1))


class LoudNorms(nn.Sequential):
    def __init__(self):
        super().__init__(nn.LayerNorm(64), nn.Linear(64, 64), nn.LayerNorm(64), nn.Linear(64, 32))
        for norm, layer in ((self[0], self[1]), (self[2], self[3])):
            norm.weight.data[::16] = 30
            layer.weight.data[:, ::16] /= 4

    def forward(self, x):
        return super().forward(x)


class DeadChannels(nn.Module):
    """A row of zeros, a row of nearly zeros with a large bias, and an activation that is all 0."""

    def __init__(self):
        super().__init__()
        self.conv = nn.Conv2d(3, 8, 3)
        self.dead = nn.Conv2d(8, 8, 1)
        self.after = nn.Conv2d(8, 8, 1)
        with torch.no_grad():
            self.conv.weight[0] = 0
            self.conv.weight[1] = 1e-10
            self.conv.bias[1] = 1.0
            self.dead.bias[:] = -100

    def forward(self, image):
        x = self.conv(image)
        return x + self.after(self.dead(x).relu())


class Saturating(nn.Module):
    """Every product is the largest activation times the largest weight."""

    def __init__(self):
        super().__init__()
        self.conv = nn.Conv2d(64, 32, 1, bias=False)
        self.fc = nn.Linear(64, 32, bias=False)
        nn.init.ones_(self.conv.weight)
        nn.init.ones_(self.fc.weight)

    def forward(self, x):
        return self.conv(x), self.fc(x[:, :, 0, 0])


class Recurrent(nn.Module):
    """An LSTM, which has no int8 form."""

    def __init__(self):
        super().__init__()
        self.rnn = nn.LSTM(8, 128, batch_first=True)
        self.head = nn.Linear(128, 4)

    def forward(self, x):
        return self.head(self.rnn(x)[0][:, -1])


class Noisy(Stack):
    def forward(self, x):
        return super().forward(x + torch.randn_like(x))


@dataclass
class Case:
    model: nn.Module
    args: tuple
    kwargs: dict = field(default_factory=dict)
    # By the names of the tensor inputs, in order; True where the second axis is dynamic too.
    inputs: dict = field(default_factory=dict)
    fixed_batch: int = 0
    decompose: bool = False


def with_random_norms(model):
    for module in model.modules():
        if isinstance(module, nn.BatchNorm2d):
            for tensor in (module.running_var, module.weight.data):
                tensor.uniform_(0.5, 1.5)
            for tensor in (module.running_mean, module.bias.data):
                tensor.normal_(0, 0.2)
    return model


class EveryKind(nn.Module):
    """1-D, depthwise and transposed convolutions, and a linear layer 72 wide."""

    def __init__(self):
        super().__init__()
        self.wide = nn.Conv1d(16, 72, 4)
        self.depthwise = nn.Conv1d(72, 72, 3, groups=72)
        self.up = nn.ConvTranspose1d(72, 72, 2, stride=2)
        self.odd = nn.Linear(72, 64)
        self.head = nn.Linear(64, 40)

    def forward(self, x):
        x = self.up(self.depthwise(self.wide(x).relu()).relu())
        return self.head(F.gelu(self.odd(x.transpose(1, 2))))


def cases():
    torch.manual_seed(0)

    def case(model, name, *shape, **options):
        return Case(model.eval(), (torch.randn(SAMPLES, *shape),), inputs={name: False}, **options)

    residual = with_random_norms(Residual())
    observation = {"state": torch.randn(SAMPLES, 5, 6), "goals": [torch.randn(SAMPLES, 4)]}
    return {
        "residual": case(residual, "image", 3, 16, 16),
        "decomposed": case(residual, "image", 3, 16, 16, decompose=True),
        "batch_of_1": case(residual, "image", 3, 16, 16, fixed_batch=1),
        "batch_of_5": case(residual, "image", 3, 16, 16, fixed_batch=5),
        "stack": case(Stack(), "x", 32),
        "wide": case(Wide(), "x", 1024),
        "higher_order": case(HigherOrder(), "x", 16),
        "in_place": case(InPlace(), "x", 16),
        "mutating": case(InPlace(), "x", 16, decompose=True),
        "attention": case(Attention(), "x", 5, 32),
        "dead_channels": case(DeadChannels(), "image", 3, 8, 8),
        "recurrent": case(Recurrent(), "x", 3, 8),
        "noisy": case(Noisy(2), "x", 32),
        "training": Case(Residual(), (torch.randn(SAMPLES, 3, 16, 16),), inputs={"image": False}),
        "saturating": Case(
            Saturating(), (1 - torch.rand(SAMPLES, 64, 4, 4) / 4,), inputs={"x": False}
        ),
        "tied": Case(Tied(), (torch.randint(2000, (SAMPLES, 4)),), inputs={"tokens": True}),
        "every_kind": case(EveryKind(), "x", 16, 12),
        "nested": Case(
            Nested(),
            (observation,),
            {"steps": torch.randint(9, (SAMPLES, 1)), "gain": 2.0},
            inputs={"state": True, "obs.goals.0": False, "steps": False},
        ),
        "loud_norms": case(LoudNorms(), "x", 16, 64),
    }
