"""Files beyond the limits are refused under a cap on memory and time, and jobs fit the memory."""

import json
import os
import resource
import struct
import subprocess
import zipfile
import zlib

import numpy as np
import pytest
import torch
from archives import changing, changing_graph, rewrite
from confinement import run_confined
from judge import run_bundle, sqnr
from PIL import Image

CAPS = {resource.RLIMIT_DATA: 2_000_000_000, resource.RLIMIT_CPU: 60}
DEEP = "[" * 100_000 + "]" * 100_000
NESTED = "nested more than 256 levels"


@pytest.fixture
def capped(programs):
    def run(*arguments, env=None):
        command = [programs.cli, *arguments, "--json", "--threads", 1]
        return run_confined(command, limits=CAPS, env=env)

    return run


def saved(model, path):
    shapes = ({0: torch.export.Dim.AUTO},)
    torch.export.save(
        torch.export.export(model, (torch.zeros(2, 32),), dynamic_shapes=shapes), path
    )
    return path


def zipped(path, entries):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in entries.items():
            archive.writestr(name, content)


def long_header(path):
    with path.open("wb") as file:
        file.write(struct.pack("<Q", 120_000_000) + b'{"a')
        file.truncate(130_000_000)


def safetensors(header):
    text = (header if isinstance(header, str) else json.dumps(header)).encode()
    return lambda path: path.write_bytes(struct.pack("<Q", len(text)) + text + bytes(4))


def one_float(name="w", shape=(1,), dtype="F32"):
    return safetensors({name: {"dtype": dtype, "shape": shape, "data_offsets": [0, 4]}})


def vast_unreadable_views(path):
    value = torch.ones(1).to(torch.float8_e4m3fn)
    torch.save({str(index): value.expand(2**62 + index) for index in range(3)}, path)


def pickled(content):
    return lambda path: zipped(path, {"m/data.pkl": b"\x80\x02" + content + b"."})


def text(content):
    return lambda path: path.write_text(content)


def bomb(path):
    """One entry, which says that it inflates to 4 GB."""
    zipped(path, {"m/data.pkl": bytes(100)})
    content = bytearray(path.read_bytes())
    struct.pack_into("<I", content, content.index(b"PK\x01\x02") + 24, 4_000_000_000)
    path.write_bytes(content)


def many_entries(path):
    zipped(path, {f"m/{number}": b"" for number in range(500_001)})


def many_tensors(path):
    safetensors(dict.fromkeys(range(500_001), 0))(path)


def sparse(path):
    with path.open("wb") as file:
        file.truncate(1_100_000_000)


def npy(header):
    start = b"\x93NUMPY\x02\x00" + struct.pack("<I", len(header))
    return lambda path: path.write_bytes(start + header.encode() + bytes(4))


def doubling_aliases(first):
    lines = [f"a{i}: &a{i} [*a{i - 1}, *a{i - 1}]" for i in range(1, 60)]
    return text("\n".join([f"a0: &a0 {first}", *lines]))


def assert_refused(result, file, message):
    assert result.code == 2, result.errors
    assert message in result.json["error"]["cause"]
    assert file.name in result.json["error"]["cause"]


@pytest.mark.parametrize(
    ("name", "write", "message"),
    [
        ("m.safetensors", safetensors(f'{{"w": {DEEP}}}'), NESTED),
        ("m.safetensors", long_header, "takes more than 100.0 MB"),
        ("m.safetensors", one_float(name="a." * 300), NESTED),
        ("m.safetensors", one_float(name="a" * 5000), "more than 4096 characters"),
        ("m.safetensors", one_float(shape=[1] * 65), "more than 64 axes"),
        ("m.safetensors", one_float(shape=[1e30]), "in place of a whole number"),
        ("m.safetensors", one_float(shape=[2**40, 2**40]), "impossible size"),
        ("m.safetensors", one_float(shape=[1000], dtype="F8_E4M3"), "does not fit its data"),
        ("m.pt", vast_unreadable_views, "does not fit its data"),
        ("m.safetensors", lambda path: path.write_bytes(bytes([0] * 6 + [1, 0]) + b"{}"), "size"),
        ("m.safetensors.index.json", sparse, "more than 1.00 GB"),
        ("m.pt", pickled(b")" + b"\x85" * 100_000), NESTED),
        ("m.pt", pickled(b")" + b"2\x86" * 100), "more than 10000000 values"),
        ("m.pt", pickled(b"N" + b"2" * 10_000_001), "more than 10000000 values"),
        ("m.pt", many_entries, "more than 500000 tensors or entries"),
        ("m.safetensors", many_tensors, "more than 500000 tensors or entries"),
        ("m.pt", bomb, "more than 200 times"),
        ("m.pt", lambda path: torch.save(torch.ones(1).expand(2**40), path), "more than 200 times"),
    ],
)
def test_weights_beyond_a_limit_are_refused(capped, tmp_path, name, write, message):
    write(tmp_path / name)
    assert_refused(capped("inspect", tmp_path / name), tmp_path / name, message)


