"""clang-tidy on every source, skipping those that have passed just as they are."""

import hashlib
import json
import os
import re
import shlex
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from gcc_pitfalls import configuration

Entry = dict[str, str]  # of compile_commands.json

SOURCE_FOLDERS = ("src", "include", "examples", "tests", "benchmarks")
OWN_INCLUDE = re.compile(r'^#include "([^"]+\.(?:h|cpp))"', re.MULTILINE)
PRECOMPILED = re.compile(r" -include (\S*cmake_pch\S*)")
# GCC's precompiled headers mean nothing to clang, and its warnings are the build's to report.
GCC_ONLY = re.compile(r" -(include \S*cmake_pch\S*|Winvalid-pch|fpch-preprocess|Werror)(?= )")


def with_own_headers(root: Path, source: Path) -> list[Path]:
    found = [source]
    for file in found:
        for name in OWN_INCLUDE.findall(file.read_text()):
            for header in (root / folder / name for folder in ("", *SOURCE_FOLDERS)):
                if header.exists() and header not in found:
                    found.append(header)
    return found


def compile_arguments(command: str) -> list[str]:
    """The flags alone, with the search paths of the compiler that the build uses."""
    compiler, *arguments = shlex.split(GCC_ONLY.sub("", command))
    prefix = Path(compiler).parents[1]
    triple = Path(compiler).name.removesuffix("-g++")
    return [
        *arguments[: arguments.index("-o")],
        f"--target={triple}",
        f"--gcc-toolchain={prefix}",
        f"--sysroot={prefix / triple / 'sysroot'}",
        "-w",
    ]


def pass_mark(root: Path, cache: Path, entry: Entry) -> Path:
    """The file that exists if this source has passed with these headers and flags."""
    # The flags name the environment, which pins every other header and clang-tidy itself.
    flags = " ".join(compile_arguments(entry["command"])).replace(str(root), "")
    digest = hashlib.sha256((flags + configuration()).encode())
    for file in [root / ".clang-tidy", *with_own_headers(root, Path(entry["file"]))]:
        digest.update(file.read_bytes())
    return cache / digest.hexdigest()


def precompile(entries: list[Entry], folder: Path) -> dict[str, list[str]]:
    """For each source, the flags that load its target's common headers, which halves the time."""
    compiled: dict[str, Path] = {}
    flags = {}
    for entry in entries:
        if found := PRECOMPILED.search(entry["command"]):
            header = found[1]
            if header not in compiled:
                compiled[header] = folder / f"{len(compiled)}.pch"
                command = ["clang++-22", "-x", "c++-header", "-fpch-instantiate-templates", header]
                arguments = compile_arguments(entry["command"])
                subprocess.run([*command, *arguments, "-o", compiled[header]], check=True)
            flags[entry["file"]] = ["-include-pch", str(compiled[header])]
    return flags


def check(entry: Entry, header_flags: list[str], mark: Path) -> bool:
    arguments = [*compile_arguments(entry["command"]), *header_flags]
    command = [
        "clang-tidy",
        "--quiet",
        "--experimental-custom-checks",
        f"--config={configuration()}",
        entry["file"],
        "--",
        *arguments,
    ]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    mark.touch()
    return True


def run_clang_tidy(root: Path, build: Path, cache: Path) -> bool:
    cache.mkdir(parents=True, exist_ok=True)
    entries = [
        entry
        for entry in json.loads((build / "compile_commands.json").read_text())
        if Path(entry["file"]).parent.name == "Unity"
        or any(Path(entry["file"]).is_relative_to(root / folder) for folder in SOURCE_FOLDERS)
    ]
    marks = {entry["file"]: pass_mark(root, cache, entry) for entry in entries}
    due = [entry for entry in entries if not marks[entry["file"]].exists()]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        header_flags = precompile(due, Path(scratch))
        checks = [
            pool.submit(check, entry, header_flags.get(entry["file"], []), marks[entry["file"]])
            for entry in due
        ]
        failures = sum(not done.result() for done in checks)
    print(f"clang-tidy: {len(entries) - failures} of {len(entries)} units pass")
    return bool(entries) and failures == 0
