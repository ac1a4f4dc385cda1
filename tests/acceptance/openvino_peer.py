"""Quantizes with NNCF, and runs its file and others on OpenVINO as it comes, in NNCF's environment.

openvino_peer.py FLOAT.onnx SAMPLES.pickle OURS.xml RESULT.pickle
"""

import pickle
import statistics
import sys
import time
from pathlib import Path

import nncf
import numpy as np
import openvino

ROUNDS, CALLS = 30, 5


def main(source, samples, ours, result):
    calibration, evaluation, example = pickle.loads(Path(samples).read_bytes())
    core = openvino.Core()
    items = [
        [array[i : i + 1] for array in batch] for batch in calibration for i in range(len(batch[0]))
    ]
    # Its guide asks for this on a transformer, and without it DistilBERT loses 30 points.
    kind = nncf.ModelType.TRANSFORMER if len(example) > 1 else None
    peer = nncf.quantize(core.read_model(source), nncf.Dataset(items), model_type=kind)
    requests = [core.compile_model(m, "CPU").create_infer_request() for m in (ours, peer)]
    logits = [np.concatenate([r.infer(batch)[0] for batch in evaluation]) for r in requests]
    times = ([], [])
    for _ in range(ROUNDS):
        for series, request in zip(times, requests, strict=True):
            request.infer(example)  # wakes its threads
            for _ in range(CALLS):
                start = time.perf_counter()
                request.infer(example)
                series.append(time.perf_counter() - start)
    speed = statistics.median(times[1]) / statistics.median(times[0])
    Path(result).write_bytes(pickle.dumps((logits, speed)))


if __name__ == "__main__":
    main(*sys.argv[1:])
