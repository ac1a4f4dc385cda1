"""timm and Hugging Face folders, and images, against those libraries' own pipelines."""

import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
import timm
import torch
import transformers
from PIL import Image
from timm.models import save_for_hf
from torchvision import transforms

pytestmark = pytest.mark.usefixtures("own_cache")

CLASSES = ["cat", "dog", "bird"]


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    """Every kind of image, in landscape and portrait, larger and smaller than the model's input."""
    folder = tmp_path_factory.mktemp("photos")
    random = np.random.default_rng(0)
    kinds = [("RGB", "JPG"), ("L", "jpeg"), ("RGBA", "png"), ("P", "png"), ("LA", "png")]
    kinds += [("RGB", "webp"), ("CMYK", "jpg"), ("RGBA", "TIF"), ("L", "tiff"), ("RGB", "bmp")]
    kinds += [("P", "BMP"), ("RGB", "ppm"), ("L", "pgm")]
    for index, (mode, ending) in enumerate(kinds):
        size = random.integers(20, 150, 2)
        image = Image.fromarray(random.integers(0, 256, (*size, 4), np.uint8)).convert(mode)
        (folder / CLASSES[index % 2]).mkdir(exist_ok=True)
        image.save(folder / CLASSES[index % 2] / f"{index}.{ending}")
    return folder


def assert_same_pipeline(programs, source, photos, folder, preprocess, model):
    dumped, names = programs.dump(source, photos, folder)
    assert len(names) == 13
    expected = torch.stack([preprocess(Image.open(name).convert("RGB")) for name in names])
    np.testing.assert_allclose(dumped["input"][0], expected, atol=1e-5)
    if model is not None:
        with torch.no_grad():
            np.testing.assert_allclose(dumped["output"][0], model(expected), rtol=1e-4, atol=1e-5)


def test_a_timm_folder_is_captured_once_by_content(programs, photos, tmp_path):
    model = timm.create_model("test_resnet.r160_in1k", num_classes=3).eval()
    model.pretrained_cfg.update(input_size=(3, 48, 48), crop_pct=0.9, num_classes=3)
    save_for_hf(model, tmp_path / "model", {"label_names": CLASSES}, safe_serialization=True)
    preprocess = timm.data.create_transform(**timm.data.resolve_data_config(model=model))
    assert_same_pipeline(programs, tmp_path / "model", photos, tmp_path, preprocess, model)

    (capture,) = Path(os.environ["BITPRESS_CACHE"]).glob("captures/*/model.pt2")
    captured_at = capture.stat().st_mtime_ns
    moved = shutil.move(tmp_path / "model", tmp_path / "moved")
    result = programs.run("evaluate", moved, "--evaluation", photos)
    assert "Capturing" not in result.errors
    assert "top1" in result.json["metrics"]  # the folders' names are the model's classes
    assert capture.stat().st_mtime_ns == captured_at

    config = (moved / "config.json").read_text()
    (moved / "config.json").write_text(config.replace("test_resnet", "unheard_of"))
    result = programs.run("inspect", moved)
    assert (result.code, "cannot be loaded" in result.errors) == (2, True)
    assert "Traceback" in result.json["error"]["detail"]


def tiny_vit(model_class):
    sizes = {"hidden_size": 32, "intermediate_size": 64, "image_size": 32, "patch_size": 8}
    labels = dict(enumerate(CLASSES))
    config = transformers.ViTConfig(
        num_hidden_layers=1, num_attention_heads=2, id2label=labels, **sizes
    )
    return model_class(config).eval()


