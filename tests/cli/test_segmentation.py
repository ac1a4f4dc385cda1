"""Segmenters, judged by pycocotools' masks and a confusion matrix."""

import json

import numpy as np
import pytest
import torch
from PIL import Image
from pycocotools import mask as coco_masks
from task_judges import coco_mask, mean_iou, read_coco, run_example, save_with_card
from torch import nn

HEIGHT, WIDTH, PHOTOS = 48, 64, 10
PLAIN = {"preprocessing": {"resize": [HEIGHT, WIDTH]}}


def outline(random, kind):
    if kind < 2:  # polygons that cross themselves and the photo's edges
        corners = random.uniform(-6, 70, (kind + 1, 12)).round(2)
        return corners.tolist()
    blob = np.zeros((HEIGHT, WIDTH), np.uint8, order="F")
    blob[random.integers(20) : 30, random.integers(30) : 50] = 1
    if kind == 2:
        return {"size": [HEIGHT, WIDTH], "counts": coco_masks.encode(blob)["counts"].decode()}
    edges = np.flatnonzero(np.diff(blob.ravel("F"), prepend=0, append=2))
    return {"size": [HEIGHT, WIDTH], "counts": np.diff(edges, prepend=0).tolist()}


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    """Noisy photos in which each class has its own colour, with a COCO file and the masks."""
    folder, random = tmp_path_factory.mktemp("masks"), np.random.default_rng(0)
    (folder / "val").mkdir()
    sides = {"height": HEIGHT, "width": WIDTH}
    document = {
        "images": [{"id": i, "file_name": f"{i}.png", **sides} for i in range(PHOTOS)],
        "categories": [{"id": 5, "name": "road"}, {"id": 9, "name": "sky"}],
        "annotations": [
            {
                "id": i,
                "image_id": i // 4,
                "category_id": int(random.choice([5, 9])),
                "segmentation": outline(random, 3 - i % 4),
            }
            for i in range(4 * PHOTOS)
        ],
    }
    (file := folder / "instances_val.json").write_text(json.dumps(document))
    coco = read_coco(file)
    masks = [coco_mask(coco, image, {5: 1, 9: 2}) for image in document["images"]]
    for photo, mask in enumerate(masks):
        pixels = np.eye(3)[mask] * 100 + random.integers(0, 150, (HEIGHT, WIDTH, 3))
        Image.fromarray(pixels.astype(np.uint8)).save(folder / f"val/{photo}.png")
    return file, masks


def segmenter(channels=3):
    """It follows the colours, at half the photo's size."""
    torch.manual_seed(0)
    model = nn.Sequential(nn.Conv2d(3, 64, 2, 2), nn.ReLU(), nn.Conv2d(64, channels, 1))
    with torch.no_grad():
        model[0].weight[:3], model[0].bias[:3] = torch.eye(3)[..., None, None], 0
        model[2].weight[:, :3] += torch.eye(3)[-channels:, :, None, None]
        model[2].bias -= 2
    return model


@torch.no_grad()
def logits_of(model, folder):
    photos = np.array([Image.open(folder / f"val/{photo}.png") for photo in range(PHOTOS)])
    logits = model(torch.tensor(photos).permute(0, 3, 1, 2) / 255)
    return nn.functional.interpolate(logits, (HEIGHT, WIDTH), mode="bilinear")


def saved(model, folder, **card):
    return save_with_card(
        model, torch.zeros(2, 3, HEIGHT, WIDTH), folder / "model.pt2", PLAIN | card
    )


def listed(scene, masks, folder):
    rows = ["mask,image"]
    for photo, mask in enumerate(masks):
        mask.save(folder / f"mask{photo}.png")
        rows.append(f"mask{photo}.png,{scene[0].parent}/val/{photo}.png")
    (folder / "list.csv").write_text("\n".join(rows))
    return folder / "list.csv"


def test_miou_on_cocos_polygons_and_run_lengths(programs, scene, tmp_path):
    file, masks = scene
    predicted = logits_of(segmenter(), file.parent).argmax(1).numpy()
    expected = mean_iou(zip(masks, predicted, strict=True), 3)
    metrics = programs.succeed("evaluate", saved(segmenter(), tmp_path), "--evaluation", file)
    assert 0.5 < expected < 0.99
    assert metrics["metrics"]["miou"] == pytest.approx(expected, abs=1e-9)


def test_mask_files_are_read_by_their_palette_indices(programs, scene, tmp_path):
    masks = [mask.astype(np.uint8) for mask in scene[1]]
    pictures = []
    for mask in masks:
        mask[:5] = 255
        pictures.append(Image.fromarray(mask))
        pictures[-1].putpalette([(index * 89) % 256 for index in range(768)])
    predicted = logits_of(segmenter(), scene[0].parent).argmax(1).numpy()
    evaluate = ("evaluate", saved(segmenter(), tmp_path), "--evaluation")
    metrics = programs.succeed(*evaluate, listed(scene, pictures, tmp_path))["metrics"]
    assert metrics["miou"] == pytest.approx(mean_iou(zip(masks, predicted, strict=True), 3))

    for picture, cause in (
        (Image.fromarray(masks[4] // 2 + 7), "mask4.png has the value"),
        (pictures[4].convert("RGB"), "mask4.png has colours"),
        (pictures[4].resize((10, 10)), "are for 10"),
    ):
        picture.save(tmp_path / "mask4.png")
        result = programs.run(*evaluate, tmp_path / "list.csv")
        assert result.code == 2 and cause in result.errors


def test_one_channel_against_black_and_white_masks(programs, scene, tmp_path):
    masks = [(mask == 2).astype(np.int64) for mask in scene[1]]
    predicted = (logits_of(segmenter(1), scene[0].parent)[:, 0] > 0).long().numpy()
    samples = listed(scene, [Image.fromarray(mask > 0) for mask in masks], tmp_path)
    result = programs.succeed("evaluate", saved(segmenter(1), tmp_path), "--evaluation", samples)
    expected = mean_iou(zip(masks, predicted, strict=True), 2)
    assert result["metrics"]["miou"] == pytest.approx(expected)


def test_without_labels_agreeing_pixels_decide_and_the_example_saves_a_mask(
    programs, scene, tmp_path
):
    model = saved(segmenter(), tmp_path, task="segmentation", class_names=["ground", "road", "sky"])
    photos, bundle = scene[0].parent / "val", tmp_path / "bundle"
    report = programs.succeed("compress", model, "--calibration", photos, "-o", bundle)
    assert report["quality"]["measure"] == "changed_pixels"
    assert "road" in run_example(bundle, photos / "2.png")
    predicted = logits_of(segmenter(), scene[0].parent).argmax(1).numpy()
    assert (np.asarray(Image.open(tmp_path / "2.mask.png")) == predicted[2]).mean() > 0.97

    arguments = ("--evaluation", scene[0], "--report", tmp_path / "report.html")
    metrics = programs.succeed("compare", model, bundle, *arguments)["models"][1]["metrics"]
    assert 0.97 < metrics["pixel_agreement"] <= 1 and abs(metrics["miou_change"]) < 0.02
    assert "Red pixels differ" in (tmp_path / "report.html").read_text()
