"""Makes the environments of optional runtimes. It needs no package itself."""

import importlib.util
import subprocess
import sys
import tempfile
from pathlib import Path

from . import llama_library
from .protocol import Refusal, report

# Run in the new environment, with a folder for the programs, one for downloads, and their names.
FROM_CONDA_FORGE = """
import asyncio, os, sys, rattler
async def install(folder, cache, *names):
    machine, gateway = rattler.VirtualPackage.detect(), rattler.Gateway(cache_dir=cache)
    records = await rattler.solve(["conda-forge"], names, gateway, virtual_packages=machine)
    await rattler.install(records, folder, cache_dir=cache, show_progress=False)
asyncio.run(install(*sys.argv[1:]))
os._exit(0)  # rattler's threads can abort an interpreter that shuts down under them
"""


def has_runtime(name: str) -> bool:
    if name == "llama-cpp":
        return llama_library.find() is not None
    return importlib.util.find_spec(name) is not None


def run_step(stage: str, *command: str | Path) -> None:
    report(stage)
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        said = (done.stdout + done.stderr).strip() or f"exit code {done.returncode}"
        raise Refusal("install_failed", said.splitlines()[-1], said)


def install(folder: str, packages: list[str], programs: list[str]) -> None:
    python = Path(folder, "bin", "python")
    run_step("creating_environment", sys.executable, "-m", "venv", "--clear", folder)
    run_step("installing", python, "-m", "pip", "install", "--no-input", "--quiet", *packages)
    if programs:
        with tempfile.TemporaryDirectory(dir=folder) as cache:
            target = Path(folder, "programs")
            run_step("installing", python, "-c", FROM_CONDA_FORGE, target, cache, *programs)
