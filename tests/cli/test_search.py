"""`search` on the built-in example, whose winner ONNX Runtime judges."""

import json
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
import torch
from judge import run_bundle, run_pt2
from troubled import perceptron, save

EXAMPLE = Path(__file__).parents[2] / "resources" / "example"
MODEL = EXAMPLE / "fashion.pt2"


@pytest.fixture
def command(tmp_path):
    return (
        *("search", MODEL, "--output", tmp_path / "bundle", "--time-budget", "0.03"),
        *("--calibration", EXAMPLE / "calibration.npz", "--evaluation", EXAMPLE / "evaluation.npz"),
    )


def chosen(result):
    (candidate,) = (candidate for candidate in result["candidates"] if candidate["chosen"])
    return candidate


def test_the_winner_is_the_smallest_within_the_budget_and_is_confirmed(programs, command, tmp_path):
    result = programs.succeed(*command, "--max-drop", 1)
    within = [c["size_bytes"] for c in result["candidates"] if c["loss"]["interval"][1] <= 1]
    size = (tmp_path / "bundle/model.onnx").stat().st_size
    assert size == chosen(result)["size_bytes"] == pytest.approx(min(within), rel=0.005)
    assert size < result["candidates"][0]["size_bytes"]  # which is int8 throughout
    assert result["search_samples"] == result["evaluation"]["samples"] == 400
    low, high = result["confirmation"]["loss"]["interval"]
    assert low < result["confirmation"]["loss"]["value"] < high

    # The two halves are all the samples, so together they give the loss on the whole.
    with np.load(EXAMPLE / "evaluation.npz") as arrays:
        (name,) = set(arrays.files) - {"label"}
        inputs, labels = [arrays[name].astype(np.float32)], arrays["label"]
    answers = (run_pt2(MODEL, inputs), run_bundle(tmp_path / "bundle", inputs))
    before, after = (100 * (logits.argmax(1) == labels).mean() for (logits,) in answers)
    halves = chosen(result)["labelled_loss"]["value"] + result["confirmation"]["loss"]["value"]
    assert halves / 2 == pytest.approx(before - after)


def test_a_size_limit_gets_a_mix_that_fits(programs, command, tmp_path):
    ends = programs.succeed(*command, "--max-drop", 100)["candidates"]
    int8, int4 = ends[0], min(ends, key=lambda candidate: candidate["size_bytes"])
    limit = (int8["size_bytes"] + int4["size_bytes"]) / 2
    result = programs.succeed(*command, "--max-size", limit / 1e6, "--overwrite")
    assert int4["size_bytes"] < (tmp_path / "bundle/model.onnx").stat().st_size <= limit
    assert chosen(result)["sqnr_db"] > max(c["sqnr_db"] for c in ends[1:]) + 3
    schemes = {target["scheme"] for target in chosen(result)["recipe"]["targets"]}
    assert {"int4_weight_only", "int8_weight_only"} <= schemes


def test_a_budget_that_nothing_meets_shows_the_nearest(programs, command, tmp_path):
    result = programs.run(*command, "--max-size", 0.001)
    assert result.code == 1
    assert "No candidate meets the budget" in result.errors
    sizes = [candidate["size_bytes"] for candidate in result.json["candidates"]]
    assert chosen(result.json)["size_bytes"] == min(sizes)
    assert not (tmp_path / "bundle").exists()
    assert (
        json.loads((tmp_path / "bundle.recipe.json").read_text()) == chosen(result.json)["recipe"]
    )


def test_latency_is_measured_for_every_candidate_on_the_runtime(programs, command):
    result = programs.run(*command, "--max-drop", 2, "--minimize", "latency").json
    assert all(candidate["speedup"] > 0 for candidate in result["candidates"])
    assert "int8 static" in result["candidates"][0]["description"]
    assert result["ok"] <= (chosen(result)["speedup"] > 1)


