"""Runs bundles in VersatIL's own runtime, in VersatIL's environment, and prints a line of JSON.

versatil_judge.py RUN COMPILE BUNDLE...
"""

import json
import sys

import torch
import versatil  # noqa: F401  patches torchao, so it must come before that
from torch._inductor import config as inductor
from versatil.data.episodic_dataset import EpisodicDataset
from versatil.inference.policy_runtime.compressed_runtime import CompressedPolicyRuntime
from versatil.post_training_compression.policy_loading import load_float_policy_context

DRAWS = 8  # of noise for each sample; with one, the mean error varies by a quarter


def validation_samples(config):
    task = config.task
    return EpisodicDataset(
        zarr_path=task.dataset_schema.zarr_path,
        action_space=task.action_space,
        observation_space=task.observation_space,
        dataloader_config=task.dataloader,
        pred_horizon=task.prediction_horizon,
        obs_horizon=task.observation_horizon,
        train=False,
        seed=config.experiment.seed,
    )


def batch_of(value):
    return value[None].contiguous() if torch.is_tensor(value) else [value]


@torch.no_grad()
def actions_of(predict, samples, key):
    chunks = []
    for seed, sample in enumerate(samples):
        torch.manual_seed(seed)  # the same noise for every form of the policy
        observation = {name: batch_of(value) for name, value in sample["observation"].items()}
        chunks.append(predict(observation)[key].clone())
    return torch.cat(chunks)


def main(run, compile_model, *bundles):
    inductor.fallback_random = True
    context = load_float_policy_context(run, "last.ckpt")
    context.policy.eval()  # the loader leaves layers that it creates late in training mode
    dataset = validation_samples(context.config)
    samples = [dataset[index] for index in range(len(dataset))]
    key = context.policy.output_keys[0]
    first, second = actions_of(context.policy.predict_action, samples[:1] * 2, key)
    if not torch.equal(first, second):
        samples *= DRAWS
    demonstrated = torch.stack([sample["action"][key] for sample in samples])
    expected = actions_of(context.policy.predict_action, samples, key)
    results = {
        name: {"from_demonstration": (actions - demonstrated).abs().mean().item()}
        for name, actions in (("float", expected), ("mean action", demonstrated.mean((0, 1))))
    }
    for bundle in bundles:
        runtime = CompressedPolicyRuntime(torch.device("cpu"), bundle, compile_model == "True")
        actual = actions_of(runtime.run_inference, samples, key)
        results[bundle] = {
            "from_float": (actual - expected).abs().mean().item(),
            "from_demonstration": (actual - demonstrated).abs().mean().item(),
        }
    print(json.dumps(results))


if __name__ == "__main__":
    main(*sys.argv[1:])
