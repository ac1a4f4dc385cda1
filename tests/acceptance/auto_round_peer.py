"""Rounds a language model's blocks to int4 with auto-round, in auto-round's environment.

Groups of 32 with 16-bit scales and an int8 embedding would make the same 90 MB. Its 200 steps for
each block are the default, but its default batch of 16,384 tokens would take most of a day here.

auto_round_peer.py MODEL TEXT WEIGHTS.pt
"""

import sys
from pathlib import Path

import torch
import transformers
from auto_round import AutoRound

WINDOW, WINDOWS, BATCH = 256, 256, 2


def main(name, text, result):
    model = transformers.AutoModelForCausalLM.from_pretrained(name, dtype=torch.bfloat16)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    ids = tokenizer(Path(text).read_text(encoding="utf-8"), return_tensors="pt").input_ids
    sizes = {"nsamples": WINDOWS, "seqlen": WINDOW, "batch_size": BATCH}
    windows = list(ids.split(WINDOW, 1)[:WINDOWS])
    rounder = AutoRound(
        model, tokenizer, bits=4, group_size=32, dataset=windows, device_map="cpu", **sizes
    )
    rounded, _ = rounder.quantize()
    layers = rounded.state_dict().items()
    torch.save({key: value for key, value in layers if key.endswith("_proj.weight")}, result)


if __name__ == "__main__":
    main(*sys.argv[1:])
