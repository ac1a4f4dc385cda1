"""Proves on an emulated Haswell that ONNX Runtime pairs weights as the safe scales assume.

Each assumed pair has opposite signs and codes near 127, so any other pairing would saturate.
"""

import json
import shutil
import subprocess

import numpy as np
import torch
from torch import nn


class Kernels(nn.Module):
    def __init__(self):
        super().__init__()
        self.maps = nn.ModuleList(
            [
                *(nn.Conv2d(channels, 16, 3, padding=1) for channels in (1, 3, 5, 6, 16)),
                *(nn.Conv2d(channels, 20, 1) for channels in (7, 16)),
                nn.Conv2d(3, 16, 7, stride=2),
                *(nn.Conv2d(16, 16, 3, groups=groups) for groups in (2, 8, 16)),
                nn.Conv2d(15, 15, 3, groups=3),
                nn.Conv2d(16, 16, 5, groups=16, padding=2),
                nn.Conv2d(16, 32, 3, groups=16),
            ]
        )
        self.line, self.volume = nn.Conv1d(16, 16, 3), nn.Conv3d(4, 16, 2)
        self.rows = nn.ModuleList(nn.Linear(width, 24) for width in (7, 64, 301))
        self.tokens = nn.Linear(64, 24)

    def forward(self, x):
        return (
            *(layer(x[:, : layer.in_channels]) for layer in self.maps),
            self.line(x.flatten(2)),
            self.volume(x.unflatten(1, (4, 4))),
            *(layer(x.flatten(1)[:, : layer.in_features]) for layer in self.rows),
            self.tokens(x.flatten(2)),
        )


@torch.no_grad()
def with_opposed_pairs(model):
    for layer in (part for part in model.modules() if hasattr(part, "weight")):
        packed = layer.weight.movedim(1, -1)
        rows, width = len(packed), packed[0].numel()
        signs = torch.randint(2, (rows, width // 2 + 1, 1)) * 2 - 1
        values = (signs * torch.tensor([1.0, -1.0])).flatten(1)[:, :width]
        packed.copy_((values * (1 - torch.rand(rows, width) / 10)).view(packed.shape))
    return model.eval()


def check_pairing(context):
    emulator, scratch = shutil.which("qemu-x86_64"), context.scratch
    if emulator is None:
        context.table.row("needs qemu-x86_64 (Debian: qemu-user)", "", outcome="skipped")
        return
    torch.manual_seed(0)
    model, samples = with_opposed_pairs(Kernels()), 1 - torch.rand(64, 16, 8, 8) / 3
    np.savez(scratch / "samples.npz", x=samples.numpy())

    def loss(name, batch, scheme="int8_static", **settings):
        torch.export.save(torch.export.export(model, (samples[:batch],)), scratch / "model.pt2")
        (scratch / "recipe.json").write_text(
            json.dumps({"targets": [{"scheme": scheme}], "max_drop": "none"} | settings)
        )
        context.programs.succeed(
            *("compress", scratch / "model.pt2", "--calibration", scratch / "samples.npz"),
            *("--recipe", scratch / "recipe.json", "--keep-samples", "-o", scratch / name),
        )
        command = [emulator, "-cpu", "Haswell", context.programs.cli, "verify", scratch / name]
        done = subprocess.run([*command, "--json"], capture_output=True, check=False)
        result = json.loads(done.stdout)
        return result["simulated_sqnr_db"] - result["sqnr_db"] if result["ok"] else np.inf

    plain = {"repair": ["safe_scales"]}
    for scheme in ("int8_static", "int8_dynamic"):
        for batch in (1, 8):
            name = f"{scheme}, batch {batch}"
            context.table.at_most(f"{name}: dB lost", loss(name, batch, scheme, **plain), 0.1)
    with torch.no_grad():
        model.maps[0].weight.abs_()
    lost = loss("control", 8, reduce_range=False, repair=[])
    context.table.at_least("one layer with unsafe pairs, to show the check can fail", lost, 1)
