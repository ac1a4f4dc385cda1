"""timm's models, from a folder in its hub layout."""

import math
from typing import Any

import timm
from timm.data import ImageNetInfo, create_transform, infer_imagenet_subset, resolve_data_config

from .loaded import Loaded
from .preprocessing import ImagePipeline, image_model


def describe_preprocessing(config: dict[str, Any]) -> dict[str, Any]:
    _, height, width = config["input_size"]
    scaled = [math.floor(side / config["crop_pct"]) for side in (height, width)]
    steps = {
        "interpolation": config["interpolation"],
        "crop": [height, width],
        "mean": list(config["mean"]),
        "std": list(config["std"]),
    }
    if config["crop_mode"] == "squash":
        return steps | {"resize": scaled}
    return steps | {"short_side": scaled[0]}


def classes_of(model: Any) -> tuple[list[str], list[str]]:
    """The classes' names, and their ids if they have those too."""
    labels = model.pretrained_cfg.get("label_names")
    if isinstance(labels, list):
        descriptions = model.pretrained_cfg.get("label_descriptions") or {}
        return [str(descriptions.get(label, label)) for label in labels], labels
    subset = infer_imagenet_subset(model)
    if subset is None:
        return [], []
    info = ImageNetInfo(subset)
    return list(info.label_descriptions(detailed=False)), list(info.label_names())


def describe(model: Any, channels: int | None = None) -> Loaded:
    config = resolve_data_config(model=model)
    if channels not in (None, config["input_size"][0]):
        config["input_size"] = (channels, *config["input_size"][1:])
        config |= {key: (sum(config[key]) / len(config[key]),) for key in ("mean", "std")}
    card: dict[str, Any] = {"task": "classification" if model.num_classes else "embedding"}
    class_names, class_ids = classes_of(model)
    if len(class_names) == model.num_classes:
        card |= {"class_names": class_names, "class_ids": class_ids}
    pipeline = ImagePipeline(
        create_transform(**config), describe_preprocessing(config), config["input_size"][0]
    )
    return image_model(model, pipeline, card)


def load(folder: str) -> Loaded:
    # `exportable` avoids the custom autograd functions that torch.export cannot trace.
    return describe(timm.create_model(f"local-dir:{folder}", pretrained=True, exportable=True))
