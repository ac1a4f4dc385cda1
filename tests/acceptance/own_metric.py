"""A table regressor, trained on robot poses, searched within a budget in a metric of the user's."""

import runpy

import numpy as np
import torch
from judge import run_bundle
from task_judges import save_with_card
from torch import nn

COLUMNS = ["px", "py", "pz", "qw", "qx", "qy", "qz", "target"]
METRIC = """
import numpy as np

def on_time(outputs, labels):
    return {"on_time": np.mean(np.abs(outputs[:, 0] - labels) < 0.05), "higher_is_better": True}
"""


def check_regressor(context):
    """From a pose, it tells what share of the pouring motion is done."""
    poses = np.load(context.data / "robot/pouring.npy")
    poses = (poses - poses.mean((0, 1))) / poses.std((0, 1))
    progress = np.broadcast_to(np.linspace(0, 1, 1000)[:, None], (9, 1000, 1))
    rows = np.concatenate([poses, progress], 2).reshape(-1, 8).astype(np.float32)
    train, test, fresh = np.split(np.random.default_rng(0).permutation(rows), [4000, 6000])
    for name, part in (("train", train), ("test", test)):
        file = context.scratch / f"{name}.csv"
        np.savetxt(file, part, "%.8g", ",", header=",".join(COLUMNS), comments="")
    torch.manual_seed(0)
    model = nn.Sequential(
        nn.Linear(7, 256), nn.ReLU(), nn.Linear(256, 256), nn.ReLU(), nn.Linear(256, 1)
    )
    optimizer = torch.optim.Adam(model.parameters(), 1e-3)
    for _ in range(1500):
        batch = torch.tensor(train)[torch.randint(len(train), (128,))]
        optimizer.zero_grad()
        nn.functional.mse_loss(model(batch[:, :7]), batch[:, 7:]).backward()
        optimizer.step()
    file = save_with_card(model, torch.zeros(2, 7), context.scratch / "model.pt2")
    sets = context.scratch / "train.csv", context.scratch / "test.csv"
    report = context.compress_and_judge(file, *sets)["evaluation"]
    errors = model(torch.tensor(test[:, :7])).detach().numpy()[:, 0] - test[:, 7]
    r2 = 1 - np.mean(errors**2) / test[:, 7].var()
    context.table.at_most(f"R² from {r2:.5f}", abs(report["float_metrics"]["r2"] - r2), 1e-4)
    (context.scratch / "new.csv").write_text("\n".join(sets[1].read_text().splitlines()[:3]))
    context.table.holds(
        "the example predicts", "row 2" in context.run_example(context.scratch / "new.csv")
    )

    (code := context.scratch / "metric.py").write_text(METRIC)
    arguments = ("--calibration", sets[0], "--evaluation", sets[1], "--metric", f"{code}:on_time")
    winner = context.scratch / "winner"
    context.programs.succeed("search", file, *arguments, "--max-drop", "2", "-o", winner)
    size = (winner / "model.onnx").stat().st_size / (4 * sum(map(torch.numel, model.parameters())))
    context.table.row("the winner's size over the float weights'", f"{size:.3f}")
    outputs = (
        model(torch.tensor(fresh[:, :7])).detach().numpy(),
        run_bundle(winner, [fresh[:, :7]])[0],
    )
    before, after = (
        runpy.run_path(code)["on_time"](given, fresh[:, 7])["on_time"] for given in outputs
    )
    context.table.at_most(
        f"points lost from {before:.2%}, on fresh rows", 100 * (before - after), 2
    )
