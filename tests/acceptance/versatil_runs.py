"""VersatIL's environment and three small trained policies, kept outside the checkout."""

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
# With SMALL alone, a deterministic policy learns nothing but the mean action.
GENTLE = {
    "training.optimizer.lr": 5e-4,
    "training.num_epochs": 60,
    "policy.decoder.dropout_rate": 0,
    "policy.decoder.attention_dropout": 0,
}
SYNTHETIC = "end_to_end_training_runs/synthetic"
# Each policy's configuration, VersatIL's own or one in this folder, and what it needs besides.
POLICIES = {
    "deterministic": (f"{SYNTHETIC}/bcat_conditional", GENTLE),
    "flow": (f"{SYNTHETIC}/act_flow", {"policy.algorithm.num_inference_steps": 4}),
    "language": ("language_policy", GENTLE),
}
ADD_INSTRUCTIONS = """
import sys, numpy, zarr
data = zarr.open_group(sys.argv[1], mode="a")["data"]
modes = data["synthetic_mode_id"][:]
texts = numpy.array(["go round above", "take the lower circle, please"])[modes]
data.create_array("language_instruction", shape=texts.shape, dtype=str)[:] = texts
"""


def versatil_variables():
    """As if its environment were activated, with this folder's schema at hand."""
    path = f"{versatil_python().parent}{os.pathsep}{os.environ['PATH']}"
    return os.environ | {"PATH": path, "PYTHONPATH": str(Path(__file__).parent)}


def versatil_python():
    python = conda_environment("versatil", "python=3.13", "pip")
    if not (ready := python.parents[1] / "ready").exists():
        subprocess.run([python, "-m", "pip", "install", "-q", *PACKAGES], check=True)
        ready.touch()
    return python


def write_store_with_instructions(folder):
    """The synthetic task has no language, so its two modes are put into words."""
    shutil.copytree(trained_run("deterministic").parents[3] / "data", folder)
    subprocess.run(
        [versatil_python(), "-c", ADD_INSTRUCTIONS, *folder.glob("*/*.zarr")], check=True
    )


def trained_run(name):
    """The run folder, which is trained on VersatIL's synthetic task the first time."""
    config, settings = POLICIES[name]
    home = Path(os.environ["BITPRESS_TOOLS"]) / "versatil-runs" / name
    if not (ready := home / "ready").exists():
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir(parents=True)
        folders = {"VERSATIL_CHECKPOINT_DIR": home / "runs", "VERSATIL_ZARR_DIR": home / "data"}
        if name == "language":
            write_store_with_instructions(home / "data")
        command = [versatil_python(), "-m", "versatil.endpoints.train", "--config-name", config]
        command += ["--config-dir", Path(__file__).parent]
        command += [f"{key}={value}" for key, value in (SMALL | settings).items()]
        with (home / "training.log").open("w") as log:
            subprocess.run(
                command,
                cwd=home,
                env=versatil_variables() | folders,
                stdout=log,
                stderr=log,
                check=True,
            )
        ready.touch()
    return home / "runs/synthetic" / Path(config).name / "small"
