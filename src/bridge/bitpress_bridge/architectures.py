"""torchvision's and timm's architectures, by name, sized to fit stored weights."""

import importlib.util
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any
from unittest.mock import patch

import torch
from torch import nn

from .loaded import Loaded
from .state import Match, Shapes, shapes_of

LIBRARIES = ("torchvision", "timm")
# torchvision's builders set these only along with the published weights.
AS_PUBLISHED = {
    name: {"transform_input": True, "init_weights": False} for name in ("googlenet", "inception_v3")
}
RANDOM_FILLS = ("uniform_", "normal_", "erfinv_", "clamp_", "mul_", "add_", "div_")


def installed_libraries() -> list[str]:
    return [library for library in LIBRARIES if importlib.util.find_spec(library)]


def families_in(library: str) -> list[list[str]]:
    """The names of the image classifiers, grouped by the source file that defines them."""
    if library == "timm":
        import timm

        return [timm.list_models(module=module) for module in timm.list_modules()]
    from torchvision import models

    families: dict[str, list[str]] = {}
    for name in models.list_models(models):
        families.setdefault(models.get_model_builder(name).__module__, []).append(name)
    return list(families.values())


@contextmanager
def shapes_only() -> Iterator[None]:
    """Layers get no memory, and are not initialized, which is most of the time even then."""
    with ExitStack() as stack:
        stack.enter_context(torch.device("meta"))
        for name in RANDOM_FILLS:
            plain = getattr(torch.Tensor, name)

            def fill(self: torch.Tensor, *args: Any, plain: Any = plain, **kwargs: Any) -> Any:
                return self if self.is_meta else plain(self, *args, **kwargs)

            stack.enter_context(patch.object(torch.Tensor, name, fill))
        yield


@dataclass(frozen=True)
class Architecture:
    library: str
    name: str

    def __str__(self) -> str:
        return f"{self.library}:{self.name}"

    def exists(self) -> bool:
        # A timm name may end in the tag of its pretrained weights, which picks the preprocessing.
        return any(self.name.split(".")[0] in family for family in families_in(self.library))

    def build(self, **sizes: int) -> nn.Module:
        model: nn.Module
        if self.library == "timm":
            import timm

            model = timm.create_model(self.name, exportable=True, **sizes)
        else:
            from torchvision import models

            model = models.get_model(self.name, **AS_PUBLISHED.get(self.name, {}), **sizes)
        return model

    def shapes(self, **sizes: int) -> Shapes:
        try:
            with shapes_only():
                return shapes_of(self.build(**sizes).state_dict())
        except (RuntimeError, NotImplementedError):  # it computes its widths with tensors
            return shapes_of(self.build(**sizes).state_dict())

    def sizes_for(self, match: Match, usual: Shapes) -> dict[str, int]:
        """The number of classes and channels that the stored weights were trained with."""
        sizes = {}
        head = list(usual)[-2:]
        for name, (stored, expected) in match.misshapen.items():
            if len(stored) != len(expected):
                continue
            if name in head and stored[1:] == expected[1:]:
                sizes["num_classes"] = stored[0]
            elif self.library == "timm" and len(stored) == 4 and expected[1] == 3 != stored[1]:
                sizes["in_chans"] = stored[1]
        if self.library == "timm" and match.missing == head:
            sizes["num_classes"] = 0
        return sizes

    def fit(self, stored: Shapes, usual: Shapes) -> tuple[dict[str, int], Match]:
        """`usual` holds the architecture's shapes at its default sizes."""
        sizes = {}
        has_side_heads = self.library == "torchvision" and self.name in AS_PUBLISHED
        if has_side_heads and not any("aux" in name.lower() for name in stored):
            sizes = {"aux_logits": 0}
            usual = self.shapes(**sizes)
        match = Match.of(stored, usual)
        sizes |= self.sizes_for(match, usual) if match.faults <= 8 else {}
        return sizes, Match.of(stored, self.shapes(**sizes)) if sizes else match

    def describe(self, **sizes: int) -> Loaded:
        """A fresh model with the library's usual preprocessing for it."""
        model = self.build(**sizes)
        if self.library == "timm":
            from .timm_loader import describe

            return describe(model, sizes.get("in_chans"))
        from torchvision import models

        from .preprocessing import ImagePipeline, image_model

        pretrained = next(iter(models.get_model_weights(self.name)))
        transform = pretrained.transforms()
        steps = {
            "short_side": transform.resize_size[0],
            "crop": [transform.crop_size[0]] * 2,
            "interpolation": transform.interpolation.value,
            "mean": transform.mean,
            "std": transform.std,
        }
        class_names = [] if "num_classes" in sizes else list(pretrained.meta["categories"])
        card = {"task": "classification", "class_names": class_names}
        return image_model(model, ImagePipeline(transform, steps, 3), card)
