"""DETR and a small trained segmenter on COCO, judged with pycocotools."""

import json

import numpy as np
import timm
import torch
import transformers
from judge import onnx_session, run_session
from PIL import Image
from task_judges import coco_map, coco_mask, coco_results, mean_iou, read_coco, save_with_card
from torch import nn

DETR = "facebook/detr-resnet-50"
SETS = ("coco-sample/instances_train2017.json", "coco-sample/instances_val2017.json")
SIDE, CLASSES = 192, ["background", "person"]
MEAN, DEVIATION = [0.485, 0.456, 0.406], [0.229, 0.224, 0.225]


def photos_of(file):
    """Each with its entry in the file."""
    coco = read_coco(file)
    folder = file.with_name(file.stem.split("_")[1])
    return coco, [(image, folder / image["file_name"]) for image in coco.imgs.values()]


@torch.no_grad()
def check_detr(context):
    report = context.compress_and_judge(f"hf:{DETR}", *SETS)
    metrics, bundle = report["evaluation"]["metrics"], context.scratch / "bundle"
    context.table.at_most("points of mAP lost", -100 * metrics["map_change"], 1)
    context.table.at_most(
        "size over float", report["size_bytes"] / report["float_size_bytes"], 0.32
    )
    context.table.at_least("speed over float", report["latency"]["speedup"], 1)

    processor = transformers.AutoImageProcessor.from_pretrained(DETR)
    model = transformers.AutoModelForObjectDetection.from_pretrained(DETR)
    session, results = onnx_session(bundle / "model.onnx"), ([], [])
    _, photos = photos_of(context.data / SETS[1])
    for image, file in photos:
        inputs = processor(Image.open(file).convert("RGB"), return_tensors="pt")
        logits, boxes = session.run(None, {name: given.numpy() for name, given in inputs.items()})
        ours = transformers.BatchFeature({"logits": logits, "pred_boxes": boxes}, "pt")
        for outputs, listed in zip((model(**inputs), ours), results, strict=True):
            size = image["height"], image["width"]
            found = processor.post_process_object_detection(outputs, 0, [size])[0]
            labels = found["labels"].tolist()
            listed += coco_results(image["id"], found["boxes"], found["scores"], labels)
    before, after = (coco_map(context.data / SETS[1], listed) for listed in results)
    # The last bit of a pixel can change an int8 file's boxes, so only float can be equal.
    for name, value in before.items():
        error = abs(report["evaluation"]["float_metrics"][name] - value)
        context.table.at_most(f"float {name} from pycocotools' {value:.5f}", error, 1e-5)
    context.table.at_most("points lost by pycocotools", 100 * (before["map"] - after["map"]), 1)
    context.table.holds("the example finds objects", "%" in context.run_example(photos[0][1]))


class Segmenter(nn.Module):
    def __init__(self):
        super().__init__()
        self.body = timm.create_model(
            "resnet18.a1_in1k", pretrained=True, features_only=True, out_indices=(2, 3)
        )
        self.head = nn.Sequential(
            nn.Conv2d(128 + 256, 64, 3, padding=1), nn.ReLU(), nn.Conv2d(64, len(CLASSES), 1)
        )

    def features(self, image):
        fine, coarse = self.body(image)
        return torch.cat([fine, nn.functional.interpolate(coarse, scale_factor=2.0)], 1)

    def forward(self, image):
        return self.head(self.features(image))


def prepared(file):
    photo = Image.open(file).convert("RGB").resize((SIDE, SIDE), Image.Resampling.BILINEAR)
    pixels = (np.asarray(photo) / 255 - MEAN) / DEVIATION
    return torch.tensor(pixels, dtype=torch.float32).permute(2, 0, 1)[None]


def trained_segmenter(file):
    """Only the head learns, on the photos and their mirror images."""
    torch.manual_seed(0)
    model, (coco, photos) = Segmenter().eval(), photos_of(file)
    images = torch.cat([prepared(photo) for _, photo in photos])
    masks = [
        torch.tensor(coco_mask(coco, image, {1: 1}))[None, None].float() for image, _ in photos
    ]
    shares = torch.cat([nn.functional.adaptive_avg_pool2d(mask, SIDE // 8) for mask in masks])
    with torch.no_grad():
        features = model.features(torch.cat([images, images.flip(3)]))
    targets = torch.cat([1 - shares, shares], 1)
    targets = torch.cat([targets, targets.flip(3)])
    optimizer = torch.optim.AdamW(model.head.parameters(), 1e-3)
    for _ in range(150):
        batch = torch.randint(len(features), (8,))
        optimizer.zero_grad()
        nn.functional.cross_entropy(model.head(features[batch]), targets[batch]).backward()
        optimizer.step()
    return model


def check_segmenter(context):
    model = trained_segmenter(context.data / SETS[0])
    steps = {"resize": [SIDE, SIDE], "mean": MEAN, "std": DEVIATION}
    card = {"task": "segmentation", "class_names": CLASSES, "preprocessing": steps}
    file = save_with_card(model, torch.zeros(2, 3, SIDE, SIDE), context.scratch / "model.pt2", card)
    report = context.compress_and_judge(file, *SETS, "--label", "*=none")["evaluation"]
    session = onnx_session(context.scratch / "bundle/model.onnx")
    coco, photos = photos_of(context.data / SETS[1])
    runs = {
        "float_metrics": lambda image: model(image).detach(),
        "metrics": lambda image: torch.tensor(run_session(session, [image.numpy()])[0]),
    }
    for key, run in runs.items():
        pairs = []
        for image, photo in photos:
            size = image["height"], image["width"]
            scores = nn.functional.interpolate(run(prepared(photo)), size, mode="bilinear")
            pairs.append((coco_mask(coco, image, {1: 1}), scores[0].argmax(0).numpy()))
        miou = mean_iou(pairs, len(CLASSES))
        context.table.at_most(f"{key}: mIoU from {miou:.5f}", abs(report[key]["miou"] - miou), 1e-5)
    context.table.holds("the example saves a mask", "mask.png" in context.run_example(photos[0][1]))

    document = json.loads((context.data / SETS[1]).read_text())
    peaks = []
    for copies in (1, 10):
        images = [image | {"id": i} for i, image in enumerate(document["images"] * copies)]
        more = context.scratch / "more.json"
        more.write_text(json.dumps(document | {"images": images, "annotations": []}))
        samples = ("--evaluation", more, "--images", photos[0][1].parent)
        peaks.append(
            context.programs.peak_memory("evaluate", context.scratch / "bundle", *samples)[0]
        )
    context.table.at_most("memory with ten times the photos", peaks[1] / peaks[0], 1.1)
