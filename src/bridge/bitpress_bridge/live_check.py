"""Runs a captured graph beside the Python model at other sizes.

Tracing follows one path through the code. A branch on a size is usually recorded as a guard, but
not if the model keeps its choice or makes it before tracing.
"""

import copy
import inspect
import itertools
import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.export import ExportedProgram
from torch.utils import _pytree as pytree

from .loaded import Loaded
from .protocol import Refusal

LARGEST_ERROR = 1e-3  # of an output's norm
LONGEST_TRIAL = 2048
SHORTEST_LONG_TRIAL = 300
WORK_OF_LONG_TRIAL = 1.5e11  # parameters times tokens: a few seconds


def own_tensors(model: nn.Module) -> list[Tensor]:
    return list(itertools.chain(model.parameters(), model.buffers()))


def untouched_copy(model: nn.Module) -> nn.Module:
    """Shares the weights. A call to it changes nothing else of the model."""
    try:
        return copy.deepcopy(model, {id(tensor): tensor for tensor in own_tensors(model)})
    except Exception:  # it holds a lock or a file, and is then tried as it is
        return model


def are_close(expected: Any, actual: Any) -> bool:
    """Whatever their shapes, since `squeeze()` drops a batch of 1 only in Python."""
    wanted, given = (
        [leaf.double().flatten().nan_to_num(0, 0, 0) for leaf in leaves if isinstance(leaf, Tensor)]
        for leaves in map(pytree.tree_leaves, (expected, actual))
    )
    return len(wanted) == len(given) and all(
        a.shape == b.shape and (a - b).norm() <= LARGEST_ERROR * a.norm() + 1e-6
        for a, b in zip(wanted, given, strict=True)
    )


def longest_trial(loaded: Loaded) -> int:
    parameters = sum(parameter.numel() for parameter in loaded.model.parameters())
    affordable = max(int(WORK_OF_LONG_TRIAL / max(parameters, 1)), SHORTEST_LONG_TRIAL)
    longest: int = loaded.card.get("text", {}).get("longest", SHORTEST_LONG_TRIAL)
    return min(longest, affordable, LONGEST_TRIAL)


class LiveCheck:
    def __init__(self, loaded: Loaded, model: nn.Module, program: ExportedProgram) -> None:
        self.loaded, self.model, self.program = loaded, model, program
        self.graph = program.module(check_guards=False)
        self.leaves, self.nesting = pytree.tree_flatten((loaded.args, loaded.kwargs))
        inputs = program.graph.find_nodes(op="placeholder")[-len(self.leaves) :]
        self.shapes = [getattr(node.meta["val"], "shape", ()) for node in inputs]

    def free(self, axis: int) -> list[int]:
        """The inputs that may have any length along it."""
        return [
            index
            for index, shape in enumerate(self.shapes)
            if len(shape) > axis
            and isinstance(shape[axis], torch.SymInt)
            and shape[axis].node.expr.free_symbols
        ]

    def inputs(self, axis: int, length: int) -> list[Any]:
        """The examples, cut or repeated. A long one is a single sample if it may be."""
        leaves = list(self.leaves)
        lengths = {0: 1, axis: length} if length >= SHORTEST_LONG_TRIAL else {axis: length}
        for along, wanted in lengths.items():
            for index in self.free(along):
                places = torch.arange(wanted) % leaves[index].shape[along]
                leaves[index] = leaves[index].index_select(along, places)
        return leaves

    def call(self, module: Callable[..., Any], leaves: list[Any]) -> Any:
        args, kwargs = pytree.tree_unflatten(
            pytree.tree_map_only(Tensor, torch.clone, leaves), self.nesting
        )
        buffers = [(buffer, buffer.clone()) for buffer in self.loaded.model.buffers()]
        torch.manual_seed(0)
        try:
            return pytree.tree_map_only(Tensor, torch.clone, module(*args, **kwargs))
        finally:
            for buffer, before in buffers:
                if not torch.equal(buffer, before):
                    buffer.copy_(before)

    def agrees(self, axis: int, length: int) -> bool | None:
        """None if the graph refuses that length by itself."""
        leaves = self.inputs(axis, length)
        try:
            actual = self.call(self.graph, leaves)
        except Exception:
            return None
        try:
            return are_close(self.call(untouched_copy(self.model), leaves), actual)
        except Exception:
            return False

    def last_agreeing(self, axis: int, good: int, bad: int) -> int:
        while abs(bad - good) > 1:
            middle = (good + bad) // 2
            good, bad = (good, middle) if self.agrees(axis, middle) is False else (middle, bad)
        return good

    def bound(self, axis: int, relation: str, length: int) -> None:
        size = f"L['flat_args'][{self.free(axis)[0]}].size()[{axis}]"
        self.program._guards_code.append(f"{size} {relation} {length}")
        self.loaded.tell("longer_differs" if relation == "<=" else "shorter_differs", str(length))
        if relation == "<=" and axis == 1 and (text := self.loaded.card.get("text")):
            text |= {
                key: min(text[key], length) for key in ("max_length", "longest") if key in text
            }

    def check_axis(self, axis: int) -> None:
        traced = self.leaves[self.free(axis)[0]].shape[axis]
        longer = {traced + 1, 2 * traced} | ({longest_trial(self.loaded)} if axis == 1 else set())
        good = traced
        for length in sorted(length for length in longer if length > traced):
            if self.breaks_guard(axis, length):
                continue
            if self.agrees(axis, length) is False:
                self.bound(axis, "<=", self.last_agreeing(axis, good, length))
                break
            good = length
        broken = self.breaks_guard(axis, 1)
        if (agrees := self.agrees(axis, 1)) is False and not broken:
            self.bound(axis, ">=", self.last_agreeing(axis, traced, 1))
        elif agrees:
            # Tracing reasons as if no length were 1, and some of its guards only say that.
            size = f"L['flat_args'][{self.free(axis)[0]}].size()[{axis}]"
            self.program._guards_code = [
                f"({guard}) or {size} == 1" if guard in broken else guard
                for guard in self.program._guards_code
            ]

    def breaks_guard(self, axis: int, length: int) -> list[str]:
        """The guards that fail there. This process traced them, so they may be evaluated."""
        leaves = self.inputs(axis, length)
        args, kwargs = pytree.tree_unflatten(leaves, self.nesting)
        named = inspect.signature(self.loaded.model.forward).bind(*args, **kwargs).arguments
        scope = {"L": kwargs | named | {"flat_args": leaves}, "math": math, "torch": torch}

        def holds(guard: str) -> bool:
            try:
                return bool(eval(guard, scope))
            except (ArithmeticError, LookupError, NameError):
                return False

        return [guard for guard in self.program._guards_code if not holds(guard)]


@torch.no_grad()
def compare_with_live_model(loaded: Loaded, model: nn.Module, program: ExportedProgram) -> None:
    """Adds guards that refuse the lengths at which the graph is not `model`."""
    check = LiveCheck(loaded, model, program)
    traced = check.call(check.graph, check.leaves)
    if not are_close(check.call(untouched_copy(model), check.leaves), traced):
        raise Refusal("capture_differs", type(model).__name__)
    for axis in range(max(map(len, check.shapes))):
        if check.free(axis):
            check.check_axis(axis)
