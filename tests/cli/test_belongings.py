"""Nothing of the user's is lost to an export, and nothing of theirs leaves in a bundle."""

import hashlib
import json
import shutil
import zipfile

import numpy as np
import pytest
import torch
from judge import contents
from PIL import Image
from text_models import tokenizer
from torch import nn
from troubled import save

OWN_FILES = {"serve.py": b"import flask", ".git/HEAD": b"ref: main", "data/rows.csv": b"1,2"}


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def all_bytes(bundle):
    """With the archives unpacked."""
    parts = list(contents(bundle).values())
    for file in filter(zipfile.is_zipfile, bundle.glob("*.*")):
        with zipfile.ZipFile(file) as archive:
            parts += map(archive.read, archive.namelist())
    return b"".join(parts)


def test_replacing_a_bundle_keeps_the_users_files(programs, compress, tmp_path):
    bundle = tmp_path / "bundle"
    compress("stack")
    put(bundle, OWN_FILES | {"load_example.py": b"# mine"})
    (bundle / "empty").mkdir()
    (bundle / "link").symlink_to(tmp_path)
    result = compress("wide", "--overwrite", "--format", "pt2")
    assert "kept as load_example.edited.py" in result.errors
    (bundle / "link").unlink()
    kept = OWN_FILES | {"load_example.edited.py": b"# mine"}
    assert kept.items() <= contents(bundle).items()
    assert ((bundle / "empty").is_dir(), (bundle / "model.onnx").exists()) == (True, False)
    assert programs.succeed("verify", bundle)["holds"]

    put(bundle, {"model.onnx": b"my own export"})
    before = contents(bundle)
    result = compress("stack", "--overwrite")
    assert (result.code, "model.onnx is not a part of the bundle" in result.errors) == (2, True)
    assert contents(bundle) == before


@pytest.mark.parametrize("manifest", ['{"model_file": "a.pt2"}', "[]", "not JSON"])
def test_another_tools_folder_is_no_bundle(compress, tmp_path, manifest):
    files = {"compression_metadata.json": manifest.encode(), "a.pt2": b"weights"}
    put(tmp_path / "bundle", files)
    result = compress("stack", "--overwrite")
    assert (result.code, "never replaced" in result.errors) == (2, True)
    assert contents(tmp_path / "bundle") == files


def test_no_output_is_an_input(programs, compress, fixtures, tmp_path):
    bundle, table = tmp_path / "bundle", tmp_path / "rows.csv"
    compress("stack")
    np.savetxt(table, np.load(fixtures / "stack.npz")["x"], delimiter=",")
    (tmp_path / "alias.csv").symlink_to(table)
    before = contents(tmp_path)
    for report in (table, tmp_path / "alias.csv", bundle / "report.json"):
        arguments = ("--evaluation", table, "--report", report, "--overwrite")
        result = programs.run("compare", fixtures / "stack.pt2", bundle, *arguments)
        assert (result.code, "never replaced" in result.errors) == (2, True)
    assert compress("stack", "--overwrite", "--recipe", bundle / "recipe.json").code == 2
    assert contents(tmp_path) == before


@pytest.mark.parametrize("form", ["onnx", "pt2"])
def test_a_bundle_names_no_path_and_no_sample(compress, fixtures, tmp_path, form):
    home = tmp_path / "annemarie"
    photos = shutil.copytree(fixtures / "images", home / "photos")
    (photos / "cat/patient-4711.txt").touch()
    Image.new("RGB", (20, 20)).save(photos / "patient-4712.jpg")
    model = shutil.copy(fixtures / "residual.pt2", home)
    options = ("--format", form, "--preprocessing", "imagenet", "--max-drop", "none")
    result = compress("", *options, model=model, samples=photos)
    assert ("patient-4711" in result.errors, "patient-4712" in result.errors) == (True, True)
    shared = all_bytes(tmp_path / "bundle")
    assert [word for word in (b"annemarie", b"patient", bytes(tmp_path)) if word in shared] == []

    report = json.loads((tmp_path / "bundle/report.json").read_text())
    assert any("outside its class folders" in warning for warning in report["warnings"])
    digest = hashlib.sha256((home / "residual.pt2").read_bytes()).hexdigest()
    assert report["provenance"]["source_sha256"] == {"residual.pt2": digest}
    assert report["provenance"]["calibration_samples"]["count"] == report["calibration_samples"]
    card = json.loads((tmp_path / "bundle/model_card.json").read_text())
    assert card["preprocessing"]["mean"] == [0.485, 0.456, 0.406]


