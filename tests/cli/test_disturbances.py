"""What other processes can do to a running export: to its files, its Python and its cache."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from judge import contents
from PIL import Image

pytestmark = pytest.mark.usefixtures("own_cache")

OLD_BUNDLE = Path(__file__).parents[1] / "formats/version-1/classifier"

# In place of a capture, a bridge that starts a child of its own and then waits for good.
STUCK_BRIDGE = """\
#!{python}
import os, runpy, subprocess, sys, time, types

def capture(**_):
    child = subprocess.Popen(["sleep", "1000"])
    with open("{ids}.part", "w") as file:
        print(os.getpid(), child.pid, file=file)
    os.rename("{ids}.part", "{ids}")
    time.sleep(1000)

sys.path.insert(0, os.path.dirname(sys.argv[-1]))
sys.dont_write_bytecode = True
sys.modules["bitpress_bridge.capture"] = types.SimpleNamespace(capture=capture)
runpy.run_path(sys.argv[-1], run_name="__main__")
"""


def wait_until(condition):
    deadline = time.monotonic() + 300  # only a hang gets near it
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rsplit(")", 1)[1].split()[0] != "Z"
    except OSError:
        return False


@pytest.fixture
def start(programs, tmp_path):
    """Starts an export over an old bundle."""
    shutil.copytree(OLD_BUNDLE, tmp_path / "bundle")

    def run(*arguments, output="bundle", **options):
        command = [programs.cli, "compress", *arguments, "--output", tmp_path / output]
        command = [*map(str, command), "--overwrite", "--threads", "1"]
        return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options)

    return run


def assert_nothing_changed(tmp_path):
    assert contents(tmp_path / "bundle") == contents(OLD_BUNDLE)
    assert [
        *tmp_path.rglob(".bitpress-*"),
        *Path(os.environ["BITPRESS_CACHE"]).rglob(".bit*"),
    ] == []


def halted_at(process, stage):
    """Its standard error is read up to the stage, and it is then held still."""
    assert any(stage in line for line in iter(process.stderr.readline, ""))
    process.send_signal(signal.SIGSTOP)


def finish(process):
    process.send_signal(signal.SIGCONT)
    said = process.communicate()[1]
    return process.returncode, said


@pytest.mark.parametrize(
    ("victim", "message"),
    [
        ("images", "does not exist"),
        ("samples.npz", "samples.npz"),
        ("model.pt2", "model.pt2"),
    ],
)
def test_files_that_go_in_mid_run_are_named(programs, start, tmp_path, victim, message):
    example = programs.folder.parent / "share/bitpress/example"

    def restore():
        shutil.copy(example / "fashion.pt2", tmp_path / "model.pt2")
        stored = np.load(example / "calibration.npz")
        np.savez(tmp_path / "samples.npz", **stored)
        (tmp_path / "images").mkdir(exist_ok=True)
        for index in range(256):
            Image.new("L", (28, 28), index).save(tmp_path / f"images/{index}.png")

    samples = tmp_path / ("images" if victim == "images" else "samples.npz")
    arguments = (tmp_path / "model.pt2", "--calibration", samples)
    restore()
    process = start(*arguments)
    halted_at(process, "Calibrating")
    shutil.rmtree(samples) if victim == "images" else os.truncate(tmp_path / victim, 0)
    code, said = finish(process)
    assert (code, message in said) == (2, True), said
    assert_nothing_changed(tmp_path)
    restore()
    assert finish(start(*arguments))[0] == 0


@pytest.mark.parametrize(
    ("fault", "code", "message"),
    [
        ("the bridge is killed", 1, "ended by signal 9"),
        ("the bridge hangs", 1, "hangs: it has neither answered nor computed for 1 s"),
        ("the user stops it", 130, "Stopped"),
        ("the engine is killed", -9, ""),
    ],
)
def test_no_python_outlives_a_fault(start, fixtures, tmp_path, fault, code, message):
    python, ids = tmp_path / "python", tmp_path / "ids"
    python.write_text(STUCK_BRIDGE.format(python=sys.executable, ids=ids))
    python.chmod(0o755)
    patience = {"BITPRESS_PATIENCE": "1"} if fault == "the bridge hangs" else {}
    process = start(f"{fixtures}/runs/net.py:make", "--python", python, env=os.environ | patience)
    wait_until(ids.exists)
    bridge, its_child = map(int, ids.read_text().split())
    if fault == "the bridge is killed":
        os.kill(bridge, signal.SIGKILL)
    elif fault != "the bridge hangs":
        process.send_signal(signal.SIGINT if fault == "the user stops it" else signal.SIGKILL)
    said = process.communicate()[1]
    assert (process.returncode, message in said) == (code, True), said
    wait_until(lambda: not is_running(bridge) and not is_running(its_child))
    assert finish(start(fixtures / "stack.pt2", "--preset", "weights", output="other"))[0] == 0
    assert_nothing_changed(tmp_path)


def test_a_bridge_that_computes_in_silence_is_left_to_it(programs, tmp_path):
    python = tmp_path / "python"
    python.write_text(f"#!{sys.executable}\nimport time\nwhile time.process_time() < 3.5: pass\n")
    python.chmod(0o755)
    patience = os.environ | {"BITPRESS_PATIENCE": "1"}
    said = programs.run("check-python", "--python", python, env=patience).errors
    assert "ended without an answer" in said


def test_two_instances_share_a_cache_and_a_damaged_one_is_mended(start, fixtures, tmp_path):
    arguments = (fixtures / "bert", "--preset", "weights")
    both = [start(*arguments, output=name) for name in ("first", "second")]
    assert [finish(process)[0] for process in both] == [0, 0]
    expected = contents(tmp_path / "first")
    assert contents(tmp_path / "second") == expected
    (entry,) = (Path(os.environ["BITPRESS_CACHE"]) / "captures").iterdir()
    whole = shutil.copytree(entry, tmp_path / "whole")

    def flip_a_bit(file):
        content = bytearray(file.read_bytes())
        content[len(content) // 2] ^= 1
        file.write_bytes(content)

    for damage in (
        lambda: (entry / "tokenizer/tokenizer.json").unlink(),
        lambda: (entry / "notices.json").write_text("["),
        lambda: (entry / "files.sha256").write_text(""),
        lambda: shutil.rmtree(entry) or entry.write_text("a file"),
    ):
        damage()
        process = start(*arguments)
        assert any("is damaged" in line for line in iter(process.stderr.readline, ""))
        process.send_signal(signal.SIGINT)  # a capture takes seconds; the last one below finishes
        assert finish(process)[0] == 130
        shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
        shutil.copytree(whole, entry)
    assert_nothing_changed(tmp_path)
    flip_a_bit(entry / "model.pt2")
    code, said = finish(start(*arguments))
    assert (code, "is damaged, so it is made again" in said) == (0, True)
    assert contents(tmp_path / "bundle")["model.onnx"] == expected["model.onnx"]


def test_of_two_exports_to_one_folder_only_one_succeeds(programs, fixtures, tmp_path):
    example = programs.folder.parent / "share/bitpress/example"
    command = [programs.cli, "compress", example / "fashion.pt2", "--output", tmp_path / "bundle"]
    slow = subprocess.Popen(
        [*command, "--calibration", example / "calibration.npz", "--threads", "1"],
        stderr=subprocess.PIPE,
        text=True,
    )
    halted_at(slow, "Calibrating")
    subprocess.run([*command, "--preset", "half"], check=True, capture_output=True)
    quick = contents(tmp_path / "bundle")
    code, said = finish(slow)
    assert (code, "holds a bundle already" in said) == (2, True)
    assert contents(tmp_path / "bundle") == quick
    assert [path.name for path in tmp_path.iterdir()] == ["bundle"]
