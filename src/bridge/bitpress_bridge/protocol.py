"""One JSON object a line, each way. src/engine/python/bridge.cpp is the other side.

request  {"protocol": 1, "command": NAME, "arguments": {...}}
reply    {"result": ...} or {"failure": {"kind": ..., "cause": ..., "traceback": ...}}
"""

import importlib
import json
import os
import signal
import sys
import traceback
from typing import Any

VERSION = 1

# A command's module is imported when it is first used: importing torch takes seconds.
COMMAND_MODULES = {
    "fetch": "hub",
    "capture": "capture",
    "compile": "compiled",
    "run_compiled": "compiled",
    "time_compiled": "compiled",
}


class Refusal(Exception):
    """An expected failure. The engine has a translated message for each kind."""

    def __init__(self, kind: str, cause: str | BaseException) -> None:
        super().__init__(cause if isinstance(cause, str) else one_sentence(cause))
        self.kind = kind


def one_sentence(error: BaseException) -> str:
    lines = [line.strip() for line in str(error).splitlines() if line.strip()]
    return f"{type(error).__name__}: {lines[0]}" if lines else type(error).__name__


def describe_failure(error: Exception) -> dict[str, str]:
    if isinstance(error, Refusal):
        kind, cause = error.kind, str(error)
    elif isinstance(error, ModuleNotFoundError) and error.name:
        kind, cause = "missing_package", error.name.split(".")[0]
    else:
        kind, cause = "exception", one_sentence(error)
    return {"kind": kind, "cause": cause, "traceback": traceback.format_exc()}


def answer(request: dict[str, Any]) -> dict[str, Any]:
    try:
        if request["protocol"] != VERSION:
            raise RuntimeError(f"the bridge speaks protocol {VERSION}, not {request['protocol']}")
        command = request["command"]
        module = importlib.import_module(f"{__package__}.{COMMAND_MODULES[command]}")
        return {"result": getattr(module, command)(**request["arguments"])}
    except Exception as error:
        return {"failure": describe_failure(error)}


def take_children_along_when_stopped() -> None:
    """A stopped bridge must not leave a compiler or a download running."""
    if sys.platform != "win32":
        os.setpgid(0, 0)
        signal.signal(signal.SIGTERM, lambda *_: os.killpg(0, signal.SIGKILL))


def serve() -> None:
    take_children_along_when_stopped()
    # Libraries print as they please, so the replies get the real standard output to themselves.
    with os.fdopen(os.dup(1), "w", encoding="utf-8") as replies:
        os.dup2(2, 1)
        for line in sys.stdin.buffer:
            print(json.dumps(answer(json.loads(line))), file=replies, flush=True)
