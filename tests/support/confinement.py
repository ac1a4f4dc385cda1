"""Runs programs with less than they would like: of memory, time, disk or rights."""

import ctypes
import json
import os
import resource
import subprocess

from judge import Result

DROP_CAPABILITY, OVERRIDES_PERMISSIONS = 24, (1, 2, 3)  # see prctl(2) and capabilities(7)


def run_confined(command, *, limits=None, env=None):
    """`limits` has the bound of each resource.RLIMIT_*. Permissions bind even root."""
    prctl = ctypes.CDLL(None).prctl

    def confine():
        for capability in OVERRIDES_PERMISSIONS:
            prctl(DROP_CAPABILITY, capability, 0, 0, 0)
        for kind, bound in (limits or {}).items():
            resource.setrlimit(kind, (bound, bound))

    done = subprocess.run(
        list(map(str, command)),
        capture_output=True,
        text=True,
        check=False,
        env=os.environ | (env or {}),
        preexec_fn=confine,
        timeout=600,  # only a hang gets near it
    )
    return Result(done.returncode, json.loads(done.stdout or "{}"), done.stderr)
