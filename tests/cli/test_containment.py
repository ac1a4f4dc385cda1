"""A model file is data: it computes on tensors, and reaches nothing outside its folder."""

import json
import os
import shutil
from pathlib import Path

import onnx
import pytest
from archives import changing, changing_graph, rewrite

pytestmark = pytest.mark.usefixtures("own_cache")

BUNDLE = Path(__file__).parents[1] / "formats/version-1/classifier"
OUTSIDE = "outside its folder"


@pytest.fixture
def secret(tmp_path):
    (tmp_path / "private").mkdir()
    (tmp_path / "private/key.json").write_text('{"key": "private"}' + " " * 4096)
    return tmp_path / "private/key.json"


def link(path, target):
    path.parent.mkdir(exist_ok=True)
    path.unlink(missing_ok=True)
    path.symlink_to(target)


def update(path, **values):
    path.write_text(json.dumps(json.loads(path.read_text()) | values))


def calling(target, **texts):
    inputs = [{"name": name, "arg": {"as_string": text}} for name, text in texts.items()]
    node = {"target": target, "inputs": inputs, "outputs": [], "metadata": {}}
    return changing_graph(lambda graph: graph["nodes"].insert(0, node))


@pytest.mark.parametrize(
    "target",
    [
        *("aten.from_file.default", "aten.from_file.out", "aten.save.default"),
        *("aten._print.default", "aten._reshape_alias.default", "debugprims.load_tensor.default"),
        *("_c10d_functional.all_reduce.default", "profiler._record_function_enter.default"),
        "bitpress.unpack.default",
    ],
)
def test_a_graph_may_call_only_tensor_operators(compress, fixtures, tmp_path, target):
    edit = calling(f"torch.ops.{target}", filename=str(tmp_path / "made"))
    result = compress("stack", model=rewrite(fixtures / "stack.pt2", tmp_path / "m.pt2", edit))
    assert (result.code, f"the operator {target}" in result.errors) == (2, True)
    assert "the argument" not in result.errors  # it is refused for what it is
    assert [path.name for path in tmp_path.iterdir()] == ["m.pt2"]


def test_an_operator_cannot_hide_in_a_graph_that_never_runs(compress, fixtures, tmp_path):
    def hide(graph):
        reading = {"target": "torch.ops.aten.from_file.default", "inputs": [], "outputs": []}
        body = {"inputs": [], "outputs": [], "tensor_values": {}}
        body["nodes"] = [reading | {"metadata": {}}]
        node = next(node for node in graph["nodes"] if node["target"].endswith("cond"))
        node["inputs"].append({"name": "", "arg": {"as_graph": {"name": "more", "graph": body}}})

    model = rewrite(fixtures / "higher_order.pt2", tmp_path / "m.pt2", changing_graph(hide))
    result = compress("higher_order", "--format", "pt2", model=model)
    assert (result.code, "aten.from_file" in result.errors) == (2, True)


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("storage_offset", {"as_int": 1}, "larger than its data"),
        ("storage_offset", {"as_int": -1}, "impossible size"),
        ("strides", [{"as_int": 33}, {"as_int": 1}], "larger than its data"),
        ("strides", [{"as_int": -32}, {"as_int": 1}], "impossible size"),
        ("strides", [{"as_int": 2**62}, {"as_int": 2**62}], "impossible size"),
        ("strides", [{"as_int": 1}], "differ in number"),
    ],
)
def test_a_view_stays_inside_its_storage(programs, fixtures, tmp_path, field, value, message):
    def change(config):
        config["config"]["layers.0.weight"]["tensor_meta"][field] = value

    edit = changing("weights_config.json", change)
    result = programs.run("inspect", rewrite(fixtures / "stack.pt2", tmp_path / "m.pt2", edit))
    assert (result.code, message in result.errors) == (2, True)


def test_an_archives_entry_is_never_looked_for_on_the_disk(programs, fixtures, tmp_path, secret):
    def change(config):
        config["config"]["layers.0.weight"]["path_name"] = "../../../private/key.json"

    edit = changing("weights_config.json", change)
    result = programs.run("inspect", rewrite(fixtures / "stack.pt2", tmp_path / "m.pt2", edit))
    assert (result.code, "lacks the entry" in result.errors) == (2, True)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda folder, secret: link(folder / "model.safetensors", secret),
        lambda folder, secret: link(folder / "vocab.txt", "../private/key.json"),
        lambda folder, secret: link(folder / "chat_template.jinja", secret),
        lambda folder, secret: link(folder / "1_Pooling/config.json", secret),
        lambda folder, secret: link(folder / "additional_chat_templates", secret.parent),
        lambda folder, secret: update(folder / "tokenizer_config.json", vocab=str(secret)),
        lambda folder, secret: update(
            folder / "config.json", transformers_weights="../a.safetensors"
        ),
        lambda folder, secret: (folder / "modules.json").write_text('[{"path": ".."}]'),
    ],
)
def test_a_models_folder_leads_nowhere_else(programs, fixtures, tmp_path, secret, spoil):
    folder = Path(shutil.copytree(fixtures / "bert", tmp_path / "bert"))
    spoil(folder, secret)
    result = programs.run("inspect", folder)
    assert (result.code, OUTSIDE in result.errors) == (2, True)


