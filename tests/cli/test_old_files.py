"""tests/formats holds what Bitpress wrote in each format version. Those files never change."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from judge import run_bundle, sqnr

VERSIONS = sorted((Path(__file__).parents[1] / "formats").iterdir())
BUNDLES = ("classifier", "policy")


@pytest.fixture(params=VERSIONS, ids=lambda folder: folder.name)
def stored(request, tmp_path):
    return Path(shutil.copytree(request.param, tmp_path / "stored"))


def read(path):
    return json.loads(path.read_text())


def is_part_of(old, new):
    """A later release may add keys, but must keep every value."""
    if isinstance(old, dict):
        return all(key in new and is_part_of(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_part_of, old, new))
    return old == new


def resave(programs, project):
    command = [programs.folder / "resave_project", project]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_what_is_written_today_has_a_stored_version(compress, tmp_path):
    assert compress("stack").code == 0
    for file, key in (("recipe", "version"), ("compression_metadata", "bitpress_format_version")):
        newest = read(VERSIONS[-1] / f"classifier/{file}.json")
        assert read(tmp_path / f"bundle/{file}.json")[key] == newest[key]


@pytest.mark.parametrize("name", BUNDLES)
def test_an_old_bundle_opens_and_verifies(programs, stored, name):
    assert programs.succeed("verify", stored / name)["holds"]
    modules = programs.succeed("inspect", stored / name)["modules"]
    assert is_part_of(read(stored / name / "report.json")["modules"], modules)


def test_an_old_bundle_is_evaluated_by_its_card(programs, stored):
    probe = np.load(stored / "classifier/probe.npz")
    outputs = run_bundle(stored / "classifier", [probe["input_0"]])
    assert sqnr([probe["file_0"]], outputs) > 30
    np.savez(stored / "samples.npz", input=probe["input_0"], label=outputs[0].argmax(1))
    result = programs.succeed(
        "evaluate", stored / "classifier", "--evaluation", stored / "samples.npz"
    )
    assert result["metrics"]["top1"] == 1


@pytest.mark.parametrize("recipe", ["recipe.json", "classifier/recipe.json"])
def test_an_old_recipe_means_what_it_meant(programs, stored, recipe):
    project = read(stored / "work.bitpress")
    project["setup"]["recipe"] = read(stored / recipe)
    (stored / "work.bitpress").write_text(json.dumps(project))
    assert resave(programs, stored / "work.bitpress").returncode == 0
    meant = read(stored / "classifier/recipe.json")
    del meant["version"]
    assert is_part_of(meant, read(stored / "work.bitpress")["setup"]["recipe"])


def test_an_old_project_opens_whole(programs, stored):
    old = read(stored / "work.bitpress")
    for name in old["absolute_paths"]:
        (stored / name).touch()  # or the project would look where they were
    assert resave(programs, stored / "work.bitpress").returncode == 0
    new = read(stored / "work.bitpress")
    assert old["bitpress_project_version"] <= new["bitpress_project_version"]
    assert is_part_of({key: old[key] for key in ("setup", "runs")}, new)


@pytest.mark.parametrize("key", ["threads", "state", "report", "failure"])
def test_a_project_with_a_wrong_value_is_refused(programs, stored, key):
    project = read(stored / "work.bitpress")
    project["runs"][0][key] = {"wrong": 1}
    (stored / "work.bitpress").write_text(json.dumps(project))
    result = resave(programs, stored / "work.bitpress")
    assert (result.returncode, f"runs[0]: {key}" in result.stderr) == (1, True)


def test_a_report_whose_lists_differ_in_length_is_refused(programs, stored):
    report = read(stored / "policy/report.json")
    report["evaluation"]["actions"][0]["from_demonstration"]["by_step"].pop()
    (stored / "policy/report.json").write_text(json.dumps(report))
    result = programs.run("inspect", stored / "policy")
    assert (result.code, "differ in length" in result.errors) == (2, True)


@pytest.mark.parametrize(
    ("file", "key"),
    [
        ("recipe.json", "version"),
        ("work.bitpress", "bitpress_project_version"),
        ("classifier/compression_metadata.json", "bitpress_format_version"),
        ("classifier/report.json", "version"),
        ("classifier/model_card.json", "version"),
    ],
)
@pytest.mark.parametrize("version", [99, "99"])
def test_a_newer_file_is_refused_by_name(programs, compress, stored, file, key, version):
    path = stored / file
    newer = json.dumps(read(path) | {key: version, "a_key_of_that_version": 1})
    path.write_text(newer)
    if file == "work.bitpress":
        said = resave(programs, path).stderr
    elif file == "recipe.json":
        said = compress("stack", "--recipe", path).errors
    else:
        said = programs.run("inspect", path.parent).errors
    assert f"{path} has format version {json.dumps(version)}" in said
    assert "Use a newer Bitpress" in said
    assert path.read_text() == newer
