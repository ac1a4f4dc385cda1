"""Turns chats into a generating model's tokens, and its tokens into text."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from .protocol import Refusal
from .text import PythonTokenizer, tokenizer_in


@cache
def whole_tokenizer(folder: str, trust_code: bool) -> Any:
    return PythonTokenizer(folder, trust_code=trust_code).tokenizer


def tokenize_chats(
    folder: str, trust_code: bool, chats: list[list[dict[str, Any]]]
) -> list[list[int]]:
    """A chat that does not end with the assistant's turn gets the tokens that open one."""
    tokenizer, results = whole_tokenizer(folder, trust_code), []
    for number, messages in enumerate(chats, 1):
        is_open = messages[-1]["role"] != "assistant"
        try:
            text = tokenizer.apply_chat_template(
                messages, add_generation_prompt=is_open, tokenize=False
            )
        except Exception as error:
            raise Refusal("bad_chat", f"{number}: {error}") from error
        results.append(tokenizer(text, add_special_tokens=False)["input_ids"])
    return results


def detokenize(folder: str, trust_code: bool, sequences: list[list[int]]) -> list[str]:
    tokenizer = tokenizer_in(folder, trust_code).tokenizer
    return [tokenizer.decode(ids, skip_special_tokens=True) for ids in sequences]


@cache
def normalizer(folder: str, english: bool) -> Any:
    from transformers.models.whisper import english_normalizer

    spellings = Path(folder, "normalizer.json")
    if english and spellings.exists():
        return english_normalizer.EnglishTextNormalizer(json.loads(spellings.read_bytes()))
    return english_normalizer.BasicTextNormalizer()


def normalize_transcript(folder: str, text: str, english: bool) -> str:
    """Whisper's rules, by which its error rates are published: "Three." counts as "3"."""
    return " ".join(normalizer(folder, english)(text).split())
