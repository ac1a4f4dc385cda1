"""Runs Bitpress's programs, and runs what they write with PyTorch and ONNX Runtime."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnxruntime
import torch
import torch.ao.quantization.fx._decomposed
from torch.export.graph_signature import ConstantArgument, InputKind
from torch.utils import _pytree as pytree


@dataclass
class Result:
    code: int
    json: dict
    errors: str


@dataclass
class Programs:
    folder: Path

    @property
    def cli(self):
        return self.folder / "bitpress-cli"

    def run(self, *arguments, env=None):
        command = [self.cli, *map(str, arguments), "--json", "--verbose"]
        done = subprocess.run(command, capture_output=True, text=True, check=False, env=env)
        return Result(done.returncode, json.loads(done.stdout or "{}"), done.stderr)

    def succeed(self, *arguments, env=None):
        result = self.run(*arguments, env=env)
        assert result.code == 0, result.errors
        return result.json

    def peak_memory(self, *arguments):
        """In bytes, with the result. A small parent starts it, since a child inherits the peak."""
        parent = (
            "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
            "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)"
        )
        command = [sys.executable, "-c", parent, self.cli, *map(str, arguments), "--json"]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        return 1024 * int(done.stderr.split()[-1]), json.loads(done.stdout)

    def dump(self, model, samples, folder, count=64, architecture=""):
        """The engine's own tensors, in lists by kind, and the names of the samples."""
        command = [self.folder / "dump_tensors", model, samples, folder, str(count), architecture]
        subprocess.run(command, check=True)
        groups = {}
        with np.load(folder / "tensors.npz") as arrays:
            for name in sorted(arrays.files, key=lambda name: int(name.split("_")[1])):
                groups.setdefault(name.split("_")[0], []).append(arrays[name])
        return groups, (folder / "names.txt").read_text().splitlines()


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def flat_arrays(tree):
    leaves = pytree.tree_leaves(tree)
    return [leaf.detach().numpy() for leaf in leaves if isinstance(leaf, torch.Tensor)]


def run_pt2(path, inputs):
    program = torch.export.load(path)
    tensors = (torch.tensor(array) for array in inputs)
    leaves = [
        spec.arg.value if isinstance(spec.arg, ConstantArgument) else next(tensors)
        for spec in program.graph_signature.input_specs
        if spec.kind == InputKind.USER_INPUT
    ]
    args, kwargs = pytree.tree_unflatten(leaves, program.call_spec.in_spec)
    with torch.no_grad():
        return flat_arrays(program.module()(*args, **kwargs))


def onnx_session(path, *, optimized_copy=None, simulate=False, threads=0, profile=None):
    """With `simulate`, the quantize and dequantize nodes run as written, in float."""
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    options.intra_op_num_threads = threads
    options.optimized_model_filepath = str(optimized_copy or "")
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.enable_profiling, options.profile_file_prefix = bool(profile), str(profile)
    if simulate:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession(str(path), options)


def run_session(session, inputs):
    names = [port.name for port in session.get_inputs()]
    return session.run(None, dict(zip(names, inputs, strict=True)))


def run_bundle(folder, inputs):
    metadata = json.loads((folder / "compression_metadata.json").read_text())
    path = folder / metadata["model_file"]
    if metadata["artifact_format"] == "onnx":
        return run_session(onnx_session(path), inputs)
    return run_pt2(path, inputs)


def sqnr(expected, actual):
    """In decibels, over two lists of arrays."""
    pairs = [(e.astype(np.float64), a) for e, a in zip(expected, actual, strict=True)]
    assert all(e.shape == a.shape for e, a in pairs)
    noise = sum(((e - a) ** 2).sum() for e, a in pairs)
    return float(10 * np.log10(sum((e**2).sum() for e, _ in pairs) / max(noise, 1e-30)))
