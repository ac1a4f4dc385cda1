"""Builds examples/compress in a folder of its own, as a user of the library would."""

import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]


def build_example(build, folder, installation="", git=""):
    """With the compiler and the libraries of `build`. Returns the program."""
    cache = dict(re.findall(r"^(\w+):\w+=(.*)$", (build / "CMakeCache.txt").read_text(), re.M))
    settings = {
        "CMAKE_CXX_COMPILER": cache["CMAKE_CXX_COMPILER"],
        "CMAKE_PREFIX_PATH": installation or cache["CMAKE_PREFIX_PATH"],
        "BITPRESS_GIT": git,
    }
    shutil.copytree(ROOT / "examples/compress", folder)
    definitions = [f"-D{name}={value}" for name, value in settings.items()]
    subprocess.run(["cmake", "-G", "Ninja", "-B", "build", *definitions], cwd=folder, check=True)
    subprocess.run(["cmake", "--build", "build"], cwd=folder, check=True)
    return folder / "build/compress"
