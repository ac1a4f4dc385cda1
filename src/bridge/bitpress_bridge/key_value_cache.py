"""Captures a generating model as one graph that reads and extends its key-value cache.

The engine cuts that graph into an encoder and a decoder at the values that are named here; see
src/engine/graph/cache.h. The names are Optimum's.
"""

import inspect
import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.export import Dim, ExportedProgram
from transformers import Cache, DynamicLayer, EncoderDecoderCache
from transformers.modeling_outputs import BaseModelOutput

from .live_check import are_close, longest_trial
from .loaded import EXAMPLE_BATCH, Loaded, replace_forward

Tensors = dict[str, Tensor]
PAST_MASK = "past_attention_mask"
NEW_TOKENS, PAST_TOKENS = 3, 4  # of the example; sizes below 2 would be fixed into the graph
SHORT_TRIAL = 7
STEPS_IN_TRIAL = 2


class Layer(DynamicLayer):  # type: ignore[misc]
    """Keeps every token, even behind a sliding window, since the mask hides those."""

    is_initialized: bool

    def update(self, key_states: Tensor, value_states: Tensor, *_: Any, **__: Any) -> Any:
        if self.is_initialized:
            return super().update(key_states, value_states)
        self.keys, self.values, self.is_initialized = key_states, value_states, True
        return key_states, value_states


def cache_of(pasts: Tensors) -> Cache:
    cache = Cache(layer_class_to_replicate=Layer)
    states = [tensor for name, tensor in pasts.items() if name != PAST_MASK]
    for index, (keys, values) in enumerate(zip(states[::2], states[1::2], strict=True)):
        cache.update(keys, values, index)
    return cache


def named_states(caches: dict[str, Any]) -> Tensors:
    return {
        f"present.{index}.{side}{part}": tensor
        for index, layers in enumerate(zip(*(c.layers for c in caches.values()), strict=True))
        for side, layer in zip(caches, layers, strict=True)
        for part, tensor in (("key", layer.keys), ("value", layer.values))
    }


def decoder_step(forward: Callable[..., Any], model: Any, given: Tensors, pasts: Tensors) -> Any:
    ids, cache = given["input_ids"], cache_of(pasts)
    mask = torch.cat([pasts[PAST_MASK], given["attention_mask"]], 1)
    inner = {"attention_mask": mask}
    if "position_ids" in inspect.signature(forward).parameters:
        places = (mask.cumsum(1) - 1).clamp(min=0)
        inner["position_ids"] = places.gather(
            1, (torch.arange(ids.shape[1]) + pasts[PAST_MASK].shape[1]).expand_as(ids)
        )
    logits = forward(model, input_ids=ids, past_key_values=cache, use_cache=True, **inner).logits
    return {"logits": logits} | inner | named_states({"": cache})


def source_of(given: Tensors) -> Tensors:
    return {name: tensor for name, tensor in given.items() if not name.startswith("decoder_")}


def seq2seq_step(forward: Callable[..., Any], model: Any, given: Tensors, pasts: Tensors) -> Any:
    """The decoder's tokens are padded on the right, so it needs no mask."""
    source, own, cross = source_of(given), cache_of(pasts), cache_of({})
    states = model.get_encoder()(**source)[0]
    logits = forward(
        model,
        encoder_outputs=BaseModelOutput(last_hidden_state=states),
        attention_mask=source.get("attention_mask"),
        decoder_input_ids=given["decoder_input_ids"],
        past_key_values=EncoderDecoderCache(own, cross),
        use_cache=True,
    ).logits
    caches = {"decoder.": own, "encoder.": cross}
    return {"logits": logits, "last_hidden_state": states} | named_states(caches)


def pasts_in(outputs: Tensors) -> Tensors:
    """What the next step takes."""
    return {
        PAST_MASK if name == "attention_mask" else name.replace("present", "past_key_values"): value
        for name, value in outputs.items()
        if name == "attention_mask" or (name.startswith("present") and ".encoder." not in name)
    }


