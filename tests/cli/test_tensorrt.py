"""--format onnx-tensorrt. TensorRT itself needs a GPU, so its parser's rules are checked here."""

import subprocess
import sys

import numpy as np
import onnx
import onnxruntime
import pytest
import torch
from judge import run_pt2, run_session, sqnr
from onnx import numpy_helper
from troubled import save

FORMAT = ("--format", "onnx-tensorrt")


def run_as_written(file, inputs):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return run_session(onnxruntime.InferenceSession(file, options), inputs)


def readers_of_codes(file):
    """Checks the rules, and gives the types of the nodes that read a dequantized activation."""
    graph = onnx.load(file).graph
    constants = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    producers = {name: node for node in graph.node for name in node.output}
    readers = []
    for node in graph.node:
        assert node.domain == ""
        if node.op_type in ("QuantizeLinear", "DequantizeLinear"):
            scale, zero = (constants[name] for name in node.input[1:])
            assert (zero.dtype, zero.any(), (scale > 0).all()) == (np.int8, False, True)
            assert scale.size == 1 or node.input[0] in constants
            continue
        assert not any(constants[n].dtype == np.int8 for n in node.input if n in constants)
        if node.op_type in ("Conv", "Gemm") and len(node.input) > 2:
            assert constants[node.input[2]].dtype == np.float32
        sources = [producers[name] for name in node.input if name in producers]
        readers += [
            node.op_type
            for source in sources
            if source.op_type == "DequantizeLinear" and source.input[0] not in constants
        ]
    return sorted(readers)


@pytest.mark.parametrize("name", ["residual", "attention", "every_kind", "tied"])
def test_the_file_keeps_the_rules_and_the_answers(compress, programs, fixtures, tmp_path, name):
    result = compress(name, *FORMAT, "--hold-out")
    assert result.code == 0, result.errors
    file = tmp_path / "bundle/model.onnx"
    assert set(readers_of_codes(file)) <= {"Conv", "Gemm", "MatMul", "Add"}
    inputs = [next(iter(np.load(fixtures / f"{name}.npz").values()))[:8]]
    assert sqnr(run_pt2(fixtures / f"{name}.pt2", inputs), run_as_written(file, inputs)) > 25
    assert result.json["latency"] is None
    assert "has not run on TensorRT" in (tmp_path / "bundle/report.txt").read_text()
    assert programs.succeed("verify", tmp_path / "bundle")["holds"]


def test_only_layers_and_the_shortcut_read_codes(compress, tmp_path):
    layers = compress("residual", *FORMAT).json["layers"]
    readers = readers_of_codes(tmp_path / "bundle/model.onnx")
    assert readers.count("Add") == 1
    assert len(readers) == 1 + sum(layer["scheme"] == "int8_static" for layer in layers)
    subprocess.run([sys.executable, tmp_path / "bundle/load_example.py"], check=True)


def test_learned_ranges_stay_symmetric(compress, tmp_path):
    recipe = {"targets": [{}], "repair": ["block_reconstruction"], "time_budget": 0.05}
    recipe["observer"] = {"method": "percentile", "percentile": 95}
    plain = compress("stack", *FORMAT, "--time-budget", 0, recipe=recipe | {"max_drop": "none"})
    learned = compress("stack", *FORMAT, "--overwrite", recipe=recipe | {"max_drop": "none"})
    assert learned.json["verification"]["sqnr_db"] > plain.json["verification"]["sqnr_db"] + 1
    assert readers_of_codes(tmp_path / "bundle/model.onnx")


def test_other_schemes_become_float16_and_say_why(compress):
    result = compress("stack", *FORMAT, "--preset", "smallest")
    assert {layer["scheme"] for layer in result.json["layers"]} <= {"float16", "none"}
    assert "only in static layers" in result.errors


def test_what_it_cannot_run_is_refused_before_any_work(compress, programs, fixtures, tmp_path):
    class Spectrum(torch.nn.Linear):
        def forward(self, x):
            return super().forward(torch.fft.fft(x).abs())

    files = save(Spectrum(16, 16), torch.randn(32, 16), tmp_path)
    for model, cause in ((files["model"], "no operator DFT"), (fixtures / "llama", "generates")):
        result = compress("", *FORMAT, model=model, samples=files["samples"])
        assert (result.code, cause in result.errors) == (2, True), result.errors
    samples = ("--calibration", fixtures / "stack.npz", "--hold-out", "-o", tmp_path / "found")
    search = ("search", fixtures / "stack.pt2", *FORMAT, *samples, "--max-drop", 5)
    assert "--device" in programs.run(*search, "--minimize", "latency").errors
    assert programs.run(*search, "--time-budget", 0).code == 0
