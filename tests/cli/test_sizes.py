"""A file computes its model at every size that it takes, and takes no other."""

import numpy as np
import pytest
import torch
import torch.nn.functional as F
import torchvision
from archives import replacing, rewrite
from judge import run_bundle, sqnr
from torch import nn
from torch.export import Dim

FLOAT = {"workflow": "none"}


class Calls(nn.Module):
    def __init__(self, function, *modules):
        super().__init__()
        self.function, self.parts = function, nn.ModuleList(modules)

    def forward(self, x):
        return self.function(x, *self.parts)


@pytest.fixture
def exported(tmp_path):
    def export(model, example, axes):
        program = torch.export.export(model, (example[:4].clone(),), dynamic_shapes=(axes,))
        torch.export.save(program, tmp_path / "model.pt2")
        np.savez(tmp_path / "samples.npz", x=example)
        return {"model": tmp_path / "model.pt2", "samples": tmp_path / "samples.npz"}

    return export


def by_parity(x, layer):
    return layer(x).sum(1) * (1 if x.shape[1] % 2 == 0 else -1)


@pytest.mark.parametrize("form", ["onnx", "pt2"])
@pytest.mark.parametrize(
    ("function", "axis", "taken", "refused", "words"),
    [
        (by_parity, Dim.AUTO, (2, 10), (7,), r"shape\[1\] % 2 == 0"),
        (lambda x, layer: layer(x), Dim("n", min=4, max=32), (4, 32), (3, 100), "32|4"),
        (lambda x, layer: layer(x), 3 * Dim("n", max=9) + 2, (5, 29), (9, 32), "3|29"),
    ],
)
def test_a_file_refuses_what_its_source_refuses(
    compress, exported, tmp_path, form, function, axis, taken, refused, words
):
    torch.manual_seed(0)
    model = Calls(function, nn.Linear(16, 16))
    files = exported(model, torch.randn(64, 8, 16), {0: Dim.AUTO, 1: axis})
    result = compress("", "--format", form, "--max-drop", "none", **files)
    assert result.code == 0, result.errors
    assert len(result.json["verification"]["sizes"]) >= 5
    for length in taken:
        x = torch.randn(3, length, 16)
        assert sqnr([model(x).detach().numpy()], run_bundle(tmp_path / "bundle", [x.numpy()])) > 25
    for length in refused:
        with pytest.raises(Exception, match=words):
            run_bundle(tmp_path / "bundle", [np.zeros((3, length, 16), np.float32)])


def test_samples_that_break_a_guard_are_refused_with_it(compress, exported):
    model = Calls(by_parity, nn.Linear(16, 16))
    files = exported(model, torch.randn(8, 8, 16), {0: Dim.AUTO, 1: Dim.AUTO})
    np.savez(files["samples"], x=torch.randn(8, 7, 16))
    result = compress("", **files)
    assert (result.code, "It needs x.shape[1] % 2 == 0" in result.errors) == (2, True)


@pytest.mark.parametrize("batch", [Dim("batch", max=4), 2 * Dim("pairs")])
def test_batches_follow_the_models_guards(programs, compress, exported, tmp_path, batch):
    model = Calls(lambda x, layer: layer(x), nn.Linear(16, 16))
    files = exported(model, torch.randn(45, 16), {0: batch})
    assert compress("", "--max-drop", "none", **files).code == 0
    result = programs.succeed("evaluate", tmp_path / "bundle", "--evaluation", files["samples"])
    assert result["samples"] == 45


@pytest.mark.parametrize("guard", ["print(L['x'].size()[0])", "L['y'].size()[0] > 1"])
def test_a_guard_outside_the_grammar_is_refused(compress, fixtures, tmp_path, guard):
    edit = replacing("model.json", r'"guards_code": \[\]', f'"guards_code": ["{guard}"]')
    result = compress("stack", model=rewrite(fixtures / "stack.pt2", tmp_path / "bad.pt2", edit))
    assert (result.code, f"the guard {guard}" in result.errors) == (2, True)


def test_nearest_pixels_and_ragged_pools_are_pytorchs(compress, exported, tmp_path):
    model = Calls(lambda x: (F.interpolate(x, 128), F.avg_pool2d(x, 3, 2, 1, ceil_mode=True)))
    files = exported(model, torch.randn(8, 2, 17, 32), dict.fromkeys((0, 2, 3), Dim.AUTO))
    assert compress("", recipe=FLOAT, **files).code == 0
    for side in (16, 28, 56):
        x = torch.randn(1, 2, side, side)
        for got, wanted in zip(run_bundle(tmp_path / "bundle", [x.numpy()]), model(x), strict=True):
            np.testing.assert_allclose(got, wanted, atol=1e-6)