class CachedModel:
    def __init__(self, loaded: Loaded, forward: Callable[..., Any]) -> None:
        """`forward` is that of the model's own class."""
        self.loaded, self.forward = loaded, forward
        self.model: Any = loaded.model.eval()
        self.is_seq2seq = loaded.card["task"] != "language_model"
        self.prefix = "decoder_" if self.is_seq2seq else ""
        self.step = seq2seq_step if self.is_seq2seq else decoder_step

    def inputs(self, batch: int, length: int) -> Tensors:
        """A decoder-only model's second text is padded on the left."""
        random = torch.Generator().manual_seed(length)
        vocabulary = self.model.get_output_embeddings().weight.shape[0]
        ids = torch.randint(vocabulary, (batch, length), generator=random)
        mask = torch.ones_like(ids)
        mask[1:2, : 0 if self.is_seq2seq else 1] = 0
        rows = torch.arange(batch) % EXAMPLE_BATCH
        source = {name: t[rows] for name, t in self.loaded.kwargs.items() if self.is_seq2seq}
        return source | {f"{self.prefix}input_ids": ids, f"{self.prefix}attention_mask": mask}

    def tokens_of(self, given: Tensors, part: slice) -> Tensors:
        return {n: t[:, part] if n.startswith(self.prefix) else t for n, t in given.items()}

    def export(self) -> tuple[ExportedProgram, Tensors]:
        """The graph, and the example of its cache."""
        empty = {PAST_MASK: torch.ones((EXAMPLE_BATCH, 0), dtype=torch.int64)}
        first = self.step(self.forward, self.model, self.inputs(EXAMPLE_BATCH, PAST_TOKENS), empty)
        pasts = {name: t.contiguous() for name, t in pasts_in(first).items()}
        if not any(name.endswith(".key") for name in pasts):
            raise ValueError("it keeps no keys and values")
        given = self.inputs(EXAMPLE_BATCH, NEW_TOKENS)
        shapes: Any = torch.export.ShapesCollection()
        for name, tensor in (given | pasts).items():
            shapes[tensor] = dict.fromkeys(free_axes_of(name, tensor), Dim.AUTO)

        def forward(model: Any, given: Tensors, pasts: Tensors) -> Any:
            tie_sizes(given, pasts)
            return self.step(self.forward, model, given, pasts)

        plain = type(self.model)
        replace_forward(self.model, forward)
        try:
            program = torch.export.export(
                self.model, (given, pasts), dynamic_shapes=shapes, strict=False
            )
        finally:
            self.model.__class__ = plain
        self.loaded.ports = {
            "inputs": list(given),
            "outputs": ["logits"],
            "pasts": list(pasts),
            "cuts": list(first)[1:],
        }
        return program, pasts

    def expected_logits(self, given: Tensors) -> Tensor:
        """From the model's own code, without a cache."""
        given = dict(given)
        if "position_ids" in inspect.signature(self.forward).parameters and not self.is_seq2seq:
            given["position_ids"] = (given["attention_mask"].cumsum(1) - 1).clamp(min=0)
        logits: Tensor = self.forward(self.model, **given, use_cache=False).logits
        return logits[:, -STEPS_IN_TRIAL - 1 :].clone()

    def check_steps(self, graph: Any, example: Tensors, batch: int, length: int) -> None:
        given, prompt = self.inputs(batch, length), length - STEPS_IN_TRIAL
        pasts = {name: t.new_zeros(sizes_of(name, t, batch, past=0)) for name, t in example.items()}
        logits = []
        for part in (slice(prompt), *(slice(i, i + 1) for i in range(prompt, length))):
            outputs = graph(self.tokens_of(given, part), pasts)
            pasts = pasts_in(outputs)
            logits.append(outputs["logits"][:, -1:].clone())
        if not are_close(self.expected_logits(given), torch.cat(logits, 1)):
            raise ValueError(f"its steps give other scores than one call on {length} tokens")

    def check_guards(self, program: ExportedProgram, example: Tensors, context: int) -> None:
        """Tracing records its branches on sizes. Those on small ones were tried by running."""
        for new, past in ((context - 2, 2), (2, context - 2)):
            given = self.inputs(EXAMPLE_BATCH, new)
            pasts = {
                name: torch.empty(sizes_of(name, t, EXAMPLE_BATCH, past), device="meta")
                for name, t in example.items()
            }
            arguments = {"given": given, "pasts": pasts}
            arguments["flat_args"] = [*given.values(), *pasts.values()]  # type: ignore[assignment]
            for guard in program._guards_code:
                if not eval(guard, {"L": arguments, "math": math, "torch": torch}):
                    raise ValueError("its code takes another path for a long text")
        program._guards_code = []


def free_axes_of(name: str, tensor: Tensor) -> tuple[int, ...]:
    if name.startswith("past_key_values"):
        return 0, 2
    return (0,) if tensor.is_floating_point() else (0, 1)


def sizes_of(name: str, tensor: Tensor, batch: int, past: int) -> list[int]:
    sizes = [batch, *tensor.shape[1:]]
    sizes[free_axes_of(name, tensor)[1]] = past
    return sizes


def tie_sizes(given: Tensors, pasts: Tensors) -> None:
    """Gives equal sizes one symbol, so that a graph can read them from whichever input it has."""
    batch = next(iter(given.values())).shape[0]
    lengths: dict[tuple[bool, bool], int] = {}
    for name, tensor in (given | pasts).items():
        torch._check(tensor.shape[0] == batch)
        for axis in free_axes_of(name, tensor)[1:]:
            group = name in pasts, name.startswith("decoder_")
            torch._check(tensor.shape[axis] == lengths.setdefault(group, tensor.shape[axis]))


@torch.no_grad()
def trace(loaded: Loaded, forward: Callable[..., Any]) -> ExportedProgram:
    """Throws unless the graph's steps agree with the model's own code."""
    cached, context = CachedModel(loaded, forward), loaded.card["generation"]["context"]
    program, example = cached.export()
    graph = program.module(check_guards=False)
    longest = min(context, longest_trial(loaded))
    for batch, length in ((1, STEPS_IN_TRIAL + 1), (3, min(SHORT_TRIAL, context)), (1, longest)):
        cached.check_steps(graph, example, batch, length)
    cached.check_guards(program, example, context)
    return program
