"""The image processors of Hugging Face vision models."""

from pathlib import Path
from typing import Any

import torch
from PIL.Image import Image
from transformers import AutoImageProcessor

from .loaded import Loaded
from .preprocessing import ImagePipeline, image_model
from .protocol import Refusal

INTERPOLATIONS = {0: "nearest", 1: "lanczos", 2: "bilinear", 3: "bicubic"}  # by Pillow's numbers
CONVNEXT_WARPS_FROM = 384  # pixels; at this size and above its processor does not crop


def describe_geometry(processor: Any) -> dict[str, Any]:
    steps: dict[str, Any] = {}
    if getattr(processor, "do_resize", False):
        short_side = processor.size.get("shortest_edge")
        crop_share = getattr(processor, "crop_pct", None)
        if not short_side:
            steps["resize"] = [processor.size.get("height"), processor.size.get("width")]
        elif not crop_share:
            steps["short_side"] = short_side
        elif short_side >= CONVNEXT_WARPS_FROM:
            steps["resize"] = [short_side, short_side]
        else:
            steps = {"short_side": int(short_side / crop_share), "crop": [short_side, short_side]}
    if getattr(processor, "do_center_crop", False):
        steps["crop"] = [processor.crop_size.get("height"), processor.crop_size.get("width")]
    return steps


def describe_preprocessing(processor: Any) -> dict[str, Any]:
    on_tensors = getattr(processor, "backend", "") == "torchvision"
    on_tensors = on_tensors or type(processor).__name__.endswith("Fast")  # before transformers 5
    steps = describe_geometry(processor) | {
        "interpolation": INTERPOLATIONS.get(getattr(processor, "resample", 2), "bilinear"),
        "resampler": "torch" if on_tensors else "pillow",
        "crop_rounds_down": True,
        "scale": processor.rescale_factor if getattr(processor, "do_rescale", False) else 1,
        "bgr": bool(getattr(processor, "do_flip_channel_order", False)),
    }
    if getattr(processor, "do_normalize", False):
        steps |= {"mean": processor.image_mean, "std": processor.image_std}
    return steps


def describe(model: Any, folder: Path, card: dict[str, Any], *, trust_code: bool) -> Loaded:
    try:
        processor = AutoImageProcessor.from_pretrained(folder, trust_remote_code=trust_code)
    except OSError as error:
        raise Refusal("unusable_model", "its folder has no preprocessor_config.json.") from error

    def run(image: Image) -> torch.Tensor:
        pixels: torch.Tensor = processor(image, return_tensors="pt")["pixel_values"][0]
        return pixels

    channels = getattr(model.config, "num_channels", 3)
    return image_model(model, ImagePipeline(run, describe_preprocessing(processor), channels), card)
