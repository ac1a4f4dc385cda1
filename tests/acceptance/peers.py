"""The best static int8 that ONNX Runtime's quantizer and torchao make of a classifier.

Each tool's settings compete on the first evaluation samples, which can only favour the peers.
"""

import contextlib
import dataclasses
import io
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from judge import onnx_session, run_session
from onnxruntime import quantization as ort
from torch._inductor import config

TORCHAO = "0.18.0"
BATCHES_TO_CHOOSE_BY = 8
# Without VNNI the full range saturates, and the reduced one is each tool's best.
REDUCE_RANGE = "vnni" not in Path("/proc/cpuinfo").read_text()


@dataclasses.dataclass
class Peer:
    name: str
    size: int
    logits: np.ndarray
    run_example: Callable


def unpadded(subject):
    """The calibration samples; texts one by one, so that no range holds padding."""
    if not subject.takes_text:
        return subject.calibration
    return [
        [ids[None, : mask.sum()], mask[None, : mask.sum()]]
        for batch in subject.calibration
        for ids, mask in zip(*batch, strict=True)
    ]


class Reader(ort.CalibrationDataReader):
    def __init__(self, feeds):
        self.feeds, self.rest = feeds, iter(feeds)

    def get_next(self):
        return next(self.rest, None)

    def __len__(self):
        return len(self.feeds)

    def set_range(self, start_index, end_index):
        self.rest = iter(self.feeds[start_index:end_index])


def onnx_runtime_settings(is_transformer):
    products = ["MatMul", "Gemm"]
    # On a transformer, rounding anything but the layers' inputs only does harm.
    scope = {"op_types_to_quantize": [*products, "Conv", "Gather"]} if is_transformer else {}
    extras = {"CalibStridedMinMax": 1, "MatMulConstBOnly": True}
    extras["OpTypesToExcludeOutputQuantization"] = (
        [*products, "Conv"] if is_transformer else products
    )
    yield "MinMax", scope | {"extra_options": extras}
    for share in (99.999,) if is_transformer else (99.999, 99.9999):
        yield (
            f"Percentile {share}",
            scope
            | {
                "calibrate_method": ort.CalibrationMethod.Percentile,
                "extra_options": extras | {"CalibPercentile": share},
            },
        )


def static_files_of_onnx_runtime(subject, scratch, is_transformer):
    """Yields the name of each setting, and its file."""
    names = [f"input{index}" for index in range(len(subject.example))]
    ort.quant_pre_process(subject.float_file, scratch / "float.onnx", skip_symbolic_shape=True)
    feeds = [dict(zip(names, batch, strict=True)) for batch in unpadded(subject)]
    for name, settings in onnx_runtime_settings(is_transformer):
        file = scratch / f"{name}.onnx"
        with contextlib.redirect_stdout(io.StringIO()):
            ort.quantize_static(
                *(scratch / "float.onnx", file, Reader(feeds)),
                per_channel=True,
                reduce_range=REDUCE_RANGE,
                activation_type=ort.QuantType.QUInt8,
                **settings,
            )
        yield name, file


def best_of_onnx_runtime(subject, scratch, table, is_transformer):
    tried = []
    for name, file in static_files_of_onnx_runtime(subject, scratch, is_transformer):
        session = onnx_session(file)
        first = subject.over(lambda b, s=session: run_session(s, b)[0], BATCHES_TO_CHOOSE_BY)
        table.row(f"ONNX Runtime, {name}: SQNR on the first samples", f"{subject.sqnr(first):.1f}")
        tried.append((subject.sqnr(first), name, file))
    _, name, file = max(tried)
    session = onnx_session(file)
    return Peer(
        f"ONNX Runtime, {name}",
        file.stat().st_size,
        subject.over(lambda batch: run_session(session, batch)[0]),
        lambda: run_session(session, subject.example),
    )


def import_packages(name, *requirements):
    """From a folder of their own, which is returned, since nothing else needs them."""
    folder = Path(os.environ["BITPRESS_TOOLS"]) / name
    if not folder.exists():
        options = ["--quiet", "--no-deps", "--target", folder, *requirements]
        subprocess.run([sys.executable, "-m", "pip", "install", *options], check=True)
    sys.path.append(str(folder))
    return folder


def import_torchao():
    return import_packages(f"torchao-{TORCHAO}", f"torchao=={TORCHAO}")


def quantized_by_torchao(subject, observer_name):
    from torchao.quantization import pt2e
    from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e
    from torchao.quantization.pt2e.quantizer import x86_inductor_quantizer as x86

    settings = x86.get_default_x86_inductor_quantization_config(reduce_range=REDUCE_RANGE)
    observer = getattr(pt2e, observer_name).with_args(eps=2**-12)
    spec = dataclasses.replace(settings.input_activation, observer_or_fake_quant_ctr=observer)
    settings = dataclasses.replace(settings, input_activation=spec, output_activation=spec)
    inputs = tuple(map(torch.from_numpy, subject.calibration[0]))
    shapes = torch.export.ShapesCollection()
    for tensor in inputs:
        shapes[tensor] = dict.fromkeys(
            (0, 1) if subject.takes_text else (0,), torch.export.Dim.AUTO
        )
    # Only a strict export gets a ResNet's reused ReLU modules past the quantizer.
    strict = subject.name.startswith("timm/")
    graph = torch.export.export(subject.model, inputs, dynamic_shapes=shapes, strict=strict)
    quantizer = x86.X86InductorQuantizer().set_global(settings)
    prepared = prepare_pt2e(graph.module(check_guards=False), quantizer)
    for batch in unpadded(subject):
        prepared(*map(torch.from_numpy, batch))
    return convert_pt2e(prepared)


def stored_bytes(model):
    """Of the tensors that its graph reads. A saved file keeps the float weights too."""
    nodes = (node for node in model.graph.nodes if node.op == "get_attr" and node.users)
    tensors = dict(model.named_buffers()) | dict(model.named_parameters())
    return sum(tensors[name].nbytes for name in {node.target for node in nodes} & set(tensors))


@torch.no_grad()
def best_of_torchao(subject, table):
    import_torchao()
    longest = max(batch[0].shape[1] for batch in subject.evaluation)

    def call(model, batch):
        if subject.takes_text:  # one shape, so that it is compiled once
            batch = [np.pad(part, ((0, 0), (0, longest - part.shape[1]))) for part in batch]
        return model(*map(torch.from_numpy, batch)).numpy()

    tried = []
    for name in ("HistogramObserver", "MinMaxObserver"):
        model = quantized_by_torchao(subject, name)
        first = subject.over(lambda batch, m=model: call(m, batch), BATCHES_TO_CHOOSE_BY)
        table.row(f"torchao, {name}: SQNR on the first samples", f"{subject.sqnr(first):.1f}")
        tried.append((subject.sqnr(first), name, model))
    _, name, model = max(tried)
    torch.compiler.reset()
    compiled = torch.compile(model, dynamic=False)

    def run_example():
        with torch.no_grad(), config.patch(freezing=True):
            compiled(*map(torch.from_numpy, subject.example))

    with config.patch(freezing=True):
        logits = subject.over(lambda batch: call(compiled, batch))
    return Peer(f"torchao, {name}", stored_bytes(model), logits, run_example)
