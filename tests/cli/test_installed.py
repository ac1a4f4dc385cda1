"""What `cmake --install` gives."""

import re
import subprocess

import numpy as np
import pytest
from judge import Programs, run_bundle, run_pt2, sqnr
from outside_build import build_example


@pytest.fixture(scope="module")
def installed(programs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    command = ["cmake", "--install", programs.folder.parent, "--prefix", folder / "first"]
    subprocess.run(command, check=True)
    return (folder / "first").rename(folder / "moved")


def test_another_project_compresses_through_the_package(programs, installed, fixtures, tmp_path):
    example = build_example(programs.folder.parent, tmp_path / "project", installation=installed)
    model, samples = fixtures / "stack.pt2", fixtures / "stack.npz"
    subprocess.run([example, model, samples, tmp_path / "theirs"], check=True)
    x = [np.load(samples)["x"]]
    assert sqnr(run_pt2(model, x), run_bundle(tmp_path / "theirs", x)) > 20

    arguments = ("compress", model, "--calibration", samples, "-o", tmp_path / "ours")
    Programs(installed / "bin").succeed(*arguments)
    files = [tmp_path / name / "model.onnx" for name in ("theirs", "ours")]
    assert files[0].read_bytes() == files[1].read_bytes()


def test_the_window_starts(installed):
    command = [installed / "bin/bitpress", "-platform", "offscreen", "--version"]
    assert subprocess.check_output(command, text=True).startswith("Bitpress ")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("comp", ["compress", "compare", "completion"]),
        ("--threads 2 ver", ["verify"]),
        ("compress m.pt2 --pres", ["--preset"]),
        ("compress verify --preset smal", ["smallest", "smallest-thorough"]),
        ("search m.pt2 --pres", []),
        ("verify --js", ["--json"]),
        ("verify ver", []),
    ],
)
def test_bash_completes_commands_options_and_presets(installed, typed, offered):
    script = """source "$0"; COMP_WORDS=(bitpress-cli "$@"); COMP_CWORD=$#
        _bitpress_cli; echo "${COMPREPLY[@]}" """
    file = installed / "share/bash-completion/completions/bitpress-cli"
    said = subprocess.check_output(["bash", "-c", script, file, *typed.split()], text=True)
    assert said.split() == offered


def test_the_man_page_has_every_option(programs, installed):
    page = (installed / "share/man/man1/bitpress-cli.1").read_text().replace("\\-", "-")
    section = page.split(".SS \\&search")[1].split(".SS")[0]
    said = subprocess.check_output([programs.cli, "search", "--help"], text=True)
    flags = set(re.findall(r"--[a-z-]+", said))
    assert flags - set(re.findall(r"--[a-z-]+", section)) == {
        *("--help", "--version", "--threads", "--python", "--json", "--verbose")
    }
