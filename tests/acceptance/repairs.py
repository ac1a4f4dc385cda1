"""The slow repairs on real models, beside the peers. Python measures every figure."""

import json
import math
import time

import numpy as np
import torch
import transformers
from classifiers import RESNET18, RESNET50, classifier
from generation_judges import OnnxDecoder
from hub_models import DISTILBERT, DISTILGPT2, VIT, WINDOW
from judge import onnx_session, run_session
from peers import best_of_onnx_runtime, best_of_torchao
from timing import time_ratio


def logits_of(subject, file):
    session = onnx_session(file)
    return subject.over(lambda batch: run_session(session, batch)[0])


def check_thorough(context, name, most_lost):
    subject, table = classifier(context, name), context.table
    start = time.perf_counter()
    file = subject.compress(context, "--preset", "thorough")
    table.row("thorough: seconds", f"{time.perf_counter() - start:.0f}")
    logits = logits_of(subject, file)
    subject.check_loss(table, "thorough", logits, most_lost)

    peers = [
        best_of_onnx_runtime(subject, context.scratch, table, name in (VIT, DISTILBERT)),
        best_of_torchao(subject, table),
    ]
    for peer in peers:
        figures = f"{subject.sqnr(peer.logits):.1f} {subject.loss(peer.logits)[0]:.2f}"
        table.row(f"{peer.name}: dB, points lost ({peer.size / 1e6:.1f} MB)", figures)
    best = max(peers, key=lambda peer: subject.sqnr(peer.logits))
    table.at_least("dB over the better peer", subject.sqnr(logits) - subject.sqnr(best.logits), 2)
    table.at_most("bytes over its bytes", file.stat().st_size / best.size, 1.05)
    session = onnx_session(file)
    for peer in peers:
        ratio = time_ratio(lambda: run_session(session, subject.example), peer.run_example)
        what = f"latency over that of {peer.name.split(',')[0]}, batch 1"
        table.at_most(what, ratio, 1.05) if peer is best else table.row(what, f"{ratio:.3f}")


def check_thorough_resnet18(context):
    check_thorough(context, RESNET18, 0.5)


def check_thorough_resnet50(context):
    check_thorough(context, RESNET50, 0.5)


def check_thorough_vit(context):
    check_thorough(context, VIT, 0.8)


def check_thorough_distilbert(context):
    check_thorough(context, DISTILBERT, 0.8)


def int4_recipe(context, repairs, **settings):
    file = context.scratch / "recipe.json"
    targets = [{"scheme": "int4_weight_only"}]
    file.write_text(
        json.dumps({"targets": targets, "repair": repairs, "max_drop": "none"} | settings)
    )
    return file


def check_int4(context):
    for name in (RESNET18, RESNET50):
        subject, title = classifier(context, name), name.split("/")[1]
        nearest = logits_of(
            subject, subject.compress(context, "--recipe", int4_recipe(context, []))
        )
        figures = f"{subject.sqnr(nearest):.1f} {subject.loss(nearest)[0]:.2f}"
        context.table.row(f"{title}, nearest: dB, points lost", figures)
        file = subject.compress(
            context, "--recipe", int4_recipe(context, ["bias_correction", "gptq"])
        )
        subject.check_loss(context.table, f"{title}, GPTQ", logits_of(subject, file), 1.5)


@torch.no_grad()
def check_gptq(context):
    tokenizer = transformers.AutoTokenizer.from_pretrained(DISTILGPT2)
    text = (context.data / "wikitext2/test.txt").read_text(encoding="utf-8")
    windows = tokenizer(text, return_tensors="pt").input_ids.split(WINDOW, 1)[:-1:6]

    def perplexity(run):
        losses = [torch.nn.functional.cross_entropy(run(w)[0, :-1], w[0, 1:]) for w in windows]
        return math.exp(np.mean(losses))

    def after(repairs):
        folder = context.scratch / f"bundle{len(repairs)}"
        recipe = int4_recipe(context, repairs, calibration_steps=8, data={"max_length": WINDOW})
        context.programs.succeed(
            *("compress", f"hf:{DISTILGPT2}", "--recipe", recipe, "--output", folder),
            *("--calibration", context.data / "wikitext2/calibration.txt"),
        )
        decoder = OnnxDecoder(folder)
        return perplexity(lambda ids: torch.from_numpy(decoder.score(ids.numpy())))

    model = transformers.AutoModelForCausalLM.from_pretrained(DISTILGPT2)
    before, nearest, gptq = perplexity(lambda ids: model(ids).logits), after([]), after(["gptq"])
    context.table.at_least(
        f"share that GPTQ removes ({before:.2f}, {nearest:.2f}, {gptq:.2f})",
        (nearest - gptq) / (nearest - before),
        1 / 3,
    )
