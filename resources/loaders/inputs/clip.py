"""python load_example.py CLIP...

Runs this bundle's model on sound files, which the packages soundfile and soxr read and resample.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np


def prepare(model: dict[str, Any], files: list[str]) -> Iterator[list[Any]]:
    import soundfile
    import soxr

    rate, most = model["audio"]["sample_rate"], model["most_sizes"][0][-1]
    longest = 30 * rate if most < 0 else min(30 * rate, most)
    margin = longest // 10  # at each inner end of a window, which only gives context
    for file in files:
        channels, own_rate = soundfile.read(file, dtype="float32", always_2d=True)
        sound = channels.mean(axis=1)
        sound = sound if own_rate == rate else soxr.resample(sound, own_rate, rate)
        starts = range(0, max(len(sound) - 2 * margin, 1), longest - 2 * margin)
        calls = []
        for start in starts if "alphabet" in model else starts[:1]:
            window = sound[start : start + longest]
            if model["audio"]["normalize"]:
                window = (window - window.mean()) / np.sqrt(window.var() + 1e-7)
            least = max(min(rate // 10, longest), model["least_sizes"][0][-1])
            window = np.pad(window, (0, max(least - len(window), 0)))
            share = margin / len(window)
            kept = (share if start > 0 else 0, 1 - share if start < starts[-1] else 1)
            shape = [1] * (len(model["least_sizes"][0]) - 1) + [-1]
            calls.append(([window.reshape(shape)], {"name": file, "kept": kept}))
        yield calls
