"""Loads .pt2 files into PyTorch itself."""

import contextlib
import importlib
import re
import sys
from typing import Any

import torch
import torch.ao.quantization.fx._decomposed  # defines the quantize and dequantize operators
from torch._inductor import config
from torch._inductor.utils import run_and_get_code

from . import sessions, torch_sessions
from .environment import find_compiler, has_torch_headers
from .protocol import Refusal

INTEGER_KERNEL = re.compile(r"torch\.ops\.onednn\.q(?:conv|linear)\w*_pointwise\S*\(")


def load_compiled(session: str, model: str, inputs: str, threads: int) -> dict[str, Any]:
    """Under torch.compile with freezing, which is what makes int8 kernels."""
    if not has_torch_headers():
        raise Refusal("exception", "Its torch has no C++ headers. Choose a Python of your own.")
    compiler = find_compiler()
    if compiler is None:
        raise Refusal("exception", "torch.compile needs a C++ compiler, and none was found.")
    torch.set_grad_enabled(False)
    torch.set_num_threads(sessions.usable_threads(threads))
    config.freezing = True
    config.cpp.cxx = (compiler,)  # type: ignore[assignment]
    with contextlib.suppress(ModuleNotFoundError):
        importlib.import_module("torchvision")  # defines nms and roi_align
    program = torch.export.load(model)
    torch_sessions.register(
        session, torch_sessions.binder(program, torch.compile(program.module()))
    )
    _, sources = run_and_get_code(sessions.prepare(session, inputs))
    return {
        "runtime": f"torch.compile {torch.__version__}",
        "threads": torch.get_num_threads(),
        "integer_kernels": sum(len(INTEGER_KERNEL.findall(source)) for source in sources),
    }


def load_with_torchao(session: str, model: str, threads: int) -> dict[str, Any]:
    """Another tool's file that pickles torchao's tensor types. Loading it may run any code."""
    importlib.import_module("torchao.quantization")
    torch.set_grad_enabled(False)
    torch.set_num_threads(sessions.usable_threads(threads))
    program = torch.export.load(model)
    torch_sessions.register(session, torch_sessions.binder(program, program.module()))
    values = {node.name: node.meta.get("val") for node in program.graph.nodes}
    names = program.graph_signature
    signature = {
        side: [
            torch_sessions.describe_port(str(name), value.dtype, value.shape, sys.maxsize)
            for name in ports
            if isinstance(value := values[name], torch.Tensor)
        ]
        for side, ports in (("inputs", names.user_inputs), ("outputs", names.user_outputs))
    }
    return {
        "runtime": f"PyTorch {torch.__version__}, not compiled",
        "threads": torch.get_num_threads(),
        "signature": signature,
    }
