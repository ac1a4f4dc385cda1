"""python load_example.py SAMPLES.npz...

Runs this bundle's model on each sample of a file that has an array for each input, named as in
"input_keys" of compression_metadata.json, with the samples along the first axis.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np


def prepare(model: dict[str, Any], files: list[str]) -> Iterator[list[Any]]:
    names = model["input_keys"][: len(model["least_sizes"])]
    for file in files:
        with np.load(file) as stored:
            arrays = [stored[name] for name in names]
        for index in range(len(arrays[0]) if model["batched"][0] else 1):
            inputs = [
                array[index : index + 1] if is_batched else array
                for array, is_batched in zip(arrays, model["batched"], strict=True)
            ]
            context: dict[str, Any] = {"name": f"sample {index + 1}", "kept": (0, 1)}
            if inputs[0].ndim == 4:  # an image that is its own photo
                size = inputs[0].shape[:1:-1]
                context |= {"corners": np.array([[0, 0], size]), "photo": size, "input": size}
            yield [(inputs, context)]
