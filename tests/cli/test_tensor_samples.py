"""Arrays and numeric tables, for a model that takes vectors."""

import numpy as np
import pytest
import safetensors.numpy
import torch

VALUES = np.random.default_rng(0).normal(size=(20, 3)).round(4).astype(np.float32) * [1, 1, 2000]
VALUES = VALUES.round(2).astype(np.float32)
LABELS = np.arange(20) % 3


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    file = tmp_path_factory.mktemp("model") / "vector.pt2"
    shapes = ({0: torch.export.Dim.DYNAMIC},)
    program = torch.export.export(torch.nn.Linear(3, 3), (torch.ones(2, 3),), dynamic_shapes=shapes)
    torch.export.save(program, file)
    return file


def lines(row_format, separator=","):
    rows = zip(VALUES.tolist(), LABELS, strict=True)
    return [separator.join([*map(row_format.format, row), str(label)]) for row, label in rows]


def german(text):
    return text.translate(str.maketrans(",.", ".,"))


TABLES = {
    "clean": "\n".join(["a,b,c,label", *lines("{:.2f}")]).encode(),
    "exponents": "\n".join(["a\tb\tc\tclass", *lines("{:.8e}", "\t")]).encode(),
    "index column": "\n".join(
        [",0,1,2,label", *(f"{i},{row}" for i, row in enumerate(lines("{:.2f}")))]
    ).encode(),
    "german": "\r\n".join(
        ["Messung 3;;;", ";;;", "A;B;C;LABEL", *map(german, lines("{:,.2f}", ";")), ";;;"]
    ).encode("utf-16"),
    "quoted thousands": "\n".join(["a,b,c,label", *lines('"{:,.2f}"')]).encode("utf-8-sig"),
}


@pytest.mark.parametrize("name", TABLES)
def test_tables_give_the_same_vectors_however_they_are_saved(programs, model, tmp_path, name):
    (tmp_path / "table.csv").write_bytes(TABLES[name])
    dumped, _ = programs.dump(model, tmp_path / "table.csv", tmp_path)
    np.testing.assert_array_equal(dumped["input"][0], VALUES)
    result = programs.succeed("evaluate", model, "--evaluation", tmp_path / "table.csv")
    given = dumped["output"][0].argmax(1)
    each = [
        2 * ((given == c) & (c == LABELS)).sum() / ((given == c).sum() + (c == LABELS).sum())
        for c in range(3)
    ]
    assert result["metrics"]["accuracy"] == (given == LABELS).mean()
    assert result["metrics"]["f1"] == pytest.approx(np.mean(each))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("1,250;2,500;3\n4;5;6\n", 'the comma in "1,250" may mark decimals or thousands'),
        ("1.5;2;3\n4;5,5;6\n", 'line 2: "5,5"'),
        ("a,b,c\n1,2,3\n4,,6\n", 'line 3: "" in the column "b"'),
        ("a,b,c\n1,2,3\n4,NaN,6\n", 'line 3: "NaN"'),
        ("1,2,3,0\n4,5,6,1\n", "has 4 columns of values, but the model takes 3"),
    ],
)
def test_a_doubtful_table_is_refused_with_the_cause(programs, model, tmp_path, content, message):
    (tmp_path / "table.csv").write_text(content)
    result = programs.run("evaluate", model, "--evaluation", tmp_path / "table.csv")
    assert (result.code, message in result.errors) == (2, True), result.errors


ARRAY_FILES = {
    "plain.npy": lambda path: np.save(path, np.asfortranarray(VALUES.astype(">f8"))),
    "unnamed.npz": lambda path: np.savez_compressed(path, VALUES),
    "named.safetensors": lambda path: safetensors.numpy.save_file({"X": VALUES, "y": LABELS}, path),
}


@pytest.mark.parametrize("name", ARRAY_FILES)
def test_every_kind_of_array_file_gives_the_same_vectors(programs, model, tmp_path, name):
    ARRAY_FILES[name](tmp_path / name)
    dumped, _ = programs.dump(model, tmp_path / name, tmp_path)
    np.testing.assert_array_equal(dumped["input"][0], VALUES)


def test_sources_on_different_scales_get_a_warning(compress, model, tmp_path):
    np.save(tmp_path / "raw.npy", VALUES)
    np.save(tmp_path / "scaled.npy", VALUES / 255)
    arguments = ("--evaluation", tmp_path / "scaled.npy")
    result = compress("", *arguments, model=model, samples=tmp_path / "raw.npy")
    assert "both are scaled as in training" in " ".join(result.json["warnings"])
