"""--device, against a real sshd on loopback."""

import json
import pickle
import subprocess
import sys
import textwrap
import time

import numpy as np
import pytest
import torch
from judge import contents
from ssh_server import ssh_server
from troubled import save

# Loaded by the device's Python, to make its runtime slow, wrong or dead.
HOOK = """
import os, pickle, time, pathlib, onnxruntime
here = pathlib.Path(__file__).parent
plain, start = onnxruntime.InferenceSession.run, onnxruntime.InferenceSession.__init__
def run(self, names, feeds):
    outputs = plain(self, names, feeds)
{}
    return outputs
def load(self, file, *settings):
    start(self, file, *settings)
    self.is_int8 = b"QuantizeLinear" in pathlib.Path(file).read_bytes()
onnxruntime.InferenceSession.run, onnxruntime.InferenceSession.__init__ = run, load
"""


@pytest.fixture
def server(monkeypatch):
    with ssh_server() as started:
        monkeypatch.setenv("PATH", started.environment()["PATH"])
        yield started
        wait_for(lambda: not any(started.scratch.iterdir()))
        assert not any((started.folder / "home").iterdir())


@pytest.fixture
def odd_device(server, tmp_path):
    """The address of a device on which each call of ONNX Runtime ends with `code`."""

    def make(code):
        (tmp_path / "sitecustomize.py").write_text(HOOK.format(textwrap.indent(code, "    ")))
        python = tmp_path / "python"
        python.write_text(f'#!/bin/sh\nPYTHONPATH={tmp_path} exec {sys.executable} "$@"\n')
        python.chmod(0o755)
        return server.address(python)

    return make


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_file_is_verified_and_timed_there(compress, programs, odd_device, server, tmp_path):
    device = odd_device("time.sleep(0.02)") + "?provider=cpu&threads=3"
    result = compress("residual", "--device", device, "--control-rate", 100)
    latency = result.json["latency"]
    assert (latency["device"], latency["threads"]) == (server.address(""), 3)
    assert min(latency["latency_ms"], latency["float_latency_ms"]) > 20
    assert not latency["keeps_control_rate"]
    assert "On the device the file misses 100 Hz" in result.errors
    assert result.json["device_verification"]["holds"]
    assert not any(b"127.0.0.1" in content for content in contents(tmp_path / "bundle").values())
    verified = programs.succeed("verify", tmp_path / "bundle", "--device", device)
    assert verified["runtime"] == latency["runtime"] != result.json["verification"]["runtime"]


@pytest.mark.parametrize("agrees", [False, True])
def test_samples_are_sent_only_by_consent(
    compress, programs, fixtures, odd_device, tmp_path, agrees
):
    spy = 'pickle.dump(feeds["image"], open(here / f"{time.time_ns()}.seen", "wb"))'
    options = ("--device", odd_device(spy), *["--send-samples"] * agrees)
    bundle, samples = tmp_path / "bundle", fixtures / "residual.npz"
    own = {image.tobytes() for image in np.load(samples)["image"]}

    def has_leaked():
        files = list(tmp_path.glob("*.seen"))
        seen = {image.tobytes() for file in files for image in pickle.loads(file.read_bytes())}
        assert seen
        for file in files:
            file.unlink()
        return bool(seen & own)

    assert compress("residual", "--keep-samples", *options).code == 0
    assert has_leaked() == agrees
    for command in ("evaluate", "compare"):
        programs.succeed(command, bundle, "--evaluation", samples, *options)
        assert has_leaked() == agrees
    verified = programs.run("verify", bundle, *options)
    assert verified.code == (0 if agrees else 2)
    assert has_leaked() if agrees else "--send-samples" in verified.errors


def test_compare_and_search_go_by_its_times(compress, programs, fixtures, odd_device, tmp_path):
    device = ("--device", odd_device("time.sleep(0.001 if self.is_int8 else 0.03)"))
    model, samples = fixtures / "stack.pt2", fixtures / "stack.npz"
    compress("stack")
    compared = programs.succeed(
        "compare", model, tmp_path / "bundle", "--evaluation", samples, *device
    )
    assert compared["models"][0]["latency_ms"] is None
    assert compared["models"][1]["float_latency_ms"] > 30
    assert compared["models"][1]["speedup"] > 2
    found = programs.succeed(
        *("search", model, "--calibration", samples, "--hold-out", "--minimize", "latency"),
        *("--max-drop", 50, "--time-budget", 0, "-o", tmp_path / "fast", *device),
    )
    assert next(c for c in found["candidates"] if c["chosen"])["speedup"] > 2
    assert found["latency"]["device"].startswith("ssh://")


