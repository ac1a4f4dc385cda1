"""Loads .pte files into ExecuTorch's own runtime."""

import functools
import json
from importlib import metadata
from typing import Any

import torch
from executorch.extension.pybindings import portable_lib

from . import sessions
from .protocol import Refusal

SIGNATURE_METHOD = "bitpress_signature"
NOISE_METHOD = "forward_with_noise"
# By the numbers of c10::ScalarType.
DTYPES = {0: torch.uint8, 1: torch.int8, 3: torch.int32, 4: torch.int64, 6: torch.float32}
DTYPES |= {2: torch.int16, 5: torch.float16, 7: torch.float64, 11: torch.bool}


def recorded_signature(module: Any) -> dict[str, Any]:
    """A file from elsewhere records only its largest sizes."""
    method = module.method_meta("forward")
    sides = {
        "inputs": map(method.input_tensor_meta, range(method.num_inputs())),
        "outputs": map(method.output_tensor_meta, range(method.num_outputs())),
    }
    return {
        side: [
            sessions.describe_port(f"{side[:-1]}_{i}", DTYPES[t.dtype()], t.sizes(), t.sizes()[0])
            for i, t in enumerate(tensors)
        ]
        for side, tensors in sides.items()
    }


def load_pte(model: str, threads: int) -> dict[str, Any]:
    portable_lib._unsafe_reset_threadpool(threads)
    try:
        module = portable_lib._load_for_executorch(model)
    except RuntimeError as error:
        raise Refusal("unusable_pte", error) from error
    methods = module.method_names()
    method = NOISE_METHOD if NOISE_METHOD in methods else "forward"
    sessions.loaded[model] = lambda inputs: functools.partial(
        module.run_method, method, tuple(inputs)
    )
    return {
        "runtime": f"ExecuTorch {metadata.version('executorch')}",
        "signature": json.loads(module.run_method(SIGNATURE_METHOD, ())[0])
        if SIGNATURE_METHOD in methods
        else recorded_signature(module),
    }
