"""Loads ONNX files into a device's own ONNX Runtime."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import onnxruntime

from . import sessions
from .protocol import Refusal

SUFFIX = "ExecutionProvider"
# Without it, TensorRT refuses Q/DQ nodes. It leaves a float file in float.
PROVIDER_SETTINGS = {"Tensorrt": {"trt_int8_enable": True}}
# ONNX's names of types, where they are not NumPy's.
NUMPY_TYPES = {"float": "float32", "double": "float64"}


def providers() -> list[str]:
    """The runtime's own order, the fastest first. Azure's only calls web services."""
    names = [name.replace(SUFFIX, "") for name in onnxruntime.get_available_providers()]
    return [name for name in names if name != "Azure"]


def as_array(output: Any) -> Any:
    """Sequences take the forms of `runOnnx` in src/engine/runtime/onnx_values.h."""
    if not isinstance(output, list):
        return output
    if output and isinstance(output[0], dict):
        return np.array([[row[key] for key in sorted(row)] for row in output], np.float32)
    return np.concatenate([np.zeros(0, np.float32), *map(np.ravel, output)])


def load_onnx(
    session: str, model: str, threads: int, provider: str, feeds: list[str], fetches: list[str]
) -> dict[str, Any]:
    """A call gives arrays for the first of `feeds`. An empty `provider` takes the fastest."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = sessions.usable_threads(threads)
    options.add_session_config_entry("session.force_spinning_stop", "1")
    offered = providers()
    offered = offered[offered.index(provider) :] if provider else offered
    chosen = [(name + SUFFIX, PROVIDER_SETTINGS.get(name, {})) for name in offered]
    try:
        loaded = onnxruntime.InferenceSession(model, options, chosen)
    except Exception as error:
        raise Refusal("unusable_on_device", error) from error
    loaded.disable_fallback()
    used = loaded.get_providers()[0].replace(SUFFIX, "")
    if provider and used != provider:
        raise Refusal("provider_failed", provider)
    ports = [*loaded.get_inputs(), *loaded.get_overridable_initializers()]
    types = {port.name: port.type.rstrip(")").rpartition("(")[2] for port in ports}

    def bind(arrays: Sequence[Any]) -> Callable[[], Any]:
        given = {
            name: array.astype(NUMPY_TYPES.get(types[name], types[name]), copy=False)
            for name, array in zip(feeds, arrays)
        }
        return functools.partial(loaded.run, fetches, given)

    sessions.loaded[session] = sessions.Session(bind, lambda outputs: [*map(as_array, outputs)])
    return {
        "runtime": f"ONNX Runtime {onnxruntime.__version__}",
        "provider": used,
        "threads": options.intra_op_num_threads,
    }
