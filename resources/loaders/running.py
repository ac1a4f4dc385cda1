"""Without arguments, it runs the model on the bundle's probe and prints the outputs' shapes."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np


def padded(array: Any, least_sizes: list[int]) -> Any:
    """For a model with fixed sizes: repeats the sample, and appends zeros along the other axes."""
    array = np.resize(array, (max(len(array), least_sizes[0]), *array.shape[1:]))
    lacking = np.maximum(np.subtract(least_sizes, array.shape), 0)
    return np.pad(array, [(0, count) for count in lacking])


def main(
    load: Callable[..., Any],
    prepare: Callable[..., Any],
    answer: Callable[..., None],
    facts: dict[str, Any],
) -> None:
    bundle = Path(__file__).parent
    metadata = json.loads((bundle / "compression_metadata.json").read_text(encoding="utf-8"))
    card = json.loads((bundle / "model_card.json").read_text(encoding="utf-8"))
    model = card | metadata | facts | {"folder": bundle}
    run = load(model)
    with np.load(bundle / "probe.npz") as file:
        probe = [file[f"input_{i}"] for i in range(len(metadata["input_keys"]))]

    def call(inputs: list[Any]) -> Any:
        given = [
            (padded(array, least) if least else array).astype(example.dtype)
            for array, least, example in zip(inputs, facts["least_sizes"], probe, strict=False)
        ]
        noise = [
            np.resize(drawn, (len(given[0]), *drawn.shape[1:])) for drawn in probe[len(given) :]
        ]
        return run(given + noise)

    arguments = [argument for argument in sys.argv[1:] if argument != "--compile"]
    if not arguments:
        for name, output in zip(metadata["output_keys"], run(probe), strict=True):
            print(name, output.shape)
        return
    # Each sample is one or more calls, as for the windows of a long clip.
    for calls in prepare(model, arguments):
        answer(model, [(call(inputs), context) for inputs, context in calls])
