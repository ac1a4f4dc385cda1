"""Calibrations that the cache keeps from one command to the next."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest


@pytest.fixture
def calibrates(compress, fixtures, tmp_path, own_cache):
    """Whether an export of copies of a fixture and its samples had to calibrate."""
    for ending in ("pt2", "npz"):
        shutil.copy(fixtures / f"residual.{ending}", tmp_path)

    def run(*arguments):
        files = {"model": tmp_path / "residual.pt2", "samples": tmp_path / "residual.npz"}
        result = compress("", "--overwrite", *arguments, **files)
        assert result.code == 0, result.errors
        return "Calibrating" in result.errors

    return run


def test_a_second_export_takes_it_and_writes_the_same_file(calibrates, tmp_path):
    assert calibrates()
    first = (tmp_path / "bundle/model.onnx").read_bytes()
    assert not calibrates("--format", "pt2", "--no-compile")
    assert not calibrates()
    assert (tmp_path / "bundle/model.onnx").read_bytes() == first


def test_other_samples_under_the_same_name_size_and_time_are_noticed(calibrates, tmp_path):
    file = tmp_path / "residual.npz"
    arrays = dict(np.load(file))
    for factor in (1, 2):
        np.savez(file, **{k: v * factor if v.dtype == "f4" else v for k, v in arrays.items()})
        os.utime(file, (1e9, 1e9))
        assert calibrates()


def test_a_damaged_one_is_made_again_and_none_is_kept_on_request(calibrates, monkeypatch):
    calibrates()
    (kept,) = Path(os.environ["BITPRESS_CACHE"]).glob("calibrations/*")
    kept.write_bytes(kept.read_bytes()[:-9])
    assert (calibrates(), calibrates()) == (True, False)
    kept.unlink()
    monkeypatch.setenv("BITPRESS_KEEP_CALIBRATIONS", "0")
    assert (calibrates(), kept.exists()) == (True, False)


def test_a_cache_that_cannot_be_written_is_mentioned(compress, own_cache):
    folder = Path(os.environ["BITPRESS_CACHE"])
    folder.mkdir(exist_ok=True)
    (folder / "calibrations").write_text("in the way")
    result = compress("residual")
    assert (result.code, "cannot be kept" in result.errors) == (0, True)
