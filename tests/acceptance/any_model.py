"""torchvision's families, a trained LSTM and a BART classifier, each with no option set."""

import contextlib
import io
import os
import runpy
import warnings

import numpy as np
import torch
import torchvision
import transformers
from hub_models import read_rows
from judge import flat_arrays, onnx_session, run_bundle, run_session, sqnr
from onnxruntime.quantization import QuantType, quantize_dynamic
from timing import session_time_ratio
from zoo import enlivened

IMAGE, LARGE_IMAGE, CLIP = (2, 3, 64, 64), (2, 3, 224, 224), (2, 3, 8, 32, 32)
# The smallest model of each of torchvision's source files, with the shapes of its inputs.
FAMILIES = {
    **{
        name: [IMAGE]
        for name in (
            *("alexnet", "convnext_tiny", "densenet121", "efficientnet_b0", "googlenet"),
            *("mnasnet0_5", "mobilenet_v2", "mobilenet_v3_small", "regnet_y_400mf", "resnet18"),
            *("shufflenet_v2_x0_5", "squeezenet1_1", "swin_t", "vgg11"),
            *("deeplabv3_mobilenet_v3_large", "fcn_resnet50", "lraspp_mobilenet_v3_large"),
        )
    },
    "inception_v3": [(2, 3, 96, 96)],
    "maxvit_t": [LARGE_IMAGE],
    "vit_b_32": [LARGE_IMAGE],
    "raft_small": [(1, 3, 128, 128)] * 2,
    "r2plus1d_18": [CLIP],
    "swin3d_t": [CLIP],
    "s3d": [(1, 3, 16, 224, 224)],
    "mvit_v2_s": [(1, 3, 16, 224, 224)],
    **{
        name: [(1, 3, 128, 128)]
        for name in (
            *("fasterrcnn_mobilenet_v3_large_320_fpn", "fcos_resnet50_fpn", "ssd300_vgg16"),
            *("keypointrcnn_resnet50_fpn", "maskrcnn_resnet50_fpn", "retinanet_resnet50_fpn"),
            "ssdlite320_mobilenet_v3_large",
        )
    },
}
BART = "facebook/bart-large-mnli"
CHARACTER_MODEL = """
from pathlib import Path
import torch
from torch import nn

class CharacterModel(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed, self.head = nn.Embedding(128, 64), nn.Linear(256, 128)
        self.lstm = nn.LSTM(64, 256, 2, batch_first=True)

    def forward(self, characters):
        return self.head(self.lstm(self.embed(characters))[0])

def trained():
    model = CharacterModel()
    model.load_state_dict(torch.load(Path(__file__).with_name("weights.pt")))
    return model, torch.ones(2, 32, dtype=torch.int64)
"""


def source_file_of(name):
    return torchvision.models.get_model_builder(name).__module__


def random_model(name, inputs):
    has_backbone = ".detection." in source_file_of(name) or ".segmentation." in source_file_of(name)
    model = torchvision.models.get_model(name, **{"weights_backbone": None} if has_backbone else {})
    if ".detection." in source_file_of(name):
        return model.eval()
    for module in enlivened(model).modules():  # see zoo.settled
        if isinstance(module, torch.nn.modules.batchnorm._BatchNorm):
            module.momentum = 1.0
            module.train()
            module.bias.uniform_(1, 2)
    count = 16 if inputs[0].numel() < 100_000 else 1
    model(*(torch.rand(count, *given.shape[1:]) * 2 - 1 for given in inputs))
    return model.eval()


@torch.no_grad()
def check_torchvision(context):
    wanted = set(map(source_file_of, torchvision.models.list_models(exclude="quantized_*")))
    context.table.holds("every family is listed", set(map(source_file_of, FAMILIES)) == wanted)
    file, bundle = context.scratch / "model.pt2", context.scratch / "bundle"
    for name in os.environ.get("BITPRESS_ARCHITECTURES", "").split() or FAMILIES:
        torch.manual_seed(0)
        inputs = tuple(torch.rand(shape) * 2 - 1 for shape in FAMILIES[name])
        with warnings.catch_warnings(action="ignore"), contextlib.redirect_stderr(io.StringIO()):
            model, free = random_model(name, inputs), [{0: torch.export.Dim.AUTO}] * len(inputs)
            try:
                torch.export.save(torch.export.export(model, inputs, dynamic_shapes=free), file)
            except torch.fx.experimental.symbolic_shapes.GuardOnDataDependentSymNode:
                context.table.row(name, "torch.export fails", outcome="skipped")
                continue
        result = context.programs.run("compress", file, "-o", bundle, "--overwrite")
        if result.code != 0:
            context.table.holds(name, False, result.errors[-300:])
            continue
        size = result.json["size_bytes"] / result.json["float_size_bytes"]
        decibels = sqnr(flat_arrays(model(*inputs)), run_bundle(bundle, flat_arrays(inputs)))
        verifies = context.programs.run("verify", bundle).code == 0
        context.table.holds(name, verifies and size < 0.5, f"{size:.2f}, {decibels:.0f} dB")


