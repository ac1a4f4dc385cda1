"""The repairs that learn, judged by what PyTorch and ONNX Runtime make of the file."""

import json
import signal
import subprocess

import numpy as np
import onnx
import pytest
import torch
from generating_models import tokenizer
from generation_judges import OnnxDecoder, divergences
from judge import run_bundle, sqnr
from test_generation import sentences
from torch import nn
from transformers import AutoModelForCausalLM
from troubled import correlated, save

BOTH_METHODS = ["block_reconstruction", "distillation"]
pytestmark = pytest.mark.usefixtures("own_cache")


class Residual(nn.Sequential):
    def forward(self, x):
        return x + super().forward(x)


def deep_perceptron():
    torch.manual_seed(0)
    blocks = (Residual(nn.Linear(64, 64), nn.GELU(), nn.Linear(64, 64)) for _ in range(4))
    return nn.Sequential(*blocks, nn.LayerNorm(64), nn.Linear(64, 16)), correlated(320, 64)


def recipe_for(scheme, repairs, **settings):
    recipe = {"targets": [{"scheme": scheme}], "repair": repairs, "max_drop": "none"}
    return recipe | {"time_budget": 0.1} | settings


@pytest.fixture
def quality(compress, tmp_path):
    """The SQNR of a module's bundle on samples that it has not seen."""

    def measure(module, samples, recipe, *arguments):
        files = save(module, samples[64:], tmp_path)
        measure.result = compress("", "--overwrite", *arguments, recipe=recipe, **files)
        assert measure.result.code == 0, measure.result.errors
        actual = run_bundle(tmp_path / "bundle", [samples[:64].numpy()])
        return sqnr([module(samples[:64]).detach().numpy()], actual)

    return measure


@pytest.mark.parametrize(
    ("method", "form"), [("block_reconstruction", "onnx"), ("distillation", "pt2")]
)
def test_each_method_improves_int4_in_the_same_bytes(quality, method, form):
    module, rows = deep_perceptron()
    nearest = quality(module, rows, recipe_for("int4_weight_only", []), "--format", form)
    size = quality.result.json["size_bytes"]
    learned = quality(module, rows, recipe_for("int4_weight_only", [method]), "--format", form)
    assert learned > nearest + 2
    assert quality.result.json["size_bytes"] < size * 1.03
    assert "lowered the held-out loss" in quality.result.errors


def test_a_range_that_clips_too_much_is_learned_wider(quality):
    module, rows = deep_perceptron()
    clipping = {"observer": {"percentile": 98}}
    before = quality(module, rows, recipe_for("int8_static", [], **clipping))
    after = quality(module, rows, recipe_for("int8_static", BOTH_METHODS, **clipping))
    assert after > before + 10


def test_learned_codes_keep_their_pairs_safe_and_a_relu6_fused(quality, tmp_path):
    torch.manual_seed(0)
    module = nn.Sequential(nn.Conv2d(16, 32, 3), nn.ReLU6(), nn.Conv2d(32, 16, 1))
    repairs = ["safe_scales", *BOTH_METHODS]
    quality(module, 8 * correlated(320, 16, 5, 5), recipe_for("int8_static", repairs))
    assert "no int8 kernel" not in quality.result.errors
    tensors = onnx.load(tmp_path / "bundle/model.onnx").graph.initializer
    weights = [onnx.numpy_helper.to_array(t) for t in tensors if t.name.endswith("weight_int8")]
    assert len(weights) == 2
    for codes in weights:
        pairs = codes.astype(int).transpose(0, 2, 3, 1).reshape(-1, 2)
        assert np.abs(pairs.sum(1)).max() <= 128


def test_layers_outside_the_targets_learn_nothing(quality, tmp_path):
    module, rows = deep_perceptron()
    targets = [{"scheme": "int4_weight_only", "exclude": ["0", "4"]}]
    quality(module, rows, recipe_for("", BOTH_METHODS, targets=targets), "--format", "pt2")
    stored = torch.export.load(tmp_path / "bundle/model.pt2").state_dict
    for name in ("0.0.weight", "0.2.bias", "4.weight", "4.bias"):
        assert stored[name].equal(module.state_dict()[name])


