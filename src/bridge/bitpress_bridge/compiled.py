"""Runs .pt2 files under torch.compile with freezing, which is what makes them int8 kernels."""

import re
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
import torch.ao.quantization.fx._decomposed  # defines the quantize and dequantize operators
from torch import Tensor
from torch._inductor import config
from torch._inductor.utils import run_and_get_code
from torch.export.graph_signature import ConstantArgument, InputKind
from torch.utils import _pytree as pytree

from .environment import find_compiler
from .protocol import Refusal

INTEGER_KERNEL = re.compile(r"torch\.ops\.onednn\.q(?:conv|linear)\w*_pointwise\S*\(")

Call = Callable[[], Any]


class CompiledProgram:
    def __init__(self, path: str) -> None:
        self.program = torch.export.load(path)
        self.function = torch.compile(self.program.module())  # frees a size once it has changed

    def bind(self, inputs: str) -> Call:
        """A call on the arrays "0", "1", ... of an .npz file, nested as the model wants them."""
        with np.load(inputs) as arrays:
            tensors = iter([torch.from_numpy(arrays[str(i)]) for i in range(len(arrays.files))])
        leaves = [
            spec.arg.value if isinstance(spec.arg, ConstantArgument) else next(tensors)
            for spec in self.program.graph_signature.input_specs
            if spec.kind == InputKind.USER_INPUT
        ]
        args, kwargs = pytree.tree_unflatten(leaves, self.program.call_spec.in_spec)
        return lambda: self.function(*args, **kwargs)


programs: dict[str, CompiledProgram] = {}


def compile(model: str, inputs: str, threads: int) -> dict[str, Any]:
    compiler = find_compiler()
    if compiler is None:
        raise Refusal("exception", "torch.compile needs a C++ compiler, and none was found.")
    torch.set_grad_enabled(False)
    torch.set_num_threads(threads)
    config.freezing = True
    config.cpp.cxx = (compiler,)  # type: ignore[assignment]
    programs[model] = CompiledProgram(model)
    _, sources = run_and_get_code(programs[model].bind(inputs))
    return {
        "torch_version": torch.__version__,
        "integer_kernels": sum(len(INTEGER_KERNEL.findall(source)) for source in sources),
    }


def run_compiled(model: str, inputs: str, outputs: str) -> None:
    leaves = pytree.tree_leaves(programs[model].bind(inputs)())
    tensors = [leaf for leaf in leaves if isinstance(leaf, Tensor)]
    arrays: dict[str, Any] = {
        str(i): (tensor.float() if tensor.dtype == torch.bfloat16 else tensor).numpy()
        for i, tensor in enumerate(tensors)
    }
    np.savez(outputs, **arrays)


def time_compiled(model: str, inputs: str) -> float:
    """Milliseconds."""
    call = programs[model].bind(inputs)
    start = time.perf_counter()
    call()
    return (time.perf_counter() - start) * 1000
