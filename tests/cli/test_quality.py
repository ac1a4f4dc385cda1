"""Verdicts and goals, on models that plain int8 ruins. ONNX Runtime and PyTorch judge the files."""

import functools
import json
import subprocess

import numpy as np
import pytest
import torch
import troubled
from judge import run_bundle, sqnr
from test_schemes import running_operators
from torch import nn
from troubled import answers_kept, save

WEATHER = [1000.0, 48.1, 70000.0, 0.4, 2010.0], [8.0, 0.04, 30000.0, 0.1, 6.0]
RUINED = {
    "unscaled": (functools.partial(troubled.unscaled_table, *WEATHER), "0"),
    "offset": (functools.partial(troubled.unscaled_table, *WEATHER, offset=500), "0"),
    "sentinel": (troubled.sentinel_table, "0"),
    "bands": (troubled.log_bands, "bands"),
}


@pytest.fixture
def bundle(tmp_path):
    return tmp_path / "bundle"


def kept_by(bundle, module, rows):
    return answers_kept(module, rows, run_bundle(bundle, [rows.numpy()])[0])


@pytest.mark.parametrize("name", RUINED)
def test_static_refuses_a_ruin_and_the_default_mends_it(compress, tmp_path, bundle, name):
    make, culprit = RUINED[name]
    module, rows = make()
    files = save(module, rows[:256], tmp_path)

    refused = compress("", "--preset", "static", **files)
    quality = refused.json["quality"]
    assert (refused.code, quality["verdict"], bundle.exists()) == (1, "lost", False)
    assert (quality["samples"], quality["budget"], culprit in quality["blamed"]) == (64, 1, True)
    assert f"hurt most: {', '.join(quality['blamed'])}." in refused.errors

    forced = compress("", "--preset", "static", "--max-drop", "none", **files).json
    assert kept_by(bundle, module, rows[256:]) < 0.8
    assert forced["quality"]["budget"] is None
    assert any("far worse" in warning for warning in forced["warnings"])

    report = compress("", "--preset", "default", "--overwrite", **files).json
    assert report["quality"]["verdict"] == "kept"
    assert kept_by(bundle, module, rows[256:]) > 0.97
    assert report["size_bytes"] < 0.5 * report["float_size_bytes"]


@pytest.mark.parametrize("form", ["onnx", "pt2"])
def test_the_bundles_recipe_repeats_what_tuning_found(programs, compress, tmp_path, bundle, form):
    module, rows = troubled.log_bands()
    files = save(module, rows[:256], tmp_path)
    report = compress("", "--preset", "default", "--format", form, **files).json
    raised = {layer["path"]: layer for layer in report["quality"]["raised"]}
    assert "of the error" in raised["bands"]["reason"]
    assert [layer["path"] for layer in report["layers"] if layer["raised"]][:1] == [""]
    assert len(raised) < 4

    arguments = ("--calibration", files["samples"], "--format", form, "-o", tmp_path / "again")
    again = programs.succeed(
        "compress", files["model"], "--recipe", bundle / "recipe.json", *arguments
    )
    assert again["quality"] == report["quality"]
    file = report["model_file"]
    assert (tmp_path / "again" / file).read_bytes() == (bundle / file).read_bytes()


def test_a_head_that_column_scales_mend_is_not_raised_to_float(compress, tmp_path):
    """As in GPT-2, a huge activation meets a nearly constant column of the largest layer."""
    torch.manual_seed(0)
    body, head, rows = nn.Linear(64, 64), nn.Linear(64, 1024), torch.randn(256, 64)
    rows[:, 0] = 60  # too loud for dynamic int8, so the body has to be raised as well
    with torch.no_grad():
        body.weight[:, 0], body.bias[0] = 0, 3000
        head.weight[:, 0] = 0.05 + 1e-4 * torch.randn(1024)
        head.bias -= 3000 * head.weight[:, 0]
    report = compress("", "--preset", "dynamic", **save(nn.Sequential(body, head), rows, tmp_path))
    assert report.json["quality"]["verdict"] == "kept"
    assert [layer["scheme"] for layer in report.json["layers"]] == ["int8_weight_only"] * 2


