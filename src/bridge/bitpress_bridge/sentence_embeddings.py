"""The steps around the encoder in a sentence-transformers folder, without that library."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from .loaded import Loaded
from .protocol import Refusal

# (model, tokens [batch, length, width], mask [batch, length]) -> [batch, width]
Pooling = Callable[[Any, Tensor, Tensor], Tensor]

# The mask is [batch, length, 1] here. Flagged modes are joined in this order.
POOLS: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "cls": lambda tokens, mask: tokens[:, 0],
    "max": lambda tokens, mask: tokens.masked_fill(mask == 0, -1e9).amax(1),
    "mean": lambda tokens, mask: (tokens * mask).sum(1) / mask.sum(1).clamp(min=1e-9),
    "mean_sqrt_len": lambda tokens, mask: (tokens * mask).sum(1) / mask.sum(1).sqrt(),
    "weightedmean": lambda tokens, mask: POOLS["mean"](tokens, mask * mask.cumsum(1)),
    "lasttoken": lambda tokens, mask: POOLS["mean"](
        tokens, mask * (mask.cumsum(1) == mask.sum(1, True))
    ),
}
ACTIVATIONS = {"Identity": nn.Identity, "Tanh": nn.Tanh, "ReLU": nn.ReLU, "GELU": nn.GELU}
USUAL_NAMES = dict.fromkeys(("module_input_name", "module_output_name"), "sentence_embedding")
USUAL_ENCODER = {
    "transformer_task": "feature-extraction",
    "modality_config": {"text": {"method": "forward", "method_output_name": "last_hidden_state"}},
    "module_output_name": "token_embeddings",
}


class Normalize(nn.Module):
    def forward(self, embedding: Tensor) -> Tensor:
        return embedding / embedding.square().sum(1, keepdim=True).sqrt().clamp(min=1e-12)


class Dense(nn.Module):
    def __init__(self, config: dict[str, Any], activation: nn.Module) -> None:
        super().__init__()
        sizes = config["in_features"], config["out_features"]
        self.linear, self.activation = nn.Linear(*sizes, config.get("bias", True)), activation
        self.residual: nn.Module | None = None
        if config.get("use_residual"):
            self.residual = nn.Identity() if sizes[0] == sizes[1] else nn.Linear(*sizes, False)

    def forward(self, embedding: Tensor) -> Tensor:
        result: Tensor = self.activation(self.linear(embedding))
        return result if self.residual is None else result + self.residual(embedding)


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8-sig"))


def read_settings(path: Path, applied: str, usual: dict[str, Any]) -> dict[str, Any]:
    """Refuses any setting but those that match `applied`, or have their usual values."""
    settings: dict[str, Any] = read_json(path) if path.exists() else {}
    for key, value in settings.items():
        if not re.fullmatch(applied, key) and value and value != usual.get(key):
            raise Refusal("unapplied_setting", f"{key} in {path.parent.name}/{path.name}")
    return settings


def trained_length(folder: Path) -> int | None:
    path = folder / "sentence_bert_config.json"
    length: int | None = read_json(path).get("max_seq_length") if path.exists() else None
    return length


def pooling_modes(config: dict[str, Any]) -> list[str]:
    named = config.get("pooling_mode") or []
    flagged = [key for key, on in config.items() if on is True and key != "include_prompt"]
    modes = [
        re.sub("^pooling_mode_|_tokens?$", "", mode)
        for mode in ([named] if isinstance(named, str) else named or flagged)
    ]
    if unknown := set(modes) - set(POOLS):
        raise Refusal("unapplied_setting", f"pooling_mode {min(unknown)}")
    return modes if named else [mode for mode in POOLS if mode in modes] or ["mean"]


def load_dense(folder: Path) -> nn.Module:
    from safetensors.torch import load_file

    applied = "(in|out)_features|bias|activation_function|use_residual"
    config = read_settings(folder / "config.json", applied, USUAL_NAMES)
    activation = config["activation_function"].rsplit(".", 1)[-1]
    if activation not in ACTIVATIONS:
        raise Refusal("unapplied_setting", f"activation_function {activation}")
    dense = Dense(config, ACTIVATIONS[activation]())
    safe = folder / "model.safetensors"
    dense.load_state_dict(
        load_file(safe)
        if safe.exists()
        else torch.load(folder / "pytorch_model.bin", "cpu", weights_only=True)
    )
    return dense


def build_into_tokenizer(loaded: Loaded, setting: str, step: Any) -> None:
    """As the plain class, since a model's own would rebuild its normalizer on loading."""
    from tokenizers.normalizers import Sequence
    from transformers import PreTrainedTokenizerFast

    own = loaded.tokenizer
    if not hasattr(own, "backend_tokenizer"):
        raise Refusal("unapplied_setting", setting)
    backend = own.backend_tokenizer
    backend.normalizer = Sequence([step, *filter(None, [backend.normalizer])])
    kept = ("model_max_length", "model_input_names", "truncation_side")
    loaded.tokenizer = PreTrainedTokenizerFast(
        tokenizer_object=backend, **own.special_tokens_map, **{k: getattr(own, k) for k in kept}
    )
    loaded.tell("tokenizer_setting", setting)


