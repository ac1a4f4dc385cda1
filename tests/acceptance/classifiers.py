"""Four pretrained classifiers with their samples, in batches that Python has prepared."""

import csv
import functools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import timm
import torch
import transformers
from hub_models import DISTILBERT, VIT, read_rows
from judge import onnx_session, run_session, sqnr
from PIL import Image

RESNET18 = "timm/resnet18.a1_in1k"
RESNET50 = "timm/resnet50.a1_in1k"
BATCH = 8
SENTENCES = 256  # what the default recipe calibrates on


class Logits(torch.nn.Module):
    def __init__(self, model):
        super().__init__()
        self.model = model

    def forward(self, *inputs):
        return self.model(*inputs).logits


@dataclass
class Classifier:
    name: str
    scratch: Path
    model: torch.nn.Module
    calibration_file: Path
    evaluation_file: Path
    # Lists of batches, each a list with an array for each input.
    calibration: list
    evaluation: list
    labels: np.ndarray
    # One sample without padding, to time on.
    example: list
    # Reads and prepares the calibration samples anew.
    read_calibration: Callable

    @property
    def takes_text(self):
        return len(self.example) > 1

    def run(self, batch):
        with torch.no_grad():
            return self.model(*map(torch.from_numpy, batch)).numpy()

    @functools.cached_property
    def logits(self):
        session = onnx_session(self.float_file)  # on some processors twice as fast as PyTorch
        logits = self.over(lambda batch: run_session(session, batch)[0])
        assert sqnr([self.run(self.evaluation[0])], [logits[:BATCH]]) > 80
        return logits

    @functools.cached_property
    def float_file(self):
        """PyTorch's own export."""
        file = self.scratch / f"{self.name.split('/')[1]}.onnx"
        names = [f"input{index}" for index in range(len(self.example))]
        axes = {0: "batch", 1: "length"} if self.takes_text else {0: "batch"}
        inputs = tuple(map(torch.from_numpy, self.calibration[0]))
        free = dict.fromkeys(names, axes)
        torch.onnx.export(
            self.model, inputs, file, input_names=names, dynamic_axes=free, dynamo=False
        )
        return file

    def float_pass_from_files(self):
        return [self.run(batch) for batch in self.read_calibration()]

    def over(self, run, batches=None):
        return np.concatenate([run(batch) for batch in self.evaluation[:batches]])

    def sqnr(self, logits):
        return sqnr([self.logits[: len(logits)]], [logits])

    def loss(self, logits):
        """Points lost, and the half width of the paired 95% interval."""
        hits = [(given.argmax(1) == self.labels) * 100.0 for given in (self.logits, logits)]
        lost = hits[0] - hits[1]
        return lost.mean(), 1.96 * lost.std(ddof=1) / np.sqrt(len(lost))

    def check_loss(self, table, what, logits, most):
        lost, half = self.loss(logits)
        agreement = (logits.argmax(1) == self.logits.argmax(1)).mean()
        table.holds(
            f"{what}: points lost ({agreement:.1%} agree, {self.sqnr(logits):.1f} dB)",
            lost - half <= most,
            f"{lost:.2f} +- {half:.2f}",
            f"<= {most:g}",
        )

    def compress(self, context, *arguments):
        folder = context.scratch / f"bundle{len(list(context.scratch.iterdir()))}"
        report = context.programs.succeed(
            *("compress", f"hf:{self.name}", "--calibration", self.calibration_file),
            *(*arguments, "--output", folder),
        )
        return folder / report["model_file"]


def batches_of(items, prepare):
    return [prepare(items[start : start + BATCH]) for start in range(0, len(items), BATCH)]


def image_classifier(context, name):
    if name == VIT:
        model = Logits(transformers.AutoModelForImageClassification.from_pretrained(name))
        processor = transformers.AutoImageProcessor.from_pretrained(name)

        def transform(image):
            return processor(image, return_tensors="pt").pixel_values[0]
    else:
        model = timm.create_model(f"hf-hub:{name}", pretrained=True)
        transform = timm.data.create_transform(**timm.data.resolve_data_config(model=model))

    def prepare(rows):
        images = (Image.open(context.photos / row["file"]).convert("RGB") for row in rows)
        return [np.stack([transform(image).numpy() for image in images])]

    files = [context.photos / f"{part}.csv" for part in ("calibration", "evaluation")]
    rows = [read_rows(file, ",") for file in files]
    labels = np.array([int(row["label"]) for row in rows[1]])
    batches = [batches_of(part, prepare) for part in rows]
    again = functools.partial(batches_of, rows[0], prepare)
    return Classifier(
        name, context.scratch, model.eval(), *files, *batches, labels, prepare(rows[0][:1]), again
    )


def text_classifier(context):
    model = Logits(transformers.AutoModelForSequenceClassification.from_pretrained(DISTILBERT))
    tokenizer = transformers.AutoTokenizer.from_pretrained(DISTILBERT)
    files = [context.scratch / "calibration.csv", context.data / "sst2/dev.tsv"]
    rows = [
        read_rows(context.data / "sst2/calibration.tsv", "\t")[:SENTENCES],
        read_rows(files[1], "\t"),
    ]
    with files[0].open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, ["sentence", "label"], extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows[0])

    def prepare(part):
        inputs = tokenizer([row["sentence"] for row in part], padding=True, return_tensors="np")
        return [inputs["input_ids"], inputs["attention_mask"]]

    labels = np.array([int(row["label"]) for row in rows[1]])
    batches = [batches_of(part, prepare) for part in rows]
    longest = max(rows[1], key=lambda row: len(row["sentence"]))
    again = functools.partial(batches_of, rows[0], prepare)
    return Classifier(
        DISTILBERT,
        context.scratch,
        model.eval(),
        *files,
        *batches,
        labels,
        prepare([longest]),
        again,
    )


def classifier(context, name):
    return text_classifier(context) if name == DISTILBERT else image_classifier(context, name)
