"""It needs numpy and openvino. "pip install --no-deps openvino numpy packaging" leaves out the
package that sends usage statistics.
"""

from collections.abc import Callable
from typing import Any


def load(model: dict[str, Any]) -> Callable[[list[Any]], Any]:
    import openvino

    # As it was measured. Without these, some processors are faster and less exact.
    settings = {"INFERENCE_PRECISION_HINT": "f32", "DYNAMIC_QUANTIZATION_GROUP_SIZE": "0"}
    compiled = openvino.Core().compile_model(model["folder"] / model["model_file"], "CPU", settings)
    return lambda inputs: list(compiled(inputs).to_tuple())
