"""What `compare` finds, and its reports, as Python reads them."""

import base64
import csv
import json
import shutil
from html.parser import HTMLParser
from xml.etree import ElementTree

import onnx
import pytest
import torch
from judge import onnx_session, run_session

HOSTILE = "=1+1 <img src=x onerror='a'>&\"é"


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(file.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.texts.append(data)

    def plots(self):
        sources = [attrs["src"] for tag, attrs in self.tags if tag == "img"]
        assert all(source.startswith("data:image/") for source in sources)
        drawings = [source.split(",")[1] for source in sources if "svg" in source[:20]]
        return [ElementTree.fromstring(base64.b64decode(drawing)) for drawing in drawings]


@pytest.fixture
def compare(programs, fixtures):
    def run(name, *arguments):
        samples = ("--evaluation", fixtures / f"{name}.npz")
        return programs.run("compare", fixtures / f"{name}.pt2", *arguments, *samples)

    return run


def test_the_worst_samples_are_those_that_onnx_runtime_finds(compare, compress, models, tmp_path):
    assert compress("residual", "--preset", "smallest").code == 0
    result = compare("residual", tmp_path / "bundle", "--worst", 3).json
    (images,) = models["residual"].args
    expected = models["residual"].model(images).detach()
    (actual,) = run_session(onnx_session(tmp_path / "bundle/model.onnx"), [images.numpy()])
    actual = torch.from_numpy(actual)
    moved = (expected.softmax(1) - actual.softmax(1)).abs().sum(1) / 2
    worst = (moved + (expected.argmax(1) != actual.argmax(1))).topk(3)

    found = result["worst_samples"]
    assert [row["disagreement"] for row in found] == pytest.approx(worst.values.tolist(), 0.01)
    share, top = actual[worst.indices[0]].softmax(0).max(0)
    assert found[0]["answers"][1]["answer"] == f"{top} ({100 * share:.1f}%)"
    assert compare("residual", tmp_path / "bundle", "--worst", 0).json["worst_samples"] == []


def test_modules_have_the_files_bytes_and_the_profile_names_float_layers(
    compare, compress, models, tmp_path
):
    targets = [{"scheme": "int8_weight_only"}]
    assert compress("residual", "--hold-out", recipe={"targets": targets}).code == 0
    (tmp_path / "bundle").rename(tmp_path / "weights")
    assert compress("residual", "--hold-out").code == 0
    shutil.copy(tmp_path / "bundle/model.onnx", tmp_path / "outside.onnx")
    others = [tmp_path / name for name in ("weights", "bundle", "outside.onnx")]
    result = compare("residual", *others, "--batch-size", 4, "--threads", 1).json
    _, weights, static, outside = result["models"]
    parts = models["residual"].model.named_modules()
    convolutions = {name: part for name, part in parts if isinstance(part, torch.nn.Conv2d)}

    stored = onnx.load(tmp_path / "outside.onnx").graph.initializer
    for model, scheme in ((static, "int8 static"), (outside, "int8 weights")):
        modules = {module["path"]: module for module in model["modules"]}
        assert modules[""]["bytes"] == sum(len(tensor.raw_data) for tensor in stored)
        for name, layer in convolutions.items():
            assert modules[name]["scheme"] == scheme
            assert 0 < modules[name]["bytes"] - layer.weight.numel() < 16 * layer.out_channels + 32
            assert (modules[name]["sqnr_db"] is None) == (model is outside)
        operations = model["profile"]["operations"]
        integer = {row["module"] for row in operations if row["kind"] == "integer_product"}
        assert integer >= set(convolutions)
        assert model["profile"]["float_layers"] == []
    assert set(weights["profile"]["float_layers"]) >= set(convolutions)
    assert {row["path"] for row in weights["modules"] if row["sqnr_db"]} >= set(convolutions)
    for model in result["models"]:
        assert (model["batch_size"], model["threads"]) == (4, 1)
        assert model["latency_ms"] <= model["p95_latency_ms"] <= model["worst_latency_ms"]
        assert model["speedup_interval"][0] <= model["speedup"] <= model["speedup_interval"][1]
        assert model["peak_memory_bytes"] > 0


def test_names_stay_text_in_every_report(compare, compress, tmp_path):
    assert compress("residual").code == 0
    bundle = (tmp_path / "bundle").rename(tmp_path / HOSTILE)
    files = [tmp_path / f"report.{ending}" for ending in ("html", "csv", "json", "pdf")]
    result = compare("residual", bundle, *(f"--report={file}" for file in files))
    assert result.code == 0, result.errors
    measured = result.json["models"]

    page = Page(files[0])
    assert HOSTILE in page.texts
    assert not any("onerror" in attrs or "href" in attrs for _, attrs in page.tags)
    assert [HOSTILE in plot.itertext() for plot in page.plots()] == [True, True]

    with files[1].open(encoding="utf-8-sig", newline="") as table:
        rows = list(csv.DictReader(table))
    assert [row["label"] for row in rows] == ["residual.pt2", "'" + HOSTILE]
    assert float(rows[1]["latency_ms"]) == measured[1]["latency_ms"]
    assert float(rows[1]["top1_change_low"]) == measured[1]["metrics"]["top1_change_interval"][0]
    assert json.loads(files[2].read_text())["models"] == measured
    printed = files[3].read_bytes()
    assert printed.startswith(b"%PDF-")
    assert printed.count(b"/Subtype /Image") >= 2


def test_a_sentence_stays_text_in_the_page(programs, fixtures, tmp_path):
    sentence = "<script>alert('good')</script> film & \x1b"
    (tmp_path / "texts.jsonl").write_text(json.dumps({"text": sentence}))
    options = ("--evaluation", tmp_path / "texts.jsonl", "--report", tmp_path / "report.html")
    result = programs.succeed("compare", fixtures / "bert", *options)
    assert result["worst_samples"][0]["text"] == sentence
    page = Page(tmp_path / "report.html")
    assert sentence.replace("\x1b", "\ufffd") in page.texts
    assert "script" not in dict(page.tags)


def test_a_policys_report_has_its_curves(compare, compress, tmp_path):
    assert compress("policy").code == 0
    options = ("--worst", 1, "--report", tmp_path / "report.html")
    assert compare("policy", tmp_path / "bundle", *options).code == 0
    curves = Page(tmp_path / "report.html").plots()[2:]
    assert len(curves) == 4  # three dimensions, and the gripper
    assert all({"demonstrated", "policy.pt2", "bundle"} <= set(c.itertext()) for c in curves)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("report.xls", "what kind"), ("absent/report.csv", "does not exist"), ("old.csv", "already")],
)
def test_a_bad_place_for_a_report_is_refused_before_any_work(compare, tmp_path, name, cause):
    (tmp_path / "old.csv").write_text("kept")
    result = compare("residual", "--report", tmp_path / name)
    assert (result.code, "models" in result.json) == (2, False)
    assert cause in result.json["error"]["cause"]
    assert (tmp_path / "old.csv").read_text() == "kept"
