"""Chooses which axes of a model's inputs torch.export leaves free."""

import contextlib
import inspect
from collections.abc import Callable
from typing import Any
from unittest import mock

import torch
from torch import Tensor, nn
from torch.export import Dim, ExportedProgram
from torch.utils import _pytree as pytree

from .live_check import LiveCheck
from .loaded import Loaded
from .protocol import Refusal

Axes = dict[str, dict[int, Any]]  # by input and position


def named_inputs(loaded: Loaded) -> dict[str, Tensor]:
    """The tensors in the graph's order, by argument and key: "x", "observation.image"."""
    names = list(inspect.signature(loaded.model.forward).parameters)
    found = {}
    for path, leaf in pytree.tree_leaves_with_path((loaded.args, loaded.kwargs)):
        group, *keys = (str(key).strip("[]'.") for key in path)
        if group == "0" and int(keys[0]) < len(names) and names[int(keys[0])] != "args":
            keys[0] = names[int(keys[0])]
        if isinstance(leaf, Tensor):
            found[".".join(keys)] = leaf
    return found


def usual_axes(inputs: dict[str, Tensor]) -> Axes:
    """The batch axis, and the second axis of tokens and masks, wherever the model allows."""
    batched = {name: tensor for name, tensor in inputs.items() if tensor.dim() > 0}
    size = len(next(iter(batched.values()), ()))
    return {
        name: dict.fromkeys(
            (0, 1) if t.dim() == 2 and not t.is_floating_point() else (0,), Dim.AUTO
        )
        for name, t in batched.items()
        if len(t) == size
    }


def asked_axes(wanted: Any, inputs: dict[str, Tensor]) -> Axes:
    if not isinstance(wanted, dict):
        raise Refusal("bad_free_axes", f"it is a {type(wanted).__name__}.")
    for name, axes in wanted.items():
        if name not in inputs:
            raise Refusal("bad_free_axes", f"{name} is none of the inputs {', '.join(inputs)}.")
        if not isinstance(axes, dict) or not all(
            axis in range(inputs[name].dim()) and isinstance(label, str) and label.isidentifier()
            for axis, label in axes.items()
        ):
            raise Refusal("bad_free_axes", f"{axes} does not name axes of {name}.")
    return {name: dict.fromkeys(axes, Dim.DYNAMIC) for name, axes in wanted.items()}


def dynamic_shapes(loaded: Loaded, axes: Axes) -> Any:
    inputs, shapes = named_inputs(loaded), torch.export.ShapesCollection()
    for name, of_input in axes.items():
        shapes[inputs[name]] = of_input
    return shapes


def takes_any_length(check: LiveCheck, axis: int) -> bool:
    """False for an axis with conditions, such as being a multiple of a patch's side."""
    traced = check.leaves[check.free(axis)[0]].shape[axis]
    return all(
        not check.breaks_guard(axis, length) and check.agrees(axis, length)
        for length in (traced + 1, traced + 2, 3 * traced // 2 + 3)
    )


def export_freest(
    loaded: Loaded, live: nn.Module, export: Callable[[Any], ExportedProgram]
) -> ExportedProgram:
    """`export` takes `dynamic_shapes`, and `live` is the model to compare its graph with."""
    inputs = named_inputs(loaded)
    if loaded.free_axes is not None:
        return export(dynamic_shapes(loaded, asked_axes(loaded.free_axes, inputs)))
    axes = usual_axes(inputs)
    for name, of_input in axes.items():
        of_input |= {axis % inputs[name].dim(): Dim.AUTO for axis in loaded.sample_axes}
    every = {name: dict.fromkeys(range(t.dim()), Dim.AUTO) for name, t in inputs.items()}
    if loaded.finds_free_axes and every != axes:
        with contextlib.suppress(Exception), torch.no_grad():  # the usual axes may still work
            # A .pt2 cannot hold math.ceil of a size, and tracing on from there takes minutes.
            with mock.patch.multiple(torch.SymFloat, __ceil__=None, __floor__=None, __round__=None):
                program = export(dynamic_shapes(loaded, every))
            check = LiveCheck(loaded, live, program)
            further = [
                key for key in free_symbols(loaded, program) if key[1] not in axes.get(key[0], {})
            ]
            unbound = {axis for axis in {a for _, a in further} if takes_any_length(check, axis)}
            if all(axis in unbound for _, axis in further):
                return program
            for name, axis in further:
                axes.setdefault(name, {}).update({axis: Dim.AUTO} if axis in unbound else {})
    return export(dynamic_shapes(loaded, axes))


def free_symbols(loaded: Loaded, program: ExportedProgram) -> dict[tuple[str, int], str]:
    """The expression of each free axis, by input and position."""
    names = list(named_inputs(loaded))
    values = [node.meta["val"] for node in program.graph.find_nodes(op="placeholder")]
    tensors: list[Any] = [value for value in values if isinstance(value, Tensor)][-len(names) :]
    return {
        (name, axis): str(size.node.expr)
        for name, tensor in zip(names, tensors, strict=True)
        for axis, size in enumerate(tensor.shape)
        if isinstance(size, torch.SymInt) and size.node.expr.free_symbols
    }


def record_free_axes(loaded: Loaded, program: ExportedProgram) -> None:
    symbols = free_symbols(loaded, program)
    if loaded.free_axes:
        labels = {
            symbols[name, axis]: label
            for name, axes in loaded.free_axes.items()
            for axis, label in axes.items()
        }
        loaded.ports = {"inputs": [], "outputs": [], "axes": labels}
    elif loaded.finds_free_axes and any(axis > 0 for _, axis in symbols):
        loaded.tell("free_axes", ", ".join(f"{name}.shape[{axis}]" for name, axis in symbols))
