"""Lowers a .pt2 file that the engine wrote to ExecuTorch's .pte, for XNNPACK."""

import os
import sys
from pathlib import Path
from typing import Any

import torch
import torch.ao.quantization.fx._decomposed  # defines the quantize and dequantize operators
from executorch.backends.xnnpack.partition.config import ALL_PARTITIONER_CONFIGS
from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
from executorch.devtools.backend_debug import get_delegation_info
from executorch.exir import EdgeCompileConfig, to_edge_transform_and_lower
from torch import Tensor, nn
from torch.export import Dim, ExportedProgram

from . import torch_sessions
from .protocol import Refusal, report

# These only pick, size or convert values, and would make the delegated share look poor.
BOOKKEEPING = ("getitem", "sym_size", "alloc")


class Flat(nn.Module):
    """ExecuTorch's runtime takes and returns flat tensors."""

    def __init__(self, program: ExportedProgram) -> None:
        super().__init__()
        self.model = program.module()
        self.bind = torch_sessions.binder(program, self.model)

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        return tuple(torch_sessions.flat_tensors(self.bind(inputs)()))


def bounded(path: str, ports: list[dict[str, Any]]) -> ExportedProgram:
    """ExecuTorch plans its memory ahead, so every free axis needs a largest size."""
    examples, shapes = [], torch.export.ShapesCollection()
    for port in ports:
        axes = port["axes"]
        # Export takes axes of equal length for one, and fixes a length of 1.
        sizes = [min(max(axis["min"], 2 + 3 * i), axis["max"]) for i, axis in enumerate(axes)]
        examples.append(torch.ones(sizes, dtype=getattr(torch, port["dtype"])))
        shapes[examples[-1]] = {
            i: Dim.AUTO(max=axis["max"]) for i, axis in enumerate(axes) if axis["min"] < axis["max"]
        }
    model = Flat(torch.export.load(path))
    free: Any = shapes  # export takes a collection, though its annotation leaves that out
    return torch.export.export(model, tuple(examples), dynamic_shapes=free, strict=False)


def partitioner_for(ports: list[dict[str, Any]]) -> XnnpackPartitioner:
    """XNNPACK claims an unsqueeze of a tensor with two free axes, and then fails on it."""
    most_free = max(sum(axis["min"] < axis["max"] for axis in port["axes"]) for port in ports)
    return XnnpackPartitioner(
        [c for c in ALL_PARTITIONER_CONFIGS if most_free < 2 or "squeeze" not in c.target_name]
    )


def lower_to_pte(methods: dict[str, Any], output: str) -> dict[str, Any]:
    """Each method has a .pt2 "file" and its "inputs". Returns where forward's operators run."""
    report("lowering")
    # ExecuTorch looks for its flatc on PATH, as if its environment were activated.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    try:
        programs = {name: bounded(m["file"], m["inputs"]) for name, m in methods.items()}
        edge = to_edge_transform_and_lower(
            programs,
            partitioner=[partitioner_for(methods["forward"]["inputs"])],
            compile_config=EdgeCompileConfig(_check_ir_validity=False),
        )
        found = get_delegation_info(edge.exported_program().graph_module)
        with Path(output).open("wb") as file:
            edge.to_executorch().write_to_file(file)
    except OSError:
        raise
    except Exception as error:
        raise Refusal("not_lowerable", error) from error
    counts = [
        count
        for count in found.delegation_by_operator.values()
        if not any(word in count.op_type for word in BOOKKEEPING)
    ]
    return {
        "partitions": found.num_delegated_subgraphs,
        "delegated": sum(count.delegated for count in counts),
        "others": {count.op_type: count.non_delegated for count in counts if count.non_delegated},
    }
