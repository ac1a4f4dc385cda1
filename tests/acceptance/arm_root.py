"""Debian's Python for aarch64 with ONNX Runtime's own wheel, run by qemu-user. It needs apt."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from onnxruntime import __version__ as RUNTIME


def unpack_packages(folder, architecture, *packages):
    """With their dependencies. Lists of its own leave the machine's apt untouched."""
    state = folder / f"apt-{architecture}"
    for part in ("lists/partial", "archives/partial"):
        (state / part).mkdir(parents=True)
    (state / "status").touch()
    settings = {
        "APT::Architecture": architecture,
        "APT::Architectures::": architecture,
        "APT::Sandbox::User": "root",
        "Dir::State": state,
        "Dir::State::status": state / "status",
        "Dir::Cache": state,
    }
    apt = ["apt-get", "-qq", *(f"-o{key}={value}" for key, value in settings.items())]
    subprocess.run([*apt, "update"], check=True)
    subprocess.run([*apt, "install", "-dy", "--no-install-recommends", *packages], check=True)
    for file in state.glob("archives/*.deb"):
        subprocess.run(["dpkg-deb", "-x", file, folder / architecture], check=True)
    shutil.rmtree(state)


def arm_python():
    """A script that starts it. It is made once."""
    folder = Path(os.environ["BITPRESS_TOOLS"], "arm-root")
    root, script = folder / "arm64", folder / "python"
    if script.exists():
        return script
    shutil.rmtree(folder, ignore_errors=True)
    unpack_packages(folder, "amd64", "qemu-user-static")
    unpack_packages(folder, "arm64", "python3", "libstdc++6")
    python = (root / "usr/bin/python3").resolve()
    command = [sys.executable, "-m", "pip", "install", "--quiet", "--target", folder / "packages"]
    command += ["--platform=manylinux_2_28_aarch64", "--platform=manylinux2014_aarch64"]
    command += [f"--python-version={python.name.removeprefix('python')}", "--only-binary=:all:"]
    subprocess.run([*command, f"onnxruntime=={RUNTIME}"], check=True)
    # With -0, Python starts its children through this script too.
    script.write_text(
        f"#!/bin/sh\nexport PYTHONHOME={root}/usr PYTHONPATH={folder}/packages\n"
        f"exec {folder}/amd64/usr/bin/qemu-aarch64-static -cpu cortex-a76 -L {root} "
        f'-0 {script} {python} "$@"\n'
    )
    script.chmod(0o755)
    return script
