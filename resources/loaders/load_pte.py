"""Runs this bundle's model on its probe inputs. Needs numpy and executorch.

Inputs must be contiguous, and no larger than "executorch" in recipe.json allows.
model_card.json says how images are prepared and what the classes or actions are called.
"""

import json
from pathlib import Path

import numpy as np
import torch
from executorch.runtime import Runtime

bundle = Path(__file__).parent
metadata = json.loads((bundle / "compression_metadata.json").read_text(encoding="utf-8"))
forward = Runtime.get().load_program(bundle / metadata["model_file"]).load_method("forward")

probe = np.load(bundle / "probe.npz")
inputs = [torch.from_numpy(probe[f"input_{i}"]) for i in range(len(metadata["input_keys"]))]
for name, output in zip(metadata["output_keys"], forward.execute(inputs), strict=True):
    print(name, tuple(output.shape))
