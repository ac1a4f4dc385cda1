"""python load_example.py "A PROMPT"    answers, continues or translates a text
python load_example.py CLIP...       transcribes sound files, with the packages soundfile and soxr
python load_example.py --chat        goes on answering the lines that you type

The package transformers prepares the inputs, with jinja2 for a chat template; it needs no torch
for that. Without arguments, this scores the bundle's probe and prints the scores' shape.
"""

import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

MOST_NEW_TOKENS = 256


def show(tokenizer: Any, tokens: Iterator[int]) -> str:
    """Prints the text as it is written."""
    written, shown = [], ""
    for token in tokens:
        written.append(token)
        text = tokenizer.decode(written, skip_special_tokens=True).lstrip()
        if not text.endswith("\ufffd"):  # a character may take several tokens
            print(text[len(shown) :], end="", flush=True)
            shown = text
    print()
    return shown


def parts_of(file: str, rate: int, longest: int) -> Iterator[Any]:
    """A long clip is split at the quietest moment in the last third of each part."""
    import soundfile
    import soxr

    channels, own_rate = soundfile.read(file, dtype="float32", always_2d=True)
    sound = channels.mean(axis=1)
    sound = sound if own_rate == rate else soxr.resample(sound, own_rate, rate)
    while len(sound) > longest:
        first = longest * 2 // 3
        energies = np.cumsum(np.square(np.append(0, sound[first:longest]), dtype=float))
        width = min(rate * 3 // 10, len(energies) // 2)
        cut = first + int(np.argmin(energies[width:] - energies[:-width])) + width // 2
        yield sound[:cut]
        sound = sound[cut:]
    yield sound


def transcribe(model: dict[str, Any], decoder: Any, tokenizer: Any, file: str) -> None:
    from transformers import AutoFeatureExtractor

    extractor = AutoFeatureExtractor.from_pretrained(model["folder"])
    rate = extractor.sampling_rate
    for part in parts_of(file, rate, extractor.n_samples):
        features = extractor(part, sampling_rate=rate, return_tensors="np")["input_features"]
        show(tokenizer, decoder.write({"input_features": features}, [], sys.maxsize))


def answer(model: dict[str, Any], decoder: Any, tokenizer: Any, chat: list[Any]) -> str:
    settings = model["generation"]
    if settings["chats"]:
        text = tokenizer.apply_chat_template(chat, add_generation_prompt=True, tokenize=False)
        ids = tokenizer(text, add_special_tokens=False)["input_ids"]
    else:
        ids = tokenizer(chat[-1]["content"])["input_ids"]
    has_encoder = bool(settings["start_tokens"])
    most = model["text"]["longest"] if has_encoder else settings["context"] - 1
    if len(ids) > most:
        raise SystemExit(f"The prompt has {len(ids)} tokens, but the model takes at most {most}.")
    source = {"input_ids": np.array([ids]), "attention_mask": np.ones((1, len(ids)), np.int64)}
    return show(tokenizer, decoder.write(source, [] if has_encoder else ids, MOST_NEW_TOKENS))


def main(load: Callable[..., Any], decoder_class: Callable[..., Any]) -> None:
    bundle = Path(__file__).parent
    metadata = json.loads((bundle / "compression_metadata.json").read_text(encoding="utf-8"))
    card = json.loads((bundle / "model_card.json").read_text(encoding="utf-8"))
    model = card | metadata | {"folder": bundle}
    decoder, arguments = decoder_class(*load(model), card["generation"]), sys.argv[1:]
    if not arguments:
        with np.load(bundle / "probe.npz") as file:
            probe = [file[name] for name in sorted(file) if name.startswith("input_")]
        names = ["input_features"] if "audio" in card else ["input_ids", "attention_mask"]
        cache = decoder.start(dict(zip(names, probe, strict=False)))
        print("logits", decoder.step(cache, probe[-2]).shape)
        return

    from transformers import AutoTokenizer

    tokenizer, chat = AutoTokenizer.from_pretrained(bundle), []
    if "audio" in card:
        for clip in arguments:
            transcribe(model, decoder, tokenizer, clip)
        return
    for prompt in map(str.strip, sys.stdin) if arguments == ["--chat"] else [" ".join(arguments)]:
        chat.append({"role": "user", "content": prompt})
        chat.append({"role": "assistant", "content": answer(model, decoder, tokenizer, chat)})
