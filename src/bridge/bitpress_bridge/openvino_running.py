"""Writes OpenVINO's IR from an ONNX file, and runs it."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from . import sessions
from .protocol import Refusal

# Importing openvino would start the telemetry of its converter, which is not used here.
sys.modules["openvino_telemetry"] = sys.modules["openvino.tools.ovc"] = None  # type: ignore[assignment]

import openvino  # noqa: E402
from openvino import opset13  # noqa: E402

UNBOUNDED = 2**63 - 1
# Else some processors would take 16 bits, or round the inputs of layers that are not static.
AS_WRITTEN = {"INFERENCE_PRECISION_HINT": "f32", "DYNAMIC_QUANTIZATION_GROUP_SIZE": "0"}
PRODUCTS = ("Convolution", "FullyConnected", "MatMul")

core = openvino.Core()


def providers() -> list[str]:
    return sorted(core.available_devices, key=lambda name: name != "CPU")


def is_usual_hard_sigmoid(node: Any) -> bool:
    if node.get_type_name() != "HardSigmoid":
        return False
    given = [node.input_value(i).get_node().get_data().item() for i in (1, 2)]
    return bool(np.allclose(given, [1 / 6, 0.5]))


def write_ir(source: str, output: str) -> None:
    try:
        model = core.read_model(source)
    except Exception as error:
        reasons = [line for line in str(error).splitlines() if line.startswith("-- ")]
        raise Refusal("not_for_openvino", (reasons or [cause_of(error)])[0], str(error)) from error
    # Only HSigmoid is fused into the convolution before it, which doubles a MobileNet's speed.
    for node in filter(is_usual_hard_sigmoid, model.get_ordered_ops()):
        node.output(0).replace(opset13.hsigmoid(node.input_value(0)).output(0))
    openvino.save_model(model, output, compress_to_fp16=False)


def cause_of(error: Exception) -> str:
    """Its errors begin with the places in its source that passed them on."""
    return (str(error).strip().splitlines() or ["?"])[-1]


def compiled(model: str, provider: str = "CPU", threads: int = 0) -> Any:
    settings = AS_WRITTEN | {"INFERENCE_NUM_THREADS": str(sessions.usable_threads(threads))}
    try:
        return core.compile_model(model, provider, settings if provider == "CPU" else {})
    except RuntimeError as error:
        raise Refusal("not_for_openvino", cause_of(error), str(error)) from error


def float_layers(model: str) -> list[str]:
    """The names of the operations whose products are not computed on integers."""
    names = []
    for node in compiled(model).get_runtime_model().get_ordered_ops():
        facts = {key: value.astype(str) for key, value in node.get_rt_info().items()}
        if facts["layerType"] in PRODUCTS and facts["runtimePrecision"] not in ("u8", "i8"):
            names += [
                name.removesuffix("/WithoutBiases")
                for name in facts["originalLayersNames"].split(",")
            ]
    return names


def describe_port(port: Any, fallback: str) -> dict[str, Any]:
    name = port.get_any_name() if port.get_names() else fallback
    axes = []
    for place, size in enumerate(port.get_partial_shape()):
        most = size.get_max_length() if size.get_max_length() >= 0 else UNBOUNDED
        symbol = "" if size.is_static else f"axis{place}"
        axes.append(
            {"min": min(max(size.get_min_length(), 1), most), "max": most, "symbol": symbol}
        )
    return {"name": name, "dtype": str(port.get_element_type().to_dtype()), "axes": axes}


def load_ir(session: str, model: str, threads: int, provider: str = "") -> dict[str, Any]:
    loaded = compiled(model, provider or "CPU", threads)
    request = loaded.create_infer_request()

    def bind(arrays: Sequence[Any]) -> Callable[[], Any]:
        return functools.partial(request.infer, list(arrays), share_inputs=True, share_outputs=True)

    sessions.loaded[session] = sessions.Session(bind, lambda outputs: outputs.to_tuple())
    return {
        "runtime": f"OpenVINO {openvino.__version__.split('-')[0]}",
        "provider": provider,
        "threads": sessions.usable_threads(threads),
        "signature": {
            f"{side}s": [describe_port(port, f"{side}_{i}") for i, port in enumerate(ports)]
            for side, ports in (("input", loaded.inputs), ("output", loaded.outputs))
        },
    }
