"""How fast the exported files run on ONNX Runtime, beside those of its own quantizer."""

import statistics
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from classifiers import BATCH, RESNET18, RESNET50, classifier
from hub_models import DISTILBERT, VIT
from judge import onnx_session, run_session
from measuring import THREADS, Bench, in_turns, on, ratios
from onnxruntime import quantization
from onnxruntime.transformers import optimizer
from peers import REDUCE_RANGE, static_files_of_onnx_runtime

CALLS = 20  # in each round
JUDGED_SAMPLES = 256
DYNAMIC = "quantize_dynamic"


@dataclass
class File:
    name: str
    path: Path


def judged(bench: Bench, subject: Any, name: str, path: Path) -> File:
    session = onnx_session(path)
    logits = subject.over(lambda batch: run_session(session, batch)[0], JUDGED_SAMPLES // BATCH)
    agreement = (logits.argmax(1) == subject.logits[: len(logits)].argmax(1)).mean()
    sqnr = subject.sqnr(logits)
    bench.context.table.row(f"{name}: agreement, SQNR", f"{agreement:.1%} {sqnr:.1f} dB")
    return File(name, path)


def dynamic_files(bench: Bench, subject: Any) -> dict[str, Path]:
    """As it is usually called, and after the transformer optimizer with a scale for each row."""
    plain, fused, tuned = (bench.scratch / f"{name}.onnx" for name in ("plain", "fused", "tuned"))
    common = {"weight_type": quantization.QuantType.QInt8, "reduce_range": REDUCE_RANGE}
    # Its integer convolution is slower than the float one.
    common["op_types_to_quantize"] = ["MatMul", "Gather", "Attention", "EmbedLayerNormalization"]
    quantization.quantize_dynamic(subject.float_file, plain, **common)
    kind = "bert" if subject.takes_text else "vit"
    optimizer.optimize_model(str(subject.float_file), kind).save_model_to_file(str(fused))
    options = {"DefaultTensorType": 1}
    quantization.quantize_dynamic(fused, tuned, per_channel=True, extra_options=options, **common)
    return {DYNAMIC: plain, f"{DYNAMIC}, fused": tuned}


def milliseconds(
    files: list[File], inputs: Any, threads: int, rounds: int
) -> dict[str, list[float]]:
    """For each file the median call of each round. The files take turns call by call."""

    def call(session: Any) -> float:
        start = time.perf_counter()
        run_session(session, inputs)
        return 1000 * (time.perf_counter() - start)

    calls = {f.name: partial(call, onnx_session(f.path, threads=threads)) for f in files}
    in_turns(calls, 3)
    timed = [in_turns(calls, CALLS) for _ in range(rounds)]
    return {name: [statistics.median(times[name]) for times in timed] for name in calls}


def examples_of(subject: Any) -> dict[str, Any]:
    if not subject.takes_text:
        return {"1 photo": subject.example}
    ids = subject.example[0]
    return {
        f"{length} tokens": [np.resize(ids, (1, length)), np.ones((1, length), ids.dtype)]
        for length in (16, 128)
    }


def compare(bench: Bench, name: str, is_transformer: bool) -> None:
    subject = classifier(bench.context, name)
    subject.evaluation = subject.evaluation[: JUDGED_SAMPLES // BATCH]
    presets = ("default", "dynamic") if is_transformer else ("default",)
    our_paths = {f"Bitpress {p}": subject.compress(bench.context, "--preset", p) for p in presets}
    their_paths = dict(static_files_of_onnx_runtime(subject, bench.scratch, is_transformer))
    if is_transformer:
        their_paths |= dynamic_files(bench, subject)
    ours, theirs = (
        [judged(bench, subject, *entry) for entry in paths.items()]
        for paths in (our_paths, their_paths)
    )
    for example, inputs in examples_of(subject).items():
        for threads in THREADS:
            times = milliseconds(ours + theirs, inputs, threads, bench.rounds)
            report(
                bench,
                f"{example}, {on(threads)}",
                ours,
                theirs,
                times,
                1.2 if is_transformer else 1.05,
            )


def report(
    bench: Bench,
    case: str,
    ours: list[File],
    theirs: list[File],
    times: dict[str, list[float]],
    wanted: float,
) -> None:
    def fastest(files: list[File]) -> File:
        return min(files, key=lambda file: statistics.median(times[file.name]))

    for name, series in times.items():
        bench.show(f"{case}: {name}, ms", series)
    best = fastest(ours)
    rival = fastest(theirs)
    speed = ratios(times[rival.name], times[best.name])
    bench.at_least(f"{case}: {best.name} over {rival.name}", speed, wanted)


measure_resnet18 = partial(compare, name=RESNET18, is_transformer=False)
measure_resnet50 = partial(compare, name=RESNET50, is_transformer=False)
measure_vit = partial(compare, name=VIT, is_transformer=True)
measure_distilbert = partial(compare, name=DISTILBERT, is_transformer=True)
