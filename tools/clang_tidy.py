"""clang-tidy on every source file, skipping those that have passed just as they are."""

import hashlib
import json
import os
import re
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

OWN_INCLUDE = re.compile(r'^#include "([^"]+\.h)"', re.MULTILINE)
# GCC's precompiled headers mean nothing to clang, and its warnings are the build's to report.
GCC_ONLY = re.compile(r" -(include \S*cmake_pch\S*|Winvalid-pch|fpch-preprocess|Werror)(?= )")


def with_own_headers(root: Path, source: Path) -> list[Path]:
    found = [source]
    for file in found:
        for name in OWN_INCLUDE.findall(file.read_text()):
            for header in (root / "src" / name, root / "tests" / name):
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


def check(root: Path, cache: Path, entry: dict[str, str]) -> bool:
    source = Path(entry["file"])
    arguments = compile_arguments(entry["command"])
    # The flags name the environment, which pins every other header and clang-tidy itself.
    digest = hashlib.sha256(" ".join(arguments).replace(str(root), "").encode())
    for file in [root / ".clang-tidy", *with_own_headers(root, source)]:
        digest.update(file.read_bytes())
    passed = cache / digest.hexdigest()
    if passed.exists():
        return True
    command = ["clang-tidy", "--quiet", str(source), "--", *arguments]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    passed.touch()
    return True


def run_clang_tidy(root: Path, build: Path, cache: Path) -> bool:
    cache.mkdir(parents=True, exist_ok=True)
    entries = [
        entry
        for entry in json.loads((build / "compile_commands.json").read_text())
        if any(Path(entry["file"]).is_relative_to(root / folder) for folder in ("src", "tests"))
    ]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda entry: check(root, cache, entry), entries))
    print(f"clang-tidy: {sum(results)} of {len(results)} files pass")
    return bool(results) and all(results)
