"""The user's own function, which returns a model and its example inputs."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.utils import _pytree as pytree

from .loaded import EXAMPLE_BATCH, Loaded
from .protocol import Refusal
from .state import load_into, read_weights
from .user_code import run_file

WRAPPERS = (nn.DataParallel, nn.parallel.DistributedDataParallel)


def call_factory(file: Path, function: str) -> Any:
    try:
        factory = getattr(run_file(file), function, None)
        if callable(factory):
            return factory()
    except ModuleNotFoundError:
        raise
    except (Exception, SystemExit) as error:
        raise Refusal("factory_failed", error) from error
    raise Refusal("bad_factory", f"{file.name} has no function {function}.")


def as_examples(inputs: Any) -> Any:
    """Fresh float32 copies, with a batch of 1 repeated."""
    tensors = [leaf for leaf in pytree.tree_leaves(inputs) if isinstance(leaf, Tensor)]
    if not tensors:
        raise Refusal("bad_factory", "its example inputs hold no tensor.")
    single = tensors[0].shape[:1] == (1,)

    def example(tensor: Tensor) -> Tensor:
        tensor = tensor.detach().float() if tensor.is_floating_point() else tensor
        repeats = single and tensor.shape[:1] == (1,)
        return torch.cat([tensor] * EXAMPLE_BATCH) if repeats else tensor.clone()

    return pytree.tree_map_only(Tensor, example, inputs)


def load(
    file: str, function: str, weights: str | None, allow_unexpected: bool, finds_free_axes: bool
) -> Loaded:
    result = call_factory(Path(file), function)
    if not (
        isinstance(result, tuple) and len(result) in (2, 3) and isinstance(result[0], nn.Module)
    ):
        raise Refusal("bad_factory", f"{function}() returned a {type(result).__name__}.")
    model, inputs = result[:2]
    while isinstance(model, WRAPPERS) or hasattr(model, "_orig_mod"):
        model = model.module if isinstance(model, WRAPPERS) else model._orig_mod

    loaded = Loaded(model.float().eval(), card=dict(*result[2:]), finds_free_axes=finds_free_axes)
    loaded.free_axes = loaded.card.pop("free_axes", None)
    if isinstance(inputs, Mapping):
        loaded.kwargs = as_examples(dict(inputs))
    else:
        loaded.args = as_examples(tuple(inputs) if isinstance(inputs, tuple | list) else (inputs,))
    if weights is not None:
        try:
            with torch.no_grad():
                model(*loaded.args, **loaded.kwargs)  # lazy layers must exist to take weights
        except Exception as error:
            raise Refusal("forward_failed", error) from error
        load_into(loaded, read_weights(weights), allow_unexpected=allow_unexpected)
    return loaded
