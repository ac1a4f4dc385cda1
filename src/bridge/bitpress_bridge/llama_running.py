"""Runs GGUF files on llama.cpp, with the ports that src/engine/backends/gguf gives a step."""

from __future__ import annotations

import functools
import os
from typing import Any

import numpy as np

from . import llama_library, sessions
from .protocol import Refusal

TOKENS_IN_CALL = 512
VECTOR_KERNELS = ("SSSE3", "AVX", "NEON", "VSX", "RISCV_V", "VXE", "LSX")

llama = llama_library.load()


def failure() -> Refusal:
    said = llama_library.errors or ["?"]
    return Refusal("unusable_gguf", said[0], "\n".join(said))


class Model:
    """Holds the keys and values of one text, and reuses as much of them as the next one shares."""

    def __init__(self, file: str, threads: int = 1) -> None:
        self.threads, self.room, self.context = threads, 0, None
        llama_library.errors.clear()
        settings = llama.llama_model_default_params()
        self.model = llama.llama_model_load_from_file(os.fsencode(file), settings)
        if not self.model:
            raise failure()
        self.vocabulary = llama.llama_model_get_vocab(self.model)
        self.size: int = llama.llama_vocab_n_tokens(self.vocabulary)
        self.longest: int = llama.llama_model_n_ctx_train(self.model)
        self.cached: Any = np.zeros(0, np.int32)

    def __del__(self) -> None:
        llama.llama_free(self.context)  # both take a null pointer too
        llama.llama_model_free(self.model)

    def make_room(self, length: int) -> None:
        """A whole context of some models takes many gigabytes, so it grows with the texts."""
        if length > self.longest:
            raise Refusal("beyond_context", str(self.longest))
        if length <= self.room:
            return
        llama.llama_free(self.context)
        settings = llama.llama_context_default_params()
        settings.context_length = self.room = min(max(2 * length, TOKENS_IN_CALL), self.longest)
        self.context, self.cached = (
            llama.llama_init_from_model(self.model, settings),
            self.cached[:0],
        )
        if not self.context:
            raise failure()
        llama.llama_set_n_threads(self.context, self.threads, self.threads)

    def score(self, text: Any, first: int) -> Any:
        """The scores that follow each token from `first` on."""
        self.make_room(len(text))
        shared = min(first, len(self.cached))
        shared = int(np.cumprod(self.cached[:shared] == text[:shared]).sum())
        llama.llama_memory_seq_rm(llama.llama_get_memory(self.context), 0, shared, -1)
        self.cached, parts = text[:shared], []
        for start in range(shared, len(text), TOKENS_IN_CALL):
            tokens = text[start : start + TOKENS_IN_CALL]
            wanted = np.arange(start, start + len(tokens)) >= first
            batch = llama_library.Batch(len(tokens), tokens.ctypes.data)
            batch.wants_scores = wanted.ctypes.data
            if llama.llama_decode(self.context, batch) != 0:
                raise failure()
            if wanted.any():
                scores = llama.llama_get_logits(self.context)
                parts.append(np.ctypeslib.as_array(scores, (wanted.sum(), self.size)).copy())
        self.cached = text
        return np.concatenate(parts)

    def step(self, ids: Any, mask: Any, past: Any) -> list[Any]:
        texts, real, known = np.hstack([past, ids]), mask != 0, past.shape[1]
        scores = np.zeros((*ids.shape, self.size), np.float32)
        for row, (text, kept) in enumerate(zip(texts, real)):
            if kept[known:].any():
                scores[row, kept[known:]] = self.score(
                    text[kept].astype(np.int32), kept[:known].sum()
                )
        return [scores, texts]

    def tokenize(self, text: str) -> list[int]:
        """With the special tokens that the file asks for around a text."""
        data = text.encode()
        ids = np.zeros(len(data) + 4, np.int32)
        add_special = parse_special = True
        count = llama.llama_tokenize(
            self.vocabulary, data, len(data), ids.ctypes.data, len(ids), add_special, parse_special
        )
        return [int(token) for token in ids[:count]]


def load_gguf(session: str, model: str, threads: int) -> dict[str, Any]:
    loaded = Model(model, sessions.usable_threads(threads))
    sessions.loaded[session] = sessions.Session(
        lambda given: functools.partial(loaded.step, *given)
    )
    features = llama.llama_print_system_info().decode()
    return {
        "runtime": f"llama.cpp (ggml {llama.ggml_version().decode()})",
        "threads": loaded.threads,
        "chooses_precision": True,
        "has_vector_kernels": any(f"{name} = 1" in features for name in VECTOR_KERNELS),
        "vocabulary": loaded.size,
        "context": loaded.longest,
    }


def tokenize_with_gguf(model: str, texts: list[str]) -> list[list[int]]:
    return list(map(Model(model).tokenize, texts))