def tied_ranks(x):
    """PyTorch and ONNX Runtime order equal values differently."""
    return x, (x * 0).topk(8).indices


def test_a_wrong_integer_output_fails_beside_right_reals(compress, exported):
    result = compress(
        "", recipe=FLOAT, **exported(Calls(tied_ranks), torch.randn(64, 200), {0: Dim.AUTO})
    )
    assert (result.code, '"output_1" differs from float' in result.errors) == (1, True)


def test_a_small_output_is_verified_beside_a_large_one(programs, compress, exported, tmp_path):
    torch.manual_seed(0)
    model = Calls(lambda x, layer: (x * 1e6, layer(x)), nn.Linear(16, 16))
    report = compress("", **exported(model, torch.randn(64, 16), {0: Dim.AUTO})).json
    boxes, scores = (output["sqnr_db"] for output in report["verification"]["outputs"])
    assert (boxes > 100, 25 < scores < 50) == (True, True)


def dropped_path(x):
    return x * (0.8 + torch.rand(x.shape[0], 1, 1)).floor()


IN_TRAINING = {
    "stochastic depth": (lambda x: torchvision.ops.stochastic_depth(x, 0.2, "row"),),
    "a floor of noise": (dropped_path,),
    "attention": (lambda x: F.scaled_dot_product_attention(x, x, x, dropout_p=0.1),),
    "lstm": (lambda x, lstm: lstm(x)[0], nn.LSTM(16, 16, 2, dropout=0.3)),
    "rrelu": (lambda x, act: act(x), nn.RReLU()),
    "instance norm": (lambda x, norm: norm(x), nn.InstanceNorm1d(8, track_running_stats=True)),
}


@pytest.mark.parametrize("name", IN_TRAINING)
def test_training_mode_is_told_by_the_operators(compress, exported, name):
    function, *parts = IN_TRAINING[name]
    model = Calls(lambda x, first, *rest: function(first(x), *rest), nn.Linear(16, 16), *parts)
    result = compress("", "--format", "pt2", **exported(model, torch.randn(8, 8, 16), None))
    assert (result.code, "in training mode" in result.errors) == (2, True), result.errors


class Bank(nn.Module):
    def __init__(self):
        super().__init__()
        self.bank = nn.Parameter(torch.randn(64, 64))
        self.add_module("a'b", nn.Linear(64, 64))

    def forward(self, x):
        return x @ self.bank, getattr(self, "a'b")(x)


@pytest.mark.parametrize("form", ["onnx", "pt2"])
def test_a_bare_weight_can_be_excluded_and_a_name_may_hold_a_quote(
    compress, exported, tmp_path, form
):
    model, x = Bank(), torch.randn(64, 64)
    recipe = {"targets": [{"scheme": "int8_weight_only", "exclude": ["bank"]}]}
    result = compress("", "--format", form, recipe=recipe, **exported(model, x, {0: Dim.AUTO}))
    assert result.code == 0, result.errors
    pairs = zip(model(x), run_bundle(tmp_path / "bundle", [x.numpy()]), strict=True)
    kept, rounded = (sqnr([wanted.detach().numpy()], [got]) for wanted, got in pairs)
    assert (kept > 100, 30 < rounded < 60) == (True, True)


class Masked(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(16, 16)

    def forward(self, x, hidden):
        return self.layer((self.layer(x) @ x.mT / 4 + hidden).softmax(-1) @ x)


def test_an_additive_mask_may_hold_minus_infinity(compress, tmp_path):
    torch.manual_seed(0)
    model, x = Masked(), torch.randn(64, 6, 16)
    hidden = torch.full((64, 6, 6), -torch.inf).triu(1)
    free = ({0: Dim.AUTO},) * 2
    program = torch.export.export(model, (x[:2].clone(), hidden[:2].clone()), dynamic_shapes=free)
    torch.export.save(program, tmp_path / "model.pt2")
    np.savez(tmp_path / "samples.npz", x=x, hidden=hidden)
    result = compress("", model=tmp_path / "model.pt2", samples=tmp_path / "samples.npz")
    assert result.code == 0, result.errors
    actual = run_bundle(tmp_path / "bundle", [x.numpy(), hidden.numpy()])
    assert sqnr([model(x, hidden).detach().numpy()], actual) > 25
