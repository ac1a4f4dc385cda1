"""It needs numpy and onnxruntime-gpu with TensorRT 10, and runs on the CPU without them. To build
an engine for TensorRT's own runtime, run: trtexec --onnx=model.onnx --stronglyTyped
"""

from collections.abc import Callable
from typing import Any


def load(model: dict[str, Any]) -> Callable[[list[Any]], Any]:
    import onnxruntime

    file, tensorrt = str(model["folder"] / model["model_file"]), "TensorrtExecutionProvider"
    if tensorrt in onnxruntime.get_available_providers():
        providers = [(tensorrt, {"trt_int8_enable": True}), "CUDAExecutionProvider"]
        session = onnxruntime.InferenceSession(file, providers=providers)
    else:  # the CPU's int8 kernels may saturate on these weights
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.disable_quant_qdq", "1")
        session = onnxruntime.InferenceSession(file, options)

    def run(inputs: list[Any]) -> Any:
        return session.run(
            model["output_keys"], dict(zip(model["input_keys"], inputs, strict=True))
        )

    return run
