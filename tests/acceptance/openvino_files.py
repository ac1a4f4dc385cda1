"""Default bundles for OpenVINO beside NNCF's default, both on OpenVINO with no setting."""

import os
import pickle
import subprocess
from pathlib import Path

from classifiers import RESNET50, classifier
from defaults import MOBILE, export, unlabelled_photos
from hub_models import DISTILBERT
from suite import python_with


def nncf_python():
    return python_with(
        "nncf-openvino", "nncf", "openvino==2026.5.1", "pillow", without=["openvino-telemetry"]
    )


def check_openvino(context):
    context.install("openvino")
    python, table = nncf_python(), context.table
    exchange, result = context.scratch / "samples.pickle", context.scratch / "result.pickle"
    for name in (RESNET50, MOBILE[1], DISTILBERT):
        subject = classifier(context, name)
        samples = subject.calibration_file if subject.takes_text else unlabelled_photos(context)
        folder, _, title = export(context, name, samples, "--format", "openvino")
        exchange.write_bytes(
            pickle.dumps((subject.calibration, subject.evaluation, subject.example))
        )
        command = [python, Path(__file__).with_name("openvino_peer.py"), subject.float_file]
        command += [exchange, folder / "model.xml", result]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        logits, speed = pickle.loads(result.read_bytes())
        (lost, half), (by_peer, _) = map(subject.loss, logits)
        table.at_most(f"{title}: points lost (+- {half:.2f}), against NNCF", lost, by_peer)
        table.at_least(f"{title}: dB, against NNCF", *map(subject.sqnr, logits))
        table.at_least(f"{title}: speed over NNCF's", speed, 0.95)

        narrow = os.environ | {"ONEDNN_MAX_CPU_ISA": "AVX2"}
        verified = context.programs.run("verify", folder, env=narrow)
        table.holds(f"{title}: verifies without VNNI", verified.code == 0)
