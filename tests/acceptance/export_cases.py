"""Under any torch: writes the tests' models with their inputs and outputs into a folder."""

import sys
from pathlib import Path

import numpy as np
import torch

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))


def main(folder):
    from exporting import tensors_in, write_case
    from models import cases

    folder.mkdir()
    for name, case in cases().items():
        if case.fixed_batch or name in ("noisy", "training"):  # these two draw noise
            continue
        write_case(name, case, folder)
        with torch.no_grad():
            outputs = tensors_in(case.model(*case.args, **case.kwargs))
        np.savez(folder / f"{name}.outputs.npz", *[output.float().numpy() for output in outputs])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
