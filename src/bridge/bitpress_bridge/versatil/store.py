"""A policy's training data, as the policy sees it.

VersatIL's get_dataloaders is not used: it rebuilds a store that it cannot read, and fits a new
normalizer in place of the checkpoint's. Its dataset class alone only ever reads.
"""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from versatil.data.constants import SampleKey
from versatil.data.episodic_dataset import EpisodicDataset
from versatil.data.normalization.normalizer import LinearNormalizer
from versatil.data.processing.transform import unnormalize_actions

from ..protocol import Refusal
from .config import RunConfig

parts: dict[str, Any] = {}


def open_store(policy: str, store: str, thresholds: dict[str, float]) -> dict[str, int]:
    """The number of samples in the run's own "training" and "validation" episodes."""
    config = RunConfig(Path(policy))
    task = config.values.task
    task.dataloader.preload_data_in_memory = False
    normalizer, tokenizer = LinearNormalizer(), config.tokenizer()
    normalizer.load_state_dict(torch.load(config.folder / "normalizer.pt", weights_only=True))
    settings = {
        "action_space": config.build("task.action_space"),
        "observation_space": config.build("task.observation_space"),
        "dataloader_config": config.build("task.dataloader"),
        "pred_horizon": task.prediction_horizon,
        "obs_horizon": task.observation_horizon,
        "seed": config.values.experiment.seed,
        "augment_images": False,
    }
    for name in ("training", "validation") if task.dataloader.val_ratio > 0 else ("training",):
        try:
            dataset = EpisodicDataset(store, train=name == "training", **settings)
        except Exception as error:
            raise Refusal("unusable_store", error) from error
        dataset.set_normalizer(normalizer)
        dataset.set_tokenizer(tokenizer)
        dataset.action_processor.denoising_thresholds = thresholds
        dataset.action_processor._denoising_thresholds_computed = True
        parts[name] = dataset
    return {name: len(dataset) for name, dataset in parts.items()}


def read_sample(part: str, index: int, inputs: list[str], actions: list[str], file: str) -> None:
    """Writes "input_N", normalized, and "action_N" in physical units, NaN past the episode."""
    dataset = parts[part]
    try:
        sample = dataset[index]
    except Exception as error:
        raise Refusal("unusable_store", error) from error
    observation = sample[SampleKey.OBSERVATION.value]
    shown = unnormalize_actions(
        sample[SampleKey.ACTION.value], dataset.sample_builder.normalizer, dataset.action_space
    )
    padding = shown[SampleKey.IS_PAD_ACTION.value][:, None]
    tensors = {f"input_{i}": observation[key] for i, key in enumerate(inputs)}
    for i, key in enumerate(actions):
        if key in shown:
            steps = shown[key].float().reshape(len(padding), -1)
            tensors[f"action_{i}"] = steps.masked_fill(padding, torch.nan)
    arrays: dict[str, Any] = {name: t.detach()[None].numpy() for name, t in tensors.items()}
    np.savez(file, **arrays)
