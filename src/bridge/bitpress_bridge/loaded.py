"""What a library's loader hands to the capture."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from PIL.Image import Image
from torch import Tensor, nn


@dataclass
class LoadedClassifier:
    model: nn.Module
    # The model's own pipeline, from a photo to a (channels, height, width) tensor.
    preprocess: Callable[[Image], Tensor]
    # The same steps in the model card's terms; see docs/models-and-samples.md.
    preprocessing: dict[str, Any]
    channels: int
    class_names: list[str]
    class_ids: list[str] = field(default_factory=list)
