"""Builds a model from its Python code, and saves its graph with a model card."""

import importlib
import json
from pathlib import Path
from typing import Any

import torch

from .loaded import LoadedClassifier
from .preprocessing import TEST_SIZES, find_obstacle, noise_image
from .protocol import Refusal

CARD_NAME = "bitpress_card.json"
CARD_VERSION = 1
EXAMPLE_BATCH = 2  # a batch of 1 would be fixed into the graph


def load(library: str, folder: Path) -> LoadedClassifier:
    loader = importlib.import_module(f"{__package__}.{library}_loader")
    try:
        loaded: LoadedClassifier = loader.load(folder)
    except (Refusal, ModuleNotFoundError):
        raise
    except Exception as error:
        raise Refusal("unusable_model", error) from error
    return loaded


def model_card(loaded: LoadedClassifier) -> dict[str, Any]:
    card = {
        "version": CARD_VERSION,
        "class_names": loaded.class_names,
        "class_ids": loaded.class_ids,
    }
    if obstacle := find_obstacle(loaded):
        return card | {"preprocessing_obstacle": obstacle}
    return card | {"preprocessing": loaded.preprocessing}


def capture(library: str, folder: str, output: str) -> None:
    loaded = load(library, Path(folder))
    model = loaded.model.eval()
    image = loaded.preprocess(noise_image(*TEST_SIZES[0], loaded.channels))
    example = torch.stack([image] * EXAMPLE_BATCH)
    with torch.no_grad():
        model(example)  # creates lazy layers

    program = torch.export.export(
        model, (example,), dynamic_shapes=({0: torch.export.Dim.DYNAMIC},), strict=False
    )
    program.example_inputs = None
    torch.export.save(program, output, extra_files={CARD_NAME: json.dumps(model_card(loaded))})
