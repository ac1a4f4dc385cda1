"""What a generating model's card and bundle take from its configuration files."""

import shutil
from functools import partial
from pathlib import Path
from typing import Any

from .loaded import Loaded

CONFIGURATIONS = ("config.json", "generation_config.json", "preprocessor_config.json")
TOKENIZER_FILES = (
    *("tokenizer.json", "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json"),
    *("chat_template.jinja", "normalizer.json", "vocab.json", "merges.txt"),
    *("spiece.model", "tokenizer.model", "sentencepiece.bpe.model"),
)
LONGEST_CONTEXT = 1_000_000


def listed(tokens: Any) -> list[int]:
    return [] if tokens is None else [tokens] if isinstance(tokens, int) else list(tokens)


def start_tokens(model: Any) -> list[int]:
    """What the decoder reads before it writes, but for the token of a clip's language."""
    settings = model.generation_config
    if not model.config.is_encoder_decoder:
        return []
    first = settings.decoder_start_token_id
    task = (getattr(settings, "task_to_id", None) or {}).get("transcribe")
    forced = (task, getattr(settings, "no_timestamps_token_id", None), settings.forced_bos_token_id)
    return listed(settings.bos_token_id if first is None else first) + [
        token for token in forced if token is not None
    ]


def settings_of(model: Any, tokenizer: Any, longest_input: int) -> dict[str, Any]:
    """The card's "generation": what transformers' greedy search applies."""
    settings, config = model.generation_config, model.config
    limits = [
        getattr(config, f"max_{n}", None) for n in ("target_positions", "position_embeddings")
    ]
    banned = [words[0] for words in settings.bad_words_ids or [] if len(words) == 1]
    languages = getattr(settings, "lang_to_id", None) or {}
    tasks = getattr(config, "task_specific_params", None) or {}
    return {
        "context": next(filter(None, limits), LONGEST_CONTEXT)
        if config.is_encoder_decoder
        else longest_input,
        "start_tokens": start_tokens(model),
        "end_tokens": listed(settings.eos_token_id),
        "suppressed_tokens": listed(settings.suppress_tokens) + banned,
        "suppressed_first_tokens": listed(settings.begin_suppress_tokens),
        "languages": {name.strip("<|>"): token for name, token in languages.items()},
        "repetition_penalty": settings.repetition_penalty or 1,
        "no_repeat_ngram_size": settings.no_repeat_ngram_size or 0,
        "min_length": settings.min_length or 0,
        "chats": bool(getattr(tokenizer, "chat_template", None)),
        "prefixes": {name: task["prefix"] for name, task in tasks.items() if task.get("prefix")},
    }


def save_files(model: Any, tokenizer: Any, folders: list[Path], capture: Path) -> None:
    """The publisher's own files, where there are any, since older libraries can read those."""
    target = capture / "tokenizer"
    model.config.save_pretrained(target)
    has_whole_tokenizer = any((folder / "tokenizer.json").exists() for folder in folders)
    if tokenizer is not None and not has_whole_tokenizer:
        tokenizer.save_pretrained(target)
    for folder in folders:
        for name in CONFIGURATIONS + (TOKENIZER_FILES if has_whole_tokenizer else ()):
            if (folder / name).is_file():
                shutil.copyfile(folder / name, target / name)


def make_generating(loaded: Loaded, forward: Any, folders: list[Path]) -> None:
    """`forward` is that of the model's own class. A later folder's files replace an earlier's."""
    longest = loaded.card.get("text", {}).get("longest", LONGEST_CONTEXT)
    loaded.card["generation"] = settings_of(loaded.model, loaded.tokenizer, longest)
    loaded.generating_forward = forward
    loaded.save_sidecars = partial(save_files, loaded.model, loaded.tokenizer, folders)
    loaded.tokenizer = None
