"""Checkpoints without a graph, with ResNet-18's real weights, and folders full of them."""

import json
import os
import subprocess

import numpy as np
import timm
import torch
import torchvision
from checkpoints import MakesFolder, train_with_lightning
from hub_models import read_rows
from judge import run_bundle, sqnr
from PIL import Image
from safetensors.torch import save_file

PHOTOS = 128
FACTORY = """
import timm
import torch


class Tagger(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.body = timm.create_model("resnet18", num_classes=0)
        self.head = torch.nn.Linear(512, 1000)

    def forward(self, photo):
        return self.head(self.body(photo))


def make():
    return Tagger(), torch.zeros(1, 3, 224, 224)
"""


def pretrained():
    model = torchvision.models.resnet18()
    model.load_state_dict(
        timm.create_model("hf-hub:timm/resnet18.a1_in1k", pretrained=True).state_dict()
    )
    return model.eval()


def load_photos(folder):
    rows = read_rows(folder / "evaluation.csv", ",")[:PHOTOS]
    transform = torchvision.models.ResNet18_Weights.IMAGENET1K_V1.transforms()
    images = [transform(Image.open(folder / row["file"]).convert("RGB")) for row in rows]
    return torch.stack(images), torch.tensor([int(row["label"]) for row in rows])


def check_bundle(context, name, file, architecture, model, images, *options):
    bundle = context.scratch / name
    samples = ("--calibration", context.photos / "calibration.csv", *options)
    context.programs.succeed(
        "compress", file, "--architecture", architecture, *samples, "-o", bundle
    )
    with torch.no_grad():
        expected = model.eval()(images).numpy()
    quality = sqnr([expected], run_bundle(bundle, [images.numpy()]))
    context.table.at_least(f"{name}: the bundle's SQNR against the Python model", quality, 25)


def check_weights(context):
    scratch, model = context.scratch, pretrained()
    images, labels = load_photos(context.photos)
    torch.save(model.state_dict(), scratch / "resnet.pth")
    suggested = context.programs.succeed("inspect", scratch / "resnet.pth", "--suggest")
    first = suggested["architectures"][0]["name"]
    context.table.holds(f"state dict: {first} is suggested first", first == "torchvision:resnet18")
    check_bundle(context, "state dict", scratch / "resnet.pth", first, model, images)

    (scratch / "tagger.py").write_text(FACTORY)
    renamed = {
        name.replace("fc.", "head.") if name.startswith("fc.") else f"body.{name}": tensor
        for name, tensor in model.state_dict().items()
    }
    torch.save({"model": renamed}, scratch / "tagger.pt")
    own = (scratch / "tagger.pt", f"{scratch}/tagger.py:make")
    check_bundle(context, "factory", *own, model, images, "--preprocessing", "imagenet")

    file, _ = train_with_lightning(model, images[:16], labels[:16], 1000, scratch / "run", 1e-5)
    check_bundle(context, "Lightning", file, "resnet18", model, images)


def check_refusals(context):
    scratch, state = context.scratch, pretrained().state_dict()
    torch.save(state, scratch / "cut.pth")
    os.truncate(scratch / "cut.pth", 30_000_000)
    (scratch / "pointer.safetensors").write_text(
        "version https://git-lfs.github.com/spec/v1\noid sha256:80c4\nsize 46807446\n"
    )
    for name, message in (("pointer.safetensors", "Git LFS pointer"), ("cut.pth", "is cut off")):
        result = context.programs.run("inspect", scratch / name)
        context.table.holds(f'{name}: "{message}"', result.code == 2 and message in result.errors)

    torch.save({"hook": MakesFolder(scratch / "ran"), "state_dict": state}, scratch / "odd.ckpt")
    result = context.programs.succeed("inspect", scratch / "odd.ckpt")
    listed = [tensor["name"] for tensor in result["tensors"]] == list(state)
    warned = "mkdir" in " ".join(result["warnings"])
    context.table.holds("a pickled callable: tensors listed, with a warning", listed and warned)
    context.table.holds("a pickled callable: nothing ran", not (scratch / "ran").exists())


def forget(file):
    """Drops the file from the page cache, so that it is read from the disk."""
    with file.open("rb") as opened:
        os.fsync(opened.fileno())
        os.posix_fadvise(opened.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def time_window(context, *arguments):
    command = [context.programs.folder / "time_window", *arguments]
    done = subprocess.run(
        command, stdout=subprocess.PIPE, env=context.window_environment(), check=True
    )
    return json.loads(done.stdout)


def check_browsing(context):
    table, runs = context.table, context.scratch / "runs"
    runs.mkdir()
    # ResNet-18's 122 names, which decide the work, without its 47 MB.
    state = {name: torch.zeros(2, 2) for name in pretrained().state_dict()}
    for epoch in range(1000):
        record = {"epoch": epoch, "val_loss": 1 / (epoch + 1), "state_dict": state}
        torch.save(record, runs / f"epoch={epoch}.ckpt")
    os.sync()
    for file in runs.iterdir():
        forget(file)
    times = time_window(context, "browse", runs)
    table.at_most("1,000 checkpoints: first rows, ms", times["first_rows"], 1000)
    table.row("1,000 checkpoints: every row's facts, ms", times["all_facts"])
    table.at_most("1,000 checkpoints: longest stall, ms", times["longest_stall"], 99)

    random = np.random.default_rng(0)
    values = torch.from_numpy(random.standard_normal((1024, 2500), np.float32))
    large = {f"layers.{i // 4}.part{i % 4}.weight": values.clone() for i in range(400)}
    for name, save in (("large.safetensors", save_file), ("large.pt", torch.save)):
        file = context.scratch / name
        save(large, file)
        forget(file)
        times = time_window(context, "weights", file, next(iter(large)))
        what = f"{file.stat().st_size / 1e9:.1f} GB {file.suffix}"
        table.at_most(f"{what}: tree, ms", times["tree"], 1000)
        table.row(f"{what}: a histogram, ms", times["histogram"])
        table.at_most(f"{what}: peak memory over the empty window's, MB", times["added_mb"], 100)
        table.row(f"{what}: the empty window, MB", round(times["empty_mb"]))
        file.unlink()
