"""What the bridge does only on another machine. Paths are within its temporary folder."""

from __future__ import annotations

import base64
import importlib
import platform
from pathlib import Path


def describe_runtime(module: str) -> dict[str, object]:
    """`module` is the one that loads a format's files, and so imports its runtime."""
    runtime = importlib.import_module(f"{__package__}.{module}")
    return {"machine": platform.machine(), "providers": getattr(runtime, "providers", list)()}


def write_part(file: str, offset: int, data: str) -> None:
    path = Path(file)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab" if offset else "wb") as stream:
        stream.write(base64.b64decode(data))


def read_part(file: str, offset: int, size: int) -> str:
    with Path(file).open("rb") as stream:
        stream.seek(offset)
        return base64.b64encode(stream.read(size)).decode()


def remove_files(files: list[str]) -> None:
    for file in files:
        Path(file).unlink(missing_ok=True)
