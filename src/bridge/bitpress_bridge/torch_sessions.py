"""Sessions on the runtimes that take PyTorch's tensors."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor
from torch.export import ExportedProgram
from torch.export.graph_signature import ConstantArgument, InputKind
from torch.utils import _pytree as pytree

from . import sessions

if TYPE_CHECKING:
    # Prepares a call on flat inputs.
    Binder = Callable[[Sequence[Tensor]], Callable[[], Any]]


def binder(program: ExportedProgram, function: Callable[..., Any]) -> Binder:
    """For a function that is called as the program is."""

    def bind(inputs: Sequence[Tensor]) -> Callable[[], Any]:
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


def flat_arrays(outputs: Any) -> list[Any]:
    return [
        (tensor.float() if tensor.dtype == torch.bfloat16 else tensor).contiguous().numpy()
        for tensor in flat_tensors(outputs)
    ]


def describe_port(name: str, dtype: torch.dtype, sizes: Sequence[Any], most: int) -> dict[str, Any]:
    """For another tool's file, whose only free axis is the batch."""
    axes = [{"min": int(size), "max": int(size), "symbol": ""} for size in sizes[1:]]
    batch = [{"min": 1, "max": most, "symbol": "batch"}] if sizes else []
    return {"name": name, "dtype": str(dtype).removeprefix("torch."), "axes": batch + axes}


def rest_threads() -> None:
    """OpenMP's threads spin after a call, and would slow whatever is timed next."""
    openmp = ctypes.CDLL(torch._C.__file__)
    if hasattr(openmp, "kmp_set_blocktime"):  # GNU's library has none, and spins only briefly
        before = openmp.kmp_get_blocktime()
        openmp.kmp_set_blocktime(0)
        torch.ones(torch.get_num_threads() << 16)  # a thread learns of it with its next work
        openmp.kmp_set_blocktime(before)


def register(session: str, bind: Binder) -> None:
    sessions.loaded[session] = sessions.Session(
        lambda arrays: bind([torch.from_numpy(array) for array in arrays]),
        flat_arrays,
        rest_threads,
    )
