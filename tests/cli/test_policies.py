"""Robot policies. The acceptance run has the real VersatIL and ExecuTorch."""

import json
import shutil
import subprocess
import sys
import zipfile

import numpy as np
import pytest
import torch
import yaml
from judge import onnx_session, run_pt2, run_session, sqnr
from toy_policy import ACTIONS, CONFIG, SAMPLES, physical, toy_policy

VERSATIL = "versatil.quantization"
STATIC = {
    "_target_": f"{VERSATIL}.workflows.pt2e.PT2EQuantizationWorkflow",
    "targets": [{"module_path": "decoder", "pt2e_backend": {"_target_": "X86InductorBackend"}}],
}


class Quiet(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.policy = toy_policy()

    def forward(self, state):
        return self.policy.denoise(state, state)


@pytest.fixture
def quiet(tmp_path):
    """The toy policy without its noise or its card."""
    shapes = ({0: torch.export.Dim.AUTO},)
    program = torch.export.export(Quiet(), (torch.zeros(2, 16),), dynamic_shapes=shapes)
    torch.export.save(program, tmp_path / "quiet.pt2")
    return tmp_path / "quiet.pt2"


def test_errors_are_in_the_units_that_the_robot_gets(compress, fixtures, quiet, tmp_path):
    quiet.with_suffix(".card.json").write_text(json.dumps({"actions": ACTIONS}))
    samples = np.load(fixtures / "policy.npz")
    arguments = ("--evaluation", fixtures / "policy.npz", "--preset", "smallest")
    report = compress("policy", *arguments, model=quiet).json
    outputs = run_session(onnx_session(tmp_path / "bundle/model.onnx"), [samples["state"]])
    with torch.no_grad():
        expected = physical(*(o.numpy() for o in Quiet()(torch.from_numpy(samples["state"]))))
    actual = physical(*outputs)
    assert 0.05 < (expected[0] == 0).mean() < 0.95  # the threshold matters

    move, grip = report["evaluation"]["actions"]
    assert move["dimensions"] == ["x", "y", "z"]
    for key, errors in {
        "from_float": actual[0] - expected[0],
        "from_demonstration": actual[0] - samples["move"],
        "float_from_demonstration": expected[0] - samples["move"],
    }.items():
        assert move[key]["by_dimension"] == pytest.approx(np.nanmean(abs(errors), (0, 1)), 1e-3)
        assert move[key]["by_step"] == pytest.approx(np.nanmean(abs(errors), (0, 2)), 1e-3)
        assert move[key]["largest"] == pytest.approx(np.nanmax(abs(errors)), 1e-3)
    assert grip["flip_rate"] == pytest.approx((actual[1] != expected[1]).mean())
    assert grip["flip_rate"] > 0
    assert report["evaluation"]["metrics"]["action_error"] == pytest.approx(
        move["from_demonstration"]["mean"]
    )
    assert "closed-loop success" in (tmp_path / "bundle/report.txt").read_text()


def test_an_array_of_actions_shows_that_a_model_is_a_policy(programs, quiet, tmp_path):
    state = np.ones((5, 16), np.float32)
    np.savez(tmp_path / "shown.npz", state=state, action=np.zeros((5, 4, 3)))
    result = programs.succeed("evaluate", quiet, "--evaluation", tmp_path / "shown.npz")
    expected = Quiet()(torch.from_numpy(state))[0].abs().mean().item()
    assert result["metrics"]["action_error"] == pytest.approx(expected, 1e-4)

    np.savez(tmp_path / "shown.npz", state=state, action=np.zeros((5, 3, 4)))
    refused = programs.run("evaluate", quiet, "--evaluation", tmp_path / "shown.npz")
    assert refused.code == 2
    assert "the policy's output has [N, 4, 3]" in refused.errors


@pytest.mark.parametrize(("rate", "keeps"), [(0.01, True), (100_000, False)])
def test_the_worst_latency_is_judged_against_the_control_rate(compress, fixtures, rate, keeps):
    result = compress("policy", "--evaluation", fixtures / "policy.npz", "--control-rate", rate)
    latency = result.json["latency"]
    assert latency["timed_calls"] > 100
    assert latency["worst_latency_ms"] >= latency["latency_ms"]
    assert latency["keeps_control_rate"] == keeps
    assert ("misses" in result.errors) != keeps


def test_an_onnx_file_takes_its_noise_as_an_input(compress, programs, tmp_path):
    result = compress("policy")
    assert "normal_noise_0" in result.errors
    state, noise = torch.randn(5, 16), torch.randn(5, 16)
    session = onnx_session(tmp_path / "bundle/model.onnx")
    actual = session.run(None, {"state": state.numpy(), "normal_noise_0": noise.numpy()})
    assert sqnr([o.detach().numpy() for o in toy_policy().denoise(state, noise)], actual) > 25
    assert programs.succeed("verify", tmp_path / "bundle")["holds"]
    subprocess.run([sys.executable, tmp_path / "bundle/load_example.py"], check=True)


def test_a_pt2_keeps_its_noise_and_one_copy_of_a_looped_layer(compress, fixtures, tmp_path):
    result = compress("policy", "--format", "pt2", "--evaluation", fixtures / "policy.npz")
    assert result.json["evaluation"]["runtime"].startswith("torch.compile")
    assert result.json["evaluation"]["metrics"]["sqnr_db"] > 25
    state = torch.randn(5, 16)
    torch.manual_seed(1)
    actual = run_pt2(tmp_path / "bundle/model.pt2", [state.numpy()])
    policy = toy_policy()
    torch.manual_seed(1)
    assert sqnr([output.numpy() for output in policy(state)], actual) > 25
    stored = torch.export.load(tmp_path / "bundle/model.pt2").state_dict
    assert sorted(name for name in stored if name.startswith("head.") and "zero" not in name) == [
        "head.bias_corrected",
        "head.weight_int8",
        "head.weight_scale",
    ]


def test_a_looped_layer_is_listed_and_unpacked_once(compress, tmp_path):
    result = compress("policy", "--format", "pt2", "--preset", "weights").json
    assert [layer["path"] for layer in result["layers"]].count("head") == 1
    graph = torch.export.load(tmp_path / "bundle/model.pt2").graph
    weights = [node.args[1] for node in graph.nodes if "linear" in str(node.target)]
    assert len(weights) > len(set(weights)) == 2
    with zipfile.ZipFile(tmp_path / "bundle/model.pt2") as archive:
        text = archive.getinfo("archive/models/model.json")
    assert text.compress_size < text.file_size / 5


def test_each_sample_has_noise_of_its_own_on_every_runtime(compress, programs, fixtures, tmp_path):
    np.savez(tmp_path / "same.npz", state=np.ones((2000, 16), np.float32))
    dumped, _ = programs.dump(fixtures / "policy.pt2", tmp_path / "same.npz", tmp_path, 2000)
    noise = dumped["input"][1]
    assert len(np.unique(noise, axis=0)) == 2000
    assert (noise.mean(), noise.std()) == pytest.approx((0, 1), abs=0.02)

    compress("policy", recipe={"workflow": "none"})
    models = (fixtures / "policy.pt2", tmp_path / "bundle")
    compared = programs.succeed("compare", *models, "--evaluation", fixtures / "policy.npz")
    assert compared["models"][1]["metrics"]["max_abs_error"] < 1e-5


def test_few_samples_get_several_draws_of_noise(compress, programs, fixtures, tmp_path):
    same, count = tmp_path / "same.npz", 60
    chunks = {"move": np.zeros((count, 4, 3), np.float32), "grip": np.ones((count, 4, 1))}
    np.savez(same, state=np.ones((count, 16), np.float32), **chunks)
    exported = compress("policy", "--evaluation", same, "--preset", "float").json["evaluation"]
    evaluated = programs.succeed("evaluate", tmp_path / "bundle", "--evaluation", same)
    models = (fixtures / "policy.pt2", tmp_path / "bundle")
    compared = programs.succeed("compare", *models, "--evaluation", same)["models"][1]

    moves, _ = physical(*(output.numpy() for output in toy_policy()(torch.ones(20000, 16))))
    errors = abs(moves).mean((1, 2))
    half = 1.96 * errors.std() / np.sqrt(8 * count)
    assert exported["samples"] == evaluated["samples"] == count
    for result in (exported, evaluated, compared):
        low, high = result["metrics"]["action_error_interval"]
        assert (high - low) / 2 == pytest.approx(half, rel=0.3)
        assert result["metrics"]["action_error"] == pytest.approx(errors.mean(), abs=2 * half)
        mean = result["actions"][0]["from_demonstration"]["mean"]
        assert mean == pytest.approx(result["metrics"]["action_error"])


def test_a_run_shows_its_spaces_and_waits_for_consent(programs, fixtures, tmp_path):
    run = fixtures / "runs/policy"
    shown = programs.succeed("inspect", run / "best.ckpt", "--python", "/no/python")
    assert shown["epoch"] == 3
    assert shown["checkpoints"] == ["best.ckpt", "last.ckpt"]
    assert shown["observation_space"] == [
        {"key": "left", "kind": "RGBCamera", "shape": [2, 6, 8]},
        {"key": "state", "kind": "Observation", "shape": [2, 16]},
    ]
    assert shown["action_space"] == [{"key": "move", "kind": "PositionAction", "shape": [4, 3]}]

    refused = programs.run("compress", run, "-o", tmp_path / "out", "--python", "/no/python")
    assert refused.code == 2
    assert "albumentations.Compose" in refused.errors
    lacking = programs.run("compress", run, "-o", tmp_path / "out", "--trust-code")
    assert "lacks the package versatil" in lacking.errors


@pytest.fixture
def with_sidecars(fixtures, tmp_path):
    """The toy policy, laid out as the capture of a run is."""
    folder = tmp_path / "captured"
    folder.mkdir()
    for name in ("policy.pt2", "policy.card.json"):
        shutil.copy(fixtures / name, folder)
    (folder / "config.yaml").write_text(CONFIG)
    torch.save({"params_dict.move.scale": torch.ones(3)}, folder / "normalizer.pt")
    return folder / "policy.pt2"


def test_a_policys_bundle_has_what_versatil_loads(compress, programs, with_sidecars, tmp_path):
    lost = programs.run("compress", with_sidecars, "-o", tmp_path / "bundle")
    assert "no longer at /elsewhere/data.zarr" in lost.errors
    assert compress("policy", model=with_sidecars).code == 0
    metadata = json.loads((tmp_path / "bundle/compression_metadata.json").read_text())
    assert metadata["artifact_format"] == "torch_export_pt2"
    assert metadata["input_keys"] == ["state"]
    assert metadata["denoising_thresholds"] == {"move": 0.08}
    assert metadata["pt2e_backend"]["_target_"].endswith("X86InductorBackend")
    shared = yaml.safe_load((tmp_path / "bundle/config.yaml").read_text())
    assert repr(shared) == repr(yaml.safe_load(CONFIG.replace("/elsewhere/", "")))
    assert list(torch.load(tmp_path / "bundle" / metadata["normalizer_file"])) == [
        "params_dict.move.scale"
    ]

    torch.save({"scale": torch.ones(3), "code": print}, with_sidecars.with_name("normalizer.pt"))
    assert "must not pass" in compress("policy", "--overwrite", model=with_sidecars).errors


def test_a_bundle_of_versatils_can_be_compared(programs, fixtures, tmp_path):
    shutil.copy(fixtures / "policy.pt2", tmp_path / "compressed_policy.pt2")
    metadata = {"model_file": "compressed_policy.pt2", "training_checkpoint_path": "/run"}
    metadata |= {"input_keys": ["state"], "output_keys": ["move", "grip"]}
    (tmp_path / "compression_metadata.json").write_text(json.dumps(metadata))
    models = (fixtures / "policy.pt2", tmp_path)
    theirs = programs.succeed("compare", *models, "--evaluation", fixtures / "policy.npz")[
        "models"
    ][1]
    assert (theirs["samples"], theirs["actions"][0]["from_float"]["largest"]) == (SAMPLES, 0)
    assert "not written by Bitpress" in programs.run("verify", tmp_path).errors


def imported(compress, tmp_path, settings, encoding="utf-8"):
    (tmp_path / "theirs.yaml").write_text(yaml.safe_dump(settings), encoding, newline="\r\n")
    return compress("policy", "--recipe", tmp_path / "theirs.yaml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_versatils_two_lists_become_one_of_targets(compress, tmp_path, encoding):
    pruner = {"_target_": "versatil.pruning.UnstructuredPruner", "amount": 0.25}
    settings = {"calibration_steps": 2, "pruning": [pruner], "quantization": STATIC}
    settings["modules"] = [
        {"module_path": "decoder", "pruning": "${pruning}"},
        {"module_path": "head", "pruning": None},
    ]
    result = imported(compress, tmp_path, settings, encoding)
    assert (result.json["format"], result.json["calibration_samples"]) == ("pt2", 16)
    assert "states no reduce_range" in result.errors
    targets = json.loads((tmp_path / "bundle/recipe.json").read_text())["targets"]
    assert [(t["module_path"], t["scheme"], t["pruning"]) for t in targets] == [
        ("decoder", "int8_static", [{"method": "magnitude", "amount": 0.25}]),
        ("head", "none", []),
    ]


def test_versatils_eager_workflow_takes_linear_layers_alone(compress, tmp_path):
    config = {"_target_": "Int8DynamicActivationIntxWeightConfig"}
    config |= {"weight_dtype": "${torch_dtype:int4}", "weight_granularity": {"group_size": 16}}
    workflow = {"_target_": "EagerQuantizationWorkflow", "targets": [{"quantize_config": config}]}
    layers = imported(compress, tmp_path, {"quantization": workflow}).json["layers"]
    assert {layer["path"]: layer["scheme"] for layer in layers} == {
        "encoder.0": "none",
        "decoder.0": "int8_dynamic_int4_weight",
        "head": "int8_dynamic_int4_weight",
    }


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"quantisation": STATIC}, 'Did you mean "quantization"'),
        ({"quantization": STATIC | {"is_qat": True}}, "quantization-aware training"),
        ({"modules": [{"module_path": "decodr"}]}, '"decoder"'),
        ({"pruning": [{"_target_": "os.system", "amount": 0.5}]}, '"system" is unknown'),
    ],
)
def test_a_faulty_configuration_is_refused(compress, tmp_path, settings, message):
    result = imported(compress, tmp_path, settings)
    assert result.code == 2
    assert message in result.errors


def test_a_pte_says_at_once_how_to_get_executorch(compress, tmp_path, monkeypatch):
    monkeypatch.setenv("BITPRESS_DATA", str(tmp_path / "data"))
    result = compress("policy", "--format", "pte")
    assert "install-executorch" in result.json["error"]["remedy"]
    assert "Calibrating" not in result.errors
    refused = compress("policy", "--format", "pte", "--preset", "weights")
    assert "XNNPACK takes compressed weights only" in refused.errors


def test_a_failed_installation_leaves_nothing(programs, tmp_path, monkeypatch):
    monkeypatch.setenv("BITPRESS_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    result = programs.run("install-executorch")
    assert "executorch==" in result.json["error"]["cause"]
    assert not (tmp_path / "data/executorch").exists()
