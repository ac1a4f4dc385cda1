"""Samples mean what their maker meant, or Bitpress asks."""

import json
import unicodedata

import numpy as np
import pytest
import torch
from judge import run_bundle
from PIL import Image, ImageOps
from torch import nn


class Brightness(nn.Module):
    """An image of grey level 10 k is of class k."""

    def __init__(self, classes):
        super().__init__()
        self.levels = nn.Buffer(10.0 * torch.arange(classes))

    def forward(self, x):
        return -(x.mean((1, 2, 3))[:, None] - self.levels).abs()


def export(model, shape, file, **card):
    free = ({0: torch.export.Dim.AUTO},)
    torch.export.save(torch.export.export(model, (torch.ones(shape),), dynamic_shapes=free), file)
    file.with_suffix(".card.json").write_text(json.dumps(card))
    return file


@pytest.fixture
def evaluate(programs, tmp_path):
    """On a folder for each of the classes in `folders`, in order."""

    def run(folders, *options, classes=None, names=()):
        card = {"preprocessing": {"scale": 1}, "class_names": list(names)}
        model = Brightness(classes or len(names) or len(folders))
        file = export(model, (2, 3, 6, 6), tmp_path / "grey.pt2", **card)
        for index, folder in enumerate(folders):
            for place in folder.split("|"):
                (tmp_path / "photos" / place).mkdir(parents=True, exist_ok=True)
                Image.new("L", (6, 6), 10 * index).save(tmp_path / "photos" / place / "a.png")
        return programs.run("evaluate", file, "--evaluation", tmp_path / "photos", *options)

    return run


@pytest.mark.parametrize(
    ("folders", "classes", "numbering"),
    [
        (sorted(map(str, range(12))), 12, "sorted"),
        (list(map(str, range(12))), 12, "from-0"),
        (["1", "2", "3", "4"], 5, "from-1"),
    ],
)
def test_numbered_folders_with_two_readings_are_asked_about(evaluate, folders, classes, numbering):
    result = evaluate(folders, classes=classes)
    assert (result.code, "(--numbering)" in result.errors) == (2, True)
    assert numbering in result.json["error"]["cause"]
    assert evaluate(folders, "--numbering", numbering, classes=classes).json["metrics"]["top1"] == 1


@pytest.mark.parametrize(
    ("folders", "names"),
    [
        (["1", "2", "3", "4"], ()),
        (["0", "1", "2"], ["1", "2", "3"]),
        (["1", "2", "3"], ["1", "2", "3"]),
        (["ärger", unicodedata.normalize("NFD", "GRÖSSE")], ["Ärger", "Größe"]),
        (["train/b|val/b", "train/c|val/c"], ()),
    ],
)
def test_folders_with_one_reading_get_it(evaluate, folders, names):
    result = evaluate(folders, names=names)
    assert result.json["metrics"]["top1"] == 1
    assert ("train, val in" in result.errors) == ("|" in folders[0])


def test_the_start_of_a_name_is_no_match(evaluate):
    result = evaluate(["car", "cat"], names=["cart", "cattle"])
    assert (result.json["metrics"], "class of the model: car, cat" in result.errors) == ({}, True)


@pytest.mark.parametrize("ending", ["jpg", "png", "webp", "tif"])
def test_photos_are_turned_upright(programs, tmp_path, ending):
    steps = {"scale": 1, "resize": 6, "interpolation": "nearest"}
    model = export(Brightness(2), (2, 3, 6, 6), tmp_path / "grey.pt2", preprocessing=steps)
    pixels = Image.fromarray(np.random.default_rng(0).integers(0, 256, (6, 18, 3), np.uint8))
    (tmp_path / "photos").mkdir()
    for orientation in range(1, 9):
        exif = Image.Exif()
        exif[0x0112] = orientation
        pixels.save(tmp_path / f"photos/{orientation}.{ending}", exif=exif)
    dumped, names = programs.dump(model, tmp_path / "photos", tmp_path)
    for given, name in zip(dumped["input"][0], names, strict=True):
        upright = ImageOps.exif_transpose(Image.open(name)).resize((6, 6), Image.NEAREST)
        np.testing.assert_array_equal(given.transpose(1, 2, 0), upright, err_msg=name)


