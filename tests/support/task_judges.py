"""Each field's own metric tools, and a way to run a bundle's loading example."""

import contextlib
import io
import json
import re
import string
import subprocess
import sys
from collections import Counter

import numpy as np
import torch
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval


def run_example(bundle, *arguments, python=sys.executable):
    command = [python, "-I", bundle / "load_example.py", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, cwd=bundle.parent, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def save_with_card(model, example, file, card=None, free=(0,)):
    shapes = (dict.fromkeys(free, torch.export.Dim.AUTO),)
    torch.export.save(torch.export.export(model.eval(), (example,), dynamic_shapes=shapes), file)
    if card is not None:
        file.with_suffix(".card.json").write_text(json.dumps(card))
    return file


def read_coco(file):
    with contextlib.redirect_stdout(io.StringIO()):
        return COCO(file)


def coco_results(image_id, corners, scores, categories):
    return [
        {
            "image_id": image_id,
            "bbox": [x, y, u - x, v - y],
            "score": score,
            "category_id": category,
        }
        for (x, y, u, v), score, category in zip(
            corners.tolist(), scores.tolist(), categories, strict=True
        )
    ]


def coco_map(file, results):
    truth = read_coco(file)
    truth.dataset.setdefault("info", {})
    with contextlib.redirect_stdout(io.StringIO()):
        evaluation = COCOeval(truth, truth.loadRes(results), "bbox")
        evaluation.evaluate()
        evaluation.accumulate()
        evaluation.summarize()
    return {"map": evaluation.stats[0], "map50": evaluation.stats[1]}


def coco_mask(coco, image, class_of):
    """Later objects cover earlier ones. A category that `class_of` lacks is background."""
    mask = np.zeros((image["height"], image["width"]), np.int64)
    for annotation in coco.imgToAnns[image["id"]]:
        if annotation["category_id"] in class_of:
            mask[coco.annToMask(annotation) > 0] = class_of[annotation["category_id"]]
    return mask


def mean_iou(pairs, classes):
    """Of (labelled, predicted) masks, in which 255 is not scored."""
    confusion = np.zeros((classes, classes))
    for labelled, predicted in pairs:
        np.add.at(confusion, (labelled[labelled != 255], predicted[labelled != 255]), 1)
    unions = confusion.sum(0) + confusion.sum(1) - confusion.diagonal()
    return (confusion.diagonal()[unions > 0] / unions[unions > 0]).mean()


def squad_scores(pairs):
    """Of (predicted, accepted answers), by SQuAD's definition."""

    def words(text):
        plain = text.lower().translate(str.maketrans("", "", string.punctuation))
        return re.sub(r"\b(a|an|the)\b", " ", plain).split()

    def f1(first, second):
        shared = sum((Counter(first) & Counter(second)).values())
        return 2 * shared / (len(first) + len(second)) if first or second else 1

    rows = [(words(given), list(map(words, answers))) for given, answers in pairs]
    return {
        "f1": np.mean([max(f1(given, answer) for answer in answers) for given, answers in rows]),
        "exact_match": np.mean([given in answers for given, answers in rows]),
    }


def best_answer(tokenizer, run, question, passage, limit):
    """`run` takes one window's inputs and gives its start and end logits."""
    options = {"truncation": "only_second", "max_length": limit, "stride": limit // 3}
    windows = tokenizer(question, passage, return_overflowing_tokens=True, **options)
    found = []
    for index, window in enumerate(windows.encodings):
        inputs = {n: np.array([windows[n][index]]) for n in tokenizer.model_input_names}
        starts, ends = (logits[0] for logits in run(inputs))
        inside = [token for token, part in enumerate(window.sequence_ids) if part == 1]
        score, first, last = max(
            (starts[i] + ends[j], i, j) for i in inside for j in inside if 0 <= j - i < 30
        )
        found.append((score, passage[window.offsets[first][0] : window.offsets[last][1]]))
    return max(found)[1]
