"""Exports the models of models.py. It needs only torch and NumPy, of any recent release."""

import numpy as np
import torch
from torch.utils import _pytree as pytree


def first_samples(case, count):
    return pytree.tree_map_only(
        torch.Tensor, lambda tensor: tensor[:count].clone(), (case.args, case.kwargs)
    )


def tensors_in(tree):
    return [leaf for leaf in pytree.tree_leaves(tree) if isinstance(leaf, torch.Tensor)]


def export(case):
    args, kwargs = first_samples(case, case.fixed_batch or 2)
    shapes = torch.export.ShapesCollection()
    for tensor, second_too in zip(tensors_in((args, kwargs)), case.inputs.values(), strict=True):
        axes = () if case.fixed_batch else (0, 1) if second_too else (0,)
        shapes[tensor] = dict.fromkeys(axes, torch.export.Dim.DYNAMIC)
    program = torch.export.export(case.model, args, kwargs, dynamic_shapes=shapes)
    return program.run_decompositions() if case.decompose else program


def write_case(name, case, folder):
    torch.export.save(export(case), folder / f"{name}.pt2")
    arrays = dict(zip(case.inputs, tensors_in((case.args, case.kwargs)), strict=True))
    if name == "residual":
        arrays["label"] = case.model(*case.args).argmax(1)
    np.savez(folder / f"{name}.npz", **{key: value.numpy() for key, value in arrays.items()})