def prepare_texts(folder: Path, loaded: Loaded, prompt: str) -> None:
    from tokenizers.normalizers import Lowercase, Prepend

    applied = "max_seq_length|do_lower_case|unpad_inputs"
    settings = read_settings(folder / "sentence_bert_config.json", applied, USUAL_ENCODER)
    if settings.get("do_lower_case"):
        build_into_tokenizer(loaded, "do_lower_case", Lowercase())
    if prompt:
        build_into_tokenizer(loaded, "default_prompt_name", Prepend(prompt))


def pooling(folder: Path, loaded: Loaded) -> Pooling | None:
    """None for a plain encoder. The steps after pooling become the module `sentence_head`."""
    if not (folder / "modules.json").exists():
        return None
    applied = "__version__|prompts|default_prompt_name|similarity_fn_name|truncate_dim"
    usual = {"model_type": "SentenceTransformer"}
    overall = read_settings(folder / "config_sentence_transformers.json", applied, usual)
    prompt = (overall.get("prompts") or {}).get(overall.get("default_prompt_name")) or ""
    prepare_texts(folder, loaded, prompt)

    modes: list[str] = []
    head = nn.Sequential()
    for step in read_json(folder / "modules.json"):
        kind = step["type"].rsplit(".", 1)[-1]
        place = folder / Path(step["path"]).name
        if kind == "Pooling":
            if not (place / "config.json").exists():
                raise Refusal("unusable_model", f"its folder lacks {place.name}/config.json.")
            applied = "pooling_mode.*|.*embedding_dimension|include_prompt"
            config = read_settings(place / "config.json", applied, {})
            if prompt and config.get("include_prompt") is False:
                raise Refusal("unapplied_setting", "include_prompt false, with a default prompt")
            modes = pooling_modes(config)
        elif kind == "Dense":
            head.append(load_dense(place))
        elif kind == "Normalize":
            read_settings(place / "config.json", "", USUAL_NAMES)
            head.append(Normalize())
        elif kind != "Transformer":
            raise Refusal("unusable_model", f"it has a step of the unknown kind {kind}.")
    if not modes:
        return None
    loaded.model.add_module("sentence_head", head)
    width = overall.get("truncate_dim")

    def pool(self: Any, tokens: Tensor, mask: Tensor) -> Tensor:
        weights = mask.unsqueeze(-1).to(tokens.dtype)
        parts = [POOLS[mode](tokens, weights) for mode in modes]
        embedding: Tensor = self.sentence_head(torch.cat(parts, 1) if parts[1:] else parts[0])
        return embedding[:, :width] if width else embedding

    return pool