def test_a_hugging_face_folder_goes_through_to_a_plain_bundle(programs, photos, tmp_path):
    model = tiny_vit(transformers.ViTForImageClassification)
    processor = transformers.ConvNextImageProcessor(size={"shortest_edge": 32}, crop_pct=0.875)
    for part in (model, processor):
        part.save_pretrained(tmp_path / "model")
    assert_same_pipeline(
        *(programs, tmp_path / "model", photos, tmp_path),
        lambda image: processor(image, return_tensors="pt").pixel_values[0],
        lambda pixels: model(pixels).logits,
    )
    for form in ("onnx", "pt2"):
        arguments = ("--calibration", photos, "--format", form, "--output", tmp_path / form)
        report = programs.succeed("compress", tmp_path / "model", *arguments)
        assert not any("no int8 kernel" in warning for warning in report["warnings"])
    assert json.loads((tmp_path / "onnx/model_card.json").read_text())["class_names"] == CLASSES
    result = torch.export.load(tmp_path / "pt2/model.pt2").module()(torch.zeros(1, 3, 32, 32))
    assert (type(result), list(result)) == (dict, ["logits"])


def test_a_model_without_its_head_is_refused(programs, tmp_path):
    tiny_vit(transformers.ViTModel).save_pretrained(tmp_path)
    config = (tmp_path / "config.json").read_text()
    (tmp_path / "config.json").write_text(config.replace("ViTModel", "ViTForImageClassification"))
    result = programs.run("inspect", tmp_path)
    assert (result.code, "no weights for classifier.bias" in result.errors) == (2, True)


def test_a_pipeline_that_cannot_be_reproduced_is_refused(programs, photos, tmp_path):
    tiny_vit(transformers.ViTForImageClassification).save_pretrained(tmp_path)
    processor = transformers.EfficientNetImageProcessor(size={"height": 32, "width": 32})
    processor.save_pretrained(tmp_path)  # it normalizes twice
    result = programs.run("evaluate", tmp_path, "--evaluation", photos)
    assert (result.code, "cannot reproduce" in result.errors) == (2, True)


@pytest.mark.parametrize("interpolation", ["nearest", "bilinear", "bicubic", "lanczos"])
@pytest.mark.parametrize("short_side", [13, 21])
def test_a_card_beside_a_pt2_gives_torchvisions_pixels(
    programs, fixtures, photos, tmp_path, interpolation, short_side
):
    steps = {"short_side": short_side, "crop": 16, "interpolation": interpolation, "mean": 0.5}
    (tmp_path / "residual.card.json").write_text(json.dumps({"preprocessing": steps}))
    preprocess = transforms.Compose(
        [
            transforms.Resize(short_side, transforms.InterpolationMode(interpolation)),
            transforms.CenterCrop(16),
            transforms.ToTensor(),
            transforms.Normalize(0.5, 1),
        ]
    )
    model = shutil.copy(fixtures / "residual.pt2", tmp_path)
    assert_same_pipeline(programs, model, photos, tmp_path, preprocess, None)


@pytest.mark.parametrize("ending", ["png", "tif", "pgm"])
def test_sixteen_bit_greys_are_scaled_and_not_clipped(programs, fixtures, tmp_path, ending):
    levels = np.arange(256, dtype=np.uint16).reshape(16, 16)
    (tmp_path / "photos").mkdir()
    Image.fromarray(levels * 257).save(tmp_path / f"photos/deep.{ending}")
    (tmp_path / "residual.card.json").write_text('{"preprocessing": {"scale": 1}}')
    dumped, _ = programs.dump(
        shutil.copy(fixtures / "residual.pt2", tmp_path), tmp_path / "photos", tmp_path
    )
    np.testing.assert_array_equal(dumped["input"][0][0, 1], levels)


@pytest.mark.parametrize(
    "name", ["cat/0.JPG", "cat/2.png", "dog/5.webp", "dog/7.TIF", "dog/9.bmp", "dog/11.ppm"]
)
def test_an_image_that_is_cut_short_is_named(compress, photos, tmp_path, name):
    samples = shutil.copytree(photos, tmp_path / "photos")
    content = (samples / name).read_bytes()
    (samples / name).write_bytes(content[: len(content) * 2 // 3])
    result = compress("residual", "--preprocessing", "plain", samples=samples)
    assert (result.code, f"{name} cannot be decoded" in result.errors) == (2, True)