def test_a_pipe_in_a_models_folder_is_not_waited_for(programs, fixtures, tmp_path):
    folder = Path(shutil.copytree(fixtures / "bert", tmp_path / "bert"))
    os.mkfifo(folder / "special_tokens_map.json")
    assert "a pipe or a device" in programs.run("inspect", folder).errors


@pytest.mark.parametrize(
    ("name", "beside"),
    [
        ("stack.card.json", []),
        ("tokenizer/key.json", ["tokenizer/tokenizer.json"]),
        ("vocab.txt", ["tokenizer.json"]),
        ("config.yaml", ["normalizer.pt"]),
    ],
)
def test_no_link_beside_a_model_reaches_a_bundle(
    compress, fixtures, tmp_path, secret, name, beside
):
    (tmp_path / "model").mkdir()
    link(tmp_path / "model" / name, secret)
    for other in beside:
        (tmp_path / "model" / other).write_text("{}")
    result = compress("stack", model=shutil.copy(fixtures / "stack.pt2", tmp_path / "model"))
    assert (result.code, OUTSIDE in result.errors) == (2, True)


def test_a_shard_may_link_only_inside_its_folder_or_to_the_hubs_blobs(programs, fixtures, tmp_path):
    shard, index = "split-00001-of-00001.safetensors", "split.safetensors.index.json"
    entry = tmp_path / "models--owner--tiny"
    snapshot = entry / "snapshots/abc"
    for target, code in ((snapshot / "real", 0), (entry / "blobs/123", 0), (tmp_path / "real", 2)):
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(fixtures / "runs" / shard, target)
        link(snapshot / shard, target)
        result = programs.run("inspect", shutil.copy(fixtures / "runs" / index, snapshot))
        assert (result.code, OUTSIDE in result.errors) == (code, code != 0)


@pytest.mark.parametrize("command", ["verify", "inspect"])
@pytest.mark.parametrize(
    "spoil",
    [
        lambda folder, secret: link(folder / "model.onnx", BUNDLE / "model.onnx"),
        lambda folder, secret: link(folder / "report.json", secret),
        lambda folder, secret: update(folder / "compression_metadata.json", model_file=str(secret)),
        lambda folder, secret: update(folder / "compression_metadata.json", sha256={"../a": ""}),
    ],
)
def test_a_bundle_leads_nowhere_else(programs, tmp_path, secret, command, spoil):
    folder = Path(shutil.copytree(BUNDLE, tmp_path / "bundle"))
    spoil(folder, secret)
    result = programs.run(command, folder)
    assert (result.code, OUTSIDE in result.errors) == (2, True)


@pytest.mark.parametrize("location", ["../private/key.json", "linked.data"])
def test_an_onnx_files_data_stays_in_its_folder(programs, fixtures, tmp_path, secret, location):
    link(tmp_path / "model/linked.data", secret)
    model = onnx.load(BUNDLE / "model.onnx")
    tensor = onnx.helper.make_tensor("stolen", onnx.TensorProto.UINT8, [4], bytes(4), raw=True)
    onnx.external_data_helper.set_external_data(tensor, location, 0, 4)
    tensor.ClearField("raw_data")
    model.graph.node.append(onnx.helper.make_node("Constant", [], ["stolen"], value=tensor))
    (tmp_path / "model/m.onnx").write_bytes(model.SerializeToString())
    result = programs.run(
        "evaluate", tmp_path / "model/m.onnx", "--evaluation", fixtures / "stack.npz"
    )
    assert (result.code, OUTSIDE in result.errors) == (2, True)


def test_no_name_reaches_a_shell(programs, fixtures, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "a; touch made $(touch made) `touch made` '"
    folder.mkdir()
    (folder / "python").symlink_to(shutil.which("true"))
    result = programs.run("check-python", "--python", folder / "python")
    assert "ended without an answer" in result.errors  # so it was found, and started
    assert list(tmp_path.iterdir()) == [folder]
