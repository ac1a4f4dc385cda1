"""The .sh installer's own steps, round stand-ins for the programs. Acceptance has the real one."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from judge import contents

PACKAGING = Path(__file__).parents[2] / "packaging"
ENTRY = "share/applications/org.bitpress.Bitpress.desktop"


def make_installer(folder, version):
    tree = folder / "tree"
    for name in ("bin/bitpress-cli", f"bin/only-in-{version}", "lib/bitpress/runtime/bin/python"):
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        (tree / name).write_text(f"#!/bin/sh\necho {version}\n")
        (tree / name).chmod(0o755)
    for name in ("bin/bitpress-uninstall", "lib/bitpress/set-up", ENTRY):
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(PACKAGING / "linux" / Path(name).name, tree / name)
    settings = {"BITPRESS_TREE": str(tree), "BITPRESS_VERSION": version}
    command = ["cpack", "-G", "STGZ", "--config", PACKAGING / "CPack.cmake", "-B", folder]
    subprocess.run(command, env=os.environ | settings, check=True)
    return folder / f"bitpress-{version}-linux-x86_64.sh"


@pytest.fixture(scope="module")
def installers(tmp_path_factory):
    return [make_installer(tmp_path_factory.mktemp("packed"), v) for v in ("1.0", "2.0")]


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


def run(home, *command, answer=""):
    environment = {"HOME": str(home), "PATH": "/usr/bin:/bin"}
    return subprocess.run(
        ["sh", *command], env=environment, input=answer, capture_output=True, text=True, check=False
    )


def version_in(prefix):
    return subprocess.check_output([prefix / "bin/bitpress-cli"], text=True).strip()


def leftovers(home):
    """But for the desktop's own indexes, where its tools are installed."""
    return [
        name
        for name in contents(home)
        if not name.startswith(".local/share/mime/") and not name.endswith("mimeinfo.cache")
    ]


@pytest.mark.parametrize("place", ["my [programs]/bit press é", ".local"])
def test_an_upgrade_and_a_removal_touch_only_what_was_installed(installers, home, place):
    prefix = home / place
    assert run(home, installers[0], "-b", "-p", prefix).returncode == 0
    (prefix / "bin/mine.bitpress").write_text("a project")
    assert run(home, installers[1], "-b", "-p", prefix).returncode == 0

    assert version_in(prefix) == version_in(home / ".local") == "2.0"
    assert not list(home.rglob("only-in-1.0"))
    assert f'Exec="{prefix}/bin/bitpress" %f' in (home / ".local" / ENTRY).read_text()
    subprocess.run(["sha256sum", "-c", "lib/bitpress/SHA256SUMS"], cwd=prefix, check=True)

    assert run(home, home / ".local/bin/bitpress-uninstall").returncode == 0
    assert leftovers(home) == [f"{place}/bin/mine.bitpress"]
    assert not [path for path in home.rglob("*") if path.is_symlink()]


@pytest.mark.parametrize("place", ["mine", "mine/new/newer"])
def test_a_removal_takes_the_folders_that_were_made_and_no_other(installers, home, place):
    (home / "mine").mkdir()
    for installer in installers:
        run(home, installer, "-b", "--no-desktop", "-p", home / place).check_returncode()
    run(home, home / place / "bin/bitpress-uninstall").check_returncode()
    assert list(home.rglob("*")) == [home / "mine"]


def test_a_cut_off_download_leaves_the_older_version(installers, home, tmp_path):
    run(home, installers[0], "-b")
    before = contents(home)
    (tmp_path / "cut.sh").write_bytes(installers[1].read_bytes()[:-200])
    result = run(home, tmp_path / "cut.sh", "-b")
    assert (result.returncode, "SHA256SUMS" in result.stderr) == (2, True)
    assert contents(home) == before
    assert version_in(home / ".local/opt/bitpress") == "1.0"


def test_it_asks_for_the_folder_and_can_leave_the_desktop_alone(installers, home):
    result = run(home, installers[0], "--no-desktop", answer="~/elsewhere\n")
    assert "Apache" in result.stdout
    assert version_in(home / "elsewhere") == "1.0"
    assert [path.name for path in home.iterdir()] == ["elsewhere"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "Add -b"),
        (["-b", "-p"], "needs a folder"),
        (["--prefix"], "no option --prefix"),
        (["-b", "-p", "{}/a$b"], "may hold none of"),
        (["-b", "-p", "{}/" + "a" * 200], "longer than 200"),
        (["-b", "-p", "/dev/null/a"], "Cannot write"),
    ],
)
def test_what_cannot_work_is_refused(installers, home, options, message):
    result = run(home, installers[0], *(option.format(home) for option in options))
    assert (result.returncode, message in result.stderr) == (2, True), result.stderr
    assert not list(home.iterdir())
