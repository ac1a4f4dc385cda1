"""Hugging Face models that take a waveform, as wav2vec2 does, or its spectrogram, as Whisper."""

from pathlib import Path
from typing import Any

import numpy as np
from torch import Tensor
from transformers import AutoFeatureExtractor

from .loaded import EXAMPLE_BATCH, Loaded, replace_forward
from .protocol import Refusal
from .transformers_text import load_tokenizer


def example_waveform(extractor: Any, name: str) -> tuple[Tensor, dict[str, Any]]:
    """A second of noise as the model gets it, and the card's steps, which must give the same."""
    rate, normalizes = extractor.sampling_rate, bool(getattr(extractor, "do_normalize", False))
    noise = np.random.default_rng(0).uniform(-0.2, 0.3, rate).astype(np.float32)
    expected = (noise - noise.mean()) / noise.std() if normalizes else noise
    given = extractor(noise, sampling_rate=rate, return_tensors="pt")["input_values"]
    if given.shape != (1, rate) or not np.allclose(given[0], expected, atol=1e-3):
        raise Refusal("unknown_task", name)
    return given, {"sample_rate": rate, "normalize": normalizes}


def example_spectrogram(extractor: Any, name: str) -> tuple[Tensor, dict[str, Any]]:
    """The engine computes Whisper's log-mel spectrogram, and no other."""
    if type(extractor).__name__ != "WhisperFeatureExtractor":
        raise Refusal("unknown_task", name)
    rate = extractor.sampling_rate
    noise = np.random.default_rng(0).uniform(-0.2, 0.3, rate).astype(np.float32)
    given = extractor(noise, sampling_rate=rate, return_tensors="pt")["input_features"]
    steps = {"window": extractor.n_fft, "hop": extractor.hop_length}
    return given, {"sample_rate": rate, "log_mel": steps}


def alphabet_of(tokenizer: Any, size: int) -> list[str]:
    """What each class of a CTC head writes. The blank and most special tokens write nothing."""
    gap = getattr(tokenizer, "word_delimiter_token", None)
    special = {*tokenizer.all_special_tokens, None} - {tokenizer.unk_token}
    tokens = tokenizer.convert_ids_to_tokens(list(range(size)))
    letters = [
        " " if gap and token == gap else "" if token in special else token for token in tokens
    ]
    if "Phoneme" in type(tokenizer).__name__:  # each phoneme is scored as a word
        return [f"{letter} " if letter.strip() else "" for letter in letters]
    lowers = getattr(tokenizer, "do_lower_case", False)
    return [letter.lower() if lowers else letter for letter in letters]


def describe(model: Any, folder: Path, card: dict[str, Any], *, trust_code: bool) -> Loaded:
    try:
        extractor = AutoFeatureExtractor.from_pretrained(folder, trust_remote_code=trust_code)
    except OSError as error:
        raise Refusal("unusable_model", "its folder has no preprocessor_config.json.") from error
    if model.main_input_name == "input_features":
        features, card["audio"] = example_spectrogram(extractor, type(model).__name__)
        inputs = {"input_features": features.repeat(EXAMPLE_BATCH, 1, 1)}
        tokenizer = load_tokenizer(folder, trust_code=trust_code)
        return Loaded(model, kwargs=inputs, card=card, tokenizer=tokenizer)
    waveform, card["audio"] = example_waveform(extractor, type(model).__name__)
    if card["task"] == "speech":
        tokenizer = load_tokenizer(folder, trust_code=trust_code)
        if tokenizer is None:
            raise Refusal("unusable_model", "its folder has no vocab.json.")
        card["alphabet"] = alphabet_of(tokenizer, model.config.vocab_size)
    elif card["task"] == "embedding":  # one vector for each frame, and none for the clip
        card["task"] = "other"
    original = type(model).forward

    def forward(self: Any, input_values: Tensor) -> dict[str, Tensor]:
        name, first = next(iter(original(self, input_values).items()))
        return {name: first}

    replace_forward(model, forward)
    return Loaded(model, args=(waveform.repeat(EXAMPLE_BATCH, 1),), card=card, sample_axes=(1,))
