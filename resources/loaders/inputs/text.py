"""python load_example.py "A TEXT" ["A SECOND TEXT"]

Runs this bundle's model on a text or a pair, which the package "tokenizers<1" splits. If the folder
tokenizer has no tokenizer.json, that takes the package transformers. For a model that answers
questions, give the question and then the passage.
"""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np


def encode(model: dict[str, Any], texts: list[str], limit: int) -> list[Any]:
    """Each window's tokens by input name, with their places in the texts."""
    folder, is_question = model["folder"] / "tokenizer", model.get("task") == "question_answering"
    if not (folder / "tokenizer.json").exists():
        from transformers import AutoTokenizer

        split = AutoTokenizer.from_pretrained(folder)
        options = {"truncation": True, "max_length": limit, "return_token_type_ids": True}
        return [(split(*texts, **options), {"decode": split.decode})]

    from tokenizers import Tokenizer

    tokenizer: Any = Tokenizer.from_file(str(folder / "tokenizer.json"))
    if not hasattr(tokenizer, "encode"):
        raise SystemExit('This needs the interface of version 0: pip install "tokenizers<1"')
    tokenizer.no_padding()
    settings = folder / "tokenizer_config.json"
    stated = json.loads(settings.read_bytes()) if settings.exists() else {}
    if is_question:
        tokenizer.enable_truncation(limit, stride=limit // 3, strategy="only_second")
    else:
        tokenizer.enable_truncation(limit, direction=stated.get("truncation_side", "right"))
    first = tokenizer.encode(*texts)
    return [
        (
            {"input_ids": w.ids, "attention_mask": w.attention_mask, "token_type_ids": w.type_ids},
            {"encoding": w, "decode": tokenizer.decode},
        )
        for w in ([first, *first.overflowing] if is_question else [first])
    ]


def prepare(model: dict[str, Any], texts: list[str]) -> Iterator[list[Any]]:
    limit, most = model.get("text", {}).get("max_length", 512), model["most_sizes"][0][1]
    names = model["input_keys"][: len(model["least_sizes"])]
    # An embedding model takes each text by itself.
    samples = [[text] for text in texts] if model.get("task") == "embedding" else [texts[:2]]
    calls = [
        (
            [np.array([tokens[name]]) for name in names],
            context | {"texts": sample, "name": sample[0], "length": len(tokens["input_ids"])},
        )
        for sample in samples
        for tokens, context in encode(model, sample, limit if most < 0 else min(limit, most))
    ]
    yield calls
