"""The steps after the encoder in a sentence-transformers folder, without that library."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from .protocol import Refusal

# (model, tokens [batch, length, width], mask [batch, length]) -> [batch, width]
Pooling = Callable[[Any, Tensor, Tensor], Tensor]

# The mask is [batch, length, 1] here. The order is that in which the library joins several.
POOLS: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "cls": lambda tokens, mask: tokens[:, 0],
    "max": lambda tokens, mask: tokens.masked_fill(mask == 0, -1e9).amax(1),
    "mean": lambda tokens, mask: (tokens * mask).sum(1) / mask.sum(1).clamp(min=1e-9),
    "mean_sqrt_len": lambda tokens, mask: (tokens * mask).sum(1) / mask.sum(1).sqrt(),
    "lasttoken": lambda tokens, mask: (tokens * mask * (mask.cumsum(1) == mask.sum(1, True))).sum(
        1
    ),
}
ACTIVATIONS = {"Identity": nn.Identity, "Tanh": nn.Tanh, "ReLU": nn.ReLU, "GELU": nn.GELU}


class Normalize(nn.Module):
    def forward(self, embedding: Tensor) -> Tensor:
        return embedding / embedding.square().sum(1, keepdim=True).sqrt().clamp(min=1e-12)


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8-sig"))


def trained_length(folder: Path) -> int | None:
    path = folder / "sentence_bert_config.json"
    length: int | None = read_json(path).get("max_seq_length") if path.exists() else None
    return length


def pooling_modes(config: dict[str, Any]) -> list[str]:
    named = config.get("pooling_mode") or []
    flagged = [key.removeprefix("pooling_mode_") for key, on in config.items() if on is True]
    modes = [named] if isinstance(named, str) else named or flagged
    modes = [mode.removesuffix("_tokens").removesuffix("_token") for mode in modes]
    if unknown := set(modes) - set(POOLS) - {"include_prompt"}:
        raise Refusal("unusable_model", f"it pools by {min(unknown)}, which is not supported.")
    return [mode for mode in POOLS if mode in modes]


def load_dense(folder: Path) -> nn.Module:
    from safetensors.torch import load_file

    config = read_json(folder / "config.json")
    activation = config["activation_function"].rsplit(".", 1)[-1]
    if activation not in ACTIVATIONS:
        raise Refusal("unusable_model", f"its dense layer uses the activation {activation}.")
    dense = nn.Sequential()
    dense.add_module(
        "linear", nn.Linear(config["in_features"], config["out_features"], config["bias"])
    )
    dense.add_module("activation", ACTIVATIONS[activation]())
    safe = folder / "model.safetensors"
    dense.load_state_dict(
        load_file(safe)
        if safe.exists()
        else torch.load(folder / "pytorch_model.bin", "cpu", weights_only=True)
    )
    return dense


def pooling(folder: Path, model: nn.Module) -> Pooling | None:
    """None for a plain encoder. The steps after pooling become the module `sentence_head`."""
    if not (folder / "modules.json").exists():
        return None
    modes: list[str] = []
    head = nn.Sequential()
    for step in read_json(folder / "modules.json"):
        kind = step["type"].rsplit(".", 1)[-1]
        place = folder / Path(step["path"]).name
        if kind == "Pooling":
            if not (place / "config.json").exists():
                raise Refusal("unusable_model", f"its folder lacks {place.name}/config.json.")
            modes = pooling_modes(read_json(place / "config.json"))
        elif kind in ("Dense", "Normalize"):
            head.append(load_dense(place) if kind == "Dense" else Normalize())
        elif kind != "Transformer":
            raise Refusal("unusable_model", f"it has a step of the unknown kind {kind}.")
    if not modes:
        return None
    model.add_module("sentence_head", head)

    def pool(self: Any, tokens: Tensor, mask: Tensor) -> Tensor:
        weights = mask.unsqueeze(-1).to(tokens.dtype)
        parts = [POOLS[mode](tokens, weights) for mode in modes]
        embedding: Tensor = self.sentence_head(torch.cat(parts, 1) if parts[1:] else parts[0])
        return embedding

    return pool
