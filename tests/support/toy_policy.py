"""A policy that draws noise and unrolls a loop, and the files of a VersatIL run around it."""

import json

import numpy as np
import torch
from torch import nn

STEPS, SAMPLES = 4, 48
ACTIONS = [
    {
        "name": "move",
        "dimensions": ["x", "y", "z"],
        "scale": [10, 20, 40],
        "offset": [0.5, 0, -0.5],
        "threshold": 0.08,
    },
    {"name": "grip", "gripper": "minus_one_one"},
]
CONFIG = """\
task:
  dataset_schema: {_target_: versatil.data.Schema, zarr_path: /elsewhere/data.zarr}
  dataloader: {color_augmentation: {_target_: albumentations.Compose}}
  observation_horizon: 2
  prediction_horizon: 4
  observation_space:
    observations_metadata:
      ${cameras:LEFT}:
        {_target_: versatil.RGBCameraMetadata, camera_key: left, image_height: 6, image_width: 8}
      state: {_target_: versatil.ObservationMetadata, dimension: 16}
  action_space:
    actions_metadata:
      ${proprio_key:MOVE}: {_target_: versatil.PositionActionMetadata, prediction_dimension: 3}
policy:
  _target_: versatil.models.policy.Policy
  algorithm: {_target_: versatil.models.FlowMatching}
"""


class ToyPolicy(nn.Module):
    def __init__(self):
        super().__init__()
        self.encoder = nn.Sequential(nn.Conv1d(1, 4, 1), nn.Flatten(), nn.ReLU())
        self.decoder = nn.Sequential(nn.Linear(64 + STEPS * 4, 256), nn.ReLU())
        self.head = nn.Linear(256, STEPS * 4)

    @torch.no_grad()
    def forward(self, state):
        return self.denoise(state, torch.randn(state.shape[0], STEPS * 4))

    def denoise(self, state, chunk):
        features = self.encoder(state[:, None])
        for _ in range(3):
            chunk = 0.3 * chunk + 3 * self.head(self.decoder(torch.cat([features, chunk], 1)))
        chunk = chunk.unflatten(1, (STEPS, 4))
        return chunk[..., :3], chunk[..., 3:]


def toy_policy():
    torch.manual_seed(0)
    return ToyPolicy().eval()


def physical(move, grip):
    """What the robot gets, by ACTIONS."""
    key = ACTIONS[0]
    move = (move - key["offset"]) / key["scale"]
    still = np.linalg.norm(move, axis=-1, keepdims=True) < key["threshold"]
    return np.where(still, 0, move), np.where(grip > 0, 1, -1)


def write_policy(folder):
    """policy.pt2 with its card, and policy.npz, in which some episodes end early."""
    model, state = toy_policy(), torch.randn(SAMPLES, 16)
    shapes = ({0: torch.export.Dim.AUTO},)
    program = torch.export.export(model, (state[:2].clone(),), dynamic_shapes=shapes)
    torch.export.save(program, folder / "policy.pt2")
    (folder / "policy.card.json").write_text(json.dumps({"actions": ACTIONS}))
    move, grip = physical(*(output.numpy() for output in model(state)))
    move[::3, -1] = np.nan
    np.savez(folder / "policy.npz", state=state, move=move, grip=grip)
