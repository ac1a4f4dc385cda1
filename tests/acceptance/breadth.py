"""Many architectures through the engine and both formats, and a model above ONNX's 2 GB."""

import json
import os
import shutil
import subprocess

import numpy as np
import torch
from judge import flat_arrays, run_bundle, sqnr
from zoo import architectures


def export(model, args, kwargs, folder):
    first = [tensor[:2].clone() for tensor in (*args, *kwargs.values())]
    shapes = torch.export.ShapesCollection()
    for tensor in first:
        shapes[tensor] = dict.fromkeys((0,) if args else (0, 1), torch.export.Dim.AUTO)
    example = (tuple(first), {}) if args else ((), dict(zip(kwargs, first, strict=True)))
    program = torch.export.export(model, *example, dynamic_shapes=shapes)
    program.example_inputs = None
    torch.export.save(program, folder / "model.pt2")
    np.savez(folder / "samples.npz", *args, **kwargs)


def matches_python(context, expected):
    try:
        dumped, _ = context.programs.dump(
            context.scratch / "model.pt2", context.scratch / "samples.npz", context.scratch, 3
        )
    except subprocess.CalledProcessError:
        return False
    pairs = zip(dumped["output"] + dumped["fastest"], expected * 2, strict=True)
    return all(np.abs(a - e).max() <= 1e-4 * np.abs(e).max() for a, e in pairs)


def through_int8(context, form, inputs, expected):
    """The SQNR that Python measures on the bundle, or why there is none."""
    scratch = context.scratch
    arguments = ("--calibration", scratch / "samples.npz", "--format", form, "--overwrite")
    arguments += ("--preset", "static", "--max-drop", "none")  # the weights are random
    result = context.programs.run(
        "compress", scratch / "model.pt2", *arguments, "-o", scratch / "bundle"
    )
    if result.code != 0:
        return result.json.get("error", {}).get("cause", result.errors[-200:])
    return sqnr(expected, run_bundle(scratch / "bundle", inputs))


@torch.no_grad()
def check_architectures(context):
    only = os.environ.get("BITPRESS_ARCHITECTURES", "").split()
    chosen = [(name, build) for name, build in architectures() if not only or name in only]
    matching = verified = 0
    for name, build in chosen:
        torch.manual_seed(0)
        model, args, kwargs = build(name)
        export(model, args, kwargs, context.scratch)
        few = [tensor[:3] for tensor in args], {key: t[:3] for key, t in kwargs.items()}
        expected = flat_arrays(model(*few[0], **few[1]))
        matches = matches_python(context, expected)
        outcomes = [
            through_int8(context, form, flat_arrays(few), expected) for form in ("onnx", "pt2")
        ]
        matching += matches
        verified += all(isinstance(outcome, float) for outcome in outcomes)
        shown = " / ".join(o if isinstance(o, str) else f"{o:.1f} dB" for o in outcomes)
        context.table.row(name if matches else f"{name} DIFFERS in float", shown)
    context.table.at_least("run in the engine, and match Python within 1e-4", matching, len(chosen))
    context.table.at_least("verify as int8 in both formats", verified, len(chosen) * 57 / 60)


@torch.no_grad()
def check_large(context):
    scratch = context.scratch
    model = torch.nn.Sequential(*(torch.nn.Linear(4096, 4096) for _ in range(33))).eval()
    x = torch.randn(2, 4096)
    export(model, (x,), {}, scratch)
    (scratch / "recipe.json").write_text(
        json.dumps({"targets": [{"module_path": "0", "scheme": "int8_weight_only"}]})
    )
    arguments = ("--recipe", scratch / "recipe.json", "--calibration", scratch / "samples.npz")
    report = context.programs.succeed(
        "compress", scratch / "model.pt2", *arguments, "-o", scratch / "here"
    )
    context.table.at_least("the file's size, GiB", report["size_bytes"] / 2**30, 2)
    moved = shutil.move(scratch / "here", scratch / "elsewhere")
    context.table.at_least(
        "SQNR in Python's ONNX Runtime, after a move",
        sqnr([model(x).numpy()], run_bundle(moved, [x.numpy()])),
        40,
    )
    context.table.holds("verifies after the move", context.programs.run("verify", moved).code == 0)
