"""Loads .pte files into ExecuTorch's own runtime."""

import functools
from importlib import metadata
from typing import Any

import torch
from executorch.extension.pybindings import portable_lib

from . import sessions, torch_sessions
from .protocol import Refusal

NOISE_METHOD = "forward_with_noise"
# By the numbers of c10::ScalarType.
DTYPES = {0: torch.uint8, 1: torch.int8, 3: torch.int32, 4: torch.int64, 6: torch.float32}
DTYPES |= {2: torch.int16, 5: torch.float16, 7: torch.float64, 11: torch.bool}


def recorded_signature(module: Any) -> dict[str, Any]:
    """For a file that has no signature beside it."""
    method = module.method_meta("forward")
    most = max(method.input_tensor_meta(0).sizes()[:1], default=1)
    sides = {
        "inputs": map(method.input_tensor_meta, range(method.num_inputs())),
        "outputs": map(method.output_tensor_meta, range(method.num_outputs())),
    }
    return {
        side: [
            torch_sessions.describe_port(f"{side[:-1]}_{i}", DTYPES[t.dtype()], t.sizes(), most)
            for i, t in enumerate(tensors)
        ]
        for side, tensors in sides.items()
    }


def load_pte(session: str, model: str, threads: int) -> dict[str, Any]:
    threads = sessions.usable_threads(threads)
    portable_lib._unsafe_reset_threadpool(threads)
    try:
        module = portable_lib._load_for_executorch(model)
    except RuntimeError as error:
        raise Refusal("unusable_pte", error) from error
    method = NOISE_METHOD if NOISE_METHOD in module.method_names() else "forward"
    torch_sessions.register(
        session, lambda inputs: functools.partial(module.run_method, method, tuple(inputs))
    )
    return {
        "runtime": f"ExecuTorch {metadata.version('executorch')}",
        "threads": threads,
        "signature": recorded_signature(module),
    }
