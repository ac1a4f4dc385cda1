"""Bundles as folders, and the command line's contract with scripts."""

import hashlib
import json
import os
import pty
import shutil
import signal
import subprocess
import sys

import numpy as np
import pytest
import yaml
from judge import contents


@pytest.mark.parametrize(
    ("form", "artifact", "backend"),
    [("onnx", "onnx", "onnxruntime"), ("pt2", "torch_export_pt2", "torch_inductor")],
)
def test_a_bundle_stands_alone(programs, compress, fixtures, tmp_path, form, artifact, backend):
    assert compress("nested", "--format", form).code == 0
    bundle = shutil.move(tmp_path / "bundle", tmp_path / "模型 é")
    metadata = json.loads((bundle / "compression_metadata.json").read_text())
    assert (metadata["artifact_format"], metadata["deployment_backend"]) == (artifact, backend)
    assert metadata["input_keys"] == ["obs_state", "obs_goals_0", "steps"]
    assert metadata["output_keys"] == ["pair_0", "pair_1", "total"]
    assert metadata["quantization_workflow"] == "pt2e"
    assert metadata["denoising_thresholds"] == {}
    assert metadata["normalizer_file"] is metadata["torchao_version"] is None
    assert (metadata["pt2e_backend"] is None) == (form == "onnx")
    assert metadata["sha256"] == {
        name: hashlib.sha256(content).hexdigest()
        for name, content in contents(bundle).items()
        if name != "compression_metadata.json"
    }
    recipe = json.loads((bundle / "recipe.json").read_text())
    configuration = yaml.safe_load((bundle / "quantization_config.yaml").read_text())
    assert (recipe | {"workflow": "pt2e"}).items() <= configuration.items()

    assert programs.succeed("verify", bundle)["holds"]
    assert "int8" in {tensor["dtype"] for tensor in programs.succeed("inspect", bundle)["tensors"]}
    printed = subprocess.check_output([sys.executable, bundle / "load_example.py"], text=True)
    assert "pair_0 (8, 5, 32)" in printed

    arguments = ("--format", form, "--recipe", bundle / "recipe.json", "--threads", 1)
    assert compress("nested", *arguments).code == 0
    name = metadata["model_file"]
    assert contents(tmp_path / "bundle")[name] == contents(bundle)[name]


def test_verify_notices_a_changed_file_and_a_wrong_model(programs, compress, tmp_path):
    bundle = tmp_path / "bundle"
    compress("stack", recipe={"targets": [{"module_path": "layers.0"}]})
    other = (bundle / "model.onnx").read_bytes()
    compress("stack", "--overwrite")
    (bundle / "model.onnx").write_bytes(other)
    result = programs.run("verify", bundle)
    assert (result.code, "model.onnx" in result.errors) == (1, True)

    metadata = json.loads((bundle / "compression_metadata.json").read_text())
    metadata["sha256"]["model.onnx"] = hashlib.sha256(other).hexdigest()
    (bundle / "compression_metadata.json").write_text(json.dumps(metadata))
    result = programs.run("verify", bundle)
    assert (result.code, "does not behave as its simulation" in result.errors) == (1, True)


@pytest.mark.parametrize("agreed", [False, True])
def test_the_probe_holds_real_samples_only_if_asked(compress, fixtures, tmp_path, agreed):
    compress("stack", *(["--keep-samples"] if agreed else []))
    probe = np.load(tmp_path / "bundle/probe.npz")["input_0"]
    assert np.isin(probe, np.load(fixtures / "stack.npz")["x"]).mean() == pytest.approx(
        int(agreed), abs=0.01
    )


def test_only_a_bundle_is_replaced_and_only_when_asked(compress, fixtures, tmp_path):
    bundle = tmp_path / "bundle"
    compress("stack")
    before = contents(bundle)
    assert compress("wide").code == 2
    assert compress("wide", "--overwrite", samples=fixtures / "stack.npz").code == 2
    assert contents(bundle) == before
    assert compress("wide", "--overwrite", "--format", "pt2").code == 0
    assert "model.onnx" not in contents(bundle)

    shutil.copy(fixtures / "stack.pt2", bundle)
    assert "holds" in compress("stack", "--overwrite", model=bundle / "stack.pt2").errors
    (bundle / "compression_metadata.json").unlink()
    assert "never replaced" in compress("stack", "--overwrite").errors
    assert [path.name for path in tmp_path.iterdir()] == ["bundle"]


