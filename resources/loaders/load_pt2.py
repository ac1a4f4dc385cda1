"""Runs this bundle's model on its probe inputs. Needs numpy and torch.

As loaded, the model computes in float and is slower than the original. With --compile, which needs
a C++ compiler, a pt2e model runs on integer kernels and packed weights are unpacked only once.
model_card.json says how images are prepared and what the classes are called.
"""

import contextlib
import importlib
import json
import sys
from pathlib import Path

import numpy as np
import torch
import torch.ao.quantization.fx._decomposed  # defines the operators of the pt2e workflow
from torch._inductor import config
from torch.export.graph_signature import ConstantArgument, InputKind
from torch.utils import _pytree as pytree

bundle = Path(__file__).parent
metadata = json.loads((bundle / "compression_metadata.json").read_text(encoding="utf-8"))
with contextlib.suppress(ModuleNotFoundError):
    importlib.import_module("torchvision")  # defines nms and roi_align, if the model uses them
program = torch.export.load(bundle / metadata["model_file"])
model = program.module()
if "--compile" in sys.argv:
    config.freezing = True
    model = torch.compile(model)

# Call the model as you called the original. Here the probe's flat arrays are nested to match.
probe = np.load(bundle / "probe.npz")
tensors = (torch.from_numpy(probe[f"input_{i}"]) for i in range(len(metadata["input_keys"])))
leaves = [
    spec.arg.value if isinstance(spec.arg, ConstantArgument) else next(tensors)
    for spec in program.graph_signature.input_specs
    if spec.kind == InputKind.USER_INPUT
]
args, kwargs = pytree.tree_unflatten(leaves, program.call_spec.in_spec)
with torch.no_grad():
    results = pytree.tree_leaves(model(*args, **kwargs))
outputs = [result for result in results if isinstance(result, torch.Tensor)]
for name, output in zip(metadata["output_keys"], outputs, strict=True):
    print(name, tuple(output.shape))
