"""It prints each output as an action in physical units, with a row for each step."""

from typing import Any

import numpy as np


def answer(model: dict[str, Any], calls: list[Any]) -> None:
    outputs, context = calls[0]
    keys = model.get("actions") or [{}] * len(outputs)
    for name, output, key in zip(model["output_keys"], outputs, keys, strict=True):
        flat = output[0].ravel()
        offset, scale = (np.resize(key.get(*k), flat.shape) for k in (("offset", 0), ("scale", 1)))
        action = ((flat - offset) / scale).reshape(output[0].shape)
        if key.get("gripper", "none") != "none":
            action = np.where(action > 0, 1.0, 0.0 if key["gripper"] == "zero_one" else -1.0)
        action *= np.linalg.norm(np.atleast_1d(action), axis=-1, keepdims=True) >= key.get(
            "threshold", 0
        )
        print(f"{context['name']}: {key.get('name', name)} =", np.array2string(action, precision=4))
