"""It also saves each mask in the current folder, as NAME.mask.png, whose palette indices are the
classes. That takes Pillow. A file that is there already is kept.
"""

from pathlib import Path
from typing import Any

import numpy as np


def answer(model: dict[str, Any], calls: list[Any]) -> None:
    from PIL import Image

    outputs, context = calls[0]
    maps = outputs[0][0].reshape(-1, *outputs[0].shape[-2:])
    is_class_map = maps.dtype.kind != "f"
    corners = context["corners"] / context["input"] * maps.shape[:0:-1]
    method = Image.Resampling.NEAREST if is_class_map else Image.Resampling.BILINEAR
    best = np.full(context["photo"][::-1], -np.inf, np.float32)
    mask = np.zeros(best.shape, np.uint8)
    for index, plane in enumerate(maps):  # one at a time, since there may be hundreds
        small = Image.fromarray(plane.astype(np.float32))
        extent = tuple(corners.flat)
        scores = np.asarray(
            small.transform(context["photo"], Image.Transform.EXTENT, extent, method)
        )
        mask[scores > best] = index
        best = np.maximum(best, scores)
    if len(maps) == 1:
        threshold = model.get("masks", {}).get("threshold", 0)
        mask = (best if is_class_map else best > threshold).astype(np.uint8)

    names, shares = dict(enumerate(model["class_names"])), np.bincount(mask.flat) / mask.size
    largest = [index for index in np.argsort(-shares) if shares[index] >= 0.001]
    print(f"{context['name']}:", "; ".join(f"{names.get(i, i)} {shares[i]:.1%}" for i in largest))
    file = Path(f"{Path(context['name']).stem}.mask.png")
    if file.exists():
        print(f"{file} exists already, so the mask is not saved")
        return
    picture = Image.fromarray(mask)
    picture.putpalette([index * step % 256 for index in range(256) for step in (67, 151, 211)])
    picture.save(file)
    print(f"the mask is in {file}")
