"""Hugging Face text models: whole sequences in, and plain tensors out."""

import inspect
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from transformers import AutoTokenizer

from . import sentence_embeddings
from .loaded import EXAMPLE_BATCH, Loaded, replace_forward

EXAMPLE_LENGTH = 16
USUAL_LENGTH = 512
USUAL_LENGTHS = {
    "language_model": 256,  # its scores take 50 MB a window at this length
    "question_answering": 384,  # as SQuAD's models are trained
}


def load_tokenizer(folder: Path, *, trust_code: bool) -> Any:
    """None if the folder has none; transformers would make up one with an empty vocabulary."""
    patterns = ("tokenizer.json", "vocab.*", "*.model", "*.spm", "tokenization_*.py")
    if not any(any(folder.glob(pattern)) for pattern in patterns):
        return None
    return AutoTokenizer.from_pretrained(folder, trust_remote_code=trust_code)


def longest_input(model: Any, tokenizer: Any) -> int:
    limits = [getattr(tokenizer, "model_max_length", None), 1_000_000]
    if positions := getattr(model.config, "max_position_embeddings", None):
        # RoBERTa's family counts positions from after the padding token's id.
        padding = getattr(getattr(model.base_model, "embeddings", None), "padding_idx", None)
        limits.append(positions if padding is None else positions - padding - 1)
    return int(min(limit for limit in limits if limit and limit > 0))


def example_inputs(names: list[str], length: int, tokens: list[int]) -> dict[str, Tensor]:
    shape = (EXAMPLE_BATCH, length)
    places = torch.arange(EXAMPLE_BATCH * length).view(shape) % len(tokens)
    mask = torch.ones(shape, dtype=torch.int64)
    mask[1, length // 2 :] = 0  # a mask of all ones invites shortcuts that would be traced
    inputs = {
        "input_ids": torch.tensor(tokens)[places],
        "attention_mask": mask,
        "token_type_ids": torch.zeros(shape, dtype=torch.int64),
    }
    return {name: tensor for name, tensor in inputs.items() if name in names}


def classify_by_last_end(model: Any, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
    """An encoder-decoder's logits, from its state at each text's last end token.

    transformers selects those states by a mask, which refuses a batch whose texts differ in their
    number of end tokens.
    """
    shifted = (
        {"decoder_input_ids": model._shift_right(input_ids)}
        if hasattr(model, "_shift_right")
        else {}
    )
    states = model.base_model(input_ids, attention_mask=attention_mask, **shifted)[0]
    places = torch.arange(input_ids.shape[1]) * (input_ids == model.config.eos_token_id)
    last = places.amax(1)[:, None, None].expand(-1, 1, states.shape[2])
    logits: Tensor = model.classification_head(states.gather(1, last)[:, 0])
    return logits


def give_plain_forward(model: Any, pool: sentence_embeddings.Pooling | None) -> None:
    original = type(model)
    parameters = inspect.signature(original.forward).parameters
    fixed = {"use_cache": False} if "use_cache" in parameters else {}

    def forward(
        self: Any, input_ids: Tensor, attention_mask: Tensor, token_type_ids: Tensor | None = None
    ) -> dict[str, Tensor]:
        if self.config.is_encoder_decoder and hasattr(self, "classification_head"):
            return {"logits": classify_by_last_end(self, input_ids, attention_mask)}
        types = {} if token_type_ids is None else {"token_type_ids": token_type_ids}
        outputs = original.forward(
            self, input_ids=input_ids, attention_mask=attention_mask, **types, **fixed
        )
        if "start_logits" in outputs:
            return {name: outputs[name] for name in ("start_logits", "end_logits")}
        if pool is not None:
            return {"sentence_embedding": pool(self, outputs[0], attention_mask)}
        return {name: value for name, value in outputs.items() if isinstance(value, Tensor)}

    replace_forward(model, forward)


def describe(model: Any, folder: Path, card: dict[str, Any], *, trust_code: bool) -> Loaded:
    tokenizer = load_tokenizer(folder, trust_code=trust_code)
    candidates = [getattr(model.config, "pad_token_id", None)]
    candidates += [getattr(tokenizer, name, None) for name in ("pad_token_id", "eos_token_id")]
    pad_id = next((token for token in candidates if isinstance(token, int) and token >= 0), 0)
    model.config.pad_token_id = pad_id  # a decoder's classifier finds the last token by it
    model.config.use_cache = False

    longest = longest_input(model, tokenizer)
    usual = USUAL_LENGTHS.get(card["task"], USUAL_LENGTH)
    usual = sentence_embeddings.trained_length(folder) or usual
    card["text"] = {"max_length": min(usual, longest), "longest": longest, "pad_id": pad_id}
    card["text"]["vocabulary"] = getattr(model.config, "vocab_size", 0)

    names = ["input_ids", "attention_mask"]
    takes_types = "token_type_ids" in inspect.signature(model.forward).parameters
    takes_types &= card["task"] != "language_model"  # GPT-2 would add a word's embedding for them
    if takes_types and "token_type_ids" in getattr(tokenizer, "model_input_names", ()):
        names.append("token_type_ids")
    is_embedding = card["task"] == "embedding"
    tokens = [
        token for token in range(3, min(card["text"]["vocabulary"] or 5, 10)) if token != pad_id
    ]
    inputs = example_inputs(names, min(EXAMPLE_LENGTH, longest), tokens or [0])
    loaded = Loaded(model, kwargs=inputs, card=card, tokenizer=tokenizer)
    give_plain_forward(model, sentence_embeddings.pooling(folder, loaded) if is_embedding else None)
    return loaded
