"""Sweeps every ONNX lowering over sizes and attributes, against LibTorch.

BITPRESS_SWEEP_SEEDS sets how many times; `./run stress lowerings` is the long form.
"""

import os
import random
import subprocess

import numpy as np
import onnx
import pytest
import torch
from judge import onnx_session, run_session
from lowering_cases import FAMILIES, OLDEST_OPSETS, Sweep
from onnxruntime.capi.onnxruntime_pybind11_state import InvalidArgument
from torch import nn

SEEDS = range(int(os.environ.get("BITPRESS_SWEEP_SEEDS", "2")))
SIZES = 8
TRACED = (2, 4, 13, 17)
# test_properties.py sweeps the first two, and PyTorch 2.13 records the others by other names.
ELSEWHERE = (
    "quantized_decomposed.",
    "bitpress.",
    "torch.sym_int",
    "torch.sym_sqrt",
    "aten.sym_numel",
)
# Else a lowering that refuses would go unnoticed, since PyTorch decomposes the operator.
WITHOUT_PYTHON = os.environ | {"BITPRESS_PYTHON": "/dev/null"}


class Calls(nn.Module):
    def __init__(self, family, seed):
        super().__init__()
        self.family, self.seed, self.is_fixed = family, seed, seed % 2 == 1

    def sweep(self, x, n):
        sweep = Sweep(self.seed, is_fixed=self.is_fixed)
        self.family(sweep, x, n)
        return sweep

    def forward(self, x, n):
        return self.sweep(x, n).results


def inputs(shape):
    tenths = torch.randint(-20, 21, shape) / 10
    x = torch.where(torch.rand(shape) < 0.5, tenths, torch.randn(shape))
    return x, torch.randint(-5, 6, shape) + torch.randint(-3, 4, shape) * 2**31


def shapes(seed):
    draw = random.Random(seed)
    return [(draw.randint(1, 3), 4, draw.randint(6, 30), draw.randint(6, 30)) for _ in range(SIZES)]


@pytest.fixture(scope="module")
def exported():
    programs = {}

    def export(family, seed):
        if (family, seed) not in programs:
            model, automatic = Calls(family, seed), torch.export.Dim.AUTO
            free = dict.fromkeys((0,) if model.is_fixed else (0, 2, 3), automatic)
            shape = (2, *shapes(seed)[0][1:]) if model.is_fixed else TRACED
            program = torch.export.export(model, inputs(shape), dynamic_shapes=(free, free))
            programs[family, seed] = model, program
        return programs[family, seed]

    return export


def faults_in(sweep, actual):
    faults = set()
    for name, wanted, got in zip(sweep.names, sweep.results, actual, strict=True):
        expected = wanted.numpy()
        alike = (got.shape, got.dtype) == (expected.shape, expected.dtype) and (
            np.allclose(got, expected, 2e-4, 1e-4, equal_nan=True)
            if wanted.is_floating_point()
            else np.array_equal(got, expected)
        )
        faults |= set() if alike else {name}
    return faults


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("family", FAMILIES)
def test_onnx_runtime_computes_what_libtorch_does(programs, exported, tmp_path, family, seed):
    torch.manual_seed(seed)
    model, program = exported(family, seed)
    torch.export.save(program, tmp_path / "model.pt2")
    source, faults, accepted = program.module(), set(), 0
    for opset in ([], [OLDEST_OPSETS.get(family, "14")]):
        files = tmp_path / "model.pt2", tmp_path / "model.onnx"
        subprocess.run(
            [programs.folder / "lower_model", *files, *opset], check=True, env=WITHOUT_PYTHON
        )
        onnx.checker.check_model(files[1], full_check=True)
        session = onnx_session(files[1])
        for shape in (TRACED, *shapes(seed)):
            given = inputs((shape[0], *shapes(seed)[0][1:]) if model.is_fixed else shape)
            arrays = [tensor.numpy() for tensor in given]
            try:
                source(*given)
            except AssertionError:  # one of its guards
                with pytest.raises(InvalidArgument, match="The model needs"):
                    run_session(session, arrays)
                continue
            accepted += 1
            faults |= faults_in(model.sweep(*given), run_session(session, arrays))
    assert not faults, "\n".join(sorted(faults))
    assert accepted > 0


@pytest.mark.parametrize("kind", [torch.nn.MaxPool2d, torch.nn.AvgPool2d])
def test_a_pool_has_the_shape_by_which_runtimes_plan_its_buffer(programs, tmp_path, kind):
    """Before opset 22, shape inference counts a last window that starts beyond the input."""
    files = tmp_path / "model.pt2", tmp_path / "model.onnx"
    program = torch.export.export(kind(2, 2, 1, ceil_mode=True), (torch.ones(2, 4, 5, 5),))
    torch.export.save(program, files[0])
    subprocess.run([programs.folder / "lower_model", *files], check=True, env=WITHOUT_PYTHON)
    graph = onnx.shape_inference.infer_shapes(onnx.load(files[1]), True, True, True).graph
    (pooled,) = (node.output[0] for node in graph.node if node.op_type.endswith("Pool"))
    (value,) = (value for value in (*graph.value_info, *graph.output) if value.name == pooled)
    assert [size.dim_value for size in value.type.tensor_type.shape.dim[2:]] == [3, 3]


def test_the_sweep_reaches_every_lowering(programs, exported):
    swept = set()
    for family in FAMILIES:
        for node in exported(family, 0)[1].graph.nodes:
            target = node.target
            is_python = callable(target) and not isinstance(target, torch._ops.OpOverload)
            name = f"{target.__module__}.{target.__name__}" if is_python else str(target)
            name = name.removeprefix("torch.ops.")
            swept |= {name, name.rpartition(".")[0]}
    lowered = subprocess.check_output([programs.folder / "lower_model"], text=True).split()
    assert [name for name in lowered if name not in swept and not name.startswith(ELSEWHERE)] == []
