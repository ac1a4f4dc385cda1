"""Real transformers under each scheme, and a pruned ResNet. Python measures every figure."""

import json
import math

import numpy as np
import timm
import torch
import transformers
from generation_judges import OnnxDecoder
from hub_models import DISTILBERT, DISTILGPT2, MINILM, VIT, WINDOW, python_embeddings, read_rows
from judge import onnx_session, run_session, sqnr
from onnxruntime.quantization import QuantType, quantize_dynamic
from PIL import Image
from timing import session_time_ratio

SST2_ACCURACY = 91.06


def compress(context, name, *arguments):
    folder = context.scratch / f"bundle{len(list(context.scratch.iterdir()))}"
    report = context.programs.succeed("compress", f"hf:{name}", *arguments, "--output", folder)
    return folder, folder / report["model_file"]


def tokens(tokenizer, texts, **options):
    inputs = tokenizer(texts, return_tensors="np", **{"padding": True} | options)
    return [inputs["input_ids"], inputs["attention_mask"]]


def check_sst2(context, what, file, tokenizer, batch, most, **padding):
    rows = read_rows(context.data / "sst2/dev.tsv", "\t")
    texts, session = [row["sentence"] for row in rows], onnx_session(file)
    parts = [texts[start : start + batch] for start in range(0, len(texts), batch)]
    inputs = (tokens(tokenizer, part, **padding) for part in parts)
    logits = np.concatenate([run_session(session, batch)[0] for batch in inputs])
    accuracy = 100 * (logits.argmax(1) == [int(row["label"]) for row in rows]).mean()
    context.table.at_most(
        f"{what}, batch {batch}: points lost ({accuracy:.2f})", SST2_ACCURACY - accuracy, most
    )
    return logits.argmax(1)


def peers_file(context, example):
    """textforge's own way: torch.onnx.export at opset 14, then quantize_dynamic."""
    model = transformers.AutoModelForSequenceClassification.from_pretrained(DISTILBERT).eval()
    names, axes = ["input_ids", "attention_mask"], {0: "batch_size", 1: "max_seq_len"}
    torch.onnx.export(
        *(model, tuple(map(torch.from_numpy, example)), context.scratch / "peer.onnx"),
        input_names=names,
        dynamic_axes=dict.fromkeys(names, axes),
        opset_version=14,
        dynamo=False,
    )
    quantize_dynamic(
        context.scratch / "peer.onnx", context.scratch / "peer8.onnx", weight_type=QuantType.QInt8
    )
    return context.scratch / "peer8.onnx"


def check_preset(context):
    folder, file = compress(context, DISTILBERT, "--preset", "onnx-text-classifier")
    context.table.at_most("size, MB", file.stat().st_size / 1e6, 68)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    alone, batched = (check_sst2(context, "SST-2", file, tokenizer, n, 0.5) for n in (1, 32))
    padding = {"padding": "max_length", "max_length": 96}
    padded = check_sst2(context, "SST-2, padded", file, tokenizer, 1, 0.5, **padding)
    changed = ((batched != alone) | (padded != alone)).sum()
    context.table.at_most("labels that change with the batch or the padding", changed, 0)
    longest = tokens(tokenizer, ["fine " * 600], truncation=True)
    ours = onnx_session(file)
    context.table.holds(
        "runs at 512 tokens", bool(np.isfinite(run_session(ours, longest)[0]).all())
    )

    text = ["a charming and often affecting journey"]
    peer = onnx_session(
        peers_file(context, tokens(tokenizer, text * 2, padding="max_length", max_length=16))
    )
    for length in (16, 128):
        inputs = tokens(tokenizer, text, padding="max_length", max_length=length)
        context.table.at_least(
            f"speed over quantize_dynamic's file, {length} tokens",
            session_time_ratio(peer, ours, inputs),
            0.9,
        )


def check_static_text(context):
    samples = ("--calibration", context.data / "sst2/calibration.tsv")
    # The default, and the one of the four with the best SQNR on these calibration samples.
    for observer in ("cubic", "percentile"):
        recipe = context.scratch / "recipe.json"
        recipe.write_text(json.dumps({"targets": [{}], "observer": observer}))
        folder, file = compress(context, DISTILBERT, *samples, "--recipe", recipe)
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder / "tokenizer")
        check_sst2(context, f"DistilBERT, static, {observer}", file, tokenizer, 8, 1)


