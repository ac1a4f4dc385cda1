import fcntl
import json
import os
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))


@pytest.fixture(scope="session")
def programs():
    from judge import Programs

    return Programs(Path(os.environ["BITPRESS_BIN"]))


@pytest.fixture(scope="session")
def fixtures():
    return Path(os.environ["BITPRESS_FIXTURES"])


@pytest.fixture(scope="session")
def models():
    from models import cases

    return cases()


@pytest.fixture(autouse=True)
def own_folders_and_no_hub(fixtures, monkeypatch):
    """The tests share a cache, since captures are slow, and see nothing that the user installed.

    The fixtures' folder is emptied for each run.
    """
    monkeypatch.setenv("BITPRESS_CACHE", str(fixtures / "cache"))
    monkeypatch.setenv("BITPRESS_DATA", str(fixtures / "data"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")


@pytest.fixture
def own_cache(tmp_path_factory, monkeypatch):
    """For a test that looks into the cache, or needs a capture to take place."""
    monkeypatch.setenv("BITPRESS_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def install(programs, monkeypatch):
    """Has Bitpress install an optional runtime, once for each machine, and gives its folder."""
    data = Path(os.environ["BITPRESS_TOOLS"], "data")
    monkeypatch.setenv("BITPRESS_DATA", str(data))

    def run(name):
        with data.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            return Path(programs.succeed(f"install-{name}")["folder"])

    return run


@pytest.fixture
def compress(programs, fixtures, tmp_path):
    """Compresses a fixture on its own samples into tmp_path / "bundle", and gives the result.

    The preset is `static` unless one is given, since a goal's choice may depend on timings.
    """

    def run(name, *arguments, recipe=None, model=None, samples=None):
        if recipe is not None:
            (tmp_path / "recipe.json").write_text(json.dumps(recipe))
            arguments += ("--recipe", tmp_path / "recipe.json")
        elif not {"--preset", "--recipe"} & set(arguments):
            arguments += ("--preset", "static")
        return programs.run(
            "compress",
            model or fixtures / f"{name}.pt2",
            *("--calibration", samples or fixtures / f"{name}.npz"),
            *("--output", tmp_path / "bundle"),
            *arguments,
        )

    return run