@pytest.mark.parametrize(
    ("option", "name", "write", "message"),
    [
        ("--recipe", "r.json", text(f'{{"targets": {DEEP}}}'), NESTED),
        ("--recipe", "r.yaml", text(DEEP), NESTED),
        ("--recipe", "r.yaml", text("a: &a [*a]"), NESTED),
        ("--recipe", "r.yaml", doubling_aliases("[]"), "more than 1000000 values"),
        ("--recipe", "r.yaml", doubling_aliases("x" * 1_000_000), "more than 4.0 MB"),
        ("--calibration", "x.npy", npy(" " * 5_000_000), "more than 4.0 MB"),
        ("--calibration", "x.npy", npy(f"{{'descr': '<f4', 'shape': {(1,) * 65}}}"), "64 axes"),
    ],
)
def test_other_files_beyond_a_limit_are_refused(
    capped, fixtures, tmp_path, option, name, write, message
):
    write(tmp_path / name)
    result = capped(
        "compress", fixtures / "stack.pt2", option, tmp_path / name, "-o", tmp_path / "b"
    )
    assert_refused(result, tmp_path / name, message)


def add_nodes(graph):
    graph["nodes"] += [{"target": "a", "inputs": [], "outputs": [], "metadata": {}}] * 500_000


def nest_inputs(program):
    program["graph_module"]["module_call_graph"][0]["signature"]["in_spec"] = DEEP


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (changing_graph(add_nodes), "more than 500000 nodes"),
        (changing("model.json", nest_inputs), NESTED),
        (lambda name, content: DEEP if name.endswith("model.json") else content, NESTED),
    ],
)
def test_a_graph_beyond_a_limit_is_refused(capped, fixtures, tmp_path, edit, message):
    file = rewrite(fixtures / "stack.pt2", tmp_path / "m.pt2", edit)
    assert_refused(capped("inspect", file), file, message)


def huge_png(path):
    Image.new("RGB", (1, 1)).save(path)
    content = bytearray(path.read_bytes())
    struct.pack_into(">II", content, 16, 20_000, 20_000)
    struct.pack_into(">I", content, 29, zlib.crc32(content[12:29]))
    path.write_bytes(content)


@pytest.mark.parametrize("write", [huge_png, lambda path: Image.new("L", (1, 900_000)).save(path)])
def test_an_image_beyond_the_limit_is_refused(capped, fixtures, tmp_path, write):
    write(tmp_path / "huge.png")
    samples = ("--evaluation", tmp_path, "--preprocessing", "imagenet")
    result = capped("evaluate", fixtures / "residual.pt2", *samples)
    assert_refused(result, tmp_path / "huge.png", "more than 250000000 pixels")


def test_records_with_too_many_keys_are_refused(capped, fixtures, tmp_path):
    file = tmp_path / "texts.jsonl"
    file.write_text("\n".join(json.dumps({"text": "a", f"key{i}": 0}) for i in range(1000)))
    result = capped("evaluate", fixtures / "bert", "--evaluation", file)
    assert_refused(result, file, "more than 1000 different keys")


class Sizing(torch.nn.Module):
    def forward(self, x):
        return x + x.shape[0] * 3


