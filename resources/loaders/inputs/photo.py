"""python load_example.py PHOTO...

Runs this bundle's model on photos, which Pillow reads.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np


def resized_size(width: int, height: int, steps: dict[str, Any]) -> tuple[int, int]:
    if "resize" in steps:
        return steps["resize"][1], steps["resize"][0]
    if "letterbox" in steps:
        factor = min(steps["letterbox"][0] / height, steps["letterbox"][1] / width)
        return round(width * factor), round(height * factor)
    shorter, longer = sorted((width, height))
    exact = steps.get("short_side", shorter)
    if "long_side" in steps:
        exact = min(exact, steps["long_side"] * shorter / longer)
    sides = round(exact), int(exact * longer / shorter)
    return sides if width <= height else sides[::-1]


def crop_start(length: int, wanted: int, steps: dict[str, Any]) -> int:
    half = (length - wanted) / 2
    return int(half) if half < 0 or steps["crop_rounds_down"] else round(half)


def prepare(model: dict[str, Any], files: list[str]) -> Iterator[list[Any]]:
    from PIL import Image, ImageOps

    steps, is_last = model["preprocessing"], model.get("channels_last", 0)
    channels = model["least_sizes"][0][3 if is_last else 1]
    for file in files:
        photo = ImageOps.exif_transpose(Image.open(file)).convert("L" if channels == 1 else "RGB")
        size = resized_size(*photo.size, steps)
        method = Image.Resampling[steps["interpolation"].upper()]
        if steps["resampler"] == "opencv":  # which does not smooth as it shrinks
            whole = (0, 0, *photo.size)
            resized = photo.transform(size, Image.Transform.EXTENT, whole, method)
        else:
            resized = photo.resize(size, method)
        height, width = steps.get("crop") or steps.get("letterbox") or size[::-1]
        left, top = crop_start(size[0], width, steps), crop_start(size[1], height, steps)
        margin = "#727272" if "letterbox" in steps else "black"
        canvas = Image.new(photo.mode, (width, height), margin)
        canvas.paste(resized, (-left, -top))
        pixels = np.atleast_3d(np.asarray(canvas))[:, :, :: -1 if steps["bgr"] else 1]
        pixels = (pixels * steps["scale"] - steps["mean"]) / steps["std"]
        inputs = [
            (pixels if is_last else pixels.transpose(2, 0, 1))[None],
            np.ones((1, height, width)),
        ]
        # The photo's corners in the input, and both sizes, each as x and y.
        corners = np.array([[-left, -top], [size[0] - left, size[1] - top]])
        context = {"name": file, "corners": corners, "photo": photo.size, "input": canvas.size}
        yield [(inputs[: len(model["least_sizes"])], context)]
