"""The image processors of Hugging Face vision models."""

import inspect
from pathlib import Path
from typing import Any

import torch
from PIL.Image import Image
from torch import Tensor
from transformers import AutoImageProcessor

from .loaded import Loaded, replace_forward
from .preprocessing import ImagePipeline, image_model
from .protocol import Refusal

INTERPOLATIONS = {0: "nearest", 1: "lanczos", 2: "bilinear", 3: "bicubic"}  # by Pillow's numbers
CONVNEXT_WARPS_FROM = 384  # pixels; at this size and above its processor does not crop
MASKED_EXAMPLE = (224, 288)  # pixels


def describe_geometry(processor: Any) -> dict[str, Any]:
    steps: dict[str, Any] = {}
    if getattr(processor, "do_resize", False):
        short_side = processor.size.get("shortest_edge")
        crop_share = getattr(processor, "crop_pct", None)
        if not short_side:
            steps["resize"] = [processor.size.get("height"), processor.size.get("width")]
        elif not crop_share:
            steps["short_side"] = short_side
            if long_side := processor.size.get("longest_edge"):
                steps["long_side"] = long_side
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


def give_only_answers(model: Any, loaded: Loaded, names: tuple[str, ...]) -> None:
    """Drops the hidden states from the outputs, and takes a padding mask if the model does."""
    original = type(model).forward

    def plain(self: Any, pixel_values: Tensor) -> dict[str, Tensor]:
        outputs = original(self, pixel_values)
        return {name: outputs[name] for name in names}

    def masked(self: Any, pixel_values: Tensor, pixel_mask: Tensor) -> dict[str, Tensor]:
        outputs = original(self, pixel_values, pixel_mask=pixel_mask)
        return {name: outputs[name] for name in names}

    steps = loaded.card.get("preprocessing", {})
    varies = "resize" not in steps and "crop" not in steps
    if varies:
        loaded.sample_axes = (-2, -1)
    if varies and "pixel_mask" in inspect.signature(original).parameters:
        # Every side is free, so a small example does, and is quick to trace and to check.
        pixels = loaded.args[0][..., : MASKED_EXAMPLE[0], : MASKED_EXAMPLE[1]].contiguous()
        mask = torch.ones(len(pixels), *pixels.shape[2:], dtype=torch.int64)
        mask[1, :, pixels.shape[3] // 2 :] = 0
        loaded.args = (pixels, mask)
    replace_forward(model, masked if len(loaded.args) > 1 else plain)


def describe(model: Any, folder: Path, card: dict[str, Any], *, trust_code: bool) -> Loaded:
    try:
        processor = AutoImageProcessor.from_pretrained(folder, trust_remote_code=trust_code)
    except OSError as error:
        raise Refusal("unusable_model", "its folder has no preprocessor_config.json.") from error

    def run(image: Image) -> torch.Tensor:
        pixels: torch.Tensor = processor(image, return_tensors="pt")["pixel_values"][0]
        return pixels

    channels = getattr(model.config, "num_channels", 3)
    pipeline = ImagePipeline(run, describe_preprocessing(processor), channels)
    loaded = image_model(model, pipeline, card)
    if card["task"] == "detection":
        give_only_answers(model, loaded, ("logits", "pred_boxes"))
        with torch.no_grad():
            classes = model.eval()(*loaded.args)["logits"].shape[-1]
        # Only a softmax has a further class, for no object.
        card["boxes"] = "detr" if classes > model.config.num_labels else "detr_sigmoid"
    elif card["task"] == "segmentation":
        give_only_answers(model, loaded, ("logits",))
        card["masks"] = {"reduce_labels": bool(getattr(processor, "do_reduce_labels", False))}
    return loaded
