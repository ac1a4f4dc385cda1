"""A plain PyTorch policy, trained on demonstrations with a real arm."""

import numpy as np
import torch
from judge import run_bundle


def chunks_of(demonstrations, steps=16, stride=5):
    """Each pose, with the moves from pose to pose that follow it."""
    poses = demonstrations[:, ::stride].astype(np.float32)
    moves = np.diff(poses, axis=1)
    starts = range(moves.shape[1] - steps + 1)
    chunks = np.stack([moves[:, start : start + steps] for start in starts], 1)
    return poses[:, : len(starts)].reshape(-1, 7), chunks.reshape(-1, steps, 7)


class ChunkPolicy(torch.nn.Module):
    def __init__(self, poses, chunks):
        super().__init__()
        self.register_buffer("centre", poses.mean(0))
        self.register_buffer("spread", poses.std(0))
        self.register_buffer("reach", chunks.std((0, 1)))
        linear, relu = torch.nn.Linear, torch.nn.ReLU
        self.net = torch.nn.Sequential(
            linear(7, 256), relu(), linear(256, 256), relu(), linear(256, chunks[0].numel())
        )

    def forward(self, pose):
        return self.net((pose - self.centre) / self.spread).unflatten(1, (-1, 7)) * self.reach


def train_robot_policy(data, folder):
    """Writes policy.pt2, and training.npz and evaluation.npz from separate demonstrations."""
    demonstrations = np.load(data / "robot/pouring.npy")
    for name, part in (("training", demonstrations[:7]), ("evaluation", demonstrations[7:])):
        pose, action = chunks_of(part)
        np.savez(folder / f"{name}.npz", pose=pose, action=action)
    poses, chunks = map(torch.from_numpy, chunks_of(demonstrations[:7]))
    torch.manual_seed(0)
    policy = ChunkPolicy(poses, chunks)
    optimizer = torch.optim.Adam(policy.parameters(), 1e-3)
    for _ in range(300):
        optimizer.zero_grad()
        ((policy(poses) - chunks) / policy.reach).abs().mean().backward()
        optimizer.step()
    shapes = ({0: torch.export.Dim.AUTO},)
    program = torch.export.export(policy.eval(), (poses[:2].clone(),), dynamic_shapes=shapes)
    torch.export.save(program, folder / "policy.pt2")
    return policy


def check_robot(context):
    scratch, table = context.scratch, context.table
    policy = train_robot_policy(context.data, scratch)
    samples = (
        "--calibration",
        scratch / "training.npz",
        "--evaluation",
        scratch / "evaluation.npz",
    )
    report = context.programs.succeed(
        "compress", scratch / "policy.pt2", *samples, "-o", scratch / "bundle"
    )
    held = np.load(scratch / "evaluation.npz")
    expected = policy(torch.from_numpy(held["pose"])).detach().numpy()
    (actual,) = run_bundle(scratch / "bundle", [held["pose"]])
    learnt = np.abs(expected - held["action"]).mean() / np.abs(held["action"]).mean()
    table.at_most("the float policy's error, over that of standing still", learnt, 0.8)
    for key, other in (("from_float", expected), ("from_demonstration", held["action"])):
        ours, errors = report["evaluation"]["actions"][0][key], np.abs(actual - other)
        same = np.allclose(ours["by_dimension"], errors.mean((0, 1)), rtol=0.01)
        same &= np.allclose(ours["by_step"], errors.mean((0, 2)), rtol=0.01)
        table.holds(f"{key} ({ours['mean']:.3g}) by dimension and step is Python's", bool(same))
