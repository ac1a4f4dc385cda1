"""Chooses the files of the build environment that an installed Bitpress needs."""

import os
import re
import subprocess
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path

from conda_packages import Package

PACKAGES = (
    *("libtorch", "onnxruntime-cpp", "libonnx", "yaml-cpp", "minizip", "reproc-cpp", "openssl"),
    *("libjpeg-turbo", "libpng", "libtiff", "libwebp-base", "libexif", "icu", "qt6-main"),
    *("python", "pytorch", "torchvision", "timm", "transformers", "pillow", "numpy"),
    *("sentencepiece", "protobuf", "peft"),
    *("libsndfile", "soxr", "pyarrow-core", "libparquet", "openpyxl"),
)

QT_PLUGINS = (
    *("platforms/libqxcb.so", "platforms/libqwayland.so", "platforms/libqoffscreen.so"),
    *("platforminputcontexts/*", "platformthemes/*", "wayland-*", "xcbglintegrations/*"),
    *("iconengines/*", "imageformats/libqsvg.so", "imageformats/libqjpeg.so"),
)

# Kept whether or not anything links to them. `*` matches slashes too.
KEPT = (
    "lib/libdnnl.so.3",  # runtime/fast_products.cpp opens it
    *("bin/python", "bin/python3", "bin/python3.*[0-9]", "bin/torch_shm_manager", "lib/python3.*"),
    *(f"lib/qt6/plugins/{plugin}" for plugin in QT_PLUGINS),
    *("share/qt6/translations/qtbase_de.qm", "share/qt6/translations/qtbase_zh_CN.qm"),
    *("fonts/DejaVuSans.ttf", "fonts/Inconsolata-Regular.ttf", "etc/fonts/*", "share/fontconfig/*"),
    *("share/X11/xkb*", "share/xkeyboard-config-2/*", "share/X11/locale/*"),
    *("ssl/cacert.pem", "ssl/cert.pem", "ssl/openssl.cnf", "share/zoneinfo/*"),
)

LEFT_OUT = (
    *("*.pyc", "*.pyi", "*.a", "*.o", "*.h", "*.hpp", "*.cuh", "*.exe", "*.cmake", "*.pxd"),
    *("*/torch/include*", "*/torch/share*", "*/torch/csrc/*", "*/torch/lib/libshm*/*"),
    *("*/site-packages/*/tests/*", "lib/python3.*/test/*", "*/site-packages/pybind11*"),
    *("lib/python3.*/idlelib/*", "lib/python3.*/tkinter/*", "lib/python3.*/turtledemo/*"),
    *("*/_tkinter.*", "*/_imagingtk.*", "*/direct_url.json"),
    *("*/lib2to3/*", "*/site-packages/pip/*", "*/site-packages/pip-*"),  # venv has a pip of its own
)


def matches(file: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(file, pattern) for pattern in patterns)


def is_elf(file: Path) -> bool:
    if file.is_symlink() or not file.is_file():
        return False
    with file.open("rb") as content:
        return content.read(4) == b"\x7fELF"


def needed_by(file: Path) -> list[str]:
    """The names of the shared libraries that a program or library links to."""
    if not is_elf(file):
        return []
    command = ["x86_64-conda-linux-gnu-readelf", "--dynamic", str(file)]
    dynamic = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return re.findall(r"\(NEEDED\).*\[(.+)\]", dynamic)


def needed_files(prefix: Path, packages: Iterable[Package], programs: Iterable[Path]) -> set[str]:
    """Relative to `prefix`: what is listed above, and every library that it or `programs` load."""
    available = {file for package in packages for file in package.files}
    if stale := [p for p in KEPT if not any(fnmatchcase(file, p) for file in available)]:
        raise SystemExit(f"No package has {', '.join(stale)}. Correct KEPT in {__file__}.")
    waiting = [file for file in available if matches(file, KEPT) and not matches(file, LEFT_OUT)]
    waiting += [f"lib/{name}" for program in programs for name in needed_by(program)]
    needed = set()
    while waiting:
        file = waiting.pop()
        if file in needed or file not in available:  # the latter is the C library's, or our own
            continue
        needed.add(file)
        path = prefix / file
        if path.is_symlink():
            waiting.append(os.path.relpath(path.parent / path.readlink(), prefix))
        waiting += [f"lib/{name}" for name in needed_by(path)]
    return needed


def strip_symbols(runtime: Path) -> None:
    """Into new files, since the old ones may be hard links into the package cache."""
    for file in [file for file in runtime.rglob("*") if is_elf(file)]:
        stripped = file.with_name("stripped")
        command = ["x86_64-conda-linux-gnu-strip", "--strip-unneeded", "-o", stripped, file]
        subprocess.run(list(map(str, command)), check=True)
        stripped.chmod(0o644 if ".so" in file.suffixes else 0o755)
        stripped.replace(file)
