"""Runs and times the models that other modules have loaded. Tensors pass in .npz files."""

import ctypes
import time
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.export import ExportedProgram
from torch.export.graph_signature import ConstantArgument, InputKind
from torch.utils import _pytree as pytree

Call = Callable[[], Any]
# Prepares a call on flat inputs, so that only the call itself is timed.
Binder = Callable[[Sequence[Tensor]], Call]

loaded: dict[str, Binder] = {}


def binder(program: ExportedProgram, function: Callable[..., Any]) -> Binder:
    """For a function that is called as the program is."""

    def bind(inputs: Sequence[Tensor]) -> Call:
        tensors = iter(inputs)
        leaves = [
            spec.arg.value if isinstance(spec.arg, ConstantArgument) else next(tensors)
            for spec in program.graph_signature.input_specs
            if spec.kind == InputKind.USER_INPUT
        ]
        args, kwargs = pytree.tree_unflatten(leaves, program.call_spec.in_spec)
        return lambda: function(*args, **kwargs)

    return bind


def flat_tensors(outputs: Any) -> list[Tensor]:
    return [leaf for leaf in pytree.tree_leaves(outputs) if isinstance(leaf, Tensor)]


def describe_port(name: str, dtype: torch.dtype, sizes: Sequence[Any], most: int) -> dict[str, Any]:
    """For another tool's file, whose only free axis is the batch."""
    axes = [{"min": int(size), "max": int(size), "symbol": ""} for size in sizes[1:]]
    batch = [{"min": 1, "max": most, "symbol": "batch"}] if sizes else []
    return {"name": name, "dtype": str(dtype).removeprefix("torch."), "axes": batch + axes}


def prepare(model: str, inputs: str) -> Call:
    """A call on the arrays "0", "1", ... of an .npz file."""
    with np.load(inputs) as arrays:
        return loaded[model]([torch.from_numpy(arrays[str(i)]) for i in range(len(arrays.files))])


def run_session(model: str, inputs: str, outputs: str) -> None:
    arrays: dict[str, Any] = {
        str(i): (tensor.float() if tensor.dtype == torch.bfloat16 else tensor).contiguous().numpy()
        for i, tensor in enumerate(flat_tensors(prepare(model, inputs)()))
    }
    np.savez(outputs, **arrays)


def time_session(model: str, inputs: str) -> float:
    """Milliseconds."""
    call = prepare(model, inputs)
    start = time.perf_counter()
    call()
    return (time.perf_counter() - start) * 1000


def rest_threads() -> None:
    """OpenMP's threads spin after a call, and would slow whatever is timed next."""
    openmp = ctypes.CDLL(torch._C.__file__)
    if hasattr(openmp, "kmp_set_blocktime"):  # GNU's library has none, and spins only briefly
        before = openmp.kmp_get_blocktime()
        openmp.kmp_set_blocktime(0)
        torch.ones(torch.get_num_threads() << 16)  # a thread learns of it with its next work
        openmp.kmp_set_blocktime(before)
