"""Models beyond stacks of convolutions and linear layers get through, and shrink."""

import os

import numpy as np
import onnx
import pytest
import torch
import torch.nn.functional as F
from archives import changing_graph, rewrite
from judge import flat_arrays, onnx_session, run_bundle, run_session, sqnr
from torch import nn
from torchvision import ops

FREE = torch.export.Dim.DYNAMIC


class Net(nn.Module):
    def __init__(self, function, **parts):
        super().__init__()
        self.function = function
        for name, part in parts.items():
            self.register_buffer(name, part) if type(part) is torch.Tensor else setattr(
                self, name, part
            )
        self.eval()

    def forward(self, *inputs):
        return self.function(self, *inputs)


@pytest.fixture(autouse=True)
def seeded_and_without_gradients():
    torch.manual_seed(0)
    with torch.no_grad():
        yield


@pytest.fixture
def save(tmp_path):
    """Writes model.pt2 and samples.npz, and gives their paths. `free` lists each input's axes."""

    def run(model, example, samples=None, free=None, *, functional=False):
        free = [(0,)] * len(example) if free is None else free
        shapes = (tuple(dict.fromkeys(axes, FREE) for axes in free),)
        program = torch.export.export(model, example, dynamic_shapes=shapes)
        program = program.run_decompositions({}) if functional else program
        torch.export.save(program, tmp_path / "model.pt2")
        arrays = {f"inputs_{i}": tensor.numpy() for i, tensor in enumerate(samples or example)}
        np.savez(tmp_path / "samples.npz", **arrays)
        return {"model": tmp_path / "model.pt2", "samples": tmp_path / "samples.npz"}

    return run


def succeeded(result):
    assert result.code == 0, result.errors
    return result.json


def operators_in(bundle):
    return {node.op_type for node in onnx.load(bundle / "model.onnx").graph.node}


def sqnr_of(bundle, model, *inputs):
    return sqnr(flat_arrays(model(*inputs)), run_bundle(bundle, flat_arrays(inputs)))


def weight(*shape):
    return nn.Parameter(torch.randn(shape) / shape[-2] ** 0.5)


def counted_loop(m, x):
    start = (torch.zeros((), dtype=torch.int64), x)
    return torch.while_loop(lambda i, _: i < 3, lambda i, v: (i + 1, m.step(v).tanh()), start)[1]


def routed_experts(m, x):
    chosen = m.experts[(x[:, 0] > 0).long()]
    return torch.bmm(x[:, None], chosen)[:, 0]


# Each takes [batch, 64].
HEAVY = {
    "gru": lambda: Net(
        lambda m, x: m.rnn(x.view(-1, 4, 16))[0], rnn=nn.GRU(16, 128, batch_first=True)
    ),
    "gru cell": lambda: Net(lambda m, x: m.cell(x), cell=nn.GRUCell(64, 128)),
    "lstm cell": lambda: Net(lambda m, x: m.cell(x, m.cell(x)), cell=nn.LSTMCell(64, 128)),
    "bag": lambda: Net(lambda m, x: m.bag((x.abs() * 100).long()), bag=nn.EmbeddingBag(900, 64)),
    "einsum": lambda: Net(lambda m, x: torch.einsum("bd,edf->bef", x, m.w), w=weight(4, 64, 128)),
    "experts": lambda: Net(routed_experts, experts=weight(2, 64, 256)),
    "bilinear": lambda: Net(lambda m, x: m.mix(x, x.cos()), mix=nn.Bilinear(64, 64, 8)),
    "branches": lambda: Net(
        lambda m, x: torch.cond(x[0, 0] > 0, lambda v: m.a(v).relu_(), lambda v: m.b(v), (x,)),
        a=nn.Linear(64, 256),
        b=nn.Linear(64, 256),
    ),
    "loop": lambda: Net(counted_loop, step=nn.Sequential(nn.Linear(64, 256), nn.Linear(256, 64))),
}


@pytest.mark.parametrize("kind", HEAVY)
@pytest.mark.parametrize("form", ["onnx", "pt2"])
def test_every_large_weight_shrinks(compress, save, tmp_path, kind, form):
    model = HEAVY[kind]()
    files = save(model, (torch.randn(2, 64),), (torch.randn(64, 64),))
    report = succeeded(compress("", "--format", form, **files))
    assert report["size_bytes"] < 0.4 * report["float_size_bytes"]
    for first in (-1, 1):
        given = torch.randn(5, 64)
        given[0, 0] = first
        assert sqnr_of(tmp_path / "bundle", model, given) > 30


def tagger(**settings):
    return Net(lambda m, x: m.rnn(x)[0], rnn=nn.LSTM(24, 64, 2, batch_first=True, **settings))


