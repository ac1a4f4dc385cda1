"""It needs numpy and onnxruntime. On a processor with Intel AMX, use onnxruntime 1.25 or newer:
1.22 to 1.24 multiply int8 wrongly. If the model keeps state, pass each output "next_state_…" as
"state_…" to the next call.
"""

from collections.abc import Callable
from typing import Any

import numpy as np


def as_array(output: Any) -> Any:
    """A file from scikit-learn gives each sample's probabilities as a dictionary."""
    is_maps = isinstance(output, list) and isinstance(output[0], dict)
    return np.array([list(row.values()) for row in output]) if is_maps else output


def load(model: dict[str, Any]) -> Callable[[list[Any]], Any]:
    import onnxruntime

    session = onnxruntime.InferenceSession(str(model["folder"] / model["model_file"]))

    def run(inputs: list[Any]) -> list[Any]:
        feed = dict(zip(model["input_keys"], inputs, strict=True))
        return [as_array(output) for output in session.run(model["output_keys"], feed)]

    return run