@pytest.mark.parametrize("ending", ["png", "tif", "pgm"])
def test_twelve_bits_in_sixteen_are_asked_about(programs, tmp_path, ending):
    model = export(Brightness(26), (2, 3, 6, 6), tmp_path / "grey.pt2", preprocessing={"scale": 1})
    Image.fromarray(np.full((6, 6), 250 * 16, np.uint16)).save(tmp_path / f"deep.{ending}")
    (tmp_path / "list.csv").write_text(f"deep.{ending},25")
    command = ("evaluate", model, "--evaluation", tmp_path / "list.csv")
    for options in ((), ("--image-bits", 10)):
        result = programs.run(*command, *options)
        assert (result.code, "up to 4000" in result.errors) == (2, True)
    assert programs.succeed(*command, "--image-bits", 12)["metrics"]["top1"] == 1


def test_unknown_preprocessing_is_asked_for(programs, fixtures):
    command = ("evaluate", fixtures / "residual.pt2", "--evaluation", fixtures / "images")
    result = programs.run(*command)
    assert (result.code, "(--preprocessing)" in result.errors) == (2, True)
    for answer in ("imagenet", "plain", '{"resize": 16}'):
        assert programs.succeed(*command, "--preprocessing", answer)["samples"] == 6


@pytest.fixture
def table(tmp_path):
    """A model whose class is its largest input, and a writer of its rows under titles."""
    layer = nn.Linear(3, 3, bias=False)
    layer.weight.data = torch.eye(3)
    names = ["Bär", "Löwe", "Möwe"]
    model = export(nn.Sequential(layer), (2, 3), tmp_path / "largest.pt2", class_names=names)

    def write(name, titles, encoding="utf-8"):
        rows = np.eye(3)[np.arange(60) % 3] + np.random.default_rng(len(name)).random((60, 3)) / 2
        columns = dict(zip("abc", rows.T, strict=True)) | {"label": names * 20, "age": range(60)}
        columns["Remarks"] = ["", "checked", "", ""] * 15
        lines = zip(*([title, *map(str, columns[title])] for title in titles), strict=True)
        (tmp_path / name).write_text("\n".join(map(",".join, lines)), encoding)
        return tmp_path / name

    return model, write


def test_titled_columns_are_matched_by_title(programs, compress, table, tmp_path):
    model, write = table
    other = ("--evaluation", write("other.csv", ["c", "Remarks", "label", "a", "age", "b"]))
    report = compress(
        "", *other, model=model, samples=write("first.csv", ["a", "b", "c", "Remarks"])
    ).json
    assert report["evaluation"]["metrics"]["accuracy"] == 1
    bundle = tmp_path / "bundle"
    assert json.loads((bundle / "model_card.json").read_text())["columns"] == ["a", "b", "c"]
    assert run_bundle(bundle, [np.eye(3, dtype=np.float32)])[0].argmax(1).tolist() == [0, 1, 2]
    models = programs.succeed("compare", model, bundle, *other)["models"]
    assert [entry["metrics"]["accuracy"] for entry in models] == [1, 1]

    assert "(--columns)" in programs.run("evaluate", model, *other).errors
    assert (
        programs.succeed("evaluate", model, *other, "--columns", "a,b,c")["metrics"]["accuracy"]
        == 1
    )
    lacking = programs.run("evaluate", bundle, "--evaluation", write("few.csv", ["a", "b", "age"]))
    assert (lacking.code, 'no column "c"' in lacking.errors) == (2, True)


def test_a_stray_byte_is_refused_with_its_line(programs, table):
    model, write = table
    file = write("rows.csv", ["a", "b", "c", "label"])
    lines = file.read_bytes().split(b"\n")
    lines[41] += b"\xa0"
    file.write_bytes(b"\r\n".join(lines))
    result = programs.run("evaluate", model, "--evaluation", file)
    assert (result.code, "line 42: a byte is not valid UTF-8" in result.errors) == (2, True)

    command = (
        "evaluate",
        model,
        "--evaluation",
        write("old.csv", ["a", "b", "c", "label"], "cp1252"),
    )
    assert "(--encoding)" in programs.run(*command).errors
    assert programs.succeed(*command, "--encoding", "windows-1252")["metrics"]["accuracy"] == 1
    assert 'no encoding called "win"' in programs.run(*command, "--encoding", "win").errors
