"""Builds parts of a VersatIL run from its config.yaml, which runs the code that they name."""

import shutil
from pathlib import Path
from typing import Any

import torch
import versatil.configs  # noqa: F401  defines the ${...} in the file's keys

# isort: split
from hydra.utils import instantiate
from omegaconf import OmegaConf
from versatil.data.tokenization.tokenizer import Tokenizer


def for_this_machine(node: Any) -> Any:
    """On the CPU, and without downloading weights that the checkpoint replaces anyway."""
    if isinstance(node, list):
        return [for_this_machine(item) for item in node]
    if not isinstance(node, dict):
        return node
    changed = {key: for_this_machine(value) for key, value in node.items()}
    if isinstance(changed.get("device"), str):
        changed["device"] = "cpu"
    if changed.get("pretrained") is True:
        changed["pretrained"] = False
    return changed


class RunConfig:
    """Only what is asked for is built: a dataset's schema may want its raw files to be there."""

    def __init__(self, folder: Path) -> None:
        stored = OmegaConf.to_container(OmegaConf.load(folder / "config.yaml"))
        portable = for_this_machine(stored)
        self.values = OmegaConf.create(portable)
        self.is_changed = portable != stored
        self.folder = folder

    def save(self, file: Path) -> None:
        """VersatIL's runtime builds the float policy too, on robots with no GPU and no network."""
        if self.is_changed:
            note = "# The run's configuration, with device: cpu and pretrained: false.\n"
            file.write_text(note + OmegaConf.to_yaml(self.values), encoding="utf-8")
        else:
            shutil.copyfile(self.folder / "config.yaml", file)

    def build(self, path: str) -> Any:
        return instantiate(OmegaConf.select(self.values, path))

    def tokenizer(self) -> Any:
        if (self.folder / "tokenizer").is_dir():
            return Tokenizer.from_pretrained(self.folder / "tokenizer", device=torch.device("cpu"))
        if self.values.task.dataloader.tokenization.tokenize_observations:
            raise FileNotFoundError(f"{self.folder} has no folder called tokenizer")
        return None
