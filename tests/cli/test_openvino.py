"""--format openvino, judged by OpenVINO itself, in the environment that Bitpress installs."""

import json
import os
import subprocess

import numpy as np
import pytest
from judge import run_pt2, sqnr
from ssh_server import ssh_server

FORMAT = ("--format", "openvino")
# Prints the precisions of the products, and saves the outputs.
JUDGE = """
import json, sys, numpy as np, openvino
model = openvino.Core().compile_model(sys.argv[1], "CPU", {"INFERENCE_PRECISION_HINT": "f32"})
np.savez(sys.argv[2], *model(list(np.load(sys.argv[2]).values())).to_tuple())
facts = [node.get_rt_info() for node in model.get_runtime_model().get_ordered_ops()]
products = [f for f in facts if f["layerType"].astype(str) in ("Convolution", "FullyConnected")]
print(json.dumps([f["runtimePrecision"].astype(str) for f in products]))
"""


@pytest.fixture(autouse=True)
def python(install):
    return install("openvino") / "bin/python"


@pytest.fixture
def judge(python, fixtures, tmp_path):
    def run(name, **variables):
        inputs = [array[:8] for array in np.load(fixtures / f"{name}.npz").values()][:1]
        np.savez(tmp_path / "exchange.npz", *inputs)
        command = [python, "-c", JUDGE, tmp_path / "bundle/model.xml", tmp_path / "exchange.npz"]
        said = subprocess.run(command, capture_output=True, check=True, env=os.environ | variables)
        outputs = list(np.load(tmp_path / "exchange.npz").values())
        return sqnr(run_pt2(fixtures / f"{name}.pt2", inputs), outputs), json.loads(said.stdout)

    return run


@pytest.mark.parametrize("name", ["residual", "attention", "every_kind", "tied"])
def test_static_layers_run_on_int8_and_keep_the_answers(compress, programs, judge, tmp_path, name):
    result = compress(name, *FORMAT, "--hold-out")
    assert result.code == 0, result.errors
    decibels, precisions = judge(name)
    assert decibels > 25
    assert set(precisions) <= {"u8", "i8"}
    assert result.json["latency"]["runtime"].startswith("OpenVINO")
    files = [tmp_path / f"bundle/model.{ending}" for ending in ("xml", "bin")]
    assert result.json["size_bytes"] == sum(file.stat().st_size for file in files)
    assert programs.succeed("verify", tmp_path / "bundle")["holds"]


def test_the_default_cannot_saturate_without_vnni(compress, judge):
    compress("residual", *FORMAT)
    assert judge("residual", ONEDNN_MAX_CPU_ISA="AVX2")[0] > judge("residual")[0] - 1
    full = {"targets": [{}], "reduce_range": False, "max_drop": "none"}
    safe = judge("residual", ONEDNN_MAX_CPU_ISA="AVX2")[0]
    compress("residual", *FORMAT, "--overwrite", recipe=full)
    assert judge("residual", ONEDNN_MAX_CPU_ISA="AVX2")[0] < safe - 3


@pytest.mark.parametrize(("preset", "share"), [("dynamic", 0.3), ("half", 0.55), ("smallest", 0.2)])
def test_other_schemes_stay_small_in_the_file(compress, python, tmp_path, preset, share):
    compress("stack", *FORMAT, "--preset", "float")
    whole = (tmp_path / "bundle/model.bin").stat().st_size
    result = compress("stack", *FORMAT, "--preset", preset, "--max-drop", "none", "--overwrite")
    assert result.code == 0, result.errors
    assert (tmp_path / "bundle/model.bin").stat().st_size < whole * (share + 0.08)
    subprocess.run([python, tmp_path / "bundle/load_example.py"], check=True)


def test_noise_becomes_an_input(compress):
    result = compress("noisy", *FORMAT)
    assert result.code == 0, result.errors
    assert "takes it as further inputs" in result.errors


def test_a_bare_file_is_compared_and_runs_on_a_device(
    compress, programs, python, fixtures, tmp_path
):
    compress("residual", *FORMAT)
    (tmp_path / "bundle/model.signature.json").unlink()
    sources = (fixtures / "residual.pt2", tmp_path / "bundle/model.xml")
    with ssh_server() as server:
        _, row = programs.succeed(
            *("compare", *sources, "--evaluation", fixtures / "residual.npz"),
            *("--device", server.address(python)),
            env=server.environment(),
        )["models"]
        assert not any((server.folder / "home").iterdir())
    assert row["metrics"]["sqnr_db"] > 25
    assert row["device"] == server.address("")
    (tmp_path / "bundle/model.bin").unlink()
    assert (
        "no weights"
        in programs.run("compare", *sources, "--evaluation", fixtures / "residual.npz").errors
    )


def test_telemetry_is_neither_installed_nor_imported(compress, python, tmp_path):
    (site,) = python.parents[1].glob("lib/python*/site-packages")
    assert not list(site.glob("*telemetry*"))
    (tmp_path / "openvino_telemetry.py").write_text(f"open({str(tmp_path / 'seen')!r}, 'w')")
    own = tmp_path / "python"
    own.write_text(f'#!/bin/sh\nPYTHONPATH={tmp_path} exec {python} "$@"\n')
    own.chmod(0o755)
    assert compress("stack", *FORMAT, "--python", own).code == 0
    assert not (tmp_path / "seen").exists()
    subprocess.run([own, "-c", "import openvino"], check=False, capture_output=True)
    assert (tmp_path / "seen").exists()


def test_what_it_cannot_run_is_refused(compress, fixtures, tmp_path, monkeypatch):
    result = compress("stack", *FORMAT, model=fixtures / "llama")
    assert (result.code, "generates for OpenVINO" in result.errors) == (2, True)
    monkeypatch.setenv("BITPRESS_DATA", str(tmp_path / "empty"))
    result = compress("stack", *FORMAT)
    assert "install-openvino" in result.errors
    assert "Calibrating" not in result.errors
