"""Runs and times the models that other modules have loaded. Tensors pass in .npz files."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass
class Session:
    # Prepares a call on flat arrays, so that only the call itself is timed.
    bind: Callable[[Sequence[Any]], Callable[[], Any]]
    # The flat arrays in what that call returns.
    arrays_of: Callable[[Any], Sequence[Any]] = list
    # Puts its spinning threads to sleep.
    rest: Callable[[], None] = lambda: None


loaded: dict[str, Session] = {}


def usable_threads(wanted: int) -> int:
    """0 stands for one on each core."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return wanted or cores or 1


def prepare(session: str, inputs: str) -> Callable[[], Any]:
    """A call on the arrays "0", "1", ... of an .npz file."""
    with np.load(inputs) as arrays:
        return loaded[session].bind([arrays[str(i)] for i in range(len(arrays.files))])


def run_session(session: str, inputs: str, outputs: str) -> None:
    arrays = loaded[session].arrays_of(prepare(session, inputs)())
    named: dict[str, Any] = {str(i): array for i, array in enumerate(arrays)}
    np.savez(outputs, **named)


def time_session(session: str, inputs: str, warm_up: bool) -> float:
    """Milliseconds."""
    call = prepare(session, inputs)
    if warm_up:
        call()
    start = time.perf_counter()
    call()
    return (time.perf_counter() - start) * 1000


def rest_threads(session: str) -> None:
    loaded[session].rest()


def close_sessions(sessions: list[str]) -> None:
    for session in sessions:
        loaded.pop(session, None)
