"""How soon the window appears, and how quickly it filters a very large tree."""

import json
import os
import statistics
import subprocess
import time

import torch
from torch import nn

STARTS = 7


def check_start(context):
    """From starting the process until the X server has its window on screen."""
    if "DISPLAY" not in os.environ:
        context.table.row("the window appears; needs an X server and xdotool", "", "", "skipped")
        return
    times = []
    for _ in range(STARTS + 1):
        start = time.perf_counter()
        environment = os.environ | {"XDG_CONFIG_HOME": str(context.scratch)}
        with subprocess.Popen([context.programs.folder / "bitpress"], env=environment) as program:
            search = ["xdotool", "search", "--onlyvisible", "--pid", str(program.pid)]
            while subprocess.run(search, capture_output=True, check=False).returncode != 0:
                assert program.poll() is None
                time.sleep(0.02)
            times.append(1000 * (time.perf_counter() - start))
            program.kill()
    warm = times[1:]
    context.table.row("the window appears, median ms", round(statistics.median(warm)))
    context.table.at_most(f"slowest of {STARTS} warm starts, ms", round(max(warm)), 1000)


def check_filter(context):
    def block():
        return nn.Sequential(nn.Linear(4, 4), nn.ReLU(), *(nn.Identity() for _ in range(7)))

    model = nn.Sequential(*(nn.Sequential(*(block() for _ in range(50))) for _ in range(40)))
    file = context.scratch / "wide.pt2"
    torch.export.save(torch.export.export(model.eval(), (torch.zeros(2, 4),)), file)
    texts = ["linear", "17.4", "e", "nothing", "int8", ""]
    command = [context.programs.folder / "time_window", "filter", file, *texts]
    result = json.loads(subprocess.check_output(command, env=context.window_environment()))
    context.table.at_least("modules", result["modules"], 20_000)
    context.table.holds("the filter finds every linear layer", result["rows"][0] == 1 + 40 + 4000)
    for text, rows, milliseconds in zip(texts, result["rows"], result["times"], strict=True):
        context.table.at_most(f"{text!r} leaves {rows} rows, ms", milliseconds, 100)
