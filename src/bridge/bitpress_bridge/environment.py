"""What this interpreter has. It must work without any package, torch included."""

import importlib.util
import os
import platform
import shutil
import sys
from importlib import metadata
from pathlib import Path
from typing import Any

from .protocol import one_sentence, report


def find_compiler() -> str | None:
    own = sorted(Path(sys.prefix, "bin").glob("*-g++"))  # a conda environment's
    for name in (os.environ.get("CXX"), *own, "g++", "clang++"):
        if name and (found := shutil.which(str(name))):
            return found
    return None


def has_torch_headers() -> bool:
    """Those of a wheel or of a conda package. The installers leave them out."""
    torch = importlib.util.find_spec("torch")
    folders = [sys.base_prefix]
    if torch and torch.origin:
        folders.append(str(Path(torch.origin).parent))
    return any(Path(folder, "include", "ATen").is_dir() for folder in folders)


def version_of(package: str) -> str:
    if version := getattr(importlib.import_module(package), "__version__", None):
        return str(version)
    return next((found.version for found in metadata.distributions(name=package)), "?")


def check(packages: list[str]) -> dict[str, Any]:
    """Really imports each package: one built for another torch is installed, but of no use."""
    versions, faults = {}, {}
    for done, name in enumerate(packages):
        report("checking", done, len(packages))
        try:
            versions[name] = version_of(name)
        except Exception as error:
            if not (isinstance(error, ModuleNotFoundError) and error.name == name):
                faults[name] = one_sentence(error)
    return {
        "executable": sys.executable,
        "python": platform.python_version(),
        "versions": versions,
        "faults": faults,
        "compiler": find_compiler() or "",
        "torch_headers": has_torch_headers(),
    }
