"""Train the built-in example and write it, with its samples, to resources/example.

The data is Fashion-MNIST (Xiao, Rasul and Vollgraf 2017; MIT licence), as the four
gzipped IDX files that Debian's dataset-fashion-mnist package installs.
"""

import argparse
import gzip
import json
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

CLASS_NAMES = [
    "T-shirt/top",
    "Trouser",
    "Pullover",
    "Dress",
    "Coat",
    "Sandal",
    "Shirt",
    "Sneaker",
    "Bag",
    "Ankle boot",
]
MEAN, STD = 0.286, 0.353  # of the training pixels, scaled to 0..1
BATCH_SIZE = 128
CALIBRATION_SAMPLES = 256
EVALUATION_SAMPLES = 800


class Block(nn.Module):
    def __init__(self, inputs: int, outputs: int, stride: int) -> None:
        super().__init__()
        self.conv1 = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False)
        self.bn1 = nn.BatchNorm2d(outputs)
        self.conv2 = nn.Conv2d(outputs, outputs, 3, 1, 1, bias=False)
        self.bn2 = nn.BatchNorm2d(outputs)
        self.shortcut: nn.Module = nn.Identity()
        if stride != 1:
            projection = nn.Conv2d(inputs, outputs, 1, stride, bias=False)
            self.shortcut = nn.Sequential(projection, nn.BatchNorm2d(outputs))

    def forward(self, x: Tensor) -> Tensor:
        y = self.bn2(self.conv2(self.bn1(self.conv1(x)).relu()))
        return torch.relu(y + self.shortcut(x))


class FashionNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(
            nn.Conv2d(1, 24, 3, 1, 1, bias=False), nn.BatchNorm2d(24), nn.ReLU()
        )
        self.blocks = nn.Sequential(Block(24, 24, 1), Block(24, 48, 2), Block(48, 96, 2))
        self.pool = nn.AdaptiveAvgPool2d(1)
        self.head = nn.Linear(96, len(CLASS_NAMES))

    def forward(self, image: Tensor) -> Tensor:
        logits: Tensor = self.head(self.pool(self.blocks(self.stem(image))).flatten(1))
        return logits


def read_split(folder: Path, split: str) -> tuple[Tensor, Tensor]:
    """Normalized images (N, 1, 28, 28) and their labels (N)."""

    def read(name: str, header_bytes: int) -> Tensor:
        content = gzip.decompress((folder / name).read_bytes())
        return torch.tensor(np.frombuffer(content, np.uint8, offset=header_bytes))

    pixels = read(f"{split}-images-idx3-ubyte.gz", 16).reshape(-1, 1, 28, 28)
    return (pixels / 255 - MEAN) / STD, read(f"{split}-labels-idx1-ubyte.gz", 8).long()


def train(images: Tensor, labels: Tensor, epochs: int) -> FashionNet:
    model = FashionNet()
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    steps = len(images) // BATCH_SIZE
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 5e-3, total_steps=epochs * steps)
    for epoch in range(epochs):
        for batch in torch.randperm(len(images)).split(BATCH_SIZE)[:steps]:
            loss = nn.functional.cross_entropy(model(images[batch]), labels[batch])
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            optimizer.step()
            schedule.step()
        print(f"epoch {epoch + 1}: last loss {loss.item():.3f}", flush=True)
    return model.eval()


def save_model(model: FashionNet, path: Path) -> None:
    program = torch.export.export(
        model, (torch.zeros(2, 1, 28, 28),), dynamic_shapes=({0: torch.export.Dim("batch")},)
    )
    for node in program.graph.nodes:
        node.meta.pop("stack_trace", None)  # holds paths of the training machine
    card = {
        "version": 1,
        "class_names": CLASS_NAMES,
        "preprocessing": {
            "resize": [28, 28],
            "interpolation": "bilinear",
            "mean": [MEAN],
            "std": [STD],
        },
    }
    torch.export.save(program, path, extra_files={"bitpress_card.json": json.dumps(card)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("/usr/share/datasets/fashion-mnist"))
    parser.add_argument(
        "--output", type=Path, default=Path(__file__).parents[1] / "resources" / "example"
    )
    parser.add_argument("--epochs", type=int, default=4)
    options = parser.parse_args()

    torch.manual_seed(0)
    images, labels = read_split(options.data, "train")
    test_images, test_labels = read_split(options.data, "t10k")
    model = train(images, labels, options.epochs)
    with torch.no_grad():
        answers = torch.cat([model(batch).argmax(1) for batch in test_images.split(500)])
    print(f"top-1 on {len(answers)} test images: {(answers == test_labels).float().mean():.2%}")

    save_model(model, options.output / "fashion.pt2")
    for name, x, y, count in (
        ("calibration", images, labels, CALIBRATION_SAMPLES),
        ("evaluation", test_images, test_labels, EVALUATION_SAMPLES),
    ):
        np.savez_compressed(
            options.output / f"{name}.npz", image=x[:count].numpy(), label=y[:count].numpy()
        )


if __name__ == "__main__":
    main()
