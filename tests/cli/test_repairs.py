"""Each repair, judged by what PyTorch and ONNX Runtime make of the file."""

import numpy as np
import onnx
import pytest
import torch
from judge import run_bundle, sqnr
from torch import nn
from troubled import (
    correlated,
    depthwise_after_uneven_channels,
    norm_with_outlier,
    save,
)


@pytest.fixture
def quality(compress, tmp_path):
    """The SQNR of a module's bundle on samples that it was not calibrated on."""

    def measure(module, samples, repairs, *arguments, scheme="int8_static", **settings):
        files = save(module, samples[64:], tmp_path)
        recipe = {"targets": [{"scheme": scheme} | settings], "repair": repairs, "max_drop": "none"}
        measure.result = compress("", "--overwrite", *arguments, recipe=recipe, **files)
        assert measure.result.code == 0, measure.result.errors
        actual = run_bundle(tmp_path / "bundle", [samples[:64].numpy()])
        return sqnr([module(samples[:64]).detach().numpy()], actual)

    return measure


@pytest.mark.parametrize("form", ["onnx", "pt2"])
def test_equalization_mends_channels_of_014_and_90_before_a_depthwise_layer(quality, form):
    module, images = depthwise_after_uneven_channels()
    assert quality(module, images, [], "--format", form) < 15
    assert quality(module, images, ["equalization"], "--format", form) > 30
    assert "equalization evened out the input channels of 2" in quality.result.errors


def test_equalization_respects_the_bound_of_a_relu6(quality):
    module, images = depthwise_after_uneven_channels(widest=9, activation=nn.ReLU6())
    assert quality(module, images, ["equalization"]) > quality(module, images, []) + 6


def test_equalization_goes_through_residual_additions(quality):
    class Block(nn.Module):
        def __init__(self):
            super().__init__()
            self.left, self.right, self.last = (nn.Conv2d(8, 8, 1, bias=False) for _ in range(3))

        def forward(self, x):
            return self.last(torch.relu(self.left(x) + self.right(x)))

    torch.manual_seed(0)
    module, images = Block(), torch.rand(192, 8, 6, 6) - 0.5
    with torch.no_grad():
        module.left.weight[0] *= 100
        module.right.weight[0] *= 100
        module.last.weight[:, 0] /= 100
    assert quality(module, images, ["equalization"]) > quality(module, images, []) + 15


def test_a_layer_outside_the_targets_is_not_rescaled(quality, tmp_path):
    module, images = depthwise_after_uneven_channels()
    quality(module, images, ["equalization"], "--format", "pt2", exclude=["0"])
    stored = torch.export.load(tmp_path / "bundle/model.pt2").state_dict
    assert stored["0.weight"].equal(module[0].weight)


@pytest.mark.parametrize(("shortcut", "products"), [(False, 0), (True, 1)])
def test_smoothquant_adds_a_product_only_where_the_norm_cannot_divide(
    quality, tmp_path, shortcut, products
):
    module, rows = norm_with_outlier(shortcut)
    assert quality(module, rows, []) + 12 < quality(module, rows, ["smoothquant"])
    nodes = onnx.load(tmp_path / "bundle/model.onnx").graph.node
    assert sum(any("smoothing" in name for name in node.input) for node in nodes) == products


def test_even_channels_are_left_alone(quality):
    torch.manual_seed(0)
    quality(nn.Sequential(nn.Linear(32, 32)), torch.rand(320, 32), ["smoothquant"])
    assert "evened out" not in quality.result.errors


