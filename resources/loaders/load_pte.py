"""It needs numpy and executorch. Inputs must be contiguous, and no larger than "executorch" in
recipe.json allows.
"""

from collections.abc import Callable
from typing import Any


def load(model: dict[str, Any]) -> Callable[[list[Any]], Any]:
    import torch
    from executorch.runtime import Runtime

    program = Runtime.get().load_program(model["folder"] / model["model_file"])
    forward = program.load_method("forward")

    def run(inputs: list[Any]) -> list[Any]:
        tensors = [torch.from_numpy(array).contiguous() for array in inputs]
        return [output.numpy().copy() for output in forward.execute(tensors)]

    return run
