"""Writes one call of an operator in terms of Core ATen, with PyTorch's own rules."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch._decomp import decomposition_table
from torch._export.serde import serialize
from torch.export import Dim

ENUMS: dict[str, Any] = {
    "as_scalar_type": serialize._SERIALIZE_TO_TORCH_DTYPE,
    "as_layout": serialize._SERIALIZE_TO_TORCH_LAYOUT,
    "as_memory_format": serialize._SERIALIZE_TO_TORCH_MEMORY_FORMAT,
}


def argument_value(argument: Any, inputs: tuple[Tensor, ...]) -> Any:
    """Reads an argument in the JSON of a .pt2, where each value is named by its position."""
    if isinstance(argument, list):
        return [argument_value(item, inputs) for item in argument]
    if not isinstance(argument, dict):
        return argument
    ((tag, content),) = argument.items()
    readers: dict[str, Callable[[], Any]] = {
        "name": lambda: inputs[int(content)],
        "as_name": lambda: inputs[int(content)].shape[0],
        "as_none": lambda: None,
        "as_device": lambda: torch.device("cpu"),
        "as_float": lambda: float(content),
        "as_floats": lambda: list(map(float, content)),
    }
    if tag in ENUMS:
        return ENUMS[tag][content]
    return readers[tag]() if tag in readers else argument_value(content, inputs)


class Call(nn.Module):
    def __init__(self, operator: Any, arguments: dict[str, Any]) -> None:
        super().__init__()
        self.operator, self.arguments = operator, arguments

    def forward(self, inputs: tuple[Tensor, ...]) -> Any:
        values = {name: argument_value(given, inputs) for name, given in self.arguments.items()}
        return self.operator(**values)


def decompose(
    target: str, inputs: list[dict[str, Any]], arguments: dict[str, Any], output: str
) -> bool:
    """False if PyTorch has no rule, or only one that would fix a dynamic size."""
    _, name, overload = target.split(".")
    try:
        operator = getattr(getattr(torch.ops.aten, name), overload)
        table = dict(torch.export.default_decompositions().materialize())
        if operator not in table and operator in decomposition_table:
            table[operator] = decomposition_table[operator]
        examples = tuple(
            torch.empty([size["example"] for size in i["sizes"]], dtype=getattr(torch, i["dtype"]))
            for i in inputs
        )
        axes = tuple(
            [Dim.DYNAMIC if size["dynamic"] else Dim.STATIC for size in i["sizes"]] for i in inputs
        )
        call = Call(operator, arguments)
        program = torch.export.export(call, (examples,), dynamic_shapes=(axes,))
        program = program.run_decompositions(table)
        traced = program.graph.find_nodes(op="placeholder")[-len(inputs) :] if inputs else []
        for node, given in zip(traced, inputs, strict=True):
            for length, size in zip(node.meta["val"].shape, given["sizes"], strict=True):
                if size["dynamic"] and (isinstance(length, int) or length.node.expr.is_number):
                    return False
        if program.graph.find_nodes(op="call_function", target=operator):
            return False
        program.example_inputs = None
        torch.export.save(program, output)
    except Exception:  # PyTorch's rules refuse in many ways
        return False
    return True