@pytest.mark.parametrize("preset", ["default", "weights"])
def test_gptq_is_tried_before_a_layer_is_raised_for_its_weights(compress, tmp_path, preset):
    """Large weights cancel on inputs that repeat, as pixels do, but their errors add up."""
    torch.manual_seed(0)
    layer, rows = nn.Linear(256, 64), torch.randn(512, 8).repeat(1, 32)
    with torch.no_grad():
        large = torch.randn(64, 32, 8)
        layer.weight += (large - large.mean(1, keepdim=True)).flatten(1)
    result = compress("", "--preset", preset, **save(nn.Sequential(layer), rows, tmp_path))
    assert (result.json["quality"]["verdict"], result.json["quality"]["raised"]) == ("kept", [])
    assert "gptq" in json.loads((tmp_path / "bundle/recipe.json").read_text())["repair"]


def test_a_healthy_model_is_exported_at_the_first_try(compress):
    result = compress("wide", "--preset", "default")
    assert (result.json["quality"]["verdict"], result.json["quality"]["raised"]) == ("kept", [])
    assert result.errors.count("Writing the model") == result.errors.count("Calibrating") == 1
    assert "Timing" not in result.errors


def test_a_recipe_is_an_order_with_a_budget_of_ten(compress, tmp_path):
    module, rows = RUINED["unscaled"][0]()
    files = save(module, rows[:64], tmp_path)
    quality = compress("", recipe={"targets": [{}]}, **files).json["quality"]
    assert (quality["verdict"], quality["budget"], quality["raised"]) == ("lost", 10, [])
    assert compress("", recipe={"targets": [{}], "max_drop": "none"}, **files).code == 0
    tuned = compress("", "--overwrite", recipe={"targets": [{}], "tune": True}, **files).json
    assert (tuned["quality"]["verdict"], tuned["quality"]["budget"]) == ("kept", 1)


class TwoOutputs(nn.Module):
    def __init__(self, small):
        super().__init__()
        self.large, self.small = nn.Linear(5, 64), small

    def forward(self, x):
        return 1000 * self.large(x), self.small(x)


def test_a_large_output_does_not_hide_a_ruined_one(compress, tmp_path):
    module, rows = RUINED["unscaled"][0]()
    result = compress("", "--preset", "static", **save(TwoOutputs(module), rows[:128], tmp_path))
    assert result.json["verification"]["sqnr_db"] > 30
    assert (result.code, result.json["quality"]["blamed"][0]) == (1, "small.0")


def test_with_labels_the_verdict_is_the_tasks_metric(compress, tmp_path, bundle):
    torch.manual_seed(0)
    rows = torch.randn(1256, 8)
    labels = (rows[:, :4] + 0.3 * torch.randn(1256, 4)).argmax(1)
    module = troubled.trained(troubled.perceptron(8, 4), rows, labels)
    np.savez(tmp_path / "labelled.npz", input=rows[256:], label=labels[256:])
    files = save(module, rows[:256], tmp_path)
    report = compress("", "--evaluation", tmp_path / "labelled.npz", **files).json
    answers = module(rows[256:]).detach().numpy(), run_bundle(bundle, [rows[256:].numpy()])[0]
    before, after = (100 * (given.argmax(1) == labels[256:].numpy()).mean() for given in answers)
    quality = report["quality"]
    assert (quality["measure"], quality["samples"]) == ("accuracy", 1000)
    assert quality["loss"] == pytest.approx(before - after)
    assert report["calibration_samples"] == 256


@pytest.mark.parametrize("preset", ["default", "dynamic", "weights"])
def test_without_samples_a_preset_takes_what_is_safe(programs, tmp_path, bundle, preset):
    module, rows = RUINED["unscaled"][0]()
    command = ("compress", save(module, rows[:2], tmp_path)["model"], "--preset", preset)
    report = programs.succeed(*command, "-o", bundle)
    assert (report["quality"]["verdict"], report["quality"]["loss"]) == ("unchecked", None)
    assert kept_by(bundle, module, rows) > 0.99
    assert report["size_bytes"] < 0.4 * report["float_size_bytes"]
    verified = subprocess.check_output([programs.cli, "verify", bundle], text=True)
    for text in (verified, (bundle / "report.txt").read_text()):
        assert ("Accuracy is unchecked" in text, "Verified" in text) == (True, False)


@pytest.mark.parametrize("scheme", ["int8_weight_only", "int8_dynamic", "int4_weight_only"])
def test_no_column_of_a_weight_is_rounded_away(programs, tmp_path, bundle, scheme):
    torch.manual_seed(0)
    spreads = torch.ones(64).index_fill(0, torch.arange(32), 1e5)
    layer, rows = nn.Linear(64, 32), torch.randn(100, 64) * spreads
    layer.weight.data /= spreads
    model = save(nn.Sequential(layer), rows, tmp_path)["model"]
    recipe = json.dumps({"targets": [{"scheme": scheme}]})
    programs.succeed("compress", model, "--recipe", recipe, "-o", bundle)
    # Half of the columns at zero would leave 3 dB.
    assert sqnr([layer(rows).detach().numpy()], run_bundle(bundle, [rows.numpy()])) > 18


