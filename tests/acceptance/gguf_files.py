"""GGUF files beside llama.cpp's own quantizer, judged by llama-perplexity and llama-cli."""

import os
import re
import shutil
import subprocess
import time

from defaults import SMOLLM


class LlamaCpp:
    """Its programs, with the float file of one model as their reference."""

    def __init__(self, context, model):
        self.context, self.folder = context, context.install("llama-cpp") / "programs/bin"
        self.texts, scratch = context.data / "wikitext2", context.scratch
        export = ("compress", f"hf:{model}", "--format", "gguf", "--preset", "float")
        few = scratch / "few.txt"
        few.write_text((self.texts / "calibration.txt").read_text()[:8000])
        context.programs.succeed(*export, "--calibration", few, "-o", scratch / "float")
        self.float_file, self.scores = scratch / "float/model.gguf", scratch / "scores"
        text = ("-f", self.texts / "test.txt", "--chunks", 16)
        self.run("perplexity", "-m", self.float_file, *text, "--kl-divergence-base", self.scores)
        self.importance = scratch / "importance.gguf"
        text = ("-f", self.texts / "calibration.txt", "--chunks", 32, "--no-ppl")
        self.run("imatrix", "-m", self.float_file, *text, "-o", self.importance)

    def run(self, name, *arguments):
        command = [self.folder / f"llama-{name}", *map(str, arguments)]
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=True
        )
        return done.stdout + done.stderr

    def divergence(self, file):
        base = ("--kl-divergence-base", self.scores, "--kl-divergence")
        return float(
            re.search(r"Mean +KLD: +([\d.]+)", self.run("perplexity", "-m", file, *base))[1]
        )

    def quantize(self, name):
        file = self.context.scratch / f"{name}.gguf"
        self.run("quantize", "--imatrix", self.importance, self.float_file, file, name)
        return file


def check_against(llama_cpp, model, name, *options, most=None):
    """Searches within the size of llama.cpp's file of that type, and gives the winner."""
    context, peer = llama_cpp.context, llama_cpp.quantize(name)
    table, bundle, start = context.table, context.scratch / name, time.monotonic()
    limit = min(peer.stat().st_size / 1e6, most or float("inf"))
    found = context.programs.succeed(
        *("search", f"hf:{model}", "--format", "gguf", "--max-size", limit, *options),
        *("--calibration", llama_cpp.texts / "calibration.txt", "--hold-out", "-o", bundle),
    )
    if kept := os.environ.get("BITPRESS_KEEP_BUNDLES"):
        shutil.copytree(bundle, f"{kept}/{table.name}-{name}", dirs_exist_ok=True)
    file, minutes = bundle / "model.gguf", (time.monotonic() - start) / 60
    chosen = next(c["description"] for c in found["candidates"] if c["chosen"])
    table.row(f"at {name}'s size, in {minutes:.0f} minutes", chosen)
    table.at_most("MB", file.stat().st_size / 1e6, limit)
    ours, theirs = map(llama_cpp.divergence, (file, peer))
    table.at_most(f"KL over llama.cpp's: {ours:.4f} and {theirs:.4f}", ours / theirs, 0.7)
    return file


def check_gguf_smollm(context):
    llama_cpp = LlamaCpp(context, SMOLLM)
    file = check_against(llama_cpp, SMOLLM, "IQ4_XS", most=90.9)
    question = ("-p", "What is the capital of France?", "--single-turn", "--temp", 0, "-n", 40)
    context.table.holds("llama-cli chats", "Paris" in llama_cpp.run("cli", "-m", file, *question))
    check_against(llama_cpp, SMOLLM, "Q4_K_M", "--time-budget", 0)