def test_a_stopped_run_goes_on_to_the_file_of_an_unbroken_one(programs, tmp_path, monkeypatch):
    recipe, files = (
        json.dumps(recipe_for("int4_weight_only", BOTH_METHODS)),
        save(*deep_perceptron(), tmp_path),
    )
    command = ("compress", files["model"], "--calibration", files["samples"])
    command += ("--recipe", recipe, "--overwrite", "-o", tmp_path / "bundle")
    programs.succeed(*command)
    unbroken = (tmp_path / "bundle/model.onnx").read_bytes()

    monkeypatch.setenv("BITPRESS_CACHE", str(tmp_path / "cache"))
    for percent in (20, 75):  # once within each method
        with subprocess.Popen([programs.cli, *command], stderr=subprocess.PIPE, text=True) as run:
            next(line for line in run.stderr if "% learned" in line and int(line[:3]) >= percent)
            run.send_signal(signal.SIGKILL if percent == 75 else signal.SIGINT)
            run.communicate()
        assert run.returncode in (130, -signal.SIGKILL)
    result = programs.run(*command)
    assert "goes on from where an earlier run left it" in result.errors
    assert "Block reconstruction\n" not in result.errors
    assert (tmp_path / "bundle/model.onnx").read_bytes() == unbroken

    (kept,) = (tmp_path / "cache/learning").glob("*.safetensors")
    kept.write_bytes(kept.read_bytes()[:-400] + bytes(400))
    assert "The learning starts again" in programs.run(*command).errors
    assert (tmp_path / "bundle/model.onnx").read_bytes() == unbroken


def test_a_language_model_learns_from_its_own_text_too(programs, fixtures, tmp_path, monkeypatch):
    monkeypatch.setenv("BITPRESS_CACHE", str(fixtures / "cache"))
    (tmp_path / "text.txt").write_text(" . ".join(sentences(700)))
    model = AutoModelForCausalLM.from_pretrained(fixtures / "llama")
    ids = tokenizer(chats=False)(" ".join(sentences(800)[-5:]), return_tensors="pt").input_ids
    nats = []
    for repairs in (["gptq"], ["gptq", "scale_search", "clip_search", *BOTH_METHODS]):
        result = programs.run(
            *(
                "compress",
                fixtures / "llama",
                "--calibration",
                tmp_path / "text.txt",
                "--overwrite",
            ),
            *("--recipe", json.dumps(recipe_for("int8_dynamic_int4_weight", repairs))),
            *("-o", tmp_path / "bundle"),
        )
        assert result.code == 0, result.errors
        scores = OnnxDecoder(tmp_path / "bundle").score(ids.numpy())
        nats.append(divergences(model(ids).logits.detach(), scores).mean())
    assert "The float model is writing samples" in result.errors
    assert nats[1] < 0.9 * nats[0]


@pytest.mark.parametrize("name", ["policy", "noisy", "recurrent", "tied", "mutating"])
def test_unusual_graphs_learn_or_say_why_not(compress, name):
    result = compress(name, recipe=recipe_for("int4_weight_only", BOTH_METHODS, time_budget=0.004))
    assert result.code == 0, result.errors
    said = "changes its buffers or inputs" if name == "mutating" else "the held-out loss from"
    assert said in result.errors


def test_without_time_or_samples_nothing_is_learned(quality):
    module, rows = deep_perceptron()
    recipe = recipe_for("int4_weight_only", BOTH_METHODS)
    quality(module, rows, recipe, "--time-budget", 0)
    assert "held-out loss" not in quality.result.errors
    quality(module, rows[:70], recipe)
    assert "Nothing is learned, because there are fewer than 8" in quality.result.errors


@pytest.mark.parametrize("minutes", ["-1", "nan", "1e9"])
def test_a_wrong_time_budget_is_refused(compress, minutes):
    result = compress("wide", f"--time-budget={minutes}")
    assert result.code == 2
    assert "from 0 to 10080" in result.errors
