"""Files of weights, as torch, safetensors and Lightning really write them."""

import argparse
import json
import runpy
import zipfile

import numpy as np
import pytest
import safetensors.torch
import torch
from checkpoints import FACTORY, MakesFolder, train_with_lightning
from judge import run_bundle, sqnr
from torch import nn

LFS_POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 46807446\n"


@pytest.fixture
def factory(tmp_path):
    (tmp_path / "net.py").write_text(FACTORY)
    return f"{tmp_path / 'net.py'}:make"


@pytest.fixture
def net(factory):
    """The factory's architecture, with other weights than it makes."""
    torch.manual_seed(1)
    return runpy.run_path(factory.removesuffix(":make"))["Net"]()


@pytest.fixture
def features(tmp_path):
    values = np.random.default_rng(0).normal(size=(64, 6)).astype(np.float32)
    np.save(tmp_path / "features.npy", values)
    return values


def listed(result):
    return {t["name"]: (t["dtype"], t["shape"]) for t in result["tensors"]}


def described(state):
    return {n: (str(t.dtype).removeprefix("torch."), list(t.shape)) for n, t in state.items()}


def on_gpu(state, path):
    """torch records a storage's device as a tag, which any machine can be made to write."""
    tagger = (0, lambda _: "cuda:3", lambda *_: None)
    torch.serialization._package_registry.insert(0, tagger)
    try:
        torch.save(state, path)
    finally:
        torch.serialization._package_registry.remove(tagger)
    assert b"cuda:3" in path.read_bytes()


def in_shards(state, path):
    shards = {name: f"part-0000{i % 2 + 1}-of-00002.safetensors" for i, name in enumerate(state)}
    for shard in set(shards.values()):
        part = {name: state[name] for name in state if shards[name] == shard}
        safetensors.torch.save_file(part, path.with_name(shard))
    path.write_text(json.dumps({"weight_map": shards}))


SAVERS = {
    "plain.pt": torch.save,
    "protocol5.pth": lambda state, path: torch.save(state, path, pickle_protocol=5),
    "legacy.bin": lambda s, path: torch.save(s, path, _use_new_zipfile_serialization=False),
    "nested.pth.tar": lambda state, path: torch.save({"state_dict": state, "epoch": 1}, path),
    "gpu.ckpt": on_gpu,
    "模型 é.SAFETENSORS": safetensors.torch.save_file,
    "part.safetensors.index.json": in_shards,
}


@pytest.mark.parametrize("name", SAVERS)
def test_every_layout_lists_what_torch_saved(programs, tmp_path, name):
    state = nn.Sequential(nn.Conv2d(3, 4, 3), nn.BatchNorm2d(4)).state_dict()
    state |= {"half": torch.ones(2, 5).half(), "brain": torch.ones(1, 3).bfloat16()}
    state |= {"empty": torch.ones(0, 2), "flags": torch.ones(3, dtype=torch.bool)}
    if name != "legacy.bin":
        state["tiny"] = torch.ones(4).to(torch.float8_e4m3fn)
    SAVERS[name](state, tmp_path / name)
    result = programs.succeed("inspect", tmp_path / name, "--python", "/no/python/is/needed")
    assert listed(result) == described(state)
    assert result["warnings"] == []


