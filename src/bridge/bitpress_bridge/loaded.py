"""What a library's loader hands to the capture."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from torch import nn

EXAMPLE_BATCH = 2  # a batch of 1 would be fixed into the graph


@dataclass
class Loaded:
    model: nn.Module
    # Made-up inputs, with a batch of at least 2.
    args: tuple[Any, ...] = ()
    kwargs: dict[str, Any] = field(default_factory=dict)
    # In the terms of docs/models.md.
    card: dict[str, Any] = field(default_factory=dict)
    tokenizer: Any = None
    # The names of the flat "inputs" and "outputs", where the model's arguments do not give them.
    ports: dict[str, Any] | None = None
    # Whether to try every axis as a free one, or else the user's {input: {axis: name}}.
    finds_free_axes: bool = False
    free_axes: dict[str, dict[int, str]] | None = None
    # Further axes of every input that real samples vary along, counted from the end if negative.
    sample_axes: tuple[int, ...] = ()
    # For a model that generates: its class's own `forward`, which takes a cache.
    generating_forward: Callable[..., Any] | None = None
    # Writes what else a bundle needs into the capture's folder.
    save_sidecars: Callable[[Path], None] | None = None
    # Each is a kind, for which the engine has a translated message, and that message's arguments.
    notices: list[list[str]] = field(default_factory=list)

    def tell(self, kind: str, *arguments: str) -> None:
        self.notices.append([kind, *arguments])


def replace_forward(model: nn.Module, forward: Callable[..., Any]) -> None:
    """By a subclass rather than a wrapper, so that module paths stay the model's own."""
    original = type(model)
    members = {"forward": forward, "__module__": original.__module__}
    model.__class__ = type(original.__name__, (original,), members)


def some(names: list[str], most: int = 6) -> str:
    listed = ", ".join(names[:most])
    return listed if len(names) <= most else f"{listed}, … ({len(names)})"