@torch.no_grad()
def check_dynamic_vit(context):
    _, file = compress(
        context, VIT, "--preset", "dynamic", "--calibration", context.photos / "calibration.csv"
    )
    model = transformers.AutoModelForImageClassification.from_pretrained(VIT)
    processor, session = transformers.AutoImageProcessor.from_pretrained(VIT), onnx_session(file)
    hits = []
    for row in read_rows(context.photos / "evaluation.csv", ","):
        pixels = processor(
            Image.open(context.photos / row["file"]).convert("RGB"), return_tensors="pt"
        ).pixel_values
        given = (model(pixels).logits.argmax(), run_session(session, [pixels.numpy()])[0].argmax())
        hits.append([answer == int(row["label"]) for answer in given])
    before, after = 100 * np.mean(hits, 0)
    context.table.at_most(
        f"ViT-B, dynamic int8: points lost ({before:.2f} to {after:.2f})", before - after, 1
    )


@torch.no_grad()
def check_weight_only(context):
    folder, file = compress(context, MINILM, "--preset", "weights")
    texts = [row["sentence"] for row in read_rows(context.data / "sst2/dev.tsv", "\t")]
    tokenizer, session = (
        transformers.AutoTokenizer.from_pretrained(folder / "tokenizer"),
        onnx_session(file),
    )
    actual = np.concatenate(
        [session.run(None, dict(tokenizer([t], return_tensors="np")))[0] for t in texts]
    )
    cosines = (actual * python_embeddings(texts)).sum(1)
    context.table.at_least(
        f"MiniLM, int8 weights: least cosine (mean {cosines.mean():.4f})", cosines.min(), 0.99
    )

    folder, _ = compress(context, DISTILGPT2, "--preset", "weights")
    check_perplexity(context, "distilgpt2, int8 weights", DISTILGPT2, folder)


@torch.no_grad()
def check_perplexity(context, title, name, bundle, most=2):
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    decoder = OnnxDecoder(bundle)
    model = transformers.AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
    text = (context.data / "wikitext2/test.txt").read_text(encoding="utf-8")
    losses = []
    for ids in tokenizer(text, return_tensors="pt").input_ids.split(WINDOW, 1)[:-1:6]:
        both = (model(ids).logits, torch.from_numpy(decoder.score(ids.numpy())))
        losses.append(
            [torch.nn.functional.cross_entropy(b[0, :-1], ids[0, 1:]).item() for b in both]
        )
    before, after = map(math.exp, np.mean(losses, 0))
    what = f"{title}: % more perplexity ({before:.2f} to {after:.2f})"
    context.table.at_most(what, 100 * (after / before - 1), most)


@torch.no_grad()
def check_pruning(context):
    name, files = "timm/resnet18.a1_in1k", []
    for steps in ([], [{"method": "structured", "amount": 0.3, "only_removable": True}]):
        (context.scratch / "recipe.json").write_text(
            json.dumps({"workflow": "none", "pruning": steps})
        )
        files.append(compress(context, name, "--recipe", context.scratch / "recipe.json")[1])
    whole, pruned = map(onnx_session, files)
    images = torch.randn(4, 3, 224, 224)
    context.table.at_most(
        "size over the unpruned file's", files[1].stat().st_size / files[0].stat().st_size, 0.8
    )
    context.table.at_least(
        "speed over the unpruned file's",
        session_time_ratio(whole, pruned, [images[:1].numpy()]),
        1.1,
    )

    model = timm.create_model(f"hf-hub:{name}", pretrained=True).eval()
    for block in (module for module in model.modules() if hasattr(module, "conv2")):
        gain = block.bn1.weight / (block.bn1.running_var + block.bn1.eps).sqrt()
        norms = block.conv1.weight.flatten(1).norm(dim=1) * gain.abs()
        gone = norms.argsort(descending=True, stable=True)[round(len(norms) * 0.7 / 8) * 8 :]
        block.bn1.weight[gone] = block.bn1.bias[gone] = 0
    quality = sqnr([model(images).numpy()], run_session(pruned, [images.numpy()]))
    context.table.at_least("SQNR against the model zeroed in PyTorch", quality, 100)
