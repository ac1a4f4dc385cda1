"""Runs a Python file that the user has named."""

import importlib.util
import os
import sys
from pathlib import Path
from types import ModuleType


def run_file(file: Path) -> ModuleType:
    # As if the file were run as a script: its neighbours and the working folder can be imported.
    sys.path[:0] = [str(file.parent), str(Path.cwd())]
    sys.argv = [str(file)]
    os.environ["CUDA_VISIBLE_DEVICES"] = ""  # so that "cuda if available" picks the CPU
    name = file.stem if file.stem not in sys.modules else f"user_{file.stem}"
    spec = importlib.util.spec_from_file_location(name, file)
    if spec is None or spec.loader is None:
        raise ImportError(f"{file.name} is not a Python file.")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
