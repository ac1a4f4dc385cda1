"""It needs numpy and torch. As loaded, the model computes in float and is slower than the original.
With --compile, which needs a C++ compiler, a pt2e model runs on integer kernels and packed weights
are unpacked only once.
"""

import contextlib
import importlib
import sys
from collections.abc import Callable
from typing import Any


def load(model: dict[str, Any]) -> Callable[[list[Any]], Any]:
    import torch
    import torch.ao.quantization.fx._decomposed  # defines the operators of the pt2e workflow
    from torch._inductor import config
    from torch.export.graph_signature import ConstantArgument, InputKind
    from torch.utils import _pytree as pytree

    with contextlib.suppress(ModuleNotFoundError):
        importlib.import_module("torchvision")  # defines nms and roi_align, if the model uses them
    program = torch.export.load(model["folder"] / model["model_file"])
    module: Any = program.module()
    if "--compile" in sys.argv:
        config.freezing = True
        module = torch.compile(module)

    def run(inputs: list[Any]) -> list[Any]:
        """Call the module as you called the original. Here flat arrays are nested to match."""
        tensors = map(torch.from_numpy, inputs)
        leaves = [
            spec.arg.value if isinstance(spec.arg, ConstantArgument) else next(tensors)
            for spec in program.graph_signature.input_specs
            if spec.kind == InputKind.USER_INPUT
        ]
        args, kwargs = pytree.tree_unflatten(leaves, program.call_spec.in_spec)
        with torch.no_grad():
            results = pytree.tree_leaves(module(*args, **kwargs))
        return [result.detach().numpy() for result in results if isinstance(result, torch.Tensor)]

    return run
