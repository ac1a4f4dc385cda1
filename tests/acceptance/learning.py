"""What learning wins back, judged on ONNX Runtime, and beside NNCF and auto-round."""

import argparse
import json
import os
import subprocess
import time
from pathlib import Path
from unittest import mock

import numpy as np
import onnx
import torch
import transformers
from classifiers import RESNET18, RESNET50, classifier
from defaults import MOBILE, SMOLLM
from generation_judges import OnnxDecoder, divergences
from hub_models import DISTILBERT, read_rows
from judge import onnx_session, run_session
from repairs import logits_of
from suite import python_with
from timing import session_time_ratio

CHUNK, CHUNKS = 512, 16


def timed(context, most_minutes, export):
    """With an empty cache, since what an earlier run has learned would spare the work."""
    start = time.monotonic()
    with mock.patch.dict(os.environ, BITPRESS_CACHE=str(context.scratch / "cache")):
        result = export()
    context.table.at_most("minutes", (time.monotonic() - start) / 60, most_minutes)
    return result


def export_classifier(context, name, *arguments):
    subject = classifier(context, name)
    file = timed(context, 20, lambda: subject.compress(context, *arguments))
    report = json.loads(file.with_name("report.json").read_text())
    for note in report["notes"]:
        if "held-out loss" in note or "skipped" in note or "learn" in note:
            print(f"    {note}")
    context.table.row("layers raised", len(report["quality"]["raised"]))
    return subject, file


def check_points(context, subject, file, most):
    logits = logits_of(subject, file)
    lost, half = subject.loss(logits)
    agreement = (logits.argmax(1) == subject.logits.argmax(1)).mean()
    context.table.at_most(f"points lost (+- {half:.2f}; {agreement:.1%} agree)", lost, most)
    return logits


def speed_of(subject, file):
    sessions = (onnx_session(at, threads=1) for at in (subject.float_file, file))
    return session_time_ratio(*sessions, subject.example, 200)


def multiplications_in(subject, file):
    """By weights, for the subject's example: all, and those that ONNX Runtime does in int8."""
    optimized = subject.scratch / "optimized.onnx"
    session = onnx_session(file, optimized_copy=optimized, profile=subject.scratch / "profile")
    run_session(session, subject.example)
    weights = {t.name: t.dims for t in onnx.load(optimized).graph.initializer}
    nodes = {node.name: node for node in onnx.load(optimized).graph.node}
    counts = {False: 0, True: 0}
    for event in json.loads(Path(session.end_profiling()).read_text()):
        node = nodes.get(event["name"].removesuffix("_kernel_time"))
        if node is None or not any(kind in node.op_type for kind in ("Conv", "Gemm", "MatMul")):
            continue
        shape = next(
            (weights[name] for name in node.input[1:] if len(weights.get(name, ())) > 1), None
        )
        if shape is not None and tuple(shape[1:]) != (1, 1, 1):  # which only scales a gate
            (result,) = event["args"]["output_type_shape"][0].values()
            outputs = shape[0] if "Conv" in node.op_type else result[-1]
            counts[node.op_type.startswith("Q")] += np.prod(result) * np.prod(shape) / outputs
    return sum(counts.values()), counts[True]


def nncf_file(context, subject):
    np.save(
        context.scratch / "calibration.npy", np.concatenate([b[0] for b in subject.calibration])
    )
    python = python_with("nncf", "nncf", "onnx", "onnxruntime")
    file, start = context.scratch / "nncf.onnx", time.monotonic()
    command = [python, Path(__file__).with_name("nncf_peer.py"), subject.float_file]
    command += [context.scratch / "calibration.npy", file]
    no_telemetry = os.environ | {"CI": "true", "NNCF_CI": "1"}
    subprocess.run(command, check=True, env=no_telemetry, stdout=subprocess.DEVNULL)
    return file, (time.monotonic() - start) / 60


def check_mobile_net(context, name, most_lost, least_speed=None, settings=("--preset", "thorough")):
    subject, file = export_classifier(context, name, *settings)
    check_points(context, subject, file, most_lost)
    if least_speed:
        context.table.at_least("speed over float", speed_of(subject, file), least_speed)
    else:
        context.table.row("speed over float", f"{speed_of(subject, file):.2f}")
        whole, in_int8 = multiplications_in(subject, file)
        context.table.at_least("share of the multiplications in int8", in_int8 / whole, 0.9)
    peer, minutes = nncf_file(context, subject)
    figures = f"{subject.loss(logits_of(subject, peer))[0]:.2f}, {speed_of(subject, peer):.2f}"
    context.table.row(f"NNCF in {minutes:.1f} minutes: points lost, speed", figures)


def check_learned_small(context):
    """What `thorough` tunes to, but kept in int8, which the preset gives up as hardly faster."""
    repairs = ["bias_correction", "equalization", "safe_scales", "gate_scales", "channel_padding"]
    repairs += ["gptq", "block_reconstruction", "distillation"]
    recipe = {"targets": [{"scheme": "int8_static"}], "observer": "output", "repair": repairs}
    check_mobile_net(context, MOBILE[0], 2, settings=("--recipe", json.dumps(recipe)))


def check_learned_large(context):
    check_mobile_net(context, MOBILE[1], 1, 1.2)


def check_learned_efficientnet(context):
    check_mobile_net(context, MOBILE[2], 1, 1.2)