@pytest.mark.parametrize("name", ["plain.pt", "legacy.bin", "模型 é.SAFETENSORS"])
def test_a_cut_off_file_is_refused_as_that(programs, tmp_path, name):
    SAVERS[name](nn.Linear(64, 64).state_dict(), tmp_path / name)
    content = (tmp_path / name).read_bytes()
    for length in (60, 150, len(content) // 2, len(content) - 30):
        (tmp_path / name).write_bytes(content[:length])
        result = programs.run("inspect", tmp_path / name)
        assert (result.code, "is cut off" in result.errors) == (2, True), (length, result.errors)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("model.safetensors", LFS_POINTER, "Git LFS pointer"),
        ("model.pt2", LFS_POINTER, "Git LFS pointer"),
        ("model.onnx", LFS_POINTER, "Git LFS pointer"),
        ("hub/pytorch_model.bin", LFS_POINTER, "Git LFS pointer"),
        ("model.pth", "<!DOCTYPE html><html>Sign in", "is a web page"),
        ("model.pt", "", "it is empty"),
        ("model.pt.crdownload", "PK", "is cut off"),
        ("m.bin.index.json", '{"weight_map": {"w": "../m.bin"}}', "outside its folder"),
        ("m.bin.index.json", '{"weight_map": {"w": "m-1.bin"}}', "lacks its shard m-1.bin"),
    ],
)
def test_stand_ins_are_refused_as_what_they_are(programs, tmp_path, name, content, message):
    (tmp_path / "hub").mkdir()
    (tmp_path / "hub/config.json").write_text('{"model_type": "bert"}')
    (tmp_path / name).write_text(content)
    result = programs.run("inspect", tmp_path / name.split("/")[0])
    assert (result.code, message in result.errors) == (2, True), result.errors


def test_a_pickle_that_names_a_callable_is_read_and_nothing_runs(
    programs, compress, factory, net, features, tmp_path
):
    marker, file = tmp_path / "ran", tmp_path / "odd.pt"
    torch.save({"extra": MakesFolder(marker), **net.state_dict()}, file)
    result = programs.succeed("inspect", file)
    assert listed(result) == described(net.state_dict())
    assert "posix.mkdir" in result["warnings"][0]
    done = compress("", "--architecture", factory, model=file, samples=tmp_path / "features.npy")
    assert (done.code, marker.exists()) == (0, False)
    torch.load(file, weights_only=False)
    assert marker.exists()


def test_a_whole_pickled_module_reads_as_its_state_dict(programs, tmp_path):
    model = nn.Sequential(nn.Embedding(9, 4), nn.BatchNorm1d(4), nn.Linear(4, 9))
    model[2].weight = model[0].weight
    model.circle = [model]
    torch.save(model, tmp_path / "whole.pt")
    result = programs.succeed("inspect", tmp_path / "whole.pt")
    assert listed(result) == described(model.state_dict())
    assert result["parameters"] == sum(p.numel() for p in model.parameters())


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_torchscript_is_told_how_to_export_again(compress, tmp_path):
    torch.jit.save(torch.jit.script(nn.Linear(2, 2)), tmp_path / "script.pt")
    result = compress("residual", model=tmp_path / "script.pt")
    assert result.code == 2
    assert "is a TorchScript file" in result.errors and "torch.export.save" in result.errors


def test_a_training_scripts_record_and_sets_are_found(programs, net, tmp_path):
    optimizer = torch.optim.Adam(net.parameters())
    net(torch.ones(1, 6)).sum().backward()
    optimizer.step()
    checkpoint = {"epoch": 12, "train_loss": 0.5, "best_acc1": np.float32(71.25)}
    checkpoint |= {"args": argparse.Namespace(lr=0.1), "optimizer": optimizer.state_dict()}
    checkpoint |= {"model_ema": net.state_dict(), "model": net.state_dict()}
    torch.save(checkpoint, tmp_path / "run.pth")
    result = programs.succeed("inspect", tmp_path / "run.pth")
    assert (result["epoch"], result["metric"]) == (12, {"name": "best_acc1", "value": 71.25})
    assert [(s["name"], s["ema"]) for s in result["weight_sets"]] == [
        ("model", False),
        ("model_ema", True),
    ]
    assert result["parameters"] == sum(p.numel() for p in net.parameters())
    assert (result["warnings"], "--weights ema" in result["notes"][0]) == ([], True)


def assert_bundle_is(model, features, result, tmp_path):
    assert result.code == 0, result.errors
    expected = model(torch.from_numpy(features)).detach().numpy()
    assert sqnr([expected], run_bundle(tmp_path / "bundle", [features])) > 25


def test_a_lightning_checkpoint_goes_through_to_a_bundle(
    programs, compress, factory, net, features, tmp_path
):
    inputs = torch.from_numpy(features)
    file, loss = train_with_lightning(net, inputs, inputs[:, :3].argmax(1), 3, tmp_path / "run")
    facts = programs.succeed("inspect", file)
    assert (facts["kind"], facts["metric"]) == ("Lightning", {"name": "val_loss", "value": loss})
    result = compress("", "--architecture", factory, model=file, samples=tmp_path / "features.npy")
    assert_bundle_is(net, features, result, tmp_path)
    assert "loss.weight" in " ".join(result.json["warnings"])


