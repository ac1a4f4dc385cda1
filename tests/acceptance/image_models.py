"""A timm classifier, from its hub name to both kinds of bundle. Python measures every figure."""

import csv
import re

import numpy as np
import timm
import torch
from judge import onnx_session, run_pt2, run_session, sqnr
from PIL import Image
from timing import session_time_ratio
from torch._inductor import config
from torch._inductor.utils import run_and_get_code

BATCH = 8
SAMPLES_TO_COMPARE = 16
SAMPLES_TO_SIMULATE = 96


class Reference:
    """The float model and its own pipeline, with its answers on the evaluation photos."""

    def __init__(self, hub_name, photos):
        self.model = timm.create_model(f"hf-hub:{hub_name}", pretrained=True).eval()
        transform = timm.data.create_transform(**timm.data.resolve_data_config(model=self.model))
        with (photos / "evaluation.csv").open() as file:
            rows = list(csv.DictReader(file))
        images = (Image.open(photos / row["file"]).convert("RGB") for row in rows)
        self.images = np.stack([transform(image).numpy() for image in images])
        self.labels = np.array([int(row["label"]) for row in rows])
        self.logits = self.over_all(lambda batch: self.model(torch.from_numpy(batch)).numpy())
        self.size = sum(tensor.nbytes for tensor in self.model.state_dict().values())
        layers = (torch.nn.Conv2d, torch.nn.Linear)
        self.layers = sum(isinstance(module, layers) for module in self.model.modules())

    def over_all(self, run, count=None):
        images = self.images[:count]
        return np.concatenate([run(images[i : i + BATCH]) for i in range(0, len(images), BATCH)])

    def top1(self, logits):
        return 100 * (logits.argmax(1) == self.labels).mean()


def check_against_float(name, reference, file, logits, table):
    table.at_most(
        f"{name}: size over the float weights'", file.stat().st_size / reference.size, 0.27
    )
    before, after = reference.top1(reference.logits), reference.top1(logits)
    table.at_most(f"{name}: top-1 points lost ({before:.2f} to {after:.2f})", before - after, 1)
    agreement = (logits.argmax(1) == reference.logits.argmax(1)).mean()
    table.row(
        f"{name}: agreement, SQNR", f"{agreement:.1%} {sqnr([reference.logits], [logits]):.1f} dB"
    )


def check_onnx(reference, file, report, scratch, table):
    session = onnx_session(file)
    logits = reference.over_all(lambda batch: run_session(session, [batch])[0])
    check_against_float("ONNX", reference, file, logits, table)

    image = reference.images[:1]
    float_file = scratch / "float.onnx"
    torch.onnx.export(reference.model, (torch.from_numpy(image),), float_file, dynamo=False)
    ratio = session_time_ratio(onnx_session(float_file), session, [image], calls=50)
    table.at_least("ONNX: speed over PyTorch's own float export, batch 1", ratio, 1.6)

    written = onnx_session(file, simulate=True)
    simulated = reference.over_all(lambda b: run_session(written, [b])[0], SAMPLES_TO_SIMULATE)
    expected, actual = reference.logits[: len(simulated)], logits[: len(simulated)]
    gap = abs(sqnr([expected], [actual]) - sqnr([expected], [simulated]))
    table.at_most("ONNX: dB from its unfused graph's SQNR", gap, 1)
    verified = report["verification"]
    gap = abs(verified["sqnr_db"] - verified["simulated_sqnr_db"])
    table.at_most("ONNX: dB from the engine's simulation", gap, 1)


def check_pt2(reference, file, table):
    for count in (1, 7):
        (logits,) = run_pt2(file, [reference.images[:count]])
        quality = sqnr([reference.logits[:count]], [logits])
        table.at_least(f".pt2: SQNR after torch.export.load, batch {count}", quality, 15)

    torch.compiler.reset()
    with config.patch(freezing=True):
        compiled = torch.compile(torch.export.load(file).module(), dynamic=False)
        _, sources = run_and_get_code(compiled, torch.from_numpy(reference.images[:BATCH]))
        logits = reference.over_all(lambda batch: compiled(torch.from_numpy(batch)).numpy())
    kernels = len(re.findall(r"onednn\.q(?:conv|linear)\w*_pointwise\S*\(", "".join(sources)))
    table.at_least(".pt2: int8 kernels under torch.compile", kernels, reference.layers)
    check_against_float(".pt2", reference, file, logits, table)


@torch.no_grad()
def check(hub_name, context):
    programs, photos, scratch, table = (
        context.programs,
        context.photos,
        context.scratch,
        context.table,
    )
    reference = Reference(hub_name, photos)
    source = f"hf:{hub_name}"
    dumped, _ = programs.dump(source, photos / "evaluation.csv", scratch, SAMPLES_TO_COMPARE)
    difference = np.abs(dumped["input"][0] - reference.images[:SAMPLES_TO_COMPARE]).max()
    table.at_most("preprocessing: largest difference from timm's", difference, 1e-5)
    expected = reference.logits[:SAMPLES_TO_COMPARE]
    error = np.abs(dumped["output"][0] - expected).max() / np.abs(expected).max()
    table.at_most("float outputs: relative difference from Python's", error, 1e-4)

    arguments = ("compress", source, "--calibration", photos / "calibration.csv", "--output")
    report = programs.succeed(*arguments, scratch / "onnx")
    check_onnx(reference, scratch / "onnx/model.onnx", report, scratch, table)
    programs.succeed(*arguments, scratch / "pt2", "--format", "pt2")
    check_pt2(reference, scratch / "pt2/model.pt2", table)


def check_resnet18(context):
    check("timm/resnet18.a1_in1k", context)


def check_resnet50(context):
    check("timm/resnet50.a1_in1k", context)
