"""A MobileNet with no option, so with all its tuning, beside NNCF, as whole processes."""

import json
import os
from functools import partial
from unittest import mock

from defaults import MOBILE
from measuring import THREADS, Bench, Run, in_turns, on, ratios, run_process, seconds_of
from openvino_files import nncf_python
from resnet_files import PREPROCESSING, export_timm_model, photo_table


def measure_mobilenet(bench: Bench) -> None:
    pt2, onnx = export_timm_model(bench, MOBILE[1])
    recipe = json.dumps({"targets": [{}], "tune": True, "max_drop": 1, "data": PREPROCESSING})
    options = ("--calibration", photo_table(bench), "--label-column", "none", "--recipe", recipe)
    python = nncf_python()

    def run_nncf(threads: int) -> Run:
        files = (onnx, photo_table(bench), onnx.with_suffix(".xml"))
        with mock.patch.dict(os.environ, CI="true", NNCF_CI="1"):  # no telemetry
            return run_process(threads, python, "-m", "peer_flows.nncf_static", *files)

    for threads in THREADS:
        contenders = {
            "Bitpress": partial(bench.compress, threads, pt2, *options),
            "NNCF": partial(run_nncf, threads),
        }
        runs = in_turns(contenders, bench.rounds)
        for name, series in runs.items():
            bench.show(f"{name}, {on(threads)}: s", seconds_of(series))
        ours, theirs = map(seconds_of, runs.values())
        bench.at_most(f"time over NNCF's, {on(threads)}", ratios(ours, theirs), 2)