def check_int4_resnet(context, name, least_decibels):
    subject, file = export_classifier(context, name, "--preset", "smallest-thorough")
    logits = check_points(context, subject, file, 0.5)
    context.table.at_least("SQNR, dB", subject.sqnr(logits), least_decibels)
    context.table.row(
        "size over float", f"{file.stat().st_size / subject.float_file.stat().st_size:.3f}"
    )


def check_learned_resnet18(context):
    check_int4_resnet(context, RESNET18, 28.9 + 2)


def check_learned_resnet50(context):
    check_int4_resnet(context, RESNET50, 27.0 + 2)


def check_pruned(context, name, amount, most_lost, least_speed):
    recipe = json.dumps({"pruning": {"method": "importance", "amount": amount}})
    subject, file = export_classifier(context, name, "--recipe", recipe)
    check_points(context, subject, file, most_lost)
    before, after = (multiplications_in(subject, at)[0] for at in (subject.float_file, file))
    context.table.at_least("share of the multiplications removed", 1 - after / before, amount)
    context.table.at_least("speed over float", speed_of(subject, file), least_speed)
    baseline = subject.compress(context, "--preset", "float")
    sessions = (onnx_session(at, threads=1) for at in (baseline, file))
    ratio = session_time_ratio(*sessions, subject.example, 200)
    share = 1 - after / multiplications_in(subject, baseline)[0]
    context.table.row("share removed from Bitpress's own float file", f"{share:.3f}")
    context.table.at_least("speed over Bitpress's own float file", ratio, least_speed)


def check_pruned_distilbert(context):
    check_pruned(context, DISTILBERT, 0.3, 1, 1.25)


def check_pruned_resnet50(context):
    check_pruned(context, RESNET50, 0.2, 2, 1)


def texts_of(context):
    reviews = read_rows(context.data / "sst2/dev.tsv", "\t")
    return {
        "WikiText-2": (context.data / "wikitext2/test.txt").read_text(encoding="utf-8"),
        "film reviews": "\n".join(row["sentence"] for row in reviews),
        "Python code": Path(argparse.__file__).read_text(encoding="utf-8"),
    }


def mean_kl(model, scorers, text):
    """As llama-perplexity takes it: over the second half of each chunk."""
    ids = transformers.AutoTokenizer.from_pretrained(SMOLLM)(text, return_tensors="pt").input_ids
    half, nats = slice(CHUNK // 2, -1), []
    for chunk in ids.split(CHUNK, 1)[:CHUNKS]:
        expected = model(chunk).logits[:, half]
        nats.append([divergences(expected, score(chunk)[:, half]).mean() for score in scorers])
    return np.mean(nats, 0)


def float_smollm():
    return transformers.AutoModelForCausalLM.from_pretrained(SMOLLM, dtype=torch.float32)


@torch.no_grad()
def check_learned_smollm(context):
    bundle, plain = context.scratch / "bundle", context.scratch / "plain"
    common = (
        f"hf:{SMOLLM}",
        "--calibration",
        context.data / "wikitext2/calibration.txt",
        "--hold-out",
    )
    search = ("search", *common, "--max-size", 91, "-o", bundle)
    found = timed(context, 60, lambda: context.programs.succeed(*search))
    context.table.at_most("MB", found["size_bytes"] / 1e6, 91)
    context.table.row("layers", next(c["description"] for c in found["candidates"] if c["chosen"]))
    for candidate in found["candidates"]:
        figures = f"{candidate['loss']['value']:.2f} points, {candidate['sqnr_db']:.1f} dB"
        print(f"    {candidate['size_bytes'] / 1e6:.1f} MB, {figures}: {candidate['description']}")
    recipe = ("--recipe", bundle / "recipe.json", "--time-budget", 0, "--max-drop", "none")
    context.programs.succeed("compress", *common, *recipe, "-o", plain)
    decoders = [OnnxDecoder(at) for at in (bundle, plain)]
    scorers = [lambda ids, decoder=decoder: decoder.score(ids.numpy()) for decoder in decoders]
    model = float_smollm()
    for name, text in texts_of(context).items():
        learned, unlearned = mean_kl(model, scorers, text)
        what = f"KL on {name}, against that without learning"
        context.table.at_most(what, learned, round(unlearned, 4))
        if name == "WikiText-2":
            context.table.at_most(f"KL on {name}", learned, 0.06)


@torch.no_grad()
def check_auto_round(context):
    # It needs a fuller pyarrow than the build's, and pip installs one only in another version.
    python = python_with("auto-round", "auto-round", "pyarrow!=25.0.0", shares_torch=True)
    file, start = context.scratch / "weights.pt", time.monotonic()
    command = [python, Path(__file__).with_name("auto_round_peer.py"), SMOLLM]
    subprocess.run([*command, context.data / "wikitext2/calibration.txt", file], check=True)
    context.table.row("minutes", f"{(time.monotonic() - start) / 60:.1f}")
    model, peer = float_smollm(), float_smollm()
    assert not peer.load_state_dict(torch.load(file), strict=False).unexpected_keys
    for name, text in texts_of(context).items():
        (nats,) = mean_kl(model, [lambda ids: peer(ids).logits.numpy()], text)
        context.table.row(f"KL on {name}, simulated, with a float embedding", f"{nats:.4f}")