@pytest.mark.parametrize("settings", [{}, {"bidirectional": True}, {"bias": False}])
def test_an_lstm_runs_on_the_int8_kernel_as_simulated(compress, save, tmp_path, settings):
    model = tagger(**settings)
    files = save(model, (torch.randn(2, 9, 24),), (torch.randn(64, 9, 24),))
    report = succeeded(compress("", **files))
    assert "DynamicQuantizeLSTM" in operators_in(tmp_path / "bundle")
    assert {layer["scheme"] for layer in report["layers"]} == {"int8_dynamic"}
    assert sqnr_of(tmp_path / "bundle", model, torch.randn(3, 9, 24)) > 30


@pytest.mark.parametrize(
    "change",
    [
        {"onnx": {"standard_operators_only": True}},
        {"raised": [{"path": "rnn.weight_hh_l1", "scheme": "none"}]},
    ],
)
def test_an_lstm_without_its_kernel_keeps_compressed_weights(compress, save, tmp_path, change):
    files = save(tagger(), (torch.randn(2, 9, 24),), (torch.randn(64, 9, 24),))
    recipe = {"version": 1, "targets": [{"module_path": "", "scheme": "int8_dynamic"}]} | change
    report = succeeded(compress("", recipe=recipe, **files))
    assert "LSTM" in operators_in(tmp_path / "bundle")
    assert report["size_bytes"] < 0.6 * report["float_size_bytes"]


def test_operators_without_a_lowering_are_decomposed(programs, compress, save, tmp_path):
    def rare(m, x):
        y = m.linear(x)
        return F.softshrink(y, 0.2) + F.tanhshrink(y), torch.hstack([y, -y]).diff(dim=1)

    model = Net(rare, linear=nn.Linear(16, 16))
    files = save(model, (torch.randn(2, 16),), (torch.randn(64, 16),))
    succeeded(compress("", **files))
    assert sqnr_of(tmp_path / "bundle", model, torch.randn(7, 16)) > 25

    arguments = ("compress", files["model"], "--output", tmp_path / "other")
    result = programs.run(*arguments, env=os.environ | {"BITPRESS_PYTHON": "/dev/null"})
    assert result.code == 2
    assert "aten.softshrink.default [(root)]" in result.errors
    assert "Python is not available" in result.errors


def test_a_missing_operator_is_named_with_its_module(compress, save):
    head = Net(lambda m, x: torch.linalg.svdvals(x.view(-1, 4, 4)))
    model = Net(lambda m, x: m.head(m.linear(x)), linear=nn.Linear(16, 16), head=head)
    result = compress("", **save(model, (torch.randn(8, 16),)))
    assert result.code == 2
    assert "aten.linalg_svdvals.default" in result.json["error"]["cause"]
    assert "[head]" in result.json["error"]["cause"]
    assert ".pt2" in result.json["error"]["remedy"]


def test_the_opset_rises_only_if_the_recipe_leaves_it_open(compress, save, tmp_path):
    def folded(m, x):
        return F.fold(m.linear(x).view(-1, 4, 4), (3, 3), 2)

    files = save(Net(folded, linear=nn.Linear(16, 16)), (torch.randn(32, 16),))
    assert succeeded(compress("", **files))["oldest_runtime"] == "ONNX Runtime 1.14"
    assert onnx.load(tmp_path / "bundle/model.onnx").opset_import[0].version == 18
    targets = [{"module_path": "", "scheme": "int8_static"}]
    recipe = {"version": 1, "targets": targets, "onnx": {"opset": 17}}
    succeeded(compress("", "--overwrite", recipe=recipe, **files))  # by decomposing
    assert onnx.load(tmp_path / "bundle/model.onnx").opset_import[0].version == 17


def stream(m, frame):
    """The memory grows to several times one frame's effect, which a first call never shows."""
    m.memory.mul_(0.8).add_(m.write(frame).abs())
    m.recent[:, 1:] = m.recent[:, :-1].clone()
    m.recent[:, 0] = frame
    return m.read(torch.cat([m.memory, m.recent.flatten(1)], 1))


def streaming():
    state = {"memory": torch.zeros(1, 64), "recent": torch.zeros(1, 3, 16)}
    return Net(stream, write=nn.Linear(16, 64), read=nn.Linear(112, 32), **state)


