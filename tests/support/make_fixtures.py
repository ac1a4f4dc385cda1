"""Writes NAME.pt2 and NAME.npz for every model of models.py, and a few images, into a folder."""

import shutil
import sys
from pathlib import Path

import numpy as np
import torch
from models import cases
from PIL import Image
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


def write_images(folder):
    random = np.random.default_rng(0)
    for name in ("cat", "dog"):
        (folder / name).mkdir(parents=True)
        for index in range(3):
            pixels = random.integers(0, 256, (20 + index, 31, 3), np.uint8)
            Image.fromarray(pixels).save(folder / name / f"{index}.jpg")


def main(folder):
    shutil.rmtree(folder, ignore_errors=True)
    write_images(folder / "images")
    for name, case in cases().items():
        torch.export.save(export(case), folder / f"{name}.pt2")
        arrays = dict(zip(case.inputs, tensors_in((case.args, case.kwargs)), strict=True))
        if name == "residual":
            arrays["label"] = case.model(*case.args).argmax(1)
        np.savez(folder / f"{name}.npz", **{key: value.numpy() for key, value in arrays.items()})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
