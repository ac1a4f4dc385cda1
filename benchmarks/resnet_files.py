"""An image model as each tool wants it, and its samples."""

import csv
import itertools
import shutil
from pathlib import Path

import numpy as np
import timm
import torch
from classifiers import RESNET18
from measuring import Bench
from peer_flows.photos import CROP, DEVIATION, MEAN, SHORT_SIDE, batches

SAMPLES = 128
# How timm prepares the photos, which a .pt2 does not say.
PREPROCESSING = {
    "preprocessing": {"short_side": SHORT_SIDE, "crop": [CROP, CROP], "interpolation": "bicubic"}
    | {"mean": MEAN.tolist(), "std": DEVIATION.tolist()}
}


def export_timm_model(bench: Bench, name: str = RESNET18) -> tuple[Path, Path]:
    """A .pt2 and an ONNX file."""
    model = timm.create_model(f"hf-hub:{name}", pretrained=True).eval()
    example = (torch.zeros(2, 3, 224, 224),)
    files = bench.scratch / "float.pt2", bench.scratch / "float.onnx"
    # Only a strict export gets a ResNet's reused ReLU modules past torchao's quantizer.
    free = ({0: torch.export.Dim.AUTO},)
    torch.export.save(
        torch.export.export(model, example, dynamic_shapes=free, strict=True), files[0]
    )
    torch.onnx.export(
        model, example, files[1], input_names=["x"], dynamic_axes={"x": {0: "batch"}}, dynamo=False
    )
    return files


def photo_table(bench: Bench) -> Path:
    return Path(bench.context.photos) / "calibration.csv"


def held_out_photos(bench: Bench) -> Path:
    """32 further photos for the verdict, so that all 128 calibrate, as they do for the peers."""
    folder = bench.scratch / "held_out"
    if not folder.exists():
        folder.mkdir()
        with (bench.context.photos / "evaluation.csv").open() as lines:
            for row in itertools.islice(csv.DictReader(lines), 32):
                shutil.copy(bench.context.photos / row["file"], folder)
    return folder


def photos_with_held_out(bench: Bench) -> Path:
    """So many that 128 are left to calibrate on when a quarter is held out for the verdict."""
    folder = bench.scratch / "all_photos"
    folder.mkdir()
    for file in sorted((bench.context.photos / "images").iterdir())[: SAMPLES * 4 // 3 + 2]:
        shutil.copy(file, folder)
    return folder


def repeated_photos(bench: Bench, times: int) -> Path:
    """The same photos, each copied under several names."""
    with photo_table(bench).open() as lines:
        files = [bench.context.photos / row["file"] for row in csv.DictReader(lines)]
    folder = bench.scratch / f"photos{times}"
    folder.mkdir()
    for number, file in itertools.product(range(times), files):
        shutil.copy(file, folder / f"{number}_{file.name}")
    return folder


def prepared_photos(bench: Bench) -> Path:
    file = bench.scratch / "photos.npz"
    np.savez(file, x=next(batches(photo_table(bench), SAMPLES)))
    return file
