"""Kills, full disks and missing rights, at every step of an export and of a project's saving.

Of an export's steps, every $BITPRESS_FAULT_STRIDE-th is tried.
"""

import json
import os
import resource
import shutil
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest
from confinement import run_confined
from judge import contents

STRIDE = int(os.environ.get("BITPRESS_FAULT_STRIDE", 6))
CAUSES = {"full": "No space left on device", "denied": "Permission denied"}
STORED = Path(__file__).parents[1] / "formats/version-1"


@dataclass
class Scene:
    """Something stored at `place`, and a command that replaces it."""

    root: Path
    programs: Path
    command: list
    place: Path
    original: Path

    def state(self):
        if not self.place.exists():
            return None
        return contents(self.place) if self.place.is_dir() else self.place.read_bytes()

    def reset(self):
        for kept in self.root.glob("cache/calibrations/*.statistics"):
            kept.unlink()
        if self.original.is_dir():
            shutil.rmtree(self.place, ignore_errors=True)
            shutil.copytree(self.original, self.place)
        else:
            shutil.copy(self.original, self.place)
        return self.state()

    def run(self, *, limits=None, **faults):
        env = {"TMPDIR": self.root / "tmp", "BITPRESS_CACHE": self.root / "cache"} | faults
        env["LD_PRELOAD"] = self.programs / "libinject_fault.so"
        return run_confined(self.command, limits=limits, env={k: str(v) for k, v in env.items()})

    def steps(self, **faults):
        self.reset()
        assert self.run(FAULT_COUNT=self.root / "count", **faults).code == 0
        return int((self.root / "count").read_text())

    def leftovers(self):
        return list(self.root.rglob(".bitpress-*"))


def export_scene(root, programs, fixtures, form):
    command = [programs.cli, "compress", fixtures / "stack.pt2", "--format", form, "--json"]
    command += ["--calibration", fixtures / "stack.npz", "--threads", 1]
    command += ["--output", root / "out/bundle", "--overwrite"]
    return Scene(root, programs.folder, command, root / "out/bundle", STORED / "classifier")


@pytest.fixture(params=["onnx", "project"] + (["pt2"] if STRIDE == 1 else []))
def scene(request, programs, fixtures, tmp_path):
    for name in ("tmp", "out", "cache/unfinished", "cache/calibrations"):
        (tmp_path / name).mkdir(parents=True)
    if request.param != "project":
        return export_scene(tmp_path, programs, fixtures, request.param)
    place = tmp_path / "out/work.bitpress"
    command = [programs.folder / "resave_project", place, "renamed"]
    return Scene(tmp_path, programs.folder, command, place, STORED / "work.bitpress")


@pytest.mark.parametrize("fault", ["kill", "full", "denied"])
def test_at_every_step_the_old_or_the_new_is_whole_and_a_retry_works(scene, fault):
    steps = scene.steps()
    new, old = scene.state(), scene.reset()
    assert new != old
    outcomes = set()
    for step in range(1, steps + 1, STRIDE if steps > 20 else 1):
        scene.reset()
        result = scene.run(FAULT=fault, FAULT_STEP=step)
        state = scene.state()
        outcomes.add("new" if state == new else "old")
        if fault == "kill":
            assert (result.code, state in (old, new)) == (-signal.SIGKILL, True), step
        elif result.code == 0:
            assert state == new, step
        else:
            assert (result.code, state == old) == (1, True), (step, result.errors)
            assert CAUSES[fault] in result.errors, step
            assert fault == "denied" or scene.leftovers() == [], step
        assert (scene.run().code, scene.state() == new, scene.leftovers()) == (0, True, []), step
    assert outcomes == {"old", "new"}


def test_without_an_exchange_a_bundle_that_was_set_aside_comes_back(programs, fixtures, tmp_path):
    (tmp_path / "tmp").mkdir()
    scene = export_scene(tmp_path, programs, fixtures, "pt2")
    steps = scene.steps(FAULT_NO_EXCHANGE=1)
    new, old = scene.state(), scene.reset()
    # The kill is moved back until it falls between the two renames.
    low, high = 1, steps
    while scene.state() is not None:
        assert low <= high
        step = (low + high) // 2
        assert (scene.run(FAULT_NO_EXCHANGE=1).code, scene.reset()) == (0, old)
        scene.run(FAULT="kill", FAULT_STEP=step, FAULT_NO_EXCHANGE=1)
        assert scene.state() in (old, new, None)
        low, high = (step + 1, high) if scene.state() == old else (low, step - 1)
    scene.command.remove("--overwrite")
    assert "holds a bundle already" in scene.run().errors
    assert scene.state() == old
    scene.command.append("--overwrite")
    assert (scene.run().code, scene.state() == new, scene.leftovers()) == (0, True, [])


def test_what_a_kill_left_is_removed_by_work_elsewhere(programs, fixtures, tmp_path):
    (tmp_path / "tmp").mkdir()
    scene = export_scene(tmp_path, programs, fixtures, "pt2")
    scene.run(FAULT="kill", FAULT_STEP=scene.steps() // 3)
    assert any(path.parent == scene.place.parent for path in scene.leftovers())
    scene.command[-2] = tmp_path / "elsewhere"
    assert (scene.run().code, scene.leftovers()) == (0, [])


@pytest.mark.parametrize("locked", ["place", "parent"])
def test_what_may_not_be_written_is_left_alone(scene, locked):
    old = scene.reset()
    path = scene.place if locked == "place" else scene.place.parent
    path.chmod(0o555)
    result = scene.run()
    assert (result.code, CAUSES["denied"] in result.errors) == (1, True)
    assert (scene.state(), scene.leftovers()) == (old, [])
    path.chmod(0o755)
    assert (scene.run().code, scene.state() != old) == (0, True)


def test_a_limit_on_file_sizes_is_named(programs, fixtures, tmp_path):
    (tmp_path / "tmp").mkdir()
    scene = export_scene(tmp_path, programs, fixtures, "onnx")
    old = scene.reset()
    result = scene.run(limits={resource.RLIMIT_FSIZE: 4096})
    assert (result.code, "File too large" in result.errors) == (1, True)
    assert (scene.state(), scene.leftovers()) == (old, [])


def test_a_saved_project_keeps_its_link_and_permissions(programs, tmp_path):
    file = Path(shutil.copy(STORED / "work.bitpress", tmp_path))
    file.chmod(0o600)
    (tmp_path / "link.bitpress").symlink_to(file)
    subprocess.run(
        [programs.folder / "resave_project", tmp_path / "link.bitpress", "new"], check=True
    )
    assert json.loads(file.read_text())["runs"][0]["name"] == "new"
    assert file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("spelling", ["bundle", "bundle/inner/..", "link", "."])
def test_the_output_may_not_be_or_hold_the_source(programs, fixtures, tmp_path, spelling):
    bundle = Path(shutil.copytree(STORED / "classifier", tmp_path / "bundle"))
    (bundle / "inner").mkdir()
    (tmp_path / "link").symlink_to(bundle)
    model = shutil.copy(fixtures / "stack.pt2", bundle / "inner")
    samples = ("--calibration", fixtures / "stack.npz")
    for command in (("compress",), ("search", "--max-drop", 1, "--hold-out")):
        output = ("--output", tmp_path / spelling, "--overwrite")
        result = programs.run(*command, model, *samples, *output)
        assert (result.code, "is, or holds" in result.errors) == (2, True)
    assert Path(model).exists()