def windows(file, length, count):
    """Of ASCII codes, each with one more for the last label."""
    codes = torch.tensor(list(file.read_text().encode("ascii", "ignore")))
    return codes.unfold(0, length + 1, length + 1)[:count]


def train(model, text):
    optimizer = torch.optim.Adam(model.parameters(), 5e-3)
    for _ in range(600):
        batch = text[torch.randint(len(text), (32,))]
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(model(batch[:, :-1]).mT, batch[:, 1:]).backward()
        optimizer.step()
    return model.eval()


def check_lstm(context):
    scratch, texts = context.scratch, context.data / "wikitext2"
    (scratch / "characters.py").write_text(CHARACTER_MODEL)
    text = windows(texts / "calibration.txt", 32, 100_000)
    torch.manual_seed(0)
    model = train(runpy.run_path(scratch / "characters.py")["CharacterModel"](), text)
    torch.save(model.state_dict(), scratch / "weights.pt")
    np.save(scratch / "samples.npy", text[:256, :-1].numpy())
    arguments = ("--calibration", scratch / "samples.npy", "-o", scratch / "bundle")
    report = context.programs.succeed("compress", f"{scratch}/characters.py:trained", *arguments)
    context.table.at_most("size over float", report["size_bytes"] / report["float_size_bytes"], 0.3)

    axes = {"input_names": ["x"], "dynamic_axes": {"x": {0: "batch", 1: "length"}}}
    torch.onnx.export(model, (text[:1, :-1],), scratch / "float.onnx", dynamo=False, **axes)
    quantize_dynamic(scratch / "float.onnx", scratch / "peer.onnx", weight_type=QuantType.QInt8)
    files = scratch / "float.onnx", scratch / "peer.onnx", scratch / "bundle/model.onnx"
    full, peer, ours = map(onnx_session, files)
    for length in (11, 100, 400):
        rows = windows(texts / "test.txt", length, 40_000 // length).numpy()
        answers = [
            np.concatenate([run_session(s, [row[None, :-1]])[0].argmax(2) for row in rows])
            for s in (full, peer, ours)
        ]
        shown = " / ".join(f"{(given == rows[:, 1:]).mean():.2%}" for given in answers)
        context.table.row(f"length {length}: accuracy of float / peer / ours", shown)
        peers, own = ((given != answers[0]).mean() for given in answers[1:])
        context.table.at_most(f"length {length}: changed answers over the peer's", own / peers, 1)
        speed = session_time_ratio(peer, ours, [rows[:1, :-1]])
        context.table.at_least(f"length {length}: speed over quantize_dynamic's", speed, 0.9)


@torch.no_grad()
def check_bart(context):
    """Zero-shot sentiment: which of two hypotheses a sentence entails more."""
    hypotheses = ("This review is negative.", "This review is positive.")
    lines = [
        f"{row['sentence']}\t{hypotheses[index % 2]}"
        for index, row in enumerate(read_rows(context.data / "sst2/calibration.tsv", "\t")[:128])
    ]
    samples, bundle = context.scratch / "pairs.tsv", context.scratch / "bundle"
    samples.write_text("\n".join(["premise\thypothesis", *lines]))
    report = context.programs.succeed(
        "compress", f"hf:{BART}", "--calibration", samples, "-o", bundle
    )
    context.table.at_most("size over float", report["size_bytes"] / report["float_size_bytes"], 0.3)
    context.table.holds("the verdict is 'kept'", report["quality"]["verdict"] == "kept")

    model = transformers.AutoModelForSequenceClassification.from_pretrained(BART)
    tokenizer = transformers.AutoTokenizer.from_pretrained(bundle / "tokenizer")
    session, entailment = onnx_session(bundle / "model.onnx"), model.config.label2id["entailment"]
    rows, right = read_rows(context.data / "sst2/dev.tsv", "\t")[:100], np.zeros(2)
    for row in rows:
        pair = tokenizer([row["sentence"]] * 2, hypotheses, padding=True, return_tensors="pt")
        ours = run_session(session, flat_arrays([pair["input_ids"], pair["attention_mask"]]))[0]
        for side, logits in enumerate((model(**pair).logits.numpy(), ours)):
            right[side] += logits[:, entailment].argmax() == int(row["label"])
    context.table.row(
        "zero-shot sentiment of 100: transformers / ours", "{:g} / {:g}".format(*right)
    )
    context.table.at_most("sentences lost", right[0] - right[1], 1)