def test_the_samples_digest_goes_by_content(compress, fixtures, tmp_path):
    x, digests = np.load(fixtures / "stack.npz")["x"], []
    for name, rows in (("a", x), ("b", x), ("c", x / 2)):
        np.save(tmp_path / f"{name}.npy", rows)
        report = compress("stack", "--overwrite", samples=tmp_path / f"{name}.npy").json
        digests.append(report["provenance"]["calibration_samples"]["sha256"])
    assert digests[0] == digests[1] != digests[2]


class Scalars(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(1, 64)

    def forward(self, input):
        return self.layer(input)


@pytest.mark.parametrize("count", [1, 3, 64])
def test_the_probe_holds_no_samples_value(compress, tmp_path, count):
    torch.manual_seed(0)
    salaries = 50 + 10 * torch.rand(64, 1)
    files = save(Scalars(), salaries, tmp_path)
    np.savez(files["samples"], input=salaries[:count])
    assert compress("", "--preset", "weights", **files).code == 0
    probe = np.load(tmp_path / "bundle/probe.npz")["input_0"]
    assert np.abs(probe - salaries[:count].numpy().T).min() > 0
    assert len(np.unique(probe)) == len(probe)


def test_a_made_up_image_has_coarse_and_fine_detail_in_few_bytes(compress, tmp_path):
    torch.manual_seed(0)
    files = save(nn.Sequential(nn.Conv2d(3, 64, 16, 16)), torch.rand(8, 3, 256, 256), tmp_path)
    assert compress("", "--preset", "weights", **files).code == 0
    probe = torch.from_numpy(np.load(tmp_path / "bundle/probe.npz")["input_0"])
    assert 0 <= probe.min() < probe.max() <= 1
    variances = [nn.functional.avg_pool2d(probe, side).var() / probe.var() for side in (16, 64)]
    assert 0.8 > variances[0] > variances[1] > 0.1
    assert (probe[0, :, :64] == probe.max()).all()  # a sky, on which int8 kernels may saturate
    with zipfile.ZipFile(tmp_path / "bundle/probe.npz") as archive:
        assert archive.getinfo("input_0.npy").compress_size < probe.nbytes / 15


@pytest.mark.parametrize("preset", ["weights", "onnx-text-classifier"])
def test_only_what_the_runtime_needs_is_copied(programs, fixtures, tmp_path, preset):
    snapshot = tmp_path / "models--ann--bert/snapshots/0123abcd"
    shutil.copytree(fixtures / "bert", snapshot)
    put(snapshot, {"config.yaml": b"api_key: sk-secret", "hf_token.txt": b"sk-secret"})
    for name in ("config.json", "tokenizer_config.json"):
        settings = json.loads((snapshot / name).read_text()) | {
            "_name_or_path": "/home/sk-secret/a"
        }
        (snapshot / name).write_text(json.dumps(settings))
    report = programs.succeed("compress", snapshot, "--preset", preset, "-o", tmp_path / "bundle")
    assert b"sk-secret" not in all_bytes(tmp_path / "bundle")
    assert report["provenance"]["revision"] == "0123abcd"
    (file,) = (tmp_path / "bundle").rglob("tokenizer.json")
    assert type(tokenizer()).from_pretrained(file.parent)("good film") == tokenizer()("good film")
