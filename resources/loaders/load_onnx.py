"""It needs numpy and onnxruntime. On a processor with Intel AMX, use onnxruntime 1.25 or newer:
1.22 to 1.24 multiply int8 wrongly. If the model keeps state, pass each output "next_state_…" as
"state_…" to the next call.
"""

from collections.abc import Callable
from typing import Any


def load(model: dict[str, Any]) -> Callable[[list[Any]], Any]:
    import onnxruntime

    session = onnxruntime.InferenceSession(str(model["folder"] / model["model_file"]))
    return lambda inputs: session.run(
        model["output_keys"], dict(zip(model["input_keys"], inputs, strict=True))
    )