def test_wrapper_prefixes_go_and_ema_weights_can_be_chosen(
    compress, factory, net, features, tmp_path
):
    state = {f"_orig_mod.module.{n}": torch.zeros_like(t) for n, t in net.state_dict().items()}
    state |= {f"ema.module._orig_mod.{n}": t.half() for n, t in net.state_dict().items()}
    # A view into a larger storage, transposed, as slicing and channels-last training leave them.
    name = "ema.module._orig_mod.module.weight"
    state[name] = torch.cat([torch.ones(1, 32).half(), state[name].T])[1:].T
    torch.save(state, tmp_path / "run.pt", _use_new_zipfile_serialization=False)
    arguments = ("--architecture", factory, "--weights", "EMA")
    result = compress("", *arguments, model=tmp_path / "run.pt", samples=tmp_path / "features.npy")
    assert_bundle_is(net, features, result, tmp_path)
    assert "stored as float16" in " ".join(result.json["notes"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda state: state.pop("module.bias"), "no weights for module.bias"),
        (lambda state: state.update(extra=torch.ones(2)), "no place for these weights: extra"),
        (lambda state: state.update({"module.bias": torch.ones(5)}), "module.bias [5] ≠ [32]"),
    ],
)
def test_half_a_model_is_never_loaded(programs, factory, net, tmp_path, change, message):
    state = net.state_dict()
    change(state)
    torch.save(state, tmp_path / "run.pt")
    arguments = ("inspect", tmp_path / "run.pt", "--architecture", factory)
    result = programs.run(*arguments)
    assert (result.code, message in result.errors) == (2, True), result.errors
    if "extra" in state:
        assert "extra" in programs.succeed(*arguments, "--allow-unexpected")["warnings"][0]


def test_damaged_weights_are_found_before_they_are_used(programs, factory, net, tmp_path):
    torch.save(net.state_dict(), tmp_path / "run.pt")
    weight = zipfile.ZipFile(tmp_path / "run.pt").read("run/data/0")
    content = (tmp_path / "run.pt").read_bytes()
    (tmp_path / "run.pt").write_bytes(content.replace(weight, bytes(len(weight))))
    result = programs.run("inspect", tmp_path / "run.pt", "--architecture", factory)
    assert (result.code, "fails its checksum" in result.errors) == (2, True)


def test_a_factory_alone_is_a_model_and_is_built_afresh(compress, factory, features, tmp_path):
    for seed in (0, 5):
        (tmp_path / "net.py").write_text(FACTORY.replace("seed(0)", f"seed({seed})"))
        model, _ = runpy.run_path(tmp_path / "net.py")["make"]()
        result = compress("", "--overwrite", model=factory, samples=tmp_path / "features.npy")
        assert_bundle_is(model, features, result, tmp_path)


def test_a_python_failure_is_one_sentence_with_its_traceback(programs, tmp_path):
    (tmp_path / "net.py").write_text("def make():\n    raise KeyError('hidden_size')\n")
    error = programs.run("inspect", f"{tmp_path}/net.py:make").json["error"]
    assert error["cause"] == "The factory failed: KeyError: 'hidden_size'"
    assert 'net.py", line 2, in make' in error["detail"]


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_a_half_precision_pt2_is_widened(compress, net, features, tmp_path, dtype):
    example = (torch.zeros(2, 6, dtype=dtype),)
    shapes = ({0: torch.export.Dim.DYNAMIC},)
    program = torch.export.export(net.to(dtype).eval(), example, dynamic_shapes=shapes)
    torch.export.save(program, tmp_path / "half.pt2")
    result = compress("", model=tmp_path / "half.pt2", samples=tmp_path / "features.npy")
    assert_bundle_is(net.float(), features, result, tmp_path)
    assert "widened to float32" in " ".join(result.json["notes"])
