"""`sensitivity`: its scores against real files, and the causes that it names."""

import json

import numpy as np
import pytest
import torch
from exporting import first_samples
from judge import flat_arrays, run_bundle, sqnr
from torch import nn
from troubled import depthwise_after_uneven_channels, save


@pytest.fixture
def diagnose(programs, fixtures, tmp_path):
    def run(name="", *arguments, recipe=None, model=None, samples=None):
        (tmp_path / "diagnosed.json").write_text(json.dumps(recipe or {"targets": [{}]}))
        return programs.succeed(
            *("sensitivity", model or fixtures / f"{name}.pt2", *arguments),
            *("--calibration", samples or fixtures / f"{name}.npz"),
            *("--recipe", tmp_path / "diagnosed.json"),
        )

    return run


@pytest.mark.parametrize(
    "scheme", ["int8_static", "int8_dynamic", "int4_weight_only", "int8_dynamic_int4_weight"]
)
def test_a_score_is_the_error_of_compressing_that_layer_alone(
    diagnose, compress, models, tmp_path, scheme
):
    layers = diagnose("stack", recipe={"targets": [{"scheme": scheme}], "repair": []})["layers"]
    scores = [layer["score"] for layer in layers]
    assert len(layers) == 12
    assert scores == sorted(scores, reverse=True)
    assert all((layer["activations"] == 0) == (scheme == "int4_weight_only") for layer in layers)
    args, _ = first_samples(models["stack"], 48)
    expected = flat_arrays(models["stack"].model(*args))
    for layer in (layers[0], layers[-1]):
        recipe = {"targets": [{"module_path": layer["path"], "scheme": scheme}], "repair": []}
        assert compress("stack", "--overwrite", recipe=recipe).code == 0
        # A dynamic scale depends on the batch, which is 4 in a diagnosis.
        parts = [run_bundle(tmp_path / "bundle", [rows.numpy()])[0] for rows in args[0].split(4)]
        actual = sqnr(expected, [np.concatenate(parts)])
        assert layer["sqnr_db"] == pytest.approx(actual, abs=2.5)


@pytest.mark.parametrize(
    "name",
    [
        *("residual", "tied", "nested", "attention", "every_kind", "batch_of_5"),
        *("in_place", "mutating", "higher_order", "recurrent", "noisy", "policy"),
    ],
)
def test_gradients_reach_the_layers_of_any_graph(diagnose, name):
    layers = diagnose(name, "--format", "pt2")["layers"]
    assert 0 < layers[0]["score"] < 0.01
    assert len({layer["path"] for layer in layers}) == len(layers)


def test_the_diagnosis_names_an_outlier_channel_and_its_fix_mends_it(diagnose, compress, tmp_path):
    files = save(*depthwise_after_uneven_channels(), tmp_path)
    plain = {"targets": [{}], "repair": []}
    layers = diagnose(recipe=plain, **files)["layers"]
    assert {layer["path"] for layer in layers[:2]} == {"0", "2"}  # they write and read that scale
    for layer in layers[:2]:
        assert layer["cause"] == "outlier_channel"
        assert "channel 3 reaches 90 and the median one only 0.14," in layer["why"]
    assert compress("", recipe=plain, **files).json["verification"]["sqnr_db"] < 15
    fixed = compress("", "--overwrite", recipe=layers[0]["fixed_recipe"], **files)
    assert fixed.json["verification"]["sqnr_db"] > 30


def test_clipping_is_named_and_its_fix_lowers_the_score(diagnose, tmp_path):
    torch.manual_seed(0)
    files = save(nn.Sequential(nn.Linear(32, 32)), torch.randn(256, 32), tmp_path)
    observer = {"method": "percentile", "percentile": 90}
    (layer,) = diagnose(recipe={"targets": [{}], "observer": observer}, **files)["layers"]
    assert layer["cause"] == "clipping"
    (fixed,) = diagnose(recipe=layer["fixed_recipe"], **files)["layers"]
    assert fixed["score"] < layer["score"] / 50


def test_a_mask_constant_is_named(diagnose, tmp_path):
    class Masked(nn.Module):
        def __init__(self):
            super().__init__()
            self.linear = nn.Linear(16, 16)

        def forward(self, x):
            hidden = x[..., :1] > 1
            return self.linear(x.masked_fill(hidden, -1e9)).masked_fill(hidden, 0)

    torch.manual_seed(0)
    files = save(Masked(), torch.randn(64, 6, 16), tmp_path)
    (layer,) = diagnose(recipe={"targets": [{}], "repair": []}, **files)["layers"]
    assert (layer["cause"], "-1e+09" in layer["why"]) == ("mask_constant", True)
    (fixed,) = diagnose(recipe=layer["fixed_recipe"], **files)["layers"]
    assert fixed["sqnr_db"] > 35 > 10 > layer["sqnr_db"]


def test_too_few_samples_show_as_ranges_that_have_not_settled(diagnose, tmp_path):
    torch.manual_seed(0)
    rows = torch.randn(512, 64) * torch.linspace(0.1, 1, 512)[:, None]
    module = nn.Sequential(nn.Linear(64, 64))
    module[0].weight.data = torch.eye(64)  # which rounds exactly
    files = save(module, rows, tmp_path)
    few = diagnose(recipe={"targets": [{}], "calibration_steps": 1, "batch_size": 2}, **files)
    assert few["layers"][0]["cause"] == "too_few_samples"
    enough = diagnose(recipe=few["layers"][0]["fixed_recipe"], **files)
    assert (enough["samples"] >= 256, enough["ranges_settled"]) == (True, True)

    files = save(module, torch.stack([rows[0], rows[-1]]), tmp_path)
    settled = [
        diagnose(recipe={"targets": [{}], "batch_size": 1, "seed": seed}, **files)["ranges_settled"]
        for seed in range(6)
    ]
    assert set(settled) == {True, False}  # by whether the wide sample comes first


def test_a_model_without_gradients_says_so(programs, tmp_path):
    class Winner(nn.Sequential):
        def forward(self, x):
            return super().forward(x).argmax(1)

    files = save(Winner(nn.Linear(8, 8)), torch.randn(16, 8), tmp_path)
    result = programs.run("sensitivity", files["model"], "--calibration", files["samples"])
    assert result.code == 1
    assert "returns scores" in result.errors
