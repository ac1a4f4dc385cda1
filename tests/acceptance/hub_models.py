"""Hugging Face models, opened by name. Their float metrics must be those that Python computes."""

import csv
import json
import math
import subprocess

import numpy as np
import torch
import transformers
from PIL import Image

VIT = "google/vit-base-patch16-224"
DISTILBERT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
DISTILGPT2 = "distilbert/distilgpt2"
WINDOW = 256  # tokens


def read_rows(path, delimiter):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter=delimiter, quoting=csv.QUOTE_NONE))


def evaluate(context, name, samples):
    return context.programs.succeed("evaluate", f"hf:{name}", "--evaluation", samples)["metrics"]


def check_window(context, name, samples, title):
    """Types the name on the first screen, and calibrates until the first point is plotted."""
    command = [context.programs.folder / "time_window", "by-name", name, samples]
    done = subprocess.run(
        command, stdout=subprocess.PIPE, env=context.window_environment(), check=False
    )
    shown = json.loads(done.stdout or "{}").get("plot", "nothing")
    context.table.holds(f'window: opens by name, and plots "{title}"', shown.startswith(title))


def same(context, what, measured, expected, tolerance=1e-9):
    close = math.isclose(measured, expected, rel_tol=tolerance)
    context.table.holds(f"{what}, against Python's", close, f"{measured:.6g}", f"{expected:.6g}")


@torch.no_grad()
def check_vit(context):
    samples = context.photos / "evaluation.csv"
    rows = read_rows(samples, ",")
    model = transformers.AutoModelForImageClassification.from_pretrained(VIT)
    processor = transformers.AutoImageProcessor.from_pretrained(VIT)
    best = []
    for start in range(0, len(rows), 8):
        images = [
            Image.open(context.photos / r["file"]).convert("RGB") for r in rows[start : start + 8]
        ]
        best += model(**processor(images, return_tensors="pt")).logits.topk(5).indices.tolist()
    hits = np.array(best) == np.array([[int(row["label"])] for row in rows])
    metrics = evaluate(context, VIT, samples)
    same(context, "top-1", metrics["top1"], hits[:, 0].mean())
    same(context, "top-5", metrics["top5"], hits.any(1).mean())
    check_window(context, VIT, context.photos / "calibration.csv", "Top-1")


@torch.no_grad()
def check_distilbert(context):
    samples = context.data / "sst2/dev.tsv"
    rows = read_rows(samples, "\t")
    classify = transformers.pipeline("text-classification", DISTILBERT, device="cpu")
    given = np.array(
        [r["label"] == "POSITIVE" for r in classify([row["sentence"] for row in rows])]
    )
    labels = np.array([row["label"] == "1" for row in rows])
    metrics = evaluate(context, DISTILBERT, samples)
    same(context, "accuracy", metrics["accuracy"], (given == labels).mean())
    context.table.holds("accuracy is 91.06%", f"{metrics['accuracy']:.2%}" == "91.06%")
    same(context, "F1", metrics["f1"], 2 * (given & labels).sum() / (given.sum() + labels.sum()))
    check_window(context, DISTILBERT, context.data / "sst2/calibration.tsv", "Accuracy")


@torch.no_grad()
def python_embeddings(sentences):
    """As the model's card says: the mean over tokens, at unit length."""
    model = transformers.AutoModel.from_pretrained(MINILM)
    tokenizer = transformers.AutoTokenizer.from_pretrained(MINILM)
    means = [
        model(**tokenizer(s, return_tensors="pt")).last_hidden_state.mean(1) for s in sentences
    ]
    return torch.nn.functional.normalize(torch.cat(means)).double().numpy()


def check_minilm(context):
    samples = context.data / "sst2/dev.tsv"
    expected = python_embeddings([row["sentence"] for row in read_rows(samples, "\t")])
    between = (expected @ expected.T)[~np.eye(len(expected), dtype=bool)].mean()
    metrics = evaluate(context, MINILM, samples)
    same(context, "mean cosine between sentences", metrics["mean_cosine"], between, 1e-5)
    dumped, _ = context.programs.dump(f"hf:{MINILM}", samples, context.scratch, 64)
    difference = np.abs(dumped["output"][0] - expected[:64]).max()
    context.table.at_most("embeddings of a padded batch: largest difference", difference, 1e-5)
    check_window(context, MINILM, context.data / "sst2/calibration.tsv", "Agreement")


@torch.no_grad()
def python_perplexity(file):
    model = transformers.AutoModelForCausalLM.from_pretrained(DISTILGPT2)
    tokenizer = transformers.AutoTokenizer.from_pretrained(DISTILGPT2)
    stream = tokenizer(file.read_text(encoding="utf-8"), return_tensors="pt").input_ids
    windows = [window for window in stream.split(WINDOW, 1) if window.numel() > 1]
    # In float64: a float32 sum over 50,257 scores loses the small ones, and a thousandth here.
    loss = torch.nn.CrossEntropyLoss(reduction="sum")
    total = sum(loss(model(w).logits[0, :-1].double(), w[0, 1:]).item() for w in windows)
    return math.exp(total / sum(window.numel() - 1 for window in windows))


def check_distilgpt2(context):
    samples = context.data / "wikitext2/test.txt"
    measured = evaluate(context, DISTILGPT2, samples)["perplexity"]
    same(context, "perplexity", measured, python_perplexity(samples), 1e-5)
    check_window(context, DISTILGPT2, context.data / "wikitext2/calibration.txt", "Perplexity")
