"""PyTorch's own samples of the Core ATen operators, through the float ONNX export.

BITPRESS_OPERATORS names a few to run. An operator passes if every one of its samples agrees.
"""

import contextlib
import io
import os
import subprocess
import warnings
from collections import Counter

import numpy as np
import torch
from judge import onnx_session
from peers import import_packages
from torch.utils import _pytree as tree

MOST_SAMPLES = 12
# PyTorch's samples need the first, and its exporter the others.
PACKAGES = ("expecttest==0.3.0", "onnxscript==0.7.2", "onnx_ir==1.2.0")
# These give complex, random or undefined values, or facts about memory.
WITHOUT_REAL_VALUES = (
    *("_fft_c2r", "_fft_r2c", "rand", "randn", "randperm", "native_dropout", "empty"),
    *("empty_strided", "resize_", "sym_is_contiguous", "sym_storage_offset", "sym_stride"),
)
# Where PyTorch keeps an operator's samples under another name.
SAMPLED_AS = {
    "_adaptive_avg_pool2d": "nn.functional.adaptive_avg_pool2d",
    "_adaptive_avg_pool3d": "nn.functional.adaptive_avg_pool3d",
    "_cdist_forward": "cdist",
    "_embedding_bag": "nn.functional.embedding_bag",
    "_local_scalar_dense": "item",
    "_log_softmax": "log_softmax",
    "_native_batch_norm_legit_no_training": "nn.functional.batch_norm",
    "_pdist_forward": "nn.functional.pdist",
    "_softmax": "softmax",
    "_to_copy": "to",
    "alias": "alias_copy",
    "convolution": "nn.functional.conv2d",
    "max_pool2d_with_indices": "nn.functional.max_pool2d",
    "max_pool3d_with_indices": "nn.functional.max_pool3d",
    "native_group_norm": "nn.functional.group_norm",
    "index": "__getitem__",
    "upsample_bilinear2d": "nn.functional.upsample_bilinear",
    "upsample_nearest2d": "nn.functional.upsample_nearest",
    **{f"reflection_pad{n}d": "nn.functional.pad.reflect" for n in (1, 2, 3)},
    **{f"replication_pad{n}d": "nn.functional.pad.replicate" for n in (2, 3)},
}


def core_operators():
    names = set()
    for qualified in torch._C._dispatch_get_all_op_names():
        space, _, rest = qualified.partition("::")
        name, _, overload = rest.partition(".")
        if space == "aten" and "backward" not in name and name not in WITHOUT_REAL_VALUES:
            tags = getattr(getattr(torch.ops.aten, name), overload or "default").tags
            names |= {name} if torch.Tag.core in tags else set()
    return sorted(names)


class Call(torch.nn.Module):
    """Every tensor of the sample is an input, so that nothing can be computed while exporting."""

    def __init__(self, function, sample):
        super().__init__()
        self.function = function
        self.leaves, self.layout = tree.tree_flatten(((sample.input, *sample.args), sample.kwargs))
        self.inputs = tuple(leaf.clone() for leaf in self.leaves if torch.is_tensor(leaf))

    def forward(self, *tensors):
        given = iter(tensors)
        leaves = [next(given) if torch.is_tensor(leaf) else leaf for leaf in self.leaves]
        args, kwargs = tree.tree_unflatten(leaves, self.layout)
        results = tree.tree_leaves(self.function(*args, **kwargs))
        return [r.clone() if torch.is_tensor(r) else torch.scalar_tensor(r) for r in results]


def calls_of(name, infos):
    """Samples from every variant, spread evenly over each one's list."""
    wanted = {SAMPLED_AS[name]} if name in SAMPLED_AS else {name, f"nn.functional.{name}"}
    for info in infos:
        if wanted & {info.name, info.full_name}:
            dtype = torch.float32 if torch.float32 in info.dtypes else torch.int64
            samples = list(info.sample_inputs("cpu", dtype))
            for sample in samples[:: -(-len(samples) // MOST_SAMPLES)]:
                yield Call(info.op, sample)


def outcome(write, file, program, inputs, expected):
    try:
        write(program, file)
        session = onnx_session(file)
        ports = zip(program.graph_signature.user_inputs, inputs, strict=True)
        names = [port.name for port in session.get_inputs()]  # a tool may drop unused ones
        arrays = [t.numpy() for name, t in ports if len(names) == len(inputs) or name in names]
        # Bitpress also returns the inputs that a call has changed.
        outputs = [port.name for port in session.get_outputs() if not port.name.startswith("next_")]
        actual = session.run(outputs, dict(zip(names, arrays, strict=True)))
    except Exception:  # every tool refuses in its own way
        return "refused"
    agrees = len(actual) == len(expected) and all(
        (got.shape, got.dtype) == (want.shape, want.dtype)
        and np.allclose(got, want, 1e-3, 1e-4, equal_nan=True)
        for got, want in zip(actual, expected, strict=True)
    )
    return "agrees" if agrees else "wrong"


def captured(call):
    """The program and its results, or None if PyTorch itself cannot capture the call."""
    try:
        expected = [result.numpy() for result in call(*(t.clone() for t in call.inputs))]
        return torch.export.export(call, call.inputs), call.inputs, expected
    except Exception:
        return None


def check_operators(context):
    import_packages("operator-samples", *PACKAGES)
    from torch.testing._internal.common_methods_invocations import op_db

    def by_bitpress(program, file):
        torch.export.save(program, source := context.scratch / "model.pt2")
        command = [context.programs.folder / "lower_model", source, file]
        without_python = os.environ | {"BITPRESS_PYTHON": str(context.scratch / "none")}
        subprocess.run(command, check=True, capture_output=True, env=without_python)

    def by_torch(program, file):
        torch.onnx.export(program, (), file, verbose=False, external_data=False)

    tools = {"Bitpress": by_bitpress, "torch.onnx.export": by_torch}
    passed, wrong, judged = Counter(), Counter(), 0
    for name in os.environ.get("BITPRESS_OPERATORS", "").split() or core_operators():
        with warnings.catch_warnings(action="ignore"), contextlib.redirect_stderr(io.StringIO()):
            cases = list(filter(None, map(captured, calls_of(name, op_db))))
            counts = {
                tool: Counter(outcome(write, context.scratch / "model.onnx", *c) for c in cases)
                for tool, write in tools.items()
            }
        if not cases:
            context.table.row(name, "no samples", outcome="skipped")
            continue
        judged += 1
        for tool, count in counts.items():
            passed[tool] += count["agrees"] == len(cases)
            wrong[tool] += count["wrong"] > 0
        if (ours := counts["Bitpress"])["agrees"] < len(cases):
            context.table.row(name, ", ".join(f"{n} {what}" for what, n in sorted(ours.items())))
    for tool in tools:
        figures = f"{passed[tool]} of {judged} pass, {wrong[tool]} give a wrong value"
        context.table.row(f"operators through {tool}", figures)
    context.table.at_least("share that passes through Bitpress", passed["Bitpress"] / judged, 0.95)
    context.table.at_most("operators with a wrong value from Bitpress", wrong["Bitpress"], 0)
