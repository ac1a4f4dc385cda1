"""Pruning by importance, on models whose spare channels are known."""

import json

import numpy as np
import pytest
import torch
from judge import run_bundle, sqnr
from torch import nn
from troubled import save

pytestmark = pytest.mark.usefixtures("own_cache")


@pytest.fixture
def prune(compress, tmp_path):
    """Gives the SQNR on unseen samples. Without a time budget, nothing is distilled."""

    def run(module, samples, amount, form="pt2", scheme="none", **settings):
        step = {"method": "importance", "amount": amount, "multiple": 4}
        recipe = {"targets": [{"scheme": scheme, "pruning": step}], "max_drop": "none"}
        run.result = compress(
            *("", "--overwrite", "--format", form),
            recipe=recipe | {"time_budget": 0} | settings,
            **save(module.eval(), samples[64:], tmp_path),
        )
        assert run.result.code == 0, run.result.errors
        if form == "pt2":
            weights = torch.export.load(tmp_path / "bundle/model.pt2").state_dict
            run.shapes = {name: tuple(weight.shape) for name, weight in weights.items()}
        actual = run_bundle(tmp_path / "bundle", [samples[:64].numpy()])
        return sqnr([module(samples[:64]).detach().numpy()], actual)

    torch.manual_seed(0)
    return run


@torch.no_grad()
def repeat_first_half(*layers):
    """Makes each channel's twin twice as large, so that magnitudes would mislead."""
    for layer in layers:
        for tensor in (layer.weight, layer.bias):
            first, second = tensor.chunk(2)
            second.copy_(2 * first)


def test_repeated_units_go_and_the_refit_makes_up_for_them(prune):
    module = nn.Sequential(nn.Linear(32, 64), nn.ReLU(), nn.Linear(64, 32))
    repeat_first_half(module[0])
    assert prune(module, torch.randn(320, 32), 0.5) > 25
    assert prune.shapes["0.weight"] == prune.shapes["2.weight"] == (32, 32)
    assert "removed 50.0% of the multiplications" in prune.result.errors
    assert "0 32/64" in prune.result.errors


class Joined(nn.Module):
    """A residual addition, a depthwise layer, a gate and a concatenation."""

    def __init__(self):
        super().__init__()
        self.stem, self.branch, self.side = (nn.Conv2d(8, 32, 1) for _ in range(3))
        self.depthwise = nn.Conv2d(32, 32, 3, padding=1, groups=32)
        self.gate, self.head = nn.Conv2d(32, 32, 1), nn.Conv2d(64, 32, 1)

    def forward(self, x):
        y = self.depthwise(torch.relu(self.stem(x) + self.branch(x)))
        y = y * self.gate(y.mean((2, 3), keepdim=True)).sigmoid()
        return self.head(torch.cat([y, self.side(x).tanh()], 1))


@pytest.mark.parametrize("form", ["pt2", "onnx"])
def test_channels_leave_through_additions_gates_and_concatenations(prune, form):
    module = Joined()
    with torch.no_grad():
        module.head.weight[:, 0:32:2] = module.gate.weight[:, 0:32:2] = 0
        module.head.weight[:, 32:48] = 0
    assert prune(module, torch.randn(192, 8, 6, 6), 0.5, form) > 40
    if form == "pt2":
        assert prune.shapes["head.weight"] == (32, 32, 1, 1)
        assert prune.shapes["gate.weight"] == (16, 16, 1, 1)
        assert prune.shapes["stem.weight"] == prune.shapes["side.weight"] == (16, 8, 1, 1)


class Attention(nn.Module):
    def __init__(self, packed):
        super().__init__()
        self.parts = nn.ModuleList(
            [nn.Linear(32, 96)] if packed else [nn.Linear(32, 32) for _ in "qkv"]
        )
        self.out = nn.Linear(32, 32)

    def forward(self, x):
        batch, length, _ = x.shape
        if len(self.parts) == 1:
            q, k, v = (
                self.parts[0](x).reshape(batch, length, 3, 4, 8).permute(2, 0, 3, 1, 4).unbind()
            )
            mixed = (q @ k.transpose(2, 3)).softmax(-1) @ v
        else:
            heads = (part(x).view(batch, length, 4, 8).transpose(1, 2) for part in self.parts)
            mixed = nn.functional.scaled_dot_product_attention(*heads)
        return x + self.out(mixed.transpose(1, 2).reshape(batch, length, 32))


@pytest.mark.parametrize(("packed", "form"), [(False, "onnx"), (True, "pt2")])
def test_whole_heads_go(prune, packed, form):
    module = Attention(packed)
    with torch.no_grad():
        module.out.weight[:, 8:24] = 0
    assert prune(module, torch.randn(192, 5, 32), 0.5, form) > 60
    assert ("parts.0 48/96" if packed else "parts.2 16/32") in prune.result.errors


def test_distillation_follows_and_static_int8_observes_the_pruned_model(prune):
    module = nn.Sequential(nn.Linear(16, 128), nn.GELU(), nn.Linear(128, 16))
    rows = torch.randn(320, 16)
    refitted = prune(module, rows, 0.75, "onnx")
    assert prune(module, rows, 0.75, "onnx", "int8_static", time_budget=0.1) > refitted + 0.1
    assert "Distillation lowered the held-out loss" in prune.result.errors


def test_too_much_is_reported_and_a_layer_that_stays_says_why(prune):
    layers = (nn.Linear(64, 64), nn.LayerNorm(64), nn.Linear(64, 32), nn.ReLU(), nn.Linear(32, 8))
    prune(nn.Sequential(*layers), torch.randn(192, 64), 0.9)
    assert "of the multiplications in" in " ".join(prune.result.json["warnings"])
    assert "aten.layer_norm needs all" in prune.result.json["layers"][0]["pruning"]


def test_it_needs_samples_and_stands_alone(programs, fixtures, tmp_path):
    steps = [{"method": "importance", "amount": 0.2}, "2:4"]
    for some, cause in ((steps[:1], "need real samples"), (steps, "in other ways too")):
        recipe = json.dumps({"pruning": some})
        result = programs.run(
            "compress", fixtures / "residual.pt2", "--recipe", recipe, "-o", tmp_path / "b"
        )
        assert result.code == 2
        assert cause in result.errors


def test_a_search_prunes_when_it_may(programs, tmp_path):
    torch.manual_seed(0)
    module = nn.Sequential(nn.Linear(64, 512), nn.ReLU(), nn.Linear(512, 64))
    repeat_first_half(module[0])
    files = save(module, torch.randn(4096, 64), tmp_path)
    np.savez(tmp_path / "other.npz", input=torch.randn(200, 64).numpy())
    command = ("search", files["model"], "--calibration", files["samples"], "--time-budget", 0)
    command += ("--evaluation", tmp_path / "other.npz", "--max-drop", 5, "--overwrite")
    command += ("--recipe", '{"targets": [{}], "calibration_steps": 500}')
    whole, pruned = (
        programs.succeed(*command, *more, "-o", tmp_path / "b") for more in ((), ("--prune",))
    )
    (winner,) = (candidate for candidate in pruned["candidates"] if candidate["chosen"])
    assert "% pruned" in winner["description"]
    assert pruned["size_bytes"] < 0.7 * whole["size_bytes"]
