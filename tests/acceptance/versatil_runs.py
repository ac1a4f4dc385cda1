"""VersatIL's environment and two small trained policies, kept outside the checkout."""

import os
import shutil
import subprocess
from pathlib import Path

from versions import conda_environment

# VersatIL leaves most of these open, and fails on their newest releases.
PACKAGES = (
    "versatil[executorch]==0.4.1",
    "versatil-constants==0.2.2",
    "hydra-core==1.4.0.dev5",
    "omegaconf==2.4.0.dev12",
    "transformers==5.9.0",
    "diffusers==0.36.0",
    "timm==1.0.27",
    "zarr==3.1.3",
    "lightning==2.6.1",
    "pytorch-lightning==2.6.1",
)
SMALL = {
    "experiment.device": "cpu",
    "experiment.use_wandb": "false",
    "experiment.name": "small",
    "experiment.save_checkpoints": "true",
    "experiment.val_every": 30,
    "experiment.checkpoint_every": 15,
    "training.num_epochs": 30,
    "training.optimizer.lr": 1e-3,
    "task.dataloader.batch_size": 16,
    "task.dataloader.num_workers": 0,
    "task.dataloader.val_ratio": 0.2,
    "task.dataset_schema.num_episodes": 200,
    "++task.dataset_schema.num_rollouts": 2,
    "policy.encoding_pipeline.encoders.left.pretrained": "false",
    "policy.decoder.embedding_dimension": 64,
    "policy.decoder.number_of_heads": 4,
    "policy.decoder.feedforward_dimension": 128,
    "policy.decoder.number_of_layers": 2,
}
# VersatIL's own name for each policy's configuration, and what it needs besides.
POLICIES = {
    "deterministic": ("bcat_conditional", {}),
    "flow": ("act_flow", {"policy.algorithm.num_inference_steps": 4}),
}


def versatil_python():
    python = conda_environment("versatil", "python=3.13", "pip")
    if not (ready := python.parents[1] / "ready").exists():
        subprocess.run([python, "-m", "pip", "install", "-q", *PACKAGES], check=True)
        ready.touch()
    return python


def trained_run(name):
    """The run folder, which is trained on VersatIL's synthetic task the first time."""
    config, settings = POLICIES[name]
    home = Path(os.environ["BITPRESS_TOOLS"]) / "versatil-runs" / name
    if not (ready := home / "ready").exists():
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir(parents=True)
        folders = {"VERSATIL_CHECKPOINT_DIR": home / "runs", "VERSATIL_ZARR_DIR": home / "data"}
        command = [versatil_python(), "-m", "versatil.endpoints.train", "--config-name"]
        command += [f"end_to_end_training_runs/synthetic/{config}"]
        command += [f"{key}={value}" for key, value in (SMALL | settings).items()]
        with (home / "training.log").open("w") as log:
            subprocess.run(
                command, cwd=home, env=os.environ | folders, stdout=log, stderr=log, check=True
            )
        ready.touch()
    return home / "runs/synthetic" / config / "small"
