"""Matches stored weights to a model's own names, and loads all of them or none."""

import json
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn

from .loaded import Loaded, some
from .protocol import Refusal

Shapes = Mapping[str, Sequence[int]]

# torch.compile, FSDP and activation checkpointing put these anywhere in a name.
WRAPPER_SEGMENTS = {"_orig_mod", "_fsdp_wrapped_module", "_checkpoint_wrapped_module"}
TYPES = {
    "BOOL": torch.bool,
    "U8": torch.uint8,
    "I8": torch.int8,
    "I16": torch.int16,
    "I32": torch.int32,
    "I64": torch.int64,
    "F16": torch.float16,
    "BF16": torch.bfloat16,
    "F32": torch.float32,
    "F64": torch.float64,
    "C64": torch.complex64,
}


def read_weights(path: str) -> dict[str, Tensor]:
    """The engine's safetensors file, so that Python never unpickles a checkpoint. The package of
    that name is not used, because a user's interpreter may have torch alone."""
    with Path(path).open("rb") as file:
        header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
        start = file.tell()
        weights = {}
        for name, entry in header.items():
            begin, end = entry["data_offsets"]
            file.seek(start + begin)
            dtype = TYPES[entry["dtype"]]
            data = bytearray(file.read(end - begin))
            flat = torch.frombuffer(data, dtype=dtype) if data else torch.empty(0, dtype=dtype)
            weights[name] = flat.reshape(entry["shape"])
    return weights


def unwrapped(name: str) -> str:
    return ".".join(segment for segment in name.split(".") if segment not in WRAPPER_SEGMENTS)


def best_prefixes(stored: Collection[str], expected: Collection[str]) -> list[str]:
    """The leading segments, such as "model.module.", under which the most names are the model's.
    Going by the model's names means that a real submodule called "module" survives."""
    votes: Counter[str] = Counter()
    for name in stored:
        starts = [0, *(index + 1 for index, letter in enumerate(name) if letter == ".")]
        votes.update(name[:start] for start in starts if name[start:] in expected)
    most = max(votes.values(), default=0)
    return sorted((prefix for prefix, count in votes.items() if count == most), key=len) or [""]


def under(prefix: str, shapes: Shapes) -> dict[str, Sequence[int]]:
    return {n.removeprefix(prefix): shape for n, shape in shapes.items() if n.startswith(prefix)}


def matters(name: str) -> bool:
    return not name.endswith("num_batches_tracked")  # absent from old files, and unused in eval


@dataclass
class Match:
    prefixes: list[str]
    missing: list[str]
    # Inside the model's part of the file, so the architecture is probably another.
    unexpected: list[str]
    # Beside it, such as a loss's class weights.
    outside: list[str]
    # By name: the stored shape and the model's.
    misshapen: dict[str, tuple[list[int], list[int]]]

    @classmethod
    def of(cls, stored: Shapes, expected: Shapes) -> "Match":
        prefixes = best_prefixes(stored, expected)
        inside = under(prefixes[0], stored)
        return cls(
            prefixes,
            missing=[name for name in expected if name not in inside and matters(name)],
            unexpected=[name for name in inside if name not in expected and matters(name)],
            outside=[name for name in stored if not name.startswith(prefixes[0])],
            misshapen={
                name: (list(shape), list(expected[name]))
                for name, shape in inside.items()
                if name in expected and list(shape) != list(expected[name])
            },
        )

    @property
    def faults(self) -> int:
        return len(self.missing) + len(self.unexpected) + len(self.misshapen)

    def describe(self) -> str:
        lines = [f"missing: {name}" for name in self.missing]
        lines += [f"unexpected: {name}" for name in self.unexpected]
        lines += [f"{name}: stored {a}, model {b}" for name, (a, b) in self.misshapen.items()]
        return "\n".join(lines)


def shapes_of(tensors: Mapping[str, Tensor]) -> dict[str, Sequence[int]]:
    return {
        unwrapped(name): list(tensor.shape)
        for name, tensor in tensors.items()
        if isinstance(tensor, Tensor)
    }


def without_tied_twins(missing: list[str], targets: Mapping[str, Tensor]) -> list[str]:
    """A weight with two names is often stored under one."""
    absent = set(missing)
    filled = {id(tensor) for name, tensor in targets.items() if name not in absent}
    return [name for name in missing if id(targets[name]) not in filled]


def require_fit(match: Match, *, allow_unexpected: bool) -> None:
    if match.missing:
        raise Refusal("missing_weights", some(match.missing), match.describe())
    if match.misshapen:
        listed = [f"{name} {a} ≠ {b}" for name, (a, b) in match.misshapen.items()]
        raise Refusal("misshapen_weights", some(listed, 3), match.describe())
    if len(match.prefixes) > 1:
        raise Refusal("several_models", some([p.rstrip(".") for p in match.prefixes]), " ")
    if match.unexpected and not allow_unexpected:
        raise Refusal("unexpected_weights", some(match.unexpected), match.describe())


def load_into(loaded: Loaded, weights: Mapping[str, Tensor], *, allow_unexpected: bool) -> None:
    model: nn.Module = loaded.model
    state = model.state_dict(keep_vars=True)
    targets = {unwrapped(name): t for name, t in state.items() if isinstance(t, Tensor)}
    match = Match.of(shapes_of(weights), shapes_of(targets))
    match.missing = without_tied_twins(match.missing, targets)
    require_fit(match, allow_unexpected=allow_unexpected)

    prefix = match.prefixes[0]
    stored = {unwrapped(name): tensor for name, tensor in weights.items()}
    chosen = {name: stored[key] for name in state if (key := prefix + unwrapped(name)) in stored}
    model.load_state_dict(chosen, strict=False)

    if prefix:
        loaded.tell("stripped_prefix", prefix)
    if match.unexpected or match.outside:
        loaded.tell("unused_weights", some(match.unexpected + match.outside))
    for dtype in {torch.float16, torch.bfloat16} & {tensor.dtype for tensor in chosen.values()}:
        loaded.tell("widened", str(dtype).removeprefix("torch."))
