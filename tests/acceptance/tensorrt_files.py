"""Default bundles for TensorRT. Without a GPU, ONNX Runtime runs their nodes as written, and
TensorRT for RTX, which needs none for that, parses them and builds their engines.
"""

import subprocess

import onnxruntime
from classifiers import RESNET18, classifier
from defaults import MOBILE, export, unlabelled_photos
from hub_models import DISTILBERT
from judge import run_session
from suite import python_with

BUILD = """
import sys, tensorrt_rtx_bindings as trt
log = trt.Logger(trt.Logger.ERROR)
builder = trt.Builder(log)
network = builder.create_network(1 << int(trt.NetworkDefinitionCreationFlag.STRONGLY_TYPED))
parser = trt.OnnxParser(network, log)
assert parser.parse_from_file(sys.argv[1])
settings, profile = builder.create_builder_config(), builder.create_optimization_profile()
for port in map(network.get_input, range(network.num_inputs)):
    shapes = ([free if n < 0 else n for n in port.shape] for free in (1, 8, 64))
    profile.set_shape(port.name, *shapes)
settings.add_optimization_profile(profile)
assert builder.build_serialized_network(network, settings) is not None
"""


def check_tensorrt(context):
    python = python_with("tensorrt", "tensorrt-rtx-cu13-libs", "tensorrt-rtx-cu13-bindings")
    options = onnxruntime.SessionOptions()
    options.add_session_config_entry("session.disable_quant_qdq", "1")
    for name in (RESNET18, MOBILE[1], DISTILBERT):
        subject = classifier(context, name)
        samples = subject.calibration_file if subject.takes_text else unlabelled_photos(context)
        folder, report, title = export(context, name, samples, "--format", "onnx-tensorrt")
        session = onnxruntime.InferenceSession(folder / "model.onnx", options)
        logits = subject.over(lambda batch, session=session: run_session(session, batch)[0])
        lost, half = subject.loss(logits)
        context.table.at_most(f"{title}: points lost (+- {half:.2f})", lost, 1.5)
        built = subprocess.run([python, "-c", BUILD, folder / "model.onnx"], check=False)
        context.table.holds(f"{title}: TensorRT for RTX builds an engine", built.returncode == 0)
        size = report["size_bytes"] / report["float_size_bytes"]
        context.table.row(f"{title}: size, dB", f"{size:.3f}, {subject.sqnr(logits):.1f}")