@pytest.mark.parametrize(
    ("shape", "measure"),
    [((64,), "points of accuracy lost (estimated)"), ((3, 64), "points of output error")],
)
def test_without_labels_the_budget_is_on_the_outputs(programs, tmp_path, shape, measure):
    torch.manual_seed(0)
    module = torch.nn.Sequential(*(torch.nn.Linear(64, 64) for _ in range(4)))
    files = save(module, torch.randn(512, *shape), tmp_path)
    samples = ("--calibration", files["samples"], "--hold-out")
    arguments = ("--max-drop", 0.3, "--format", "pt2", "--output", tmp_path / "bundle")
    result = programs.run("search", files["model"], *samples, *arguments).json
    loss = chosen(result)["loss"]
    assert loss["measure"] == measure
    assert loss["interval"][1] <= 0.3 < max(c["loss"]["value"] for c in result["candidates"])
    assert result["confirmation"]["loss"]["value"] <= 0.3


def test_one_file_for_both_roles_is_split(programs, tmp_path):
    samples = (
        "--calibration",
        EXAMPLE / "evaluation.npz",
        "--evaluation",
        EXAMPLE / "evaluation.npz",
    )
    result = programs.succeed("search", MODEL, *samples, "--max-drop", 5, "-o", tmp_path / "bundle")
    assert result["search_samples"] + result["evaluation"]["samples"] == 800 - 256


def test_a_winner_that_the_labels_refute_gives_way_to_a_safer_one(programs, tmp_path):
    """The labels are the float model's own answers, so every changed answer is a loss."""
    torch.manual_seed(0)
    module, rows = perceptron(64, 10), torch.randn(1256, 64)
    files = save(module, rows[:256], tmp_path)
    np.savez(tmp_path / "labelled.npz", input=rows[256:], label=module(rows[256:]).argmax(1))
    samples = ("--calibration", files["samples"], "--evaluation", tmp_path / "labelled.npz")
    result = programs.run("search", files["model"], *samples, "--max-drop", 3, "-o", tmp_path / "b")
    assert result.code == 0, result.errors
    assert "failed its confirmation" in result.errors
    refuted = [c["size_bytes"] for c in result.json["candidates"] if c["refuted"]]
    assert result.json["size_bytes"] > min(refuted)
    assert -100 * result.json["evaluation"]["metrics"]["accuracy_change"] <= 3


def test_a_stop_keeps_the_best_so_far(programs, command, tmp_path):
    arguments = [programs.cli, *map(str, command), "--max-drop", "5", "--json"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as search:
        next(line for line in search.stderr if b"Repairing" in line)
        search.send_signal(signal.SIGINT)
        result = json.loads(search.communicate()[0])
    assert search.returncode == 130
    assert chosen(result)["meets_budget"]
    assert not (tmp_path / "bundle").exists()
    recipe = ("--recipe", tmp_path / "bundle.recipe.json")
    report = programs.succeed("compress", MODEL, *recipe, *command[2:6])
    assert report["size_bytes"] == chosen(result)["size_bytes"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "has no budget"),
        (("--max-drop", 1, "--minimize", "latncy"), 'Did you mean "latency"'),
        (("--max-drop", 1, "--minimize", "latency", "--format", "pt2"), "only on a real runtime"),
        (("--max-drop", 1, "--max-size", 1), "excludes"),
        (("--max-drop", "nan"), "--max-drop"),
    ],
)
def test_wrong_requests_are_refused_before_any_work(programs, command, arguments, message):
    result = programs.run(*command, *arguments)
    assert (result.code, message in result.errors) == (2, True)
    assert "Running the float model" not in result.errors


def test_a_step_that_does_not_fit_leaves_its_room_to_later_ones(programs, tmp_path):
    class Branches(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.large = torch.nn.Linear(256, 1024)
            self.small = torch.nn.ModuleList(torch.nn.Linear(256, 128) for _ in range(4))

        def forward(self, x):
            return torch.cat([self.large(x), *(0.5 * layer(x) for layer in self.small)], 1)

    torch.manual_seed(0)
    files = save(Branches(), torch.randn(400, 256), tmp_path)
    # int4 takes 0.24 MB, and int8 adds 0.12 MB to the large layer and 0.015 MB to each small one.
    result = programs.succeed(
        *("search", files["model"], "--calibration", files["samples"], "--hold-out"),
        *("--max-size", 0.32, "--time-budget", 0, "--output", tmp_path / "bundle"),
    )
    assert 0.27e6 < result["size_bytes"] <= 0.32e6
    assert "int8 weights" in chosen(result)["description"]
