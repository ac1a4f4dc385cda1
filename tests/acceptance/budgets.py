"""Whether searches on few samples keep their budget on many fresh ones."""

import numpy as np
import torch
from judge import run_bundle
from troubled import perceptron, save, trained

FRESH = 20_000
EVALUATION_SIZES = (100, 200, 300, 500)
# Classes, and the noise on the scores that decide the labels.
TASKS = ((2, 0.3), (10, 0.0), (10, 0.3), (4, 1.0), (20, 0.1))


def labelled_rows(classes, noise, count):
    teacher = torch.nn.Sequential(
        torch.nn.Linear(32, 64), torch.nn.Tanh(), torch.nn.Linear(64, classes, bias=False)
    )
    rows = torch.randn(count, 32)
    with torch.no_grad():
        scores = teacher(2 * rows)
    scores = (scores - scores.mean(0)) / scores.std()
    return rows, (scores + noise * torch.randn_like(scores)).argmax(1)


def check_budgets(context):
    scratch, losses, shrinkage, searches = context.scratch, [], [], 0
    for seed, (classes, noise) in enumerate(TASKS * 2):
        torch.manual_seed(seed)
        rows, labels = labelled_rows(classes, noise, 2 * FRESH + 2000)
        module = trained(perceptron(32, classes), rows[:FRESH], labels[:FRESH], steps=1500)
        fresh, truth = rows[-FRESH:], labels[-FRESH:].numpy()
        before = (module(fresh).argmax(1).numpy() == truth).mean()
        files, start = save(module, rows[FRESH : FRESH + 256], scratch), FRESH + 256
        for size in EVALUATION_SIZES:
            part = slice(start, start := start + size)
            np.savez(scratch / "evaluation.npz", input=rows[part], label=labels[part])
            result = context.programs.run(
                *("search", files["model"], "--calibration", files["samples"], "--max-drop", 1),
                *("--evaluation", scratch / "evaluation.npz"),
                *("-o", scratch / "best", "--overwrite"),
            )
            searches += 1
            if result.code == 0:
                (scores,) = run_bundle(scratch / "best", [fresh.numpy()])
                losses.append(100 * (before - (scores.argmax(1) == truth).mean()))
                shrinkage.append(result.json["float_size_bytes"] / result.json["size_bytes"])
    table = context.table
    table.at_least(f"share of {searches} searches that exit with 0", len(losses) / searches, 0.8)
    table.at_least(
        "share of those within 1 point on fresh samples", np.mean(np.less_equal(losses, 1)), 0.9
    )
    table.at_most("the most points lost", max(losses), 2)
    table.row("times smaller, on average", f"{np.mean(shrinkage):.2f}")
