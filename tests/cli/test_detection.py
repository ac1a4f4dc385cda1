"""Detectors, judged by pycocotools."""

import json

import numpy as np
import pytest
import torch
import torchvision
import transformers
from judge import onnx_session, run_session, sqnr
from PIL import Image
from task_judges import coco_map, coco_results, run_example, save_with_card
from torch import nn

PHOTOS, ROWS, SIDE = 12, 40, 64
NAMES, IDS = ["cat", "dog", "traffic light"], [3, 7, 90]
LETTERBOX = {"letterbox": [SIDE, SIDE], "resampler": "opencv"}
FLOAT = '{"workflow": "none"}'


def size_of(photo):
    return np.array([(128, 96), (64, 128)][photo % 2])


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    """Photos whose grey level is their number, their objects, and detections near those."""
    folder, random = tmp_path_factory.mktemp("coco"), np.random.default_rng(0)
    (folder / "val").mkdir()
    images, annotations, detections = [], [], []
    for photo in range(PHOTOS):
        width, height = size = size_of(photo)
        pixels = random.integers(0, 256, (height, width, 3), np.uint8)
        pixels[height // 2 - 8 : height // 2 + 8, width // 2 - 8 : width // 2 + 8] = 10 * photo
        Image.fromarray(pixels).save(folder / f"val/{photo}.png")
        sides = {"width": int(width), "height": int(height)}
        images.append({"id": 100 - photo, "file_name": f"{photo}.png", **sides})
        boxes = np.hstack([random.uniform(0.1, 0.5, (5, 2)), random.uniform(0.15, 0.4, (5, 2))])
        boxes, classes = boxes * np.tile(size, 2), random.integers(3, size=5)
        for index in range(5 if photo else 0):
            annotations.append(
                {
                    "id": len(annotations) + 1,
                    "image_id": 100 - photo,
                    "category_id": IDS[classes[index]],
                    "bbox": boxes[index].tolist(),
                    "area": 1,
                    "iscrowd": int(index == 4 and photo % 3 == 0),
                }
            )
        near = boxes[np.arange(ROWS) % 5] * random.uniform(0.85, 1.15, (ROWS, 4))
        corners = np.hstack([near[:, :2], np.minimum(near[:, :2] + near[:, 2:], size)])
        guesses = np.where(random.random(ROWS) < 0.8, classes[np.arange(ROWS) % 5], 0)
        detections.append((corners, random.uniform(0.05, 0.95, ROWS), guesses))
    categories = [{"id": i, "name": name} for i, name in zip(IDS, NAMES, strict=True)]
    file = folder / "instances_val.json"
    file.write_text(
        json.dumps({"images": images, "annotations": annotations, "categories": categories})
    )
    return file, [torch.tensor(np.array(column)) for column in zip(*detections, strict=True)]


class Recital(nn.Module):
    """Gives the outputs that it holds for each photo."""

    def __init__(self, tables):
        super().__init__()
        self.tables = nn.ParameterList(nn.Parameter(t, requires_grad=False) for t in tables)

    def forward(self, image):
        photos = (image[:, 0, SIDE // 2, SIDE // 2] * 25.5).round().long().clamp(0, PHOTOS - 1)
        return tuple(table[photos] for table in self.tables)


def tables_of(layout, corners, scores, classes):
    sizes = torch.tensor(np.array([size_of(photo) for photo in range(PHOTOS)]))[:, None]
    corners = (corners / 2 + (SIDE - sizes / 2).repeat(1, 1, 2) / 2).float()
    centred = torchvision.ops.box_convert(corners, "xyxy", "cxcywh")
    scores = scores.float()[..., None]
    by_class = nn.functional.one_hot(classes, 3) * scores
    return {
        "detr": [torch.cat([by_class + 1e-12, 1 - scores], 2).log(), centred / SIDE],
        "detr_sigmoid": [by_class.logit(1e-12).clamp(min=-80), centred / SIDE],
        "yolo": [torch.cat([centred, by_class], 2).mT.contiguous()],
        "yolov5": [torch.cat([centred, scores.sqrt(), by_class / scores.sqrt()], 2)],
        "yolo_end_to_end": [torch.cat([corners, scores, classes[..., None]], 2)],
        "torchvision": [corners, torch.tensor(IDS)[classes], scores[..., 0]],
    }[layout]


def expected_map(scene, layout):
    file, (corners, scores, classes) = scene
    results = []
    for photo in range(PHOTOS):
        overlap = {"yolo": 0.7, "yolov5": 0.6}.get(layout, 1)
        kept = torchvision.ops.batched_nms(corners[photo], scores[photo], classes[photo], overlap)
        ids = [IDS[index] for index in classes[photo, kept]]
        results += coco_results(100 - photo, corners[photo, kept], scores[photo, kept], ids)
    return coco_map(file, results)


def recital(scene, layout, folder, **card):
    model, example = Recital(tables_of(layout, *scene[1])), torch.zeros(2, 3, SIDE, SIDE)
    return save_with_card(model, example, folder / "model.pt2", {"preprocessing": LETTERBOX} | card)


@pytest.mark.parametrize("layout", ["detr", "yolo", "yolov5", "yolo_end_to_end", "torchvision"])
def test_map_is_that_of_pycocotools_with_the_layout_inferred(programs, scene, tmp_path, layout):
    model = recital(scene, layout, tmp_path)
    metrics = programs.succeed("evaluate", model, "--evaluation", scene[0])["metrics"]
    for name, value in expected_map(scene, layout).items():
        assert 0.1 < value < 0.9
        assert metrics[name] == pytest.approx(value, abs=1e-9)
        assert metrics[f"{name}_interval"][0] < value < metrics[f"{name}_interval"][1]


def test_sigmoid_scores_and_categories_go_by_the_cards_names(programs, scene, tmp_path):
    model = recital(scene, "detr_sigmoid", tmp_path, class_names=["Cat", "Dog", "traffic_light"])
    metrics = programs.succeed("evaluate", model, "--evaluation", scene[0])["metrics"]
    assert metrics["map"] == pytest.approx(expected_map(scene, "detr")["map"], abs=0.01)


def test_a_yolo_folder_reads_as_the_coco_file_does(programs, scene, tmp_path):
    document = json.loads(scene[0].read_text())
    document["annotations"] = [a for a in document["annotations"] if not a["iscrowd"]]
    (tmp_path / "plain.json").write_text(json.dumps(document))
    for kind in ("images", "labels"):
        (tmp_path / kind / "val").mkdir(parents=True)
    (tmp_path / "data.yaml").write_text("names:\n  0: dog\n  1: traffic light\n  2: cat\n")
    for photo in range(PHOTOS):
        (tmp_path / f"images/val/{photo}.png").symlink_to(scene[0].parent / f"val/{photo}.png")
    for annotation in document["annotations"]:
        photo = 100 - annotation["image_id"]
        x, y, width, height = annotation["bbox"] / np.tile(size_of(photo), 2)
        number = (IDS.index(annotation["category_id"]) + 2) % 3
        with (tmp_path / f"labels/val/{photo}.txt").open("a", newline="\r\n") as file:
            print(number, x + width / 2, y + height / 2, width, height, file=file)
    evaluate = ("evaluate", recital(scene, "yolo", tmp_path, class_names=NAMES), "--evaluation")
    coco = programs.succeed(*evaluate, tmp_path / "plain.json", "--images", scene[0].parent / "val")
    yolo = programs.succeed(*evaluate, tmp_path / "images/val")
    assert yolo["metrics"]["map"] == pytest.approx(coco["metrics"]["map"], abs=1e-9)

    (tmp_path / "labels/val/3.txt").write_text("0 0.5 0.5 0.1 0.1\n1 30 40 10 10\n")
    result = programs.run(*evaluate, tmp_path / "images/val")
    assert result.code == 2 and "3.txt, line 2 is not a box" in result.errors


def test_faults_in_a_coco_file_are_named(programs, scene, tmp_path):
    model = recital(scene, "detr", tmp_path, class_names=["cat", "dog", "lamp"], boxes="detr")
    result = programs.run("evaluate", model, "--evaluation", scene[0])
    assert result.code == 2
    assert "instances_val.json, annotation" in result.errors
    assert 'no class for the category "traffic light"' in result.errors
    renamed = ("--label", "traffic light=lamp")
    metrics = programs.succeed("evaluate", model, "--evaluation", scene[0], *renamed)["metrics"]
    assert metrics["map"] == pytest.approx(expected_map(scene, "detr")["map"], abs=1e-9)
    result = programs.run("evaluate", model, "--evaluation", scene[0], "--label", "*=none")
    assert result.code == 0 and "category or photo is left out" in result.errors

    def failure_after(edit):
        document = json.loads(scene[0].read_text())
        edit(document)
        (tmp_path / "edited.json").write_text(json.dumps(document))
        arguments = ("--evaluation", tmp_path / "edited.json", "--images", scene[0].parent / "val")
        result = programs.run("evaluate", model, *arguments, *renamed)
        assert result.code == 2
        return result.errors

    assert 'image 97: there is no file "gone.png"' in failure_after(
        lambda document: document["images"][3].update(file_name="gone.png")
    )
    assert "3.png has 64 × 128 pixels" in failure_after(  # noqa: RUF001
        lambda document: document["images"][3].update(width=640)
    )
    assert "annotation 2 is not in COCO's format" in failure_after(
        lambda document: document["annotations"][1].update(bbox=[1, 2])
    )


class OneHead(nn.Module):
    """One convolution gives boxes in pixels beside scores in logits."""

    def __init__(self):
        super().__init__()
        torch.manual_seed(0)
        self.body = nn.Sequential(
            *(nn.Conv2d(3, 32, 3, 2, 1), nn.ReLU(), nn.Conv2d(32, 128, 5, 4, 2), nn.ReLU())
        )
        self.head = nn.Conv2d(128, 7, 1)
        with torch.no_grad():
            self.head.weight *= 20
            self.head.bias[:] = torch.tensor([32, 32, 20, 20, -1, -1, -1])

    def forward(self, image):
        table = self.head(self.body(image)).flatten(2)
        return torch.cat([table[:, :4], table[:, 4:].sigmoid()], 1)


def test_the_default_keeps_a_head_in_float_and_judges_by_matched_boxes(programs, scene, tmp_path):
    card = {"boxes": "yolo", "class_names": NAMES}
    model = save_with_card(OneHead(), torch.zeros(2, 3, SIDE, SIDE), tmp_path / "model.pt2", card)
    photos, bundle = scene[0].parent / "val", tmp_path / "bundle"
    arguments = ("--calibration", photos, "--preprocessing", "yolo", "--max-drop", "10")
    quality = programs.succeed("compress", model, *arguments, "-o", bundle)["quality"]
    assert quality["measure"] == "unmatched_boxes"
    assert "separate scales" in next(r["reason"] for r in quality["raised"] if r["path"] == "head")

    report = tmp_path / "report.html"
    arguments = ("--evaluation", scene[0], "--preprocessing", "yolo", "--report", report)
    metrics = programs.succeed("compare", model, bundle, *arguments)["models"][1]["metrics"]
    assert metrics["box_agreement"] > 0.8
    assert metrics["map_change_interval"][0] <= metrics["map_change"]
    assert "Green boxes match" in report.read_text()


def test_the_loading_example_prints_boxes_in_the_photos_pixels(programs, scene, tmp_path):
    model = recital(scene, "yolo", tmp_path, class_names=NAMES, boxes="yolo")
    with_layer = nn.Sequential(
        nn.Conv2d(3, 3, 1, bias=False), Recital(tables_of("yolo", *scene[1]))
    )
    with_layer[0].weight.data = torch.eye(3)[..., None, None]
    save_with_card(with_layer, torch.zeros(2, 3, SIDE, SIDE), model)
    programs.succeed("compress", model, "--recipe", FLOAT, "-o", tmp_path / "bundle")
    lines = run_example(tmp_path / "bundle", scene[0].parent / "val/3.png").splitlines()
    corners, scores, classes = (column[3] for column in scene[1])
    best = scores.argmax()
    places = " ".join(f"{place:.0f}" for place in corners[best])
    assert lines[1].strip() == f"{NAMES[classes[best]]} {scores[best]:.1%} at {places}"


@torch.no_grad()
def test_a_hub_detr_takes_any_size_and_a_padding_mask(programs, scene, tmp_path):
    torch.manual_seed(0)
    backbone = transformers.ResNetConfig(
        embedding_size=8, hidden_sizes=[8, 16], depths=[1, 1], out_features=["stage2"]
    )
    config = transformers.DetrConfig(
        backbone_config=backbone,
        **{"d_model": 32, "encoder_ffn_dim": 32, "decoder_ffn_dim": 32, "init_std": 0.3},
        **{"encoder_layers": 1, "decoder_layers": 1, "num_queries": 20},
        id2label=dict(enumerate(NAMES)),
    )
    model, folder = transformers.DetrForObjectDetection(config).eval(), tmp_path / "model"
    processor = transformers.DetrImageProcessor(size={"shortest_edge": 80, "longest_edge": 133})
    model.save_pretrained(folder)
    processor.save_pretrained(folder)
    photos = [Image.open(scene[0].parent / f"val/{photo}.png") for photo in range(PHOTOS)]
    results = []
    for photo, image in enumerate(photos):
        outputs = model(**processor(image, return_tensors="pt"))
        found = processor.post_process_object_detection(outputs, 0, [image.size[::-1]])[0]
        ids = [IDS[index] for index in found["labels"]]
        results += coco_results(100 - photo, found["boxes"], found["scores"], ids)
    objects = [r | {"id": i + 1, "area": 1, "iscrowd": 0} for i, r in enumerate(results[::7])]
    truth = tmp_path / "found.json"
    truth.write_text(json.dumps(json.loads(scene[0].read_text()) | {"annotations": objects}))
    arguments = ("--evaluation", truth, "--images", scene[0].parent / "val", "--recipe", FLOAT)
    report = programs.succeed("compress", folder, *arguments, "-o", tmp_path / "bundle")
    expected = coco_map(truth, results)["map"]
    assert report["evaluation"]["metrics"]["map"] == pytest.approx(expected, rel=0.01)
    assert expected > 0.1

    padded = processor(photos[:2], return_tensors="pt")
    assert not padded["pixel_mask"].all()
    inputs = [padded[name].numpy() for name in ("pixel_values", "pixel_mask")]
    actual = run_session(onnx_session(tmp_path / "bundle/model.onnx"), inputs)
    expected = model(**padded)
    assert sqnr([expected.logits.numpy(), expected.pred_boxes.numpy()], actual) > 70
