"""Keeps a recurrent layer's sequence length free while tracing.

torch.export records such a layer as one operator, but finds its results' shapes by unrolling it,
which fixes the length. A stand-in operator with a shape rule of its own avoids that.
"""

import contextlib
from collections.abc import Iterator
from typing import Any
from unittest import mock

import torch
from torch import Tensor
from torch.export import ExportedProgram

NAMES = ("lstm", "gru", "rnn_tanh", "rnn_relu")


def result_shapes(sequence: Tensor, state: Any, *settings: Any) -> tuple[Tensor, ...]:
    states = state if isinstance(state, list | tuple) else [state]
    directions = 2 if settings[-2] else 1
    outputs = sequence.new_empty(*sequence.shape[:2], directions * states[0].shape[2])
    if settings[-1]:  # batch_first gives a transposed view
        outputs = outputs.transpose(0, 1).contiguous().transpose(0, 1)
    return outputs, *(tensor.new_empty(tensor.shape) for tensor in states)


def define_stand_in(name: str) -> Any:
    schema = str(getattr(torch.ops.aten, name).input._schema)
    torch.library.define(f"bitpress::{name}", schema[schema.index("(") :])
    torch.library.register_fake(f"bitpress::{name}", result_shapes)
    return getattr(torch.ops.bitpress, name).default


STAND_INS = {name: define_stand_in(name) for name in NAMES}


@contextlib.contextmanager
def with_stand_ins() -> Iterator[None]:
    def replacement(name: str) -> Any:
        original = getattr(torch._VF, name)
        # A packed sequence's call has no `batch_first` at its end, but its parameters one later.
        return lambda *args: (STAND_INS[name] if isinstance(args[3], bool) else original)(*args)

    with contextlib.ExitStack() as patches:
        for name in NAMES:
            patches.enter_context(mock.patch.object(torch._VF, name, replacement(name)))
        yield


def restore_operators(program: ExportedProgram) -> None:
    for name, stand_in in STAND_INS.items():
        for node in program.graph.find_nodes(op="call_function", target=stand_in):
            replacement = getattr(torch.ops.aten, name).input
            with program.graph.inserting_after(node):
                restored = program.graph.call_function(replacement, node.args)
            restored.meta = node.meta
            node.replace_all_uses_with(restored)
            program.graph.erase_node(node)
    program.graph_module.recompile()