@pytest.mark.parametrize("functional", [False, True])
def test_updated_buffers_become_state(programs, compress, save, tmp_path, functional):
    model = streaming()
    files = save(model, (torch.randn(1, 16),), (torch.randn(96, 16),), [()], functional=functional)
    result = compress("", **files)
    assert "keeps state in memory, recent" in result.errors
    session = onnx_session(tmp_path / "bundle/model.onnx")
    names = [port.name for port in session.get_outputs()]
    assert names == ["output", "next_state_memory", "next_state_recent"]

    state, expected, actual = {}, [], []
    for frame in torch.randn(40, 1, 16):
        output, *following = session.run(None, {"inputs_0": frame.numpy()} | state)
        state = dict(zip(("state_memory", "state_recent"), following, strict=True))
        expected.append(model(frame).numpy())
        actual.append(output)
    assert sqnr(expected, actual) > 30
    programs.succeed("verify", tmp_path / "bundle")


def test_a_pt2_keeps_its_state_in_its_buffers(compress, save, tmp_path):
    model = streaming()
    files = save(model, (torch.randn(1, 16),), (torch.randn(96, 16),), [()])
    succeeded(compress("", "--format", "pt2", **files))
    loaded, frames = (
        torch.export.load(tmp_path / "bundle/model.pt2").module(),
        torch.randn(30, 1, 16),
    )
    assert sqnr(*([run(frame).numpy() for frame in frames] for run in (model, loaded))) > 30


def test_an_input_that_the_model_changes_is_returned(compress, save, tmp_path):
    def cached(m, x, cache):
        cache[:, 0] = x
        return m.linear(x)

    example = torch.randn(32, 16), torch.randn(32, 3, 16)
    succeeded(compress("", **save(Net(cached, linear=nn.Linear(16, 16)), example)))
    x, cache = torch.randn(3, 16).numpy(), torch.randn(3, 3, 16).numpy()
    changed = run_bundle(tmp_path / "bundle", [x, cache])[1]
    assert np.array_equal(changed, np.concatenate([x[:, None], cache[:, 1:]], 1))


def graph_of(nodes):
    return torch.randn(nodes, 32), torch.randint(nodes, (2, 3 * nodes))


def test_graphs_are_fed_a_whole_call_at_a_time(programs, compress, save, tmp_path):
    def pass_messages(m, nodes, edges):
        near = torch.zeros_like(nodes).index_add(0, edges[1], nodes[edges[0]])
        return m.head(m.mix(nodes + near / 3).relu())

    model = Net(pass_messages, mix=nn.Linear(32, 64), head=nn.Linear(64, 8))
    file = save(model, graph_of(20), free=[(0,), (1,)])["model"]
    (folder := tmp_path / "graphs").mkdir()
    for size in range(30, 46):
        nodes, edges = graph_of(size)
        np.savez(folder / f"{size}.npz", inputs_0=nodes.numpy(), inputs_1=edges.numpy())
    report = succeeded(compress("", model=file, samples=folder))
    assert report["quality"]["verdict"] == "kept"
    assert sqnr_of(tmp_path / "bundle", model, *graph_of(111)) > 25
    compared = programs.succeed("compare", file, tmp_path / "bundle", "--evaluation", folder)
    assert 0 < compared["models"][1]["metrics"]["max_abs_error"] < 0.2


def test_an_image_without_a_batch_axis_is_not_cut_into_channels(compress, save, tmp_path):
    model = Net(lambda m, image: m.conv(image[None])[0], conv=nn.Conv2d(3, 16, 3))
    files = save(model, (torch.randn(3, 12, 12),), (torch.randn(20, 3, 12, 12),), [()])
    assert succeeded(compress("", **files))["quality"]["verdict"] == "kept"
    assert sqnr_of(tmp_path / "bundle", model, torch.randn(3, 12, 12)) > 25


def detect(m, image):
    features = m.body(image)
    cells = m.head(features)[0].flatten(1).T
    centres = m.grid + 4 * cells[:, :2].tanh()
    boxes = torch.cat([centres - 4, centres + 4 + cells[:, 2:4].sigmoid()], 1)
    kept = ops.nms(boxes, cells[:, 4], 0.3)
    regions = F.pad(boxes[kept], (1, 0))
    aligned = ops.roi_align(features, regions, 2, 0.25, aligned=True)
    return boxes[kept], m.classify(
        (aligned + ops.roi_pool(features, regions, 2, 0.25)[:, :1]).flatten(1)
    )


def detector():
    grid = torch.cartesian_prod(torch.arange(8.0), torch.arange(8.0)) * 4
    layers = {
        "body": nn.Conv2d(3, 32, 4, 4),
        "head": nn.Conv2d(32, 5, 1),
        "classify": nn.Linear(128, 6),
    }
    return Net(detect, grid=grid, **layers)


def test_the_interpreter_runs_torchvisions_operators_as_torchvision_does(programs, save, tmp_path):
    model, image = detector(), torch.randn(1, 3, 32, 32)
    files = save(model, (image,), free=[()])
    tensors, _ = programs.dump(files["model"], files["samples"], tmp_path, 1)
    assert sqnr(flat_arrays(model(image))[1:], tensors["output"][1:]) > 90