def test_evaluate_measures_models_and_bundles(programs, compress, fixtures, tmp_path):
    samples = ("--evaluation", fixtures / "residual.npz")
    original = programs.succeed("evaluate", fixtures / "residual.pt2", *samples)
    assert (original["samples"], original["metrics"]["top1"]) == (48, 1)  # its own answers
    exported = compress("residual", *samples).json["evaluation"]["metrics"]
    again = programs.succeed("evaluate", tmp_path / "bundle", *samples)
    assert again["metrics"]["top1"] == exported["top1"]
    assert again["runtime"].startswith("ONNX Runtime")
    assert again["latency_ms"] > 0


def spoiled(x):
    x[17, 3] = np.inf
    return {"x": x}


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        (
            lambda x: {"x": x[:, :31]},
            'the shape [48, 31], but the model\'s input "x" takes [N, 32]',
        ),
        (lambda x: {"a": x, "b": x}, 'no array for the model\'s input "x"; it holds: a, b'),
        (lambda x: {"x": x, "label": np.zeros(47)}, "has 47 samples"),
        (lambda x: {"x": x, "label": np.full(48, 32)}, "has the label 32"),
        (lambda x: {"x": x[:0]}, "holds no samples"),
        (lambda x: {"x": x.astype(str)}, "does not hold plain numbers"),
        (spoiled, "bad.npz[17] has NaN or an infinity"),
    ],
)
def test_bad_samples_are_refused(compress, fixtures, tmp_path, arrays, message):
    np.savez(tmp_path / "bad.npz", **arrays(np.load(fixtures / "stack.npz")["x"]))
    result = compress("stack", samples=tmp_path / "bad.npz")
    assert result.code == 2
    assert message in result.errors
    assert [path.name for path in tmp_path.iterdir()] == ["bad.npz"]


def test_arrays_read_alike_however_they_are_stored(compress, fixtures, tmp_path):
    x = np.load(fixtures / "stack.npz")["x"]
    compress("stack")
    expected = (tmp_path / "bundle/model.onnx").read_bytes()
    np.savez_compressed(tmp_path / "odd.npz", X=np.asfortranarray(x.astype(">f8")), ids=["a"])
    result = compress("stack", "--overwrite", samples=tmp_path / "odd.npz")
    assert "ignored: ids" in result.errors
    assert (tmp_path / "bundle/model.onnx").read_bytes() == expected


def test_pixels_that_were_not_normalized_get_a_warning(compress, tmp_path):
    np.savez(tmp_path / "raw.npz", image=np.random.default_rng(0).integers(0, 256, (8, 3, 16, 16)))
    assert "not normalized" in compress("residual", samples=tmp_path / "raw.npz").errors
    assert "not normalized" not in compress("residual", "--overwrite").errors


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["compres"], 'Did you mean "compress"?'),
        (["compress", "model.pt2"], "--output is required"),
        (["inspect", "missing.pt2"], "does not exist"),
        (["inspect", "timm/resnet18.a1_in1k"], "hf:timm/resnet18.a1_in1k"),
        (["inspect", "hf:nobody/nothing"], "cannot be fetched"),
        (["verify", "."], "is not a bundle"),
        (["compress", "m.pt2", "-o", "out", "--format", "onxx"], 'Did you mean "onnx"?'),
    ],
)
def test_wrong_usage_is_exit_code_2_with_one_json_object(programs, arguments, message):
    result = programs.run(*arguments)
    assert (result.code, result.json["ok"]) == (2, False)
    assert message in result.errors


def test_a_terminal_gets_a_bar_and_an_interrupt_leaves_nothing(programs, tmp_path):
    example = programs.folder.parent / "share/bitpress/example"
    terminal, other_end = pty.openpty()
    process = subprocess.Popen(
        [
            *(programs.cli, "compress", example / "fashion.pt2", "--output", tmp_path / "bundle"),
            *("--calibration", example / "calibration.npz"),
            *("--evaluation", example / "evaluation.npz"),
        ],
        stderr=other_end,
    )
    os.close(other_end)
    shown = b""
    while b"16 of 256" not in shown:
        shown += os.read(terminal, 4096)
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    os.close(terminal)
    assert "█░" in shown.decode(errors="replace")
    assert list(tmp_path.iterdir()) == []
