"""Runs a model's own tokenizer. With a tokenizer.json that needs neither torch nor transformers."""

import itertools
import json
from functools import cache
from pathlib import Path
from typing import Any

from .protocol import Refusal

Text = str | list[str]  # a list is a sentence that is split into words already


class SerializedTokenizer:
    def __init__(self, file: Path) -> None:
        from tokenizers import Tokenizer

        self.tokenizer = Tokenizer.from_file(str(file))
        self.tokenizer.no_padding()
        settings = file.with_name("tokenizer_config.json")
        given = json.loads(settings.read_bytes()) if settings.exists() else {}
        own = (self.tokenizer.truncation or {}).get("direction", "right")
        self.cut_side = given.get("truncation_side", own)

    def encode(self, texts: list[Any], limit: int | None, *, words: bool) -> list[dict[str, Any]]:
        self.tokenizer.no_truncation()
        if limit:
            self.tokenizer.enable_truncation(limit, direction=self.cut_side)
        if words and hasattr(self.tokenizer.pre_tokenizer, "add_prefix_space"):
            self.tokenizer.pre_tokenizer.add_prefix_space = True  # or words would run together
        encodings = self.tokenizer.encode_batch(
            texts, is_pretokenized=words, add_special_tokens=limit is not None
        )
        return [
            {
                "ids": encoding.ids,
                "types": encoding.type_ids,
                "words": [-1 if w is None else w for w in encoding.word_ids] if words else [],
                "cut": bool(encoding.overflowing),
            }
            for encoding in encodings
        ]

    def token_texts(self, ids: list[int]) -> list[str]:
        return [self.tokenizer.id_to_token(token) or "?" for token in ids]


class PythonTokenizer:
    def __init__(self, folder: str, *, trust_code: bool) -> None:
        from transformers import AutoTokenizer

        self.tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=trust_code)

    def encode(self, texts: list[Any], limit: int | None, *, words: bool) -> list[dict[str, Any]]:
        if words:
            raise Refusal("exception", "this tokenizer cannot tell which word a token is from.")
        results = []
        for text in texts:
            parts = text if isinstance(text, tuple) else (text,)
            options = {"add_special_tokens": limit is not None, "return_token_type_ids": True}
            whole = self.tokenizer(*parts, **options)
            cut = limit is not None and len(whole["input_ids"]) > limit
            kept = (
                self.tokenizer(*parts, truncation=True, max_length=limit, **options)
                if cut
                else whole
            )
            results.append(
                {"ids": kept["input_ids"], "types": kept["token_type_ids"], "words": [], "cut": cut}
            )
        return results

    def token_texts(self, ids: list[int]) -> list[str]:
        return [str(token) for token in self.tokenizer.convert_ids_to_tokens(ids)]


@cache
def tokenizer_in(folder: str, trust_code: bool) -> SerializedTokenizer | PythonTokenizer:
    file = Path(folder, "tokenizer.json")
    if file.exists():
        return SerializedTokenizer(file)
    return PythonTokenizer(folder, trust_code=trust_code)


def tokenize(
    folder: str, trust_code: bool, texts: list[Text], pairs: list[str], limit: int | None
) -> list[dict[str, Any]]:
    """Without a limit, the tokens are the text's alone: no special ones are added."""
    items: list[Any] = list(zip(texts, pairs, strict=True)) if pairs else texts
    return tokenizer_in(folder, trust_code).encode(items, limit, words=isinstance(texts[0], list))


def tokenize_passages(
    folder: str, trust_code: bool, questions: list[str], passages: list[str], limit: int
) -> list[list[dict[str, Any]]]:
    """Each question's windows, which overlap and cover its passage. A token's span is its first
    and last byte in the passage, or 0 and 0 if it is not from there."""
    own = tokenizer_in(folder, trust_code)
    tokenizer = getattr(own.tokenizer, "backend_tokenizer", own.tokenizer)
    if not hasattr(tokenizer, "post_process"):
        raise Refusal("exception", "this tokenizer cannot tell where in a text a token is from.")
    results = []
    for question, passage in zip(questions, passages, strict=True):
        tokenizer.no_truncation()
        asked = tokenizer.encode(question, add_special_tokens=False)
        if len(asked) > limit // 2:
            question = question[: asked.offsets[limit // 2][0]]
        tokenizer.enable_truncation(limit, stride=limit // 3, strategy="only_second")
        first = tokenizer.encode(question, passage)
        places = [0, *itertools.accumulate(len(letter.encode()) for letter in passage)]
        results.append(
            [
                {
                    "ids": window.ids,
                    "types": window.type_ids,
                    "spans": [
                        [places[start], places[end]] if part == 1 else [0, 0]
                        for part, (start, end) in zip(
                            window.sequence_ids, window.offsets, strict=True
                        )
                    ],
                    "cut": len(asked) > limit // 2,
                }
                for window in (first, *first.overflowing)
            ]
        )
    return results


def token_texts(folder: str, trust_code: bool, ids: list[int]) -> list[str]:
    return tokenizer_in(folder, trust_code).token_texts(ids)