@pytest.mark.parametrize(
    ("operator", "operand", "message"),
    [
        ("mul", 2**62, "too large for an integer"),
        ("add", 2**63 - 1, "too large for an integer"),
        ("sub", -(2**63), "too large for an integer"),
        ("pow", 64, "too large for an integer"),
        ("floordiv", 0, "division by zero"),
        ("mod", 0, "division by zero"),
        ("lshift", 64, "shift count"),
        ("lshift", 62, "too large for an integer"),
    ],
)
def test_impossible_arithmetic_on_sizes_is_an_error(
    capped, fixtures, tmp_path, operator, operand, message
):
    def spoil(graph):
        node = next(node for node in graph["nodes"] if node["target"] == "_operator.mul")
        node["target"] = f"_operator.{operator}"
        node["inputs"][1]["arg"] = {"as_int": operand}

    file = rewrite(saved(Sizing(), tmp_path / "a.pt2"), tmp_path / "b.pt2", changing_graph(spoil))
    result = capped("evaluate", file, "--evaluation", fixtures / "stack.npz")
    assert (result.code, message in result.errors) == (1, True), result.errors


def test_a_listed_name_that_no_file_can_have_is_named_by_its_line(capped, fixtures, tmp_path):
    (tmp_path / "list.csv").write_text(f"file,label\n{'a' * 300}.jpg,1\n")
    result = capped("evaluate", fixtures / "residual.pt2", "--evaluation", tmp_path / "list.csv")
    assert_refused(result, tmp_path / "list.csv", "line 2")


class Swelling(torch.nn.Module):
    """Holds two maps of 16.8 MB for each sample."""

    def __init__(self):
        super().__init__()
        self.layer = torch.nn.Linear(32, 32)

    def forward(self, x):
        return self.layer((x[:, None, :] * torch.linspace(0, 2, 2**17)[:, None]).relu().mean(1))


@pytest.fixture(scope="module")
def swelling(tmp_path_factory):
    torch.manual_seed(0)
    model = Swelling()
    return saved(model, tmp_path_factory.mktemp("swelling") / "swelling.pt2"), model


def test_a_batch_that_would_not_fit_is_lowered(programs, fixtures, swelling, tmp_path):
    path, model = swelling
    arguments = ("compress", path, "--calibration", fixtures / "stack.npz", "-o", tmp_path / "b")
    recipe = json.dumps({"batch_size": 48, "targets": [{}]})
    command = [programs.cli, *arguments, "--recipe", recipe, "--json", "--threads", 1]
    result = run_confined(command, limits={resource.RLIMIT_DATA: 1_200_000_000})
    assert result.code == 0, result.errors
    assert "Batches of 48 would take about 6.44 GB of memory" in result.errors
    assert result.json["calibration_samples"] + result.json["quality"]["samples"] == 48
    x = np.load(fixtures / "stack.npz")["x"][:2]
    assert sqnr([model(torch.tensor(x)).detach().numpy()], run_bundle(tmp_path / "b", [x])) > 30


def test_work_that_may_not_fit_at_all_is_announced(capped, fixtures, swelling):
    arguments = ("evaluate", swelling[0], "--evaluation", fixtures / "stack.npz")
    result = capped(*arguments, env={"BITPRESS_MEMORY": "100"})
    assert "fed 1 at a time" in result.errors
    assert "The work may take about 134" in result.errors


def test_a_tensor_larger_than_the_memory_is_an_error(capped, fixtures, swelling, tmp_path):
    def lie(graph):
        node = next(node for node in graph["nodes"] if "linspace" in node["target"])
        node["inputs"][2]["arg"] = {"as_int": 2**33}

    file = rewrite(swelling[0], tmp_path / "m.pt2", changing_graph(lie))
    result = capped("evaluate", file, "--evaluation", fixtures / "stack.npz")
    assert (result.code, "not enough memory: 34.36 GB more" in result.errors) == (1, True)


def test_a_process_that_is_bound_to_one_core_uses_one_thread(programs, fixtures):
    command = ["taskset", "-c", str(min(os.sched_getaffinity(0))), programs.cli, "compare"]
    command += [fixtures / "stack.pt2"] * 2 + ["--evaluation", fixtures / "stack.npz", "--json"]
    models = json.loads(subprocess.check_output(command))["models"]
    assert [model["threads"] for model in models] == [1, 1]
