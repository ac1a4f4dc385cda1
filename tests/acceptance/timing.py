"""Ratios of median times, taken in turns so that the machine's moods hit both sides."""

import statistics
import time
import timeit

from judge import run_session

WARM_UP_CALLS = 5


def session_time_ratio(first, second, inputs, calls=100):
    """Of two sessions of ONNX Runtime."""
    times = ([], [])
    for _ in range(WARM_UP_CALLS + calls):
        for series, session in zip(times, (first, second), strict=True):
            start = time.perf_counter()
            run_session(session, inputs)
            series.append(time.perf_counter() - start)
    return statistics.median(times[0][WARM_UP_CALLS:]) / statistics.median(times[1][WARM_UP_CALLS:])


def time_ratio(first, second):
    """Of two functions, which may call PyTorch."""
    times = ([], [])
    for _ in range(8):
        for series, run in zip(times, (first, second), strict=True):
            time.sleep(0.3)  # PyTorch's threads spin for 0.2 s after a call
            run()
            series.extend(timeit.repeat(run, number=1, repeat=7))
    return statistics.median(times[0]) / statistics.median(times[1])
