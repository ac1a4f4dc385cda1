""".pt2 files from other releases of torch, each in its own environment outside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
from checkpoints import FACTORY

OLDER = ("2.8", "2.9")


def conda_environment(name, *packages):
    """Its interpreter."""
    prefix = Path(os.environ["BITPRESS_TOOLS"]) / name
    if not (prefix / "bin/python").exists():
        client = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))))
        options = ["--yes", "--quiet", "--override-channels", "-c", "conda-forge", "-p", prefix]
        subprocess.run([client, "create", *options, *packages], check=True)
    return prefix / "bin/python"


def environment(version):
    """conda-forge has small CPU builds of old releases, and PyPI has the newest."""
    if version != "newest":
        return conda_environment(f"torch-{version}", f"pytorch={version}.*=cpu*", "numpy")
    prefix = Path(os.environ["BITPRESS_TOOLS"]) / "torch-newest"
    python = prefix / "bin/python"
    subprocess.run([sys.executable, "-m", "venv", prefix], check=True)
    subprocess.run([python, "-m", "pip", "install", "-qU", "torch", "numpy"], check=True)
    return python


def check_files(context, version, folder):
    failures = []
    models = sorted(folder.glob("*.pt2"))
    for model in models:
        samples = model.with_suffix(".npz")
        try:
            dumped, _ = context.programs.dump(model, samples, context.scratch)
            with np.load(model.with_suffix(".outputs.npz")) as arrays:
                expected = [arrays[name] for name in arrays.files]
            pairs = zip(dumped["output"], expected, strict=True)
            matches = all(np.allclose(a, e, rtol=1e-4, atol=1e-5) for a, e in pairs)
        except subprocess.CalledProcessError:
            matches = False
        failures += [] if matches else [model.stem]
    what = f"torch {version}: {len(models)} models give its outputs {' '.join(failures)}"
    context.table.holds(what, bool(models) and not failures)


def check_versions(context):
    programs, scratch = context.programs, context.scratch
    (scratch / "net.py").write_text(FACTORY)
    for name in (*OLDER, "newest"):
        python, folder = environment(name), scratch / name
        script = Path(__file__).with_name("export_cases.py")
        subprocess.run([python, "-W", "ignore", script, folder], check=True)
        version = programs.succeed("check-python", "--python", python)["packages"]["torch"]
        if name == "2.8":
            refused = programs.run("inspect", folder / "residual.pt2")
            told = refused.code == 2 and "Export the model again" in refused.errors
            context.table.holds(f"torch {version}: told how to export again", told)
            continue
        check_files(context, version, folder)
        samples = ("--calibration", folder / "residual.npz", "--format", "pt2")
        done = programs.run("compress", folder / "residual.pt2", *samples, "-o", folder / "bundle")
        context.table.holds(f"torch {version}: goes through to a bundle", done.code == 0)
        built = programs.run("inspect", f"{scratch}/net.py:make", "--python", python)
        context.table.holds(
            f"torch {version}: captures a factory, with torch alone", built.code == 0
        )
