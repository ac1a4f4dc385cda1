"""Reading, running and writing .pt2 files, against PyTorch."""

import copy
import json
import zipfile

import numpy as np
import pytest
import torch
from archives import replacing, rewrite
from exporting import first_samples
from judge import flat_arrays, run_pt2


@pytest.mark.parametrize("batch", [1, 7])
@pytest.mark.parametrize(
    "name",
    [
        *("residual", "decomposed", "nested", "higher_order", "in_place", "mutating"),
        *("tied", "attention", "recurrent"),
    ],
)
def test_the_engine_and_its_copy_match_the_python_module(
    programs, fixtures, models, tmp_path, name, batch
):
    args, kwargs = first_samples(models[name], batch)
    with torch.no_grad():
        expected = flat_arrays(copy.deepcopy(models[name].model)(*args, **kwargs))
    dumped, _ = programs.dump(fixtures / f"{name}.pt2", fixtures / f"{name}.npz", tmp_path, batch)
    rewritten = run_pt2(tmp_path / "copy.pt2", dumped["input"])
    for outputs in (dumped["output"], dumped["normalized"], dumped["fastest"], rewritten):
        for actual, wanted in zip(outputs, expected, strict=True):
            np.testing.assert_allclose(actual, wanted, rtol=1e-4, atol=1e-5, strict=True)


def test_a_copy_keeps_ties_nesting_and_modules(programs, fixtures, models, tmp_path):
    programs.dump(fixtures / "tied.pt2", fixtures / "tied.npz", tmp_path)
    program = torch.export.load(tmp_path / "copy.pt2")
    state = program.state_dict
    assert state["embed.weight"].data_ptr() == state["head.weight"].data_ptr()
    assert torch.equal(torch.export.unflatten(program).mix.weight, models["tied"].model.mix.weight)

    programs.dump(fixtures / "nested.pt2", fixtures / "nested.npz", tmp_path)
    args, kwargs = first_samples(models["nested"], 3)
    result = torch.export.load(tmp_path / "copy.pt2").module()(*args, **kwargs)
    assert list(result) == ["pair", "none", "total"]
    assert result["none"] is None


def test_inspect_lists_what_pytorch_lists(programs, fixtures, models):
    model = models["residual"].model
    result = programs.succeed("inspect", fixtures / "residual.pt2")
    assert [(m["path"], m["type"], m["parameters"]) for m in result["modules"]] == [
        (path, type(module).__name__, sum(p.numel() for p in module.parameters()))
        for path, module in model.named_modules()
    ]
    assert {t["name"]: (f"torch.{t['dtype']}", t["shape"]) for t in result["tensors"]} == {
        name: (str(tensor.dtype), list(tensor.shape)) for name, tensor in model.state_dict().items()
    }


def test_a_repacked_file_from_a_gpu_reads_the_same(programs, fixtures, tmp_path):
    expected, _ = programs.dump(fixtures / "in_place.pt2", fixtures / "in_place.npz", tmp_path)
    for compression in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        moved = rewrite(
            fixtures / "in_place.pt2",
            tmp_path / "gpu.pt2",
            lambda _, content: content.replace(b'"type": "cpu"', b'"type": "cuda"'),
            compression,
        )
        actual, _ = programs.dump(moved, fixtures / "in_place.npz", tmp_path)
        np.testing.assert_array_equal(actual["output"][0], expected["output"][0])


def test_nothing_that_python_would_run_reaches_a_bundle(compress, fixtures, tmp_path):
    edit = replacing("model.json", r'"guards_code": \[\]', '"guards_code": ["1 == 1"]')
    model = rewrite(fixtures / "stack.pt2", tmp_path / "guarded.pt2", edit)
    assert compress("stack", "--format", "pt2", model=model).code == 0
    with zipfile.ZipFile(tmp_path / "bundle/model.pt2") as archive:
        assert archive.read("archive/data/sample_inputs/model.pt") == b""
        program = archive.read("archive/models/model.json")
    assert json.loads(program)["guards_code"] == []
    assert b"models.py" not in program  # no stack trace


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda name, content: None if name.endswith("weight_0") else content, "lacks the entry"),
        (lambda name, c: c[:8] if name.endswith("weight_0") else c, "larger than its data"),
        (lambda name, c: c[:-9] if name.endswith("model.json") else c, "cannot be read"),
        (replacing("model.json", '"major": 8', '"major": 9'), "written by torch 2.13"),
        (replacing("model.json", "aten.tanh", "custom.op"), "act uses the operator custom.op"),
        (replacing("model.json", "Symbol", "print"), "could run as code"),
        (replacing("weights_config.json", '_pickle": false', '_pickle": true'), "pickled"),
    ],
)
def test_a_damaged_archive_is_refused(compress, fixtures, tmp_path, edit, message):
    result = compress("stack", model=rewrite(fixtures / "stack.pt2", tmp_path / "bad.pt2", edit))
    assert result.code == 2
    assert message in result.json["error"]["cause"]
    assert [path.name for path in tmp_path.iterdir()] == ["bad.pt2"]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda content: content[: len(content) // 2], "its end is missing"),
        (lambda content: content[:9000] + b"\x55" * 4 + content[9004:], "fails its checksum"),
        (lambda content: b"", "it is empty"),
        (lambda content: b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
    ],
)
def test_damaged_bytes_are_refused(compress, fixtures, tmp_path, damage, message):
    (tmp_path / "bad.pt2").write_bytes(damage((fixtures / "wide.pt2").read_bytes()))
    result = compress("wide", model=tmp_path / "bad.pt2")
    assert result.code == 2
    assert message in result.errors
    assert not (tmp_path / "bundle").exists()


def test_saved_weights_are_told_from_an_exported_program(programs, tmp_path):
    torch.save({"weight": torch.zeros(2)}, tmp_path / "weights.pt2")
    result = programs.run("inspect", tmp_path / "weights.pt2")
    assert result.code == 2
    assert "written by torch.save" in result.json["error"]["cause"]
    assert "architecture" in result.json["error"]["remedy"]
