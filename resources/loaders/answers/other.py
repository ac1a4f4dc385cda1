from typing import Any

import numpy as np


def answer(model: dict[str, Any], calls: list[Any]) -> None:
    for outputs, context in calls:
        for name, output in zip(model["output_keys"], outputs, strict=True):
            print(
                f"{context['name']}: {name} =", np.array2string(output, precision=4, threshold=16)
            )
