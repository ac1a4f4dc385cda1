"""Runs the bridge on another machine, and removes every trace of it afterwards.

The engine sends this file and the bridge's modules as one line of JSON, which the command of
src/engine/python/device.cpp reads into `sources`. All of them must work on Python 3.8.
"""

from __future__ import annotations

import json
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

# Where runtimes and compilers keep what they make.
CACHE_VARIABLES = ("TMPDIR", "XDG_CACHE_HOME", "TORCHINDUCTOR_CACHE_DIR", "CUDA_CACHE_PATH")


def run(sources: dict[str, str]) -> int:
    """The bridge is a child, so that even a crash of a runtime leaves this process to clean up."""
    with tempfile.TemporaryDirectory(prefix="bitpress-") as folder:
        for name, text in sources.items():
            file = Path(folder, name)
            file.parent.mkdir(exist_ok=True)
            file.write_text(text, encoding="utf-8")
        variables = dict(os.environ, **dict.fromkeys(CACHE_VARIABLES, folder))
        with subprocess.Popen(
            [sys.executable, "-B", "main.py"], cwd=folder, env=variables
        ) as child:
            for ending in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
                signal.signal(ending, lambda *_: child.kill())
            print(json.dumps({"result": None}), flush=True)
            code = child.wait()
    if code < 0:
        print(signal.strsignal(-code), file=sys.stderr)
    return min(abs(code), 1)