def test_state_and_caches_run_there(programs, fixtures, server, tmp_path):
    class Streaming(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.layer = torch.nn.Linear(16, 64)
            self.register_buffer("memory", torch.zeros(64))

        def forward(self, x):
            self.memory.mul_(0.8).add_(self.layer(x).abs().mean(0))
            return self.layer(x) + self.memory

    files = save(Streaming(), torch.randn(40, 16), tmp_path)
    device = ("--device", server.address(), "--send-samples", "--preset", "weights")
    for name, source in (
        ("state", (files["model"], "--calibration", files["samples"])),
        ("llama", (fixtures / "llama",)),
    ):
        report = programs.succeed("compress", *source, *device, "-o", tmp_path / name)
        there = report["device_verification"]
        assert there["sqnr_db"] == pytest.approx(there["simulated_sqnr_db"], abs=0.1)
    assert report["latency"]["tokens_per_second"] > 0


@pytest.mark.parametrize("every_time", [False, True])
def test_a_dropped_connection_loses_no_work(
    programs, fixtures, odd_device, server, tmp_path, every_time
):
    pause = 'if not (here / "steady").exists():\n    (here / "busy").touch()\n    time.sleep(600)'
    command = [programs.cli, "compress", fixtures / "residual.pt2", "--preset", "weights", "--json"]
    command += ["--device", odd_device(pause), "-o", tmp_path / "bundle"]
    with (tmp_path / "out").open("w") as out, subprocess.Popen(command, stdout=out) as process:
        while process.poll() is None:
            wait_for(lambda: (tmp_path / "busy").exists() or process.poll() is not None)
            (tmp_path / "busy").unlink(missing_ok=True)
            if not every_time:
                (tmp_path / "steady").touch()
            server.drop_connections()
    result = json.loads((tmp_path / "out").read_text())
    assert process.returncode == every_time
    assert (result["latency"] is None) == every_time
    assert ("was lost" in json.dumps(result)) == every_time
    assert programs.succeed("verify", tmp_path / "bundle")["holds"]


@pytest.mark.parametrize(
    ("code", "cause"),
    [("outputs[0] *= 1.5", "computes otherwise on the device"), ("os.abort()", "crashed: Aborted")],
)
def test_a_faulty_runtime_fails_the_export_but_leaves_the_bundle(
    compress, programs, odd_device, tmp_path, code, cause
):
    result = compress("residual", "--device", odd_device(code))
    assert (result.code, cause in result.errors) == (1, True)
    report = (tmp_path / "bundle/report.txt").read_text()
    assert "the device has failed" in report
    assert ("computes otherwise" in report) == ("outputs" in code)
    assert programs.succeed("verify", tmp_path / "bundle")["holds"]


def test_what_is_missing_is_named_before_any_work(compress, server, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    packages = next(tmp_path.glob("bare/lib/*/site-packages"))
    (packages / "numpy").symlink_to(np.__path__[0])
    for address, cause in (
        (server.address(tmp_path / "bare/bin/python"), "-m pip install onnxruntime"),
        (server.address("/no/python"), "has no /no/python"),
        (server.address() + "?provider=Tensorrt", "no provider Tensorrt, only CPU"),
    ):
        result = compress("residual", "--device", address)
        assert (result.code, cause in result.errors) == (1, True), result.errors
        assert "Calibrating" not in result.errors
    (server.folder / "known_hosts").write_text("")
    result = compress("residual", "--device", server.address())
    assert "Host key verification failed" in result.errors
    assert f"ssh -p {server.port} robot@127.0.0.1" in result.errors
    assert not (tmp_path / "bundle").exists()


@pytest.mark.parametrize(
    "address",
    [
        *(
            "ssh://-oProxyCommand=true",
            "ssh://127.0.0.1;true",
            "ssh://$(true)",
            "ssh://`true`@127.0.0.1",
        ),
        *("ssh://127.0.0.1/bin/python;true", "ssh://127.0.0.1:70000", "ssh://127.0.0.1?colour=red"),
        *("ssh://127.0.0.1\n", "ssh://", "127.0.0.1"),
    ],
)
def test_an_address_that_a_shell_could_misread_is_refused(compress, tmp_path, monkeypatch, address):
    monkeypatch.setenv("PATH", str(tmp_path))  # without ssh, so that nothing can connect
    result = compress("residual", "--device", address)
    assert (result.code, "is not the address of a device" in result.errors) == (2, True)
