"""A VersatIL policy, with the inputs and outputs that VersatIL's own export gives it."""

import shutil
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor
from versatil.models.exportable_policy import ExportablePolicy
from versatil.post_training_compression.export import build_example_inputs

from ..loaded import Loaded, some
from ..protocol import Refusal
from .config import RunConfig

# The rest of a policy, such as its loss, plays no part in an action.
PARTS_IN_USE = ("encoding_pipeline.", "algorithm.", "decoder.", "normalizer.")


def require_all_weights(policy: Any, state: dict[str, Tensor]) -> None:
    built, stored = (
        {name for name in names if name.startswith(PARTS_IN_USE)}
        for names in (policy.state_dict(), state)
    )
    if built - stored:
        raise Refusal("missing_policy_weights", some(sorted(built - stored)))
    if stored - built:
        raise Refusal("unexpected_policy_weights", some(sorted(stored - built)))


def describe_action(policy: Any, key: str) -> dict[str, Any]:
    action: dict[str, Any] = {"name": key}
    metadata = policy.action_space.actions_metadata.get(key)
    if metadata is None:
        return action
    if key in policy.normalizer.params_dict:
        stages = policy.normalizer[key].params_dict
        action |= {name: stages[name].flatten().tolist() for name in ("scale", "offset")}
    if key in policy.denoising_thresholds.params_dict:
        action["threshold"] = policy.denoising_thresholds.params_dict[key].item()
    source = getattr(metadata, "source_metadata", metadata)
    if getattr(source, "gripper_type", None) == "binary":
        action["gripper"] = source.binary_gripper_range
    columns = list(getattr(source, "raw_data_column_keys", ()))
    if len(columns) == metadata.prediction_dimension:
        action["dimensions"] = columns
    return action


def copy_tokenizer(tokenizer: Any, source: Path, destination: Path) -> None:
    """Its pickled list of keys drags along every object of the training, so that is left behind."""
    shutil.copytree(source, destination)
    if (observations := tokenizer.observation_tokenizer) is not None:
        state = observations.state_dict()
        state["observation_keys"] = list(state["observation_keys"])
        torch.save(state, destination / "observation_tokenizer/observation_tokenizer_state.pt")


def load(folder: str, weights: str) -> Loaded:
    config = RunConfig(Path(folder))
    policy = config.build("policy")
    if policy.decoder.requires_tokenized_actions:
        raise Refusal("tokenized_actions", type(policy.decoder).__name__)
    if (tokenizer := config.tokenizer()) is not None:
        policy.set_tokenizer(tokenizer)
    state = {
        name.replace("_orig_mod.", "").removeprefix("policy."): tensor
        for name, tensor in load_file(weights).items()
    }
    # Loading creates the lazy layers, so the keys are checked afterwards.
    policy.eval().load_state_dict(state, strict=False)
    policy.float()

    model = ExportablePolicy.from_policy(policy)
    horizon = policy.decoder.observation_horizon
    inputs = build_example_inputs(model, policy.observation_space, horizon, tokenizer)
    with torch.no_grad():
        model(*inputs)
    require_all_weights(policy, state)

    def save_sidecars(destination: Path) -> None:
        torch.save(dict(policy.normalizer.state_dict()), destination / "normalizer.pt")
        config.save(destination / "config.yaml")
        if tokenizer is not None:
            copy_tokenizer(tokenizer, config.folder / "tokenizer", destination / "tokenizer")

    actions = [describe_action(policy, key) for key in policy.output_keys]
    return Loaded(
        model,
        inputs,
        card={"task": "policy", "actions": actions},
        ports={"inputs": policy.input_keys, "outputs": policy.output_keys},
        save_sidecars=save_sidecars,
    )
