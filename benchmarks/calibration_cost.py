"""What calibrating costs beside a bare pass, with live plots, and when the settings change."""

import json
import os
from functools import partial
from typing import Any

from classifiers import RESNET18
from hub_models import DISTILBERT
from measuring import (
    CALIBRATING,
    THREADS,
    VERIFYING,
    WRITING,
    Bench,
    in_turns,
    on,
    ratios,
    run_process,
)
from resnet_files import held_out_photos, photo_table, prepared_photos


def time_engine(bench: Bench, scenario: str, model: str, samples: object, threads: int) -> Any:
    command = (bench.program("time_engine"), scenario, f"hf:{model}", samples)
    return json.loads(run_process(threads, *command, threads, bench.rounds).output)


def on_the_command_line(bench: Bench, threads: int) -> float:
    samples = ("--calibration", photo_table(bench), "--evaluation", held_out_photos(bench))
    run = bench.compress(threads, f"hf:{RESNET18}", *samples, "--preset", "static", until=WRITING)
    return run.at(WRITING).seconds - run.at(CALIBRATING).seconds


def in_the_window(bench: Bench, threads: int) -> Any:
    samples = (photo_table(bench), bench.context.photos / "evaluation.csv")
    command = (bench.program("time_window"), "calibrate-once", f"hf:{RESNET18}", *samples)
    return json.loads(run_process(threads, *command).output)


def measure_window(bench: Bench) -> None:
    os.environ.update(bench.context.window_environment())
    for threads in THREADS:
        faces = {"command line": on_the_command_line, "window": in_the_window}
        contenders = {name: partial(face, bench, threads) for name, face in faces.items()}
        runs = in_turns(contenders, bench.rounds)
        first, whole = (
            [run[key] / 1000 for run in runs["window"]] for key in ("first_point", "calibration")
        )
        bench.show(f"first live point, {on(threads)}: s", first)
        bench.show(f"from the click to the calibration's end, {on(threads)}: s", whole)
        slowdown = ratios(whole, runs["command line"])
        bench.at_most(f"that over the command line's calibration, {on(threads)}", slowdown, 1.5)


def measure_observers(bench: Bench) -> None:
    # Photos that are prepared already, so that decoding does not thin out the ratio.
    subjects = {
        "ResNet-18": (RESNET18, prepared_photos(bench)),
        "DistilBERT": (DISTILBERT, bench.context.data / "sst2/calibration.tsv"),
    }
    for name, (model, samples) in subjects.items():
        for threads in THREADS:
            times = time_engine(bench, "calibration", model, samples, threads)
            for observer, both in times.items():
                cost = ratios(both["observed"], both["bare"])
                bench.at_most(f"{name}, {observer}, {on(threads)}: over a bare pass", cost, 1.2)


def measure_changes(bench: Bench) -> None:
    for threads in THREADS:
        times = time_engine(bench, "changes", RESNET18, photo_table(bench), threads)
        for change, rounds in times.items():
            what = f"another {change}, {on(threads)}"
            bench.context.table.holds(
                f"{what}: no new pass", all(CALIBRATING not in stages for stages in rounds)
            )
            bench.at_most(f"{what}: s to the file", [stages[VERIFYING] for stages in rounds], 2)
