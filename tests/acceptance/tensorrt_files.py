"""Default bundles for TensorRT. Without a GPU, ONNX Runtime runs their nodes as written."""

import onnxruntime
from classifiers import RESNET18, classifier
from defaults import MOBILE, export, unlabelled_photos
from hub_models import DISTILBERT
from judge import run_session


def check_tensorrt(context):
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
        size = report["size_bytes"] / report["float_size_bytes"]
        context.table.row(f"{title}: size, dB", f"{size:.3f}, {subject.sqnr(logits):.1f}")
