"""ResNet-18, from a float file and 128 photos to static int8, as whole processes."""

import json
import os
from functools import partial
from pathlib import Path

from measuring import THREADS, Bench, Run, in_turns, on, peaks_of, ratios, seconds_of
from peers import import_torchao
from resnet_files import (
    PREPROCESSING,
    SAMPLES,
    export_timm_model,
    held_out_photos,
    photo_table,
    photos_with_held_out,
    repeated_photos,
)

# Which batch size is a peer's best differs between time and memory, so both are run.
BATCHES = (1, 8)
SPEED_WANTED = {"ONNX Runtime": 1.5, "torchao": 2.5}


def compress(
    bench: Bench, threads: int, model: Path, *given: object, samples: int = SAMPLES
) -> Run:
    recipe = {"targets": [{}], "calibration_steps": samples // 8, "data": PREPROCESSING}
    run = bench.compress(threads, model, "--calibration", *given, "--recipe", json.dumps(recipe))
    if (used := json.loads(run.output)["calibration_samples"]) != samples:
        raise RuntimeError(f"{used} samples were used, not {samples}")
    return run


def measure_whole(bench: Bench) -> None:
    os.environ["PYTHONPATH"] = str(import_torchao())
    pt2, onnx = export_timm_model(bench)
    photos, with_held_out = photo_table(bench), photos_with_held_out(bench)
    flows = {"ONNX Runtime": ("ort_static", onnx), "torchao": ("torchao_static", pt2)}
    contenders = {}
    for threads in THREADS:
        contenders["Bitpress", threads, 0] = partial(compress, bench, threads, pt2, with_held_out)
        for name, (flow, file) in flows.items():
            for batch in BATCHES:
                arguments = (file, photos, batch, file.with_stem("int8"))
                contenders[name, threads, batch] = partial(bench.peer, threads, flow, *arguments)
    runs = in_turns(contenders, bench.rounds)

    for threads in THREADS:
        ours = runs["Bitpress", threads, 0]
        bench.show(f"Bitpress, {on(threads)}: s", seconds_of(ours))
        bench.show(f"Bitpress, {on(threads)}: MiB", peaks_of(ours))
        for name, wanted in SPEED_WANTED.items():
            seconds = min((seconds_of(runs[name, threads, b]) for b in BATCHES), key=sum)
            peaks = min((peaks_of(runs[name, threads, b]) for b in BATCHES), key=sum)
            bench.show(f"{name}, {on(threads)}: s", seconds)
            bench.show(f"{name}, {on(threads)}: MiB", peaks)
            speed, memory = ratios(seconds, seconds_of(ours)), ratios(peaks_of(ours), peaks)
            bench.at_least(f"speed over {name}'s, {on(threads)}", speed, wanted)
            bench.at_most(f"memory over {name}'s, {on(threads)}", memory, 1)
    one, two = (seconds_of(runs["Bitpress", threads, 0]) for threads in THREADS)
    bench.at_least("speed of two threads over one", ratios(one, two), 1.7)


def measure_samples(bench: Bench) -> None:
    pt2, _ = export_timm_model(bench)
    photos = {times: repeated_photos(bench, times) for times in (1, 10)}
    held_out = ("--evaluation", held_out_photos(bench))
    for threads in THREADS:
        contenders = {
            times: partial(
                compress, bench, threads, pt2, folder, *held_out, samples=SAMPLES * times
            )
            for times, folder in photos.items()
        }
        runs = in_turns(contenders, bench.rounds)
        growth = ratios(peaks_of(runs[10]), peaks_of(runs[1]))
        bench.at_most(f"memory with 1280 samples over 128, {on(threads)}", growth, 1.1)
