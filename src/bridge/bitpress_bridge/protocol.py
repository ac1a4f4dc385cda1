"""One JSON object a line, each way. src/engine/python/bridge.cpp is the other side.

request   {"protocol": 1, "command": NAME, "arguments": {...}}
meanwhile {"progress": {"stage": ..., "done": ..., "total": ...}}, any number of times
reply     {"result": ...} or {"failure": {"kind": ..., "cause": ..., "detail": ...}}
"""

from __future__ import annotations

import importlib
import json
import os
import re
import select
import signal
import sys
import threading
import traceback
from typing import IO, Any

VERSION = 1

# A command's module is imported when it is first used: importing torch takes seconds.
COMMAND_MODULES = {
    "check": "environment",
    "fetch": "hub",
    "suggest": "suggestions",
    "tokenize": "text",
    "token_texts": "text",
    "tokenize_passages": "text",
    "tokenize_chats": "generated_text",
    "detokenize": "generated_text",
    "normalize_transcript": "generated_text",
    "read_table": "tables",
    "load_metric": "user_metric",
    "score": "user_metric",
    "capture": "capture",
    "decompose": "decompose",
    "open_store": "versatil.store",
    "read_sample": "versatil.store",
    "has_runtime": "installing",
    "install": "installing",
    "lower_to_pte": "pte_lowering",
    "load_pte": "pte_running",
    "load_compiled": "compiled",
    "load_with_torchao": "compiled",
    "run_session": "sessions",
    "time_session": "sessions",
    "rest_threads": "sessions",
    "close_sessions": "sessions",
    "load_onnx": "onnx_running",
    "write_ir": "openvino_running",
    "load_ir": "openvino_running",
    "float_layers": "openvino_running",
    "load_gguf": "llama_running",
    "tokenize_with_gguf": "llama_running",
    "describe_runtime": "device",
    "write_part": "device",
    "read_part": "device",
    "remove_files": "device",
}


class Refusal(Exception):
    """An expected failure. The engine has a translated message for each kind."""

    def __init__(self, kind: str, cause: str | BaseException, detail: str = "") -> None:
        super().__init__(cause if isinstance(cause, str) else one_sentence(cause))
        self.kind = kind
        self.detail = detail  # shown in place of the traceback


class Channel:
    """The way to the engine. Downloads report from several threads."""

    stream: IO[str] = sys.stdout
    lock = threading.Lock()

    @classmethod
    def send(cls, message: dict[str, Any]) -> None:
        with cls.lock:
            print(json.dumps(message), file=cls.stream, flush=True)


def report(stage: str, done: int = 0, total: int = 0) -> None:
    """The engine has a translated title for each stage."""
    Channel.send({"progress": {"stage": stage, "done": done, "total": total}})


def one_sentence(error: BaseException) -> str:
    text = re.sub(r"\x1b\[[0-9;]*m", "", str(error))  # torch colours some of its messages
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    return f"{type(error).__name__}: {lines[0]}" if lines else type(error).__name__


def describe_failure(error: BaseException) -> dict[str, str]:
    if isinstance(error, Refusal):
        kind, cause = error.kind, str(error)
    elif isinstance(error, ModuleNotFoundError) and error.name:
        kind, cause = "missing_package", error.name.split(".")[0]
    else:
        kind, cause = "exception", one_sentence(error)
    detail = error.detail if isinstance(error, Refusal) else ""
    return {"kind": kind, "cause": cause, "detail": detail or traceback.format_exc()}


def answer(request: dict[str, Any]) -> dict[str, Any]:
    try:
        if request["protocol"] != VERSION:
            raise RuntimeError(f"the bridge speaks protocol {VERSION}, not {request['protocol']}")
        command = request["command"]
        module = importlib.import_module(f"{__package__}.{COMMAND_MODULES[command]}")
        return {"result": getattr(module, command)(**request["arguments"])}
    except (Exception, SystemExit) as error:  # a user's file may end in sys.exit()
        return {"failure": describe_failure(error)}


def end_with_the_engine(replies: IO[str]) -> None:
    """If the engine is killed, no capture, compiler or download may go on without it."""

    def wait_for_hang_up() -> None:
        watcher = select.poll()
        watcher.register(replies, 0)
        watcher.poll()
        os.killpg(0, signal.SIGKILL)

    if sys.platform != "win32":
        os.setpgid(0, 0)  # the engine ends the whole group
        threading.Thread(target=wait_for_hang_up, daemon=True).start()


def serve() -> None:
    # Libraries print as they please, so the replies get the real standard output to themselves.
    with os.fdopen(os.dup(1), "w", encoding="utf-8") as replies:
        os.dup2(2, 1)
        Channel.stream = replies
        end_with_the_engine(replies)
        for line in sys.stdin.buffer:
            Channel.send(answer(json.loads(line)))
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)  # the engine has gone
