"""What `./run package` wrote, in a minimal Debian, as an ordinary user."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from bare_root import HOME, BareRoot
from hub_models import DISTILBERT, read_rows
from huggingface_hub import snapshot_download
from installed_jobs import check_jobs, furnish_jobs
from judge import run_bundle, run_pt2, sqnr
from transformers import AutoTokenizer

DIST = Path(__file__).parents[2] / "dist"
OLDER = os.environ.get("BITPRESS_OLDER_DIST")  # an earlier release's folder dist
PLACE = f"{HOME}/my tools/bit press"
CHECKSUMS = "lib/bitpress/SHA256SUMS"
WINDOWS_BUNDLE = f"{HOME}/fashion-small-onnx"


def succeeded(table, what, done):
    if not table.holds(what, done.returncode == 0):
        print(done.stdout[-2000:], done.stderr[-2000:])


def furnish(root, context):
    for name, repository in (("text", DISTILBERT), ("image", "timm/resnet18.a1_in1k")):
        snapshot = snapshot_download(
            repository, allow_patterns=["*.json", "*.txt", "*.safetensors"]
        )
        shutil.copytree(snapshot, root.outside(f"/srv/{name}"))
    shutil.copy(context.data / "sst2/dev.tsv", root.outside("/srv"))
    root.outside("/srv/photos").mkdir()
    for photo in sorted((context.photos / "images").iterdir())[:16]:
        shutil.copy(photo, root.outside("/srv/photos"))
    shutil.copytree(DIST, root.outside("/srv/dist"))
    if OLDER:
        shutil.copytree(OLDER, root.outside("/srv/older"))
    jobs = furnish_jobs(root, context)
    subprocess.run(["chmod", "-R", "a+rX", root.outside("/srv")], check=True)
    return jobs


def check_example(root, prefix, table, screenshot):
    script = Path(__file__).with_name("window_clicks.py")
    bundle = root.outside(WINDOWS_BUNDLE)
    window = root.inside(f"{prefix}/bin/bitpress")
    done = root.isolated(sys.executable, script, bundle, screenshot, *window)
    succeeded(table, "the window takes the example to a bundle", done)
    succeeded(
        table, "it verifies", root.run(f"{prefix}/bin/bitpress-cli", "verify", WINDOWS_BUNDLE)
    )
    example = root.outside(f"{prefix}/share/bitpress/example")
    images = [next(iter(np.load(example / "evaluation.npz").values()))[:64].astype(np.float32)]
    ratio = sqnr(run_pt2(example / "fashion.pt2", images), run_bundle(bundle, images))
    table.at_least("ONNX Runtime on it against PyTorch, dB", ratio, 20)


def check_folders(root, prefix, table):
    cli = f"{prefix}/bin/bitpress-cli"
    done = root.run(cli, "compress", "/srv/text", "--preset", "dynamic", "-o", "text", "--json")
    succeeded(table, "a Hugging Face folder becomes a bundle", done)
    succeeded(table, "it verifies", root.run(cli, "verify", "text"))
    rows = read_rows(root.outside("/srv/dev.tsv"), "\t")[:200]
    bundle = root.outside(f"{HOME}/text")
    tokenize = AutoTokenizer.from_pretrained(bundle / "tokenizer")
    tokens = tokenize([row["sentence"] for row in rows], padding=True, return_tensors="np")
    (logits,) = run_bundle(bundle, [tokens["input_ids"], tokens["attention_mask"]])
    right = np.mean(logits.argmax(1) == [int(row["label"]) for row in rows])
    table.at_least("ONNX Runtime's accuracy with it, on 200 sentences", right, 0.88)

    done = root.run(cli, "compress", "/srv/image", "--calibration", "/srv/photos", "-o", "image")
    succeeded(table, "a timm folder becomes a bundle", done)
    options = ("--evaluation", "/srv/photos", "--format", "pt2", "-o", "pt2")
    done = root.run(cli, "compress", "/srv/image", "--calibration", "/srv/photos", *options)
    table.holds("an int8 .pt2 says why it is not timed", "no C++ headers" in done.stdout)
    options = ("--evaluation", "/srv/photos", "--report", "report.pdf", "--json")
    done = root.run(cli, "compare", "/srv/image", "image", *options)
    succeeded(table, "a comparison is printed as a PDF", done)
    measured = json.loads(done.stdout)["models"][1]
    table.holds("with its memory", measured["peak_memory_bytes"] is not None)


def check_upgrade(root, table, prefix, install, remove):
    """The older window leaves its settings, a project and a bundle."""
    if not OLDER:
        table.row("an upgrade needs BITPRESS_OLDER_DIST", "", "", "skipped")
        return
    succeeded(table, "the older release installs", install("older"))
    check_example(root, prefix, table, DIST.parent / "build/older.png")
    home, cli = root.outside(HOME), f"{prefix}/bin/bitpress-cli"
    own = [file for file in home.rglob("*") if file.is_file() and not file.is_symlink()]
    kept = {f: f.read_bytes() for f in own if not f.is_relative_to(root.outside(prefix))}
    kept = {file: content for file, content in kept.items() if "share/mime" not in str(file)}
    older = root.run(cli, "--version").stdout
    succeeded(table, "this one installs over it", install())
    table.holds("and is newer", root.run(cli, "--version").stdout > older)
    same = all(file.read_bytes() == content for file, content in kept.items())
    table.holds(
        "its settings and project are kept",
        same and {".conf", ".bitpress"} <= {f.suffix for f in kept},
    )
    succeeded(table, "its bundle verifies", root.run(cli, "verify", WINDOWS_BUNDLE))
    remove().check_returncode()
    root.run("find", HOME, "-mindepth", "1", "-delete").check_returncode()


def check_one(root, table, prefix, jobs, install, verify, remove):
    """`install`, `verify` and `remove` run their commands."""
    check_upgrade(root, table, prefix, install, remove)
    before, start = root.files(), time.perf_counter()
    succeeded(table, "installs", install())
    table.row("seconds to install", round(time.perf_counter() - start))
    added = {root.outside(name) for name in root.files() - before}
    table.row("MB installed", round(sum(path.lstat().st_size for path in added) / 1e6))
    check_example(root, prefix, table, DIST.parent / f"build/installed{table.name}.png")
    check_folders(root, prefix, table)
    check_jobs(root, prefix, table, jobs)
    done = verify()
    table.holds("its files match their checksums", not done.returncode and not done.stdout)

    added |= set(root.outside(f"{prefix}/lib/bitpress").rglob("*"))  # with the caches of fonts
    own = {name for name in root.files() - before if root.outside(name) not in added}
    settings = root.outside(f"{HOME}/.config/Bitpress")
    kept = {file: file.read_bytes() for file in settings.rglob("*") if file.is_file()}
    succeeded(table, "installs over itself", install())
    succeeded(table, "is removed", remove())
    left = {str(path) for path in added if os.path.lexists(path)}
    left -= set(map(str, root.outside("/var").rglob("*")))  # dpkg's records
    table.holds("nothing installed is left", not left, ", ".join(sorted(left)[:3]))
    same = bool(kept) and all(file.read_bytes() == content for file, content in kept.items())
    table.holds("settings, projects and bundles are kept", same and own <= root.files())
    root.run("find", HOME, "-mindepth", "1", "-delete").check_returncode()


def check_installers(context):
    table = context.table
    if os.geteuid() != 0 or not all(
        map(shutil.which, ("debootstrap", "lintian", "Xvfb", "xdotool"))
    ):
        table.row("needs root, debootstrap, lintian, Xvfb and xdotool", "", "", "skipped")
        return
    if not table.holds("./run package has been run", (DIST / "SHA256SUMS").exists()):
        return
    subprocess.run(["sha256sum", "--quiet", "-c", "SHA256SUMS"], cwd=DIST, check=True)
    script, package = (DIST / "SHA256SUMS").read_text().split()[1::2]
    for name in (script, package):
        table.at_most(f"{name}, MB", (DIST / name).stat().st_size / 1e6, 500)
    lintian = ["lintian", "--display-level", ">=error", "--fail-on", "error", DIST / package]
    succeeded(
        table,
        "lintian finds no error",
        subprocess.run(lintian, capture_output=True, text=True, check=False),
    )

    root = BareRoot.create(context.scratch / "root")
    found = root.run("sh", "-c", "command -v cc || command -v python3 || command -v conda")
    table.holds("the root has no compiler, Python or conda", found.returncode != 0)
    jobs = furnish(root, context)

    def file_of(release, pattern):
        return f"/srv/{release}/{next(root.outside(f'/srv/{release}').glob(pattern)).name}"

    check_one(
        root,
        table.section(".sh"),
        PLACE,
        jobs,
        lambda release="dist": root.run("sh", file_of(release, "*.sh"), "-b", "-p", PLACE),
        lambda: root.run("env", "-C", PLACE, "sha256sum", "--quiet", "-c", CHECKSUMS),
        lambda: root.run(f"{PLACE}/bin/bitpress-uninstall"),
    )
    check_one(
        root,
        table.section(".deb"),
        "/usr",
        jobs,
        lambda release="dist": root.run("dpkg", "--install", file_of(release, "*.deb"), user="0:0"),
        lambda: root.run("dpkg", "--verify", "bitpress"),
        lambda: root.run("dpkg", "--remove", "bitpress", user="0:0"),
    )