@pytest.mark.parametrize("form", ["onnx", "pt2"])
def test_outputs_whose_size_depends_on_the_data(programs, compress, save, tmp_path, form):
    files = save(detector(), (torch.randn(1, 3, 32, 32),), (torch.randn(64, 3, 32, 32),), [()])
    report = succeeded(compress("", "--format", form, **files))
    assert 0 < report["quality"]["loss"] < 10
    programs.succeed("verify", tmp_path / "bundle")
    sources = files["model"], tmp_path / "bundle"
    programs.succeed("compare", *sources, "--evaluation", files["samples"], "--no-compile")


def test_a_ruined_detector_is_refused(compress, save):
    model = detector()
    samples = torch.randn(64, 3, 32, 32)
    samples[:, :, 0, 0] = 3000  # leaves int8 no step for the other pixels
    result = compress("", **save(model, (samples[:1],), (samples,), [()]))
    assert (result.code, result.json["quality"]["verdict"]) == (1, "lost")


def test_a_graph_that_onnx_runtime_would_load_for_minutes_is_refused(compress, save, tmp_path):
    files = save(Net(lambda m, x: m.linear(x), linear=nn.Linear(4, 4)), (torch.randn(8, 4),))

    def repeat_the_layer(graph):
        (layer,) = graph["nodes"]
        for number in range(15_000):
            result = {"as_tensor": {"name": f"again_{number}"}}
            last = graph["nodes"][-1]["outputs"][0]
            inputs = [layer["inputs"][0] | {"arg": last}, *layer["inputs"][1:]]
            graph["nodes"].append(layer | {"inputs": inputs, "outputs": [result]})
            graph["tensor_values"][f"again_{number}"] = graph["tensor_values"]["linear"]
        graph["outputs"] = [result]

    files["model"] = rewrite(
        files["model"], tmp_path / "long.pt2", changing_graph(repeat_the_layer)
    )
    result = compress("", **files)
    assert result.code == 2
    assert "15001 int8 layers" in result.json["error"]["cause"].replace(",", "")


FACTORY = """
import math
import torch
from torch import nn

class Tagger(nn.Module):
    def __init__(self):
        super().__init__()
        torch.manual_seed(0)
        self.rnn, self.head = nn.LSTM(8, 32, 2, batch_first=True), nn.Linear(32, 4)

    def forward(self, frames):
        return self.head(self.rnn(frames)[0])

def found():
    return Tagger(), torch.randn(2, 10, 8)

def named():
    return *found(), {"free_axes": {"frames": {1: "time"}}}

class SamePadding(nn.Conv1d):
    def forward(self, wave):
        length = wave.shape[2]
        return super().forward(nn.functional.pad(wave, (0, math.ceil(length / 2) * 2 + 1 - length)))

def rounding():
    return SamePadding(4, 8, 3, 2), torch.randn(2, 4, 10)

def impossible():
    return *found(), {"free_axes": {"frames": {2: "features"}}}
"""


@pytest.mark.parametrize(
    ("function", "shape"), [("found", ["batch", "frames_axis1", 8]), ("named", [2, "time", 8])]
)
def test_a_factorys_free_axes(programs, tmp_path, function, shape):
    (tmp_path / "tagger.py").write_text(FACTORY)
    source = f"{tmp_path / 'tagger.py'}:{function}"
    programs.succeed("compress", source, "--output", tmp_path / "bundle", "--preset", "dynamic")
    session = onnx_session(tmp_path / "bundle/model.onnx")
    assert session.get_inputs()[0].shape == shape
    exec(FACTORY, scope := {})
    frames = torch.randn(2, 37, 8)
    assert sqnr([scope["Tagger"]()(frames).numpy()], run_session(session, [frames.numpy()])) > 30


def test_an_axis_stays_fixed_if_a_file_cannot_hold_its_arithmetic(programs, tmp_path):
    (tmp_path / "tagger.py").write_text(FACTORY)
    programs.succeed("compress", f"{tmp_path / 'tagger.py'}:rounding", "-o", tmp_path / "bundle")
    assert onnx_session(tmp_path / "bundle/model.onnx").get_inputs()[0].shape == ["batch", 4, 10]


def test_an_axis_that_cannot_be_free_is_refused(programs, tmp_path):
    (tmp_path / "tagger.py").write_text(FACTORY)
    result = programs.run("inspect", f"{tmp_path / 'tagger.py'}:impossible")
    assert result.code == 2
    assert "free_axes" in result.json["error"]["cause"]
