"""The onnx package's own node tests, through import and float export, judged by ONNX Runtime."""

import collections
import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper

CASES = Path(onnx.__file__).parent / "backend/test/data/node"
# The engine carries the types that NumPy and PyTorch lack in wider ones.
CARRIERS = {"uint16": np.int32, "uint32": np.int64, "uint64": np.int64}


def stored_value(file, declared):
    kind = declared.type.WhichOneof("value")
    message, read = {
        "tensor_type": (onnx.TensorProto(), numpy_helper.to_array),
        "sequence_type": (onnx.SequenceProto(), numpy_helper.to_list),
        "optional_type": (onnx.OptionalProto(), numpy_helper.to_optional),
    }[kind]
    message.ParseFromString(file.read_bytes())
    return read(message)


def is_foreign(value):
    return isinstance(value, np.ndarray) and value.dtype.type.__module__ == "ml_dtypes"


def run(file, inputs):
    """ONNX Runtime's Python interface lacks some types, so those go through float32 and a Cast."""
    model = onnx.load(file)
    graph, feed = model.graph, {}
    for port, value in zip(graph.input, inputs, strict=True):
        if is_foreign(value):
            own = port.type.tensor_type.elem_type
            cast = helper.make_node("Cast", [f"{port.name}.wide"], [port.name], to=own)
            if onnx.TensorProto.DataType.Name(own).startswith("FLOAT8"):
                cast.attribute.append(helper.make_attribute("saturate", 0))
            graph.node.insert(0, cast)
            port.name, port.type.tensor_type.elem_type = cast.input[0], onnx.TensorProto.FLOAT
        feed[port.name] = value.astype(np.float32) if is_foreign(value) else value
    for port in graph.output:
        own = port.type.tensor_type.elem_type
        if own and is_foreign(np.zeros(0, helper.tensor_dtype_to_np_dtype(own))):
            graph.node.append(helper.make_node("Cast", [port.name], [f"{port.name}.wide"], to=1))
            port.name, port.type.tensor_type.elem_type = f"{port.name}.wide", onnx.TensorProto.FLOAT
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    return onnxruntime.InferenceSession(model.SerializeToString(), options).run(None, feed)


def agrees(expected, actual):
    """Within the tolerance of the onnx package's own runner."""
    if isinstance(expected, list):
        return len(expected) == len(actual) and all(map(agrees, expected, actual))
    if expected is None or expected.dtype == object:
        return np.array_equal(expected, actual)
    wanted, given = (np.asarray(x).astype(np.float64) for x in (expected, actual))
    return wanted.shape == given.shape and np.allclose(given, wanted, 1e-3, 1e-7, equal_nan=True)


def passed_cases():
    """The name, the inputs and the outputs of each case that ONNX Runtime itself passes."""
    for case in sorted(CASES.iterdir()):
        graph, data = onnx.load(case / "model.onnx").graph, case / "test_data_set_0"
        inputs, outputs = (
            [stored_value(data / f"{side}_{i}.pb", port) for i, port in enumerate(ports)]
            for side, ports in (("input", graph.input), ("output", graph.output))
        )
        try:
            if agrees(outputs, run(case / "model.onnx", inputs)):
                yield case.name, inputs, outputs
        except Exception:
            continue


def carried(value):
    """None if the value cannot be stored for the engine."""
    if not isinstance(value, np.ndarray) or value.dtype == object:
        return None
    usual = (
        (np.int8 if "int" in value.dtype.name else np.float32) if is_foreign(value) else value.dtype
    )
    carrier = CARRIERS.get(value.dtype.name, usual)
    return value.astype(carrier)


def outcome(folder, found, inputs, outputs):
    if "error" in found:
        return "refused"
    try:
        exported = run(folder / "exported.onnx", inputs)
    except Exception as error:
        found["error"] = str(error)
        return "not run"
    if not agrees(outputs, exported):
        return "wrong"
    if (folder / "outputs.npz").exists():
        simulated = np.load(folder / "outputs.npz")
        for i, expected in enumerate(outputs):
            if carried(expected) is not None and not agrees(expected, simulated[f"arr_{i}"]):
                return "wrong in the interpreter"
    return "passed through" if found["kept"] else "imported"


def check_onnx_nodes(context):
    cases = list(passed_cases())
    folders = [context.scratch / name for name, _, _ in cases]
    for folder, (name, inputs, _) in zip(folders, cases, strict=True):
        folder.mkdir()
        shutil.copy(CASES / name / "model.onnx", folder)
        arrays = list(map(carried, inputs))
        if all(array is not None for array in arrays):
            np.savez(folder / "inputs.npz", *arrays)
    tool = context.programs.cli.with_name("import_onnx")
    no_python = os.environ | {"BITPRESS_PYTHON": str(context.scratch / "none")}
    printed = subprocess.run([tool, *folders], check=True, stdout=subprocess.PIPE, env=no_python)
    counts = collections.Counter()
    for folder, line, (name, *values) in zip(
        folders, printed.stdout.splitlines(), cases, strict=True
    ):
        found = json.loads(line)
        counts[result := outcome(folder, found, *values)] += 1
        if result not in {"imported", "passed through"}:
            print(f"    {name}: {result}. {found.get('error', '')[:200]}")
    context.table.row("cases that ONNX Runtime passes", len(cases))
    for result, count in counts.most_common():
        context.table.row(result, count)
    passed = counts["imported"] + counts["passed through"]
    context.table.at_least("share that passes", passed / len(cases), 0.95)
    context.table.at_most("wrong values", counts["wrong"] + counts["wrong in the interpreter"], 0)
