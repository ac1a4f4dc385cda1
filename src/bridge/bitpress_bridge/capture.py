"""Builds a model from its Python code, and saves its graph with a model card."""

import importlib
import json
import os
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch.export import ExportedProgram

from . import free_axes, recurrent
from .live_check import compare_with_live_model, own_tensors, untouched_copy
from .loaded import Loaded
from .protocol import Refusal, one_sentence, report

CARD_NAME = "bitpress_card.json"
CARD_VERSION = 1
PORTS_NAME = "bitpress_ports.json"


def load(library: str, arguments: dict[str, Any]) -> Loaded:
    loader = importlib.import_module(f"{__package__}.{library}_loader")
    try:
        loaded: Loaded = loader.load(**arguments)
    except (Refusal, ModuleNotFoundError):
        raise
    except Exception as error:
        raise Refusal("unusable_model", error) from error
    return loaded


def export(loaded: Loaded, shapes: Any) -> ExportedProgram:
    try:
        with recurrent.with_stand_ins():
            program = torch.export.export(
                loaded.model, loaded.args, loaded.kwargs, dynamic_shapes=shapes, strict=False
            )
    except Exception as error:
        is_fixed = loaded.free_axes is not None and "Constraints violated" in str(error)
        raise Refusal("bad_free_axes" if is_fixed else "not_exportable", error) from error
    recurrent.restore_operators(program)
    return program


def trace_with_cache(loaded: Loaded) -> ExportedProgram | None:
    """None for a model that has no cache, or that can score texts without it."""
    if loaded.generating_forward is None:
        return None
    from . import key_value_cache

    try:
        return key_value_cache.trace(loaded, loaded.generating_forward)
    except Exception as error:
        if loaded.card["task"] != "language_model":
            raise Refusal("uncaptured_cache", error) from error
        loaded.tell("uncaptured_cache", one_sentence(error))
        loaded.ports = None
        return None


def trace(loaded: Loaded) -> ExportedProgram:
    model = loaded.model.eval()
    live = untouched_copy(model)
    try:
        with torch.no_grad():
            model(*loaded.args, **loaded.kwargs)  # creates lazy layers
    except Exception as error:
        raise Refusal("forward_failed", error) from error
    if set(map(id, own_tensors(live))) != set(map(id, own_tensors(model))):
        live = untouched_copy(model)  # it would create other lazy layers
    program = free_axes.export_freest(loaded, live, partial(export, loaded))
    free_axes.record_free_axes(loaded, program)
    report("trying_sizes")
    compare_with_live_model(loaded, live, program)
    return program


def capture(
    library: str, arguments: dict[str, Any], output: str, runs_users_code: bool
) -> list[list[str]]:
    """Writes the graph as `output`, with a folder "tokenizer" beside it for a text model."""
    if not runs_users_code:
        os.environ["TORCH_FORCE_WEIGHTS_ONLY_LOAD"] = "1"  # whatever a library asks of torch.load
    if library == "transformers":  # not the temporary folder, which may be in memory
        arguments |= {"scratch": str(Path(output).parent)}
    report("loading")
    loaded = load(library, arguments)
    report("tracing")
    program = trace_with_cache(loaded) or trace(loaded)
    report("saving")
    program.example_inputs = None
    card = {"version": CARD_VERSION} | loaded.card
    extras = {CARD_NAME: card} | ({PORTS_NAME: loaded.ports} if loaded.ports else {})
    torch.export.save(program, output, extra_files={k: json.dumps(v) for k, v in extras.items()})
    if loaded.save_sidecars is not None:
        loaded.save_sidecars(Path(output).parent)
    if loaded.tokenizer is not None:
        loaded.tokenizer.save_pretrained(Path(output).with_name("tokenizer"))
    return loaded.notices