def test_int4_asks_for_samples(programs, fixtures, bundle):
    command = ("compress", fixtures / "wide.pt2", "--preset", "smallest", "-o", bundle)
    result = programs.run(*command)
    assert (result.code, "(--calibration)" in result.errors) == (2, True)
    assert programs.succeed(*command, "--max-drop", "none")["quality"]["verdict"] == "unchecked"


def test_smallest_keeps_its_budget_of_three(compress, tmp_path, bundle):
    module, rows = troubled.unscaled_table([0.0] * 32, [1.0] * 32)
    report = compress("", "--preset", "smallest", **save(module, rows[:512], tmp_path)).json
    assert (report["quality"]["verdict"], report["quality"]["budget"]) == ("kept", 3)
    assert kept_by(bundle, module, rows[512:]) > 0.97
    tight = compress(
        "",
        "--preset",
        "smallest",
        "--max-drop",
        0.05,
        "--overwrite",
        **save(module, rows[:512], tmp_path),
    ).json
    assert kept_by(bundle, module, rows[512:]) > 0.9995
    assert report["size_bytes"] < tight["size_bytes"] < 0.5 * tight["float_size_bytes"]


@pytest.mark.parametrize("budget", ["-1", "nan", "1,5", "lots", "1e9"])
def test_a_wrong_budget_is_refused(compress, budget):
    result = compress("wide", f"--max-drop={budget}")
    assert (result.code, f"--max-drop {budget} is not a budget" in result.errors) == (2, True)


def test_a_misspelt_raised_layer_is_refused(compress):
    result = compress("stack", recipe={"targets": [{}], "raised": [{"path": "layer.1"}]})
    assert (result.code, '"layers.1"' in result.errors) == (2, True)


@pytest.mark.parametrize(
    ("activation", "gate"), [(nn.SiLU(), nn.Sigmoid()), (nn.Hardswish(), nn.Hardsigmoid())]
)
@pytest.mark.parametrize("form", ["pt2", "onnx"])
def test_gate_scales_even_out_a_gated_block(compress, tmp_path, bundle, activation, gate, form):
    module, maps = troubled.gated_block_with_wide_channel(activation, gate)
    files, qualities = save(module, maps[:128], tmp_path), []
    for repair in (["equalization"], ["equalization", "gate_scales"]):
        recipe = {"targets": [{}], "repair": repair, "max_drop": "none"}
        result = compress("", "--format", form, "--overwrite", recipe=recipe, **files)
        assert result.code == 0, result.errors
        expected = module(maps[128:]).detach().numpy()
        qualities.append(sqnr([expected], run_bundle(bundle, [maps[128:].numpy()])))
    assert qualities[1] > qualities[0] + 10
    if form == "onnx":
        counts = running_operators(tmp_path)
        assert counts["QLinearMul"] >= 3
        assert not {"Conv", "Mul", "Add", "Clip", "GlobalAveragePool"} & set(counts)


def test_ranges_by_their_effect_ignore_a_wide_value_that_nothing_reads(compress, tmp_path, bundle):
    torch.manual_seed(0)
    layer, rows = nn.Linear(256, 1), torch.randn(400, 256)
    layer.weight.data[0, 0] = 0
    rows[:, 0] *= 300
    files, qualities = save(nn.Sequential(layer), rows[:256], tmp_path), []
    for observer in ("cubic", "output"):
        recipe = {"targets": [{}], "observer": observer, "repair": [], "max_drop": "none"}
        assert compress("", "--overwrite", recipe=recipe, **files).code == 0
        expected = layer(rows[256:]).detach().numpy()
        qualities.append(sqnr([expected], run_bundle(bundle, [rows[256:].numpy()])))
    assert qualities[1] > qualities[0] + 20


def test_the_diagnosis_names_a_fixed_table_and_leaves_it_in_float(programs, tmp_path):
    module, rows = troubled.log_bands()
    files = save(module, rows[:64], tmp_path)
    result = programs.succeed("sensitivity", files["model"], "--calibration", files["samples"])
    worst = result["layers"][0]
    assert (worst["name"], worst["fix"]) == ("bands", "Leave it in float")
    assert [layer["path"] for layer in worst["fixed_recipe"]["raised"]] == ["bands"]
