"""How time and memory grow from a graph of 1,000 nodes to one of 10,000."""

from functools import partial
from pathlib import Path

import numpy as np
import torch
from measuring import THREADS, VERIFYING, Bench, in_turns, peaks_of, ratios, seconds_of

WIDTH = 16
SMALL, LARGE = 1_000, 10_000
NODES_IN_BLOCK = 4


class Block(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.linear = torch.nn.Linear(WIDTH, WIDTH, bias=False)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return x + 0.002 * torch.relu(self.linear(x))


def export_chain(bench: Bench, nodes: int) -> Path:
    torch.manual_seed(0)
    model = torch.nn.Sequential(*(Block() for _ in range(nodes // NODES_IN_BLOCK))).eval()
    free, file = ({0: torch.export.Dim.AUTO},), bench.scratch / f"chain{nodes}.pt2"
    torch.export.save(
        torch.export.export(model, (torch.zeros(2, WIDTH),), dynamic_shapes=free), file
    )
    return file


def measure_deep(bench: Bench) -> None:
    files = {nodes: export_chain(bench, nodes) for nodes in (SMALL, LARGE)}
    np.save(
        samples := bench.scratch / "rows.npy", np.random.default_rng(0).normal(size=(64, WIDTH))
    )
    # ONNX Runtime loads a static int8 file in quadratic time, so that run ends with the file.
    flows = {
        "static .pt2, whole": ("static", "pt2", ""),
        "static ONNX, to the file": ("static", "onnx", VERIFYING),
        "int8 weights, ONNX, whole": ("weights", "onnx", ""),
    }
    for title, (preset, form, until) in flows.items():
        options = ("--calibration", samples, "--preset", preset, "--format", form)
        contenders = {
            nodes: partial(bench.compress, max(THREADS), file, *options, until=until)
            for nodes, file in files.items()
        }
        runs = in_turns(contenders, bench.rounds)
        small, large = ([run.at(until) if until else run for run in runs[n]] for n in files)
        bench.show(f"{title}: s for 10,000 nodes", seconds_of(large))
        bench.at_most(f"{title}: time over 1,000's", ratios(*map(seconds_of, (large, small))), 12)
        bench.at_most(f"{title}: memory over 1,000's", ratios(*map(peaks_of, (large, small))), 12)
