from typing import Any

import numpy as np


def answer(model: dict[str, Any], calls: list[Any]) -> None:
    directions = []
    for outputs, context in calls:
        vector = outputs[0][0]
        if vector.ndim == 2 and "length" in context:  # one for each token
            vector = vector[: context["length"]].mean(axis=0)
        print(f"{context['name']}:", np.array2string(vector, precision=4, threshold=8))
        directions.append(vector.ravel() / np.linalg.norm(vector))
    for (_, context), direction in zip(calls[1:], directions[1:], strict=True):
        print(f"cosine with the first: {direction @ directions[0]:.4f} for {context['name']}")
