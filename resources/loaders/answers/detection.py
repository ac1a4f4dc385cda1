"""It prints each object's class, score and corners (left, top, right, bottom) in pixels."""

from typing import Any

import numpy as np


def corners_around(boxes: Any) -> Any:
    return np.hstack([boxes[:, :2] - boxes[:, 2:4] / 2, boxes[:, :2] + boxes[:, 2:4] / 2])


def read_boxes(model: dict[str, Any], outputs: list[Any], size: Any) -> tuple[Any, Any, Any]:
    """Corners in the input's pixels, scores and classes."""
    layout, read = model["boxes"], [outputs[index] for index in model["read_outputs"]]
    read = [output[0] for output in read] if read[0].ndim == 3 else read
    if layout == "torchvision":
        return read[0], read[1], read[2]
    if layout == "yolo_end_to_end":
        return read[0][:, :4], read[0][:, 4], read[0][:, 5]
    if layout == "detr":
        scores = np.exp(read[0] - read[0].max(1, keepdims=True))
        scores /= scores.sum(1, keepdims=True)
    elif layout == "detr_sigmoid":
        scores = 1 / (1 + np.exp(-read[0]))
    elif layout == "yolo":
        scores = read[0][4:].T
    else:
        scores = read[0][:, 4:5] * read[0][:, 5:]
    if layout.startswith("detr"):
        boxes = read[1] * np.tile(size, 2)
    else:
        boxes = read[0].T if layout == "yolo" else read[0]
    scores = scores[:, : model["classes"]]
    return corners_around(boxes), scores.max(1), scores.argmax(1)


def overlap(first: Any, second: Any) -> Any:
    sides = np.minimum(first[2:], second[2:]) - np.maximum(first[:2], second[:2])
    shared = np.prod(sides.clip(0))
    return shared / (np.prod(first[2:] - first[:2]) + np.prod(second[2:] - second[:2]) - shared)


def answer(model: dict[str, Any], calls: list[Any]) -> None:
    outputs, context = calls[0]
    boxes, scores, classes = read_boxes(model, outputs, context["input"])
    least = 0.5 if model["boxes"] in ("detr", "torchvision") else 0.25
    most_overlap = {"yolo": 0.7, "yolov5": 0.6}.get(model["boxes"], 1)
    kept: list[int] = []
    for i in np.argsort(-scores, kind="stable")[: np.sum(scores >= least)]:
        rivals = [k for k in kept if classes[k] == classes[i]]
        if all(overlap(boxes[i], boxes[k]) <= most_overlap for k in rivals):
            kept.append(i)
    (start, end), names = context["corners"], dict(enumerate(model["class_names"]))
    print(f"{context['name']}: {len(kept)} found")
    for i in kept:
        shares = ((boxes[i].reshape(2, 2) - start) / (end - start)).clip(0, 1)
        corners = " ".join(f"{place:.0f}" for place in (shares * context["photo"]).flat)
        print(f"  {names.get(int(classes[i]), int(classes[i]))} {scores[i]:.1%} at {corners}")
