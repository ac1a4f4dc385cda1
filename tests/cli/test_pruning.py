"""Pruning and preparation, against the same done in PyTorch."""

import copy
import json

import pytest
import torch
from judge import run_bundle, sqnr
from test_quantization import BOTH
from torch import nn
from torch.nn.utils import prune
from torchvision.ops import FrozenBatchNorm2d
from transformers.activations import NewGELUActivation
from transformers.pytorch_utils import Conv1D

pytestmark = pytest.mark.usefixtures("without_gradients")


@pytest.fixture
def without_gradients():
    torch.manual_seed(0)
    with torch.no_grad():
        yield


@pytest.fixture
def export(programs, tmp_path):
    """Gives the report, and the bundle's output for `x`."""

    def run(model, x, recipe, *arguments):
        shapes = ({0: torch.export.Dim.DYNAMIC},)
        program = torch.export.export(model.eval(), (x,), dynamic_shapes=shapes)
        torch.export.save(program, tmp_path / "model.pt2")
        (tmp_path / "recipe.json").write_text(json.dumps(recipe))
        arguments += ("--recipe", tmp_path / "recipe.json", "-o", tmp_path / "bundle")
        report = programs.succeed("compress", tmp_path / "model.pt2", *arguments)
        return report, run_bundle(tmp_path / "bundle", [x.numpy()])

    return run


def randomized(norm):
    for tensor in (norm.weight, norm.bias, norm.running_mean):
        tensor.normal_()
    norm.running_var.uniform_(0.5, 2)
    return norm


def weakest(rows, count, order=2):
    return rows.flatten(1).norm(order, 1).argsort()[:count]


@pytest.mark.parametrize("form", BOTH)
def test_channels_leave_a_convolution_chain(export, form):
    model = nn.Sequential(
        *(nn.Conv2d(8, 64, 3), randomized(nn.BatchNorm2d(64)), nn.ReLU6(), nn.MaxPool2d(2)),
        *(nn.Conv2d(64, 64, 3, groups=64), nn.SiLU(), nn.Conv2d(64, 512, 1)),
    )
    x = torch.randn(3, 8, 12, 12)
    recipe = {"pruning": {"method": "structured", "amount": 0.5, "norm": 1, "only_removable": True}}
    report, actual = export(model, x, recipe, "--format", form)
    assert report["layers"][0]["pruning"] == "32 of 64 channels are removed"
    assert "the model's outputs" in report["layers"][-1]["pruning"]
    assert report["float_size_bytes"] - report["size_bytes"] > 4 * 32 * (72 + 9 + 512)

    gain = model[1].weight / (model[1].running_var + model[1].eps).sqrt()
    gone = weakest(model[0].weight * gain.view(-1, 1, 1, 1), 32, order=1)
    model[1].weight[gone] = model[1].bias[gone] = model[4].bias[gone] = 0
    assert sqnr([model(x).numpy()], actual) > 100


@pytest.mark.parametrize("form", BOTH)
def test_channels_leave_a_gpt2_feed_forward_block(export, form):
    model = nn.Sequential(Conv1D(96, 16), NewGELUActivation(), Conv1D(16, 96))
    model[0].bias.normal_()
    x = torch.randn(3, 5, 16)
    recipe = {"pruning": [{"method": "structured", "amount": 0.3}]}
    report, actual = export(model, x, recipe, "--format", form)
    assert (
        report["layers"][0]["pruning"] == "32 of 96 channels are removed"
    )  # a multiple of 8 stays
    gone = weakest(model[0].weight.T, 32)
    model[0].weight[:, gone] = model[0].bias[gone] = 0
    assert sqnr([model(x).numpy()], actual) > 100


def test_channels_that_cannot_go_are_zeroed_and_that_is_said(export):
    model = nn.Sequential(nn.Linear(8, 16), nn.Sigmoid(), nn.Linear(16, 4))
    x = torch.randn(3, 8)
    report, actual = export(model, x, {"pruning": {"method": "structured", "amount": 0.25}})
    assert "4 of 16 channels are zeroed" in report["layers"][0]["pruning"]
    assert report["size_bytes"] == report["float_size_bytes"]
    assert "save neither bytes nor time: 0." in " ".join(report["warnings"])
    gone = weakest(model[0].weight, 4)
    model[0].weight[gone] = model[0].bias[gone] = 0
    assert sqnr([model(x).numpy()], actual) > 100


def test_magnitudes_are_ranked_across_the_target_alone(export):
    inner = nn.Sequential(nn.Linear(8, 64), nn.Linear(64, 8))
    model, x = nn.Sequential(inner, nn.Linear(8, 8)), torch.randn(3, 8)
    target = {"module_path": "0", "pruning": {"method": "magnitude", "amount": 0.4}}
    _, actual = export(model, x, {"targets": [target]})
    prune.global_unstructured(
        [(layer, "weight") for layer in inner], prune.L1Unstructured, amount=0.4
    )
    assert sqnr([model(x).numpy()], actual) > 100


def test_two_of_four_survives_quantization(export, tmp_path):
    model = nn.Sequential(nn.Conv2d(8, 4, 3))
    recipe = {"targets": [{"scheme": "int8_weight_only"}], "pruning": "2:4"}
    export(copy.deepcopy(model), torch.randn(2, 8, 5, 5), recipe, "--format", "pt2")
    codes = torch.export.load(tmp_path / "bundle/model.pt2").state_dict["0.weight_int8"]
    kept = model[0].weight.abs().unflatten(1, (2, 4)).argsort(2).argsort(2) >= 2
    assert (codes != 0).equal(kept.flatten(1, 2))


def test_static_ranges_are_those_of_the_pruned_model(compress, fixtures):
    pruning = {"method": "structured", "amount": 0.5}
    arguments = ("--overwrite", "--evaluation", fixtures / "residual.npz")
    errors = [
        compress("residual", *arguments, recipe={"targets": [{"scheme": s}], "pruning": pruning})
        for s in ("none", "int8_static")
    ]
    alone, both = (result.json["evaluation"]["metrics"]["sqnr_db"] for result in errors)
    assert both == pytest.approx(alone, abs=0.5)


def test_frozen_batch_norms_fold_where_their_target_says(export):
    blocks = [nn.Sequential(nn.Conv2d(4, 4, 1), randomized(FrozenBatchNorm2d(4))) for _ in range(2)]
    model, x = nn.Sequential(*blocks), torch.randn(3, 4, 5, 5)
    targets = [
        {"module_path": "0"},
        {"module_path": "1", "preparation": {"fold_batch_norm": False}},
    ]
    report, actual = export(model, x, {"workflow": "none", "targets": targets})
    treatments = {layer["path"]: layer["treatment"] for layer in report["layers"]}
    assert (treatments["0.1"], treatments["1.1"]) == ("folded", "unchanged")
    assert sqnr([model(x).numpy()], actual) > 100
