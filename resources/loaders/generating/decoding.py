import sys
from collections.abc import Iterator
from typing import Any

import numpy as np


class Decoder:
    """Greedy decoding with the key-value cache. A graph has `inputs`, their shapes, and `run`."""

    def __init__(self, graph: Any, encoder: Any, settings: dict[str, Any]) -> None:
        self.graph, self.encoder, self.settings = graph, encoder, settings

    def start(self, source: dict[str, Any]) -> dict[str, Any]:
        """What the first step reads, by input name."""
        if self.encoder is None:
            return {}
        cache = {"encoder_attention_mask": source.get("attention_mask")}
        for name, value in self.encoder.run(source).items():
            is_states = name == "last_hidden_state"
            cache["encoder_hidden_states" if is_states else self.past_of(name)] = value
        return cache

    @staticmethod
    def past_of(present: str) -> str:
        return present.replace("present.", "past_key_values.")

    def step(self, cache: dict[str, Any], ids: Any) -> Any:
        """Gives the scores for [batch, tokens], and extends the cache."""
        (batch, count), past = ids.shape, cache.get("length", 0)
        cache |= {
            "input_ids": ids,
            "length": past + count,
            "attention_mask": np.ones((batch, past + count), np.int64),
            "position_ids": np.tile(np.arange(past, past + count), (batch, 1)),
            "use_cache_branch": np.array([past > 0]),
        }
        for name, shape in self.graph.inputs.items():
            if name not in cache:
                sizes = [size if isinstance(size, int) else 0 for size in shape[1:]]
                cache[name] = np.zeros((batch, *sizes), np.float32)
        outputs = self.graph.run({name: cache[name] for name in self.graph.inputs})
        for name, value in outputs.items():
            if past == 0 or ".encoder." not in name:  # the encoder's stay as they are
                cache[self.past_of(name)] = value
        return outputs["logits"]

    def likeliest(self, scores: Any, text: list[int], *, is_first: bool) -> int:
        """By the rules of the model's generation_config.json."""
        rules, scores = self.settings, scores.copy()
        seen, penalty = list(set(text)), rules["repetition_penalty"]
        scores[seen] *= np.where(scores[seen] < 0, penalty, 1 / penalty)
        size = rules["no_repeat_ngram_size"]
        banned = rules["suppressed_tokens"] + [
            text[i + size - 1]
            for i in range(len(text) - size + 1 if size else 0)
            if text[i : i + size - 1] == text[len(text) - size + 1 :]
        ]
        banned += rules["suppressed_first_tokens"] if is_first else []
        banned += rules["end_tokens"] if len(text) < rules["min_length"] else []
        scores[[token for token in banned if token < len(scores)]] = -np.inf
        return int(scores.argmax())

    def write(self, source: dict[str, Any], prompt: list[int], most: int) -> Iterator[int]:
        cache, text = self.start(source), list(prompt or self.settings["start_tokens"])
        if languages := list(self.settings["languages"].values()):
            scores = self.step(dict(cache), np.array([text[:1]]))[0, -1]
            text.insert(1, languages[scores[languages].argmax()])
        unread = list(text)
        for count in range(min(most, self.settings["context"] - len(text))):
            scores = self.step(cache, np.array([unread]))[0, -1]
            unread = [self.likeliest(scores, text, is_first=count == 0)]
            if unread[0] in self.settings["end_tokens"]:
                return
            text += unread
            yield unread[0]
        print(" [stopped at the limit of tokens]", end="", file=sys.stderr, flush=True)
