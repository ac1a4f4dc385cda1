"""Makes an environment for packages that need a torch of their own. It needs no package itself."""

import importlib.util
import subprocess
import sys
from pathlib import Path

from .protocol import Refusal, report


def has_package(name: str) -> bool:
    return importlib.util.find_spec(name) is not None


def install(folder: str, packages: list[str]) -> None:
    python = Path(folder, "bin", "python")
    steps = {
        "creating_environment": [sys.executable, "-m", "venv", "--clear", folder],
        "installing": [str(python), "-m", "pip", "install", "--no-input", "--quiet", *packages],
    }
    for stage, command in steps.items():
        report(stage)
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False
        )
        if done.returncode != 0:
            said = (done.stdout + done.stderr).strip() or f"exit code {done.returncode}"
            raise Refusal("install_failed", said.splitlines()[-1], said)
