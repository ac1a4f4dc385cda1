"""Checks that the steps written into a model card are what the model's own pipeline does.

The engine follows the card without Python. An unusual pipeline, one that pads or rescales in its
own way, would otherwise be replaced by an ordinary one without a word.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torchvision.transforms.v2 import InterpolationMode, functional

from .loaded import EXAMPLE_BATCH, Loaded

TOLERANCE = 1e-4  # well below one grey level
TEST_SIZES = ((317, 420), (402, 251))  # landscape and portrait, with odd margins


@dataclass
class ImagePipeline:
    # The model's own, from a photo to a (channels, height, width) tensor.
    run: Callable[[Image.Image], Tensor]
    # The same in the model card's terms; see docs/samples.md.
    steps: dict[str, Any]
    channels: int


def noise_image(height: int, width: int, channels: int) -> Image.Image:
    pixels = np.random.default_rng(0).integers(0, 256, (height, width, 3), np.uint8)
    return Image.fromarray(pixels).convert("L" if channels == 1 else "RGB")


def limited_size(image: Image.Image, short_side: int, long_side: int) -> list[int]:
    """[height, width] with the shorter side at `short_side`, unless the other would be too long."""
    shorter, longer = sorted(image.size)
    exact = min(short_side, long_side * shorter / longer)
    sides = [round(exact), longer if round(exact) == shorter else int(exact * longer / shorter)]
    return sides if image.height <= image.width else sides[::-1]


def follow_card(steps: dict[str, Any], image: Image.Image) -> Tensor:
    pixels = functional.pil_to_tensor(image) if steps.get("resampler") == "torch" else image
    size = steps.get("resize") or steps.get("short_side")
    if "long_side" in steps:
        size = limited_size(image, steps["short_side"], steps["long_side"])
    if size:
        pixels = functional.resize(pixels, size, InterpolationMode(steps["interpolation"]))
    tensor: Tensor = functional.to_image(pixels)
    if crop := steps.get("crop"):
        margins = [side - wanted for side, wanted in zip(tensor.shape[1:], crop, strict=True)]
        to_whole = int if steps.get("crop_rounds_down") else round
        top, left = (int(m / 2) if m < 0 else to_whole(m / 2) for m in margins)
        tensor = functional.crop(tensor, top, left, *crop)
    tensor = tensor.flip(0) if steps.get("bgr") else tensor
    mean, std = (
        torch.tensor(steps.get(key, default)).reshape(-1, 1, 1)
        for key, default in (("mean", 0.0), ("std", 1.0))
    )
    scale: float = steps.get("scale", 1 / 255)
    return (tensor * scale - mean) / std


def find_obstacle(pipeline: ImagePipeline) -> str | None:
    """Why the card's steps do not reproduce the pipeline, if they do not."""
    for height, width in TEST_SIZES:
        image = noise_image(height, width, pipeline.channels)
        expected = pipeline.run(image)
        try:
            actual = follow_card(pipeline.steps, image)
        except (TypeError, ValueError, RuntimeError, NotImplementedError):
            return "it sizes images in an unusual way"
        if actual.shape != expected.shape or (actual - expected).abs().max() > TOLERANCE:
            return "it does more than resize, crop and normalize"
    return None


def image_model(model: nn.Module, pipeline: ImagePipeline, card: dict[str, Any]) -> Loaded:
    obstacle = find_obstacle(pipeline)
    card |= {"preprocessing_obstacle": obstacle} if obstacle else {"preprocessing": pipeline.steps}
    image = pipeline.run(noise_image(*TEST_SIZES[0], pipeline.channels))
    return Loaded(model, args=(torch.stack([image] * EXAMPLE_BATCH),), card=card)