@pytest.mark.parametrize("repairs", [[], ["gptq"], ["adaround"]])
@pytest.mark.parametrize("channels", [3, 16])
def test_safe_scales_keep_every_pair_within_sixteen_bits(quality, tmp_path, repairs, channels):
    torch.manual_seed(0)
    module, images = nn.Sequential(nn.Conv2d(channels, 64, 3)), correlated(320, channels, 6, 6)
    quality(module, images, ["safe_scales", *repairs])
    tensors = onnx.load(tmp_path / "bundle/model.onnx").graph.initializer
    (codes,) = (onnx.numpy_helper.to_array(t) for t in tensors if t.name.endswith("weight_int8"))
    rows = codes.astype(int).transpose(0, 2, 3, 1).reshape(64, -1)
    pairs = rows[:, : rows.shape[1] // 2 * 2].reshape(64, -1, 2)
    assert 255 * np.maximum(pairs, 0).sum(2).max() < 2**15
    assert 255 * np.minimum(pairs, 0).sum(2).min() >= -(2**15)
    assert np.abs(codes).max() > 64


LAYERS = {
    "linear": (lambda: nn.Linear(96, 48), (5, 96)),
    "padded_rows": (lambda: nn.Linear(100, 48, bias=False), (100,)),
    "strided": (lambda: nn.Conv2d(16, 24, (3, 2), stride=(2, 1), padding=(1, 0)), (16, 7, 6)),
    "grouped": (lambda: nn.Conv2d(32, 24, (2, 4), padding="same", groups=2), (32, 5, 6)),
    "dilated": (lambda: nn.Conv1d(32, 24, 3, dilation=2, padding=1), (32, 12)),
}


@pytest.mark.parametrize("name", LAYERS)
def test_gptq_and_adaround_beat_nearest_rounding(quality, name):
    torch.manual_seed(0)
    make, shape = LAYERS[name]
    module, samples = nn.Sequential(make()), correlated(320, *shape)
    nearest, gptq, learnt = (
        quality(module, samples, repairs, scheme="int4_weight_only")
        for repairs in ([], ["gptq"], ["adaround"])
    )
    assert gptq > nearest + 4
    assert learnt > nearest + 3


@pytest.mark.parametrize("form", ["onnx", "pt2"])
@pytest.mark.parametrize("name", ["residual", "attention", "dead_channels", "nested"])
def test_the_thorough_preset_is_no_worse_and_no_larger(compress, name, form):
    quick = compress(name, "--format", form).json
    result = compress(
        name, "--format", form, "--preset", "thorough", "--time-budget", 0.05, "--overwrite"
    )
    assert result.code == 0, result.errors
    assert result.json["verification"]["sqnr_db"] > quick["verification"]["sqnr_db"] - 0.5
    assert result.json["size_bytes"] < quick["size_bytes"] * 1.05


def test_a_tied_weight_is_repaired_and_still_stored_once(compress):
    recipe = {"targets": [{"scheme": "int4_weight_only"}], "repair": []}
    nearest = compress("tied", recipe=recipe).json
    repaired = compress("tied", "--overwrite", recipe=recipe | {"repair": ["gptq"]}).json
    assert repaired["size_bytes"] == nearest["size_bytes"]
    assert repaired["verification"]["sqnr_db"] != nearest["verification"]["sqnr_db"]


def test_a_layer_that_is_called_twice_is_rounded_for_both_calls(quality):
    torch.manual_seed(0)
    twice = nn.Linear(64, 64)
    module, rows = nn.Sequential(twice, nn.ReLU(), twice), correlated(320, 64)
    nearest, gptq = (quality(module, rows, r, scheme="int4_weight_only") for r in ([], ["gptq"]))
    assert gptq > nearest + 2


@pytest.mark.parametrize("form", ["onnx", "pt2"])
@pytest.mark.parametrize("name", ["linear", "padded_rows", "strided"])
def test_asymmetric_groups_suit_lopsided_weights(quality, name, form):
    torch.manual_seed(0)
    make, shape = LAYERS[name]
    module, samples = nn.Sequential(make()), torch.randn(320, *shape)
    module[0].weight.data.abs_()[::2].neg_()
    symmetric, asymmetric = (
        quality(module, samples, repairs, "--format", form, scheme="int4_weight_only")
        for repairs in ([], ["asymmetric_groups"])
    )
    assert asymmetric > symmetric + 4


@pytest.mark.parametrize("repair", ["scale_search", "clip_search"])
def test_the_searches_favour_the_loud_channels(quality, repair):
    torch.manual_seed(0)
    module, rows = nn.Sequential(nn.LayerNorm(128), nn.Linear(128, 64)), torch.randn(320, 128)
    module[0].weight.data[::16] = 30
    module[1].weight.data[:, ::16] /= 4
    plain, searched = (quality(module, rows, r, scheme="int4_weight_only") for r in ([], [repair]))
    assert searched > plain + 2


@pytest.mark.parametrize(
    ("kernel", "padding", "size", "taps"),
    [(7, 3, (64, 64), (4, 4)), (3, 0, (66, 65), (2, 2)), ((2, 5), (0, 1), (67, 64), (1, 3))],
)
def test_a_photo_in_blocks_gives_the_same(quality, tmp_path, kernel, padding, size, taps):
    torch.manual_seed(0)
    module = nn.Sequential(nn.Conv2d(3, 8, kernel, 2, padding), nn.ReLU(), nn.Conv2d(8, 4, 1))
    images, repairs = torch.randn(96, 3, *size) + 1, ["bias_correction", "safe_scales"]
    plain = quality(module, images, repairs)
    assert quality(module, images, [*repairs, "space_to_depth"]) > plain - 1 > 25
    assert "no int8 kernel" not in quality.result.errors
    tensors = onnx.load(tmp_path / "bundle/model.onnx").graph.initializer
    assert (8, 12, *taps) in {tuple(tensor.dims) for tensor in tensors}


@pytest.mark.parametrize("activation", [nn.Hardswish(), nn.SiLU()])
def test_padded_channels_and_gates_compute_the_same(quality, tmp_path, activation):
    torch.manual_seed(0)
    depthwise = nn.Conv2d(24, 24, 3, groups=24)
    module = nn.Sequential(
        nn.Conv2d(3, 24, 3), activation, depthwise, activation, nn.Conv2d(24, 8, 1)
    )
    module[0].weight.data[0] *= 30
    module[2].weight.data[0] /= 30
    images, repairs = torch.randn(192, 3, 8, 8), ["bias_correction", "safe_scales", "gate_scales"]
    plain = quality(module, images, repairs)
    assert quality(module, images, [*repairs, "channel_padding"]) > plain - 1
    assert "no int8 kernel" not in quality.result.errors
    tensors = onnx.load(tmp_path / "bundle/model.onnx").graph.initializer
    shapes = {tuple(tensor.dims) for tensor in tensors if tensor.name.endswith("_int8")}
    assert shapes == {(32, 4, 3, 3), (32, 1, 1, 1), (32, 1, 3, 3), (8, 32, 1, 1)}


def test_layers_that_the_slow_repairs_pass_over_are_named(compress):
    pruning = [{"method": "magnitude", "amount": 0.5}]
    recipe = {"targets": [{"scheme": "int8_static", "pruning": pruning}], "repair": ["gptq"]}
    assert "fill in the pruned weights" in compress("wide", "--overwrite", recipe=recipe).errors


def test_the_slow_repairs_ask_for_samples(programs, fixtures, tmp_path):
    arguments = ("--preset", "smallest-thorough", "--output", tmp_path / "bundle")
    result = programs.run("compress", fixtures / "wide.pt2", *arguments)
    assert result.code == 2
    assert "need real samples" in result.errors
    assert not (tmp_path / "bundle").exists()


def test_the_slow_repairs_hold_one_block_of_activations(programs, tmp_path):
    # All the samples' activations take 67 MB at each layer.
    (tmp_path / "gptq.json").write_text('{"targets": [{}], "repair": ["gptq"], "max_drop": "none"}')
    peaks = []
    for depth in (2, 16):
        module = nn.Sequential(*(nn.Conv2d(16, 16, 1) for _ in range(depth)))
        files = save(module, torch.rand(256, 16, 64, 64), tmp_path)
        arguments = ("--calibration", files["samples"], "--recipe", tmp_path / "gptq.json")
        output = tmp_path / str(depth)
        peaks.append(programs.peak_memory("compress", files["model"], *arguments, "-o", output)[0])
    assert peaks[1] - peaks[0] < 3 * 67e6
