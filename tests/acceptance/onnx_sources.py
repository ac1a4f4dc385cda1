"""Existing ONNX files as sources, beside their PyTorch models and their publishers' files."""

import json
import os
import shutil
import time
from pathlib import Path

import jiwer
import numpy as np
import onnx
import torch
import transformers
from classifiers import RESNET18, classifier
from hub_models import DISTILBERT, read_rows
from huggingface_hub import hf_hub_download, snapshot_download
from judge import onnx_session, run_session
from operators import PACKAGES
from peers import import_packages
from scipy.signal import resample_poly
from scipy.stats import spearmanr
from timing import session_time_ratio

MOBILENET = "timm/mobilenetv3_large_100.ra_in1k"
MINILM = "Xenova/all-MiniLM-L6-v2"
VOICE = ("rhasspy/piper-voices", "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx")
# The phonemes are model-transcribed, in the notation of eSpeak.
SPOKEN = {
    "the quick brown fox jumps over the lazy dog": (
        "ðə kwˈɪk bɹˈaʊn fˈɑːks dʒˈʌmps ˌoʊvɚ ðə lˈeɪzi dˈɑːɡ."  # noqa: RUF001
    ),
    "please open the window before you leave the room": (
        "plˈiːz ˈoʊpən ðə wˈɪndoʊ bᵻfˌoːɹ juː lˈiːv ðə ɹˈuːm."  # noqa: RUF001
    ),
    "this small model still speaks very clearly": (
        "ðɪs smˈɔːl mˈɑːdəl stˈɪl spˈiːks vˈɛɹi klˈɪɹli."  # noqa: RUF001
    ),
}


def declarations(file):
    model = onnx.load(file, load_external_data=False)
    metadata = [e for e in model.metadata_props if not e.key.startswith("bitpress_")]
    return [*model.graph.input, *model.graph.output, *metadata]


def exported(subject, folder, card, *, dynamo):
    """The model's ONNX file, in a folder with what says how its samples are prepared."""
    folder.mkdir()
    file, inputs = folder / "model.onnx", tuple(map(torch.from_numpy, subject.calibration[0]))
    names = ["input_ids", "attention_mask"] if subject.takes_text else ["images"]
    axes = {0: "batch", 1: "length"} if subject.takes_text else {0: "batch"}
    shapes = (axes,) * len(names)
    free = (
        {"dynamic_shapes": (shapes,) if subject.takes_text else shapes, "verbose": False}
        if dynamo
        else {"dynamic_axes": dict.fromkeys(names, axes) | {"logits": {0: "batch"}}}
    )
    torch.onnx.export(
        subject.model,
        inputs,
        file,
        input_names=names,
        output_names=["logits"],
        dynamo=dynamo,
        **free,
    )
    if subject.takes_text:
        source = snapshot_download(subject.name, allow_patterns=["*.json", "vocab.txt"])
        for name in ("config.json", "tokenizer_config.json", "vocab.txt"):
            shutil.copy(Path(source, name), folder)
    else:
        shutil.copy(card, folder / "model.card.json")
    return file


def check_exporters(context, name):
    import_packages("operator-samples", *PACKAGES)
    subject = classifier(context, name)
    own = subject.compress(context)
    reference = onnx_session(own, threads=1)
    wanted = subject.sqnr(subject.over(lambda batch: run_session(reference, batch)[0]))
    for dynamo in (False, True):
        title = "dynamo" if dynamo else "TorchScript"
        folder = context.scratch / title
        file = exported(subject, folder, own.with_name("model_card.json"), dynamo=dynamo)
        samples = ("--calibration", subject.calibration_file)
        context.programs.succeed("compress", file, *samples, "-o", folder / "bundle")
        result = folder / "bundle/model.onnx"
        session = onnx_session(result, threads=1)
        found = subject.sqnr(subject.over(lambda batch, s=session: run_session(s, batch)[0]))
        context.table.at_most(f"{title}: dB below {wanted:.1f} from PyTorch", wanted - found, 1)
        ratio = session_time_ratio(session, reference, subject.example, 300)
        context.table.at_most(f"{title}: time over that from PyTorch", ratio, 1.05)
        context.table.holds(
            f"{title}: the ports and the metadata are kept",
            declarations(file) == declarations(result),
        )
    if kept := os.environ.get("BITPRESS_KEEP_BUNDLES"):
        shutil.copytree(context.scratch, Path(kept, context.table.name), dirs_exist_ok=True)


def check_onnx_resnet18(context):
    check_exporters(context, RESNET18)


def check_onnx_mobilenet(context):
    check_exporters(context, MOBILENET)


def check_onnx_distilbert(context):
    check_exporters(context, DISTILBERT)


def check_onnx_minilm(context):
    report = context.compress_and_judge(f"hf:{MINILM}", "stsb/calibration.tsv", "stsb/dev.tsv")
    context.programs.succeed("compress", f"hf:{MINILM}", "-o", context.scratch / "plain")
    files = {
        "float": hf_hub_download(MINILM, "onnx/model.onnx"),
        "the publisher's": hf_hub_download(MINILM, "onnx/model_quantized.onnx"),
        "with samples": context.scratch / "bundle" / report["model_file"],
        "without samples": context.scratch / "plain" / report["model_file"],
    }
    tokenizer = transformers.AutoTokenizer.from_pretrained(MINILM)
    rows = read_rows(context.data / "stsb/dev.tsv", "\t")
    pairs = [
        dict(tokenizer([row["sentence1"], row["sentence2"]], padding=True, return_tensors="np"))
        for row in rows
    ]

    def spearman(session):
        cosines = []
        for pair in pairs:
            first, second = (session.run(None, pair)[0] * pair["attention_mask"][..., None]).sum(1)
            cosines.append(first @ second / np.linalg.norm(first) / np.linalg.norm(second))
        return 100 * spearmanr(cosines, [float(row["score"]) for row in rows]).statistic

    sessions = {name: onnx_session(file, threads=1) for name, file in files.items()}
    original = sessions.pop("float")
    best, example = spearman(original), [pairs[-1][port.name] for port in original.get_inputs()]
    for name, session in sessions.items():
        size = Path(files[name]).stat().st_size / Path(files["float"]).stat().st_size
        lost, speed = best - spearman(session), session_time_ratio(original, session, example)
        context.table.row(
            f"{name}: size, points lost, speed", f"{size:.3f}, {lost:.2f}, {speed:.2f}"
        )
        if name != "the publisher's":
            context.table.at_most(f"{name}: size over float", size, 0.3)
            context.table.at_most(f"{name}: points lost from {best:.2f}", lost, 0.5)
    theirs = f"hf:{MINILM}/onnx/model_quantized.onnx"
    refusal = context.programs.run("compress", theirs, "-o", context.scratch / "again")
    context.table.holds(
        "the publisher's is quantized already", "quantized already" in refusal.errors
    )
    compared = context.programs.succeed(
        *("compare", f"hf:{MINILM}", theirs, context.scratch / "bundle"),
        *("--evaluation", context.data / "stsb/calibration.tsv"),
    )
    context.table.holds(
        "and can be compared", all("spearman" in model["metrics"] for model in compared["models"])
    )


@torch.no_grad()
def check_piper(context):
    bundle, start = context.scratch / "bundle", time.monotonic()
    report = context.programs.succeed("compress", "hf:" + "/".join(VOICE), "-o", bundle)
    size = report["size_bytes"] / report["float_size_bytes"]
    context.table.at_most(f"size over float, in {time.monotonic() - start:.0f} s", size, 0.5)
    original, file = hf_hub_download(*VOICE), bundle / "model.onnx"
    context.table.holds("the ports are kept", declarations(original) == declarations(file))
    voice = json.loads((bundle / "model.onnx.json").read_text())
    table, rate = voice["phoneme_id_map"], voice["audio"]["sample_rate"]
    scales = [voice["inference"][key] for key in ("noise_scale", "length_scale", "noise_w")]
    listener = transformers.pipeline("automatic-speech-recognition", "openai/whisper-base")

    def speak(session, phonemes):
        ids = [i for sign in f"^{phonemes}" for i in (*table[sign], *table["_"])] + table["$"]
        inputs = [np.array([ids]), np.array([len(ids)]), np.array(scales, np.float32)]
        return resample_poly(run_session(session, inputs)[0].ravel(), 16000, rate)

    rates = {}
    for name, path in (("float", original), ("compressed", file)):
        session = onnx_session(path)
        sounds = [speak(session, phonemes) for phonemes in [*SPOKEN.values()] * 3]
        heard = [listener.tokenizer.normalize(listener(sound)["text"]) for sound in sounds]
        rates[name] = 100 * jiwer.wer([*SPOKEN] * 3, heard)
    # The voice's own noise moves either rate by several points.
    what = f"words that Whisper mishears, %, with {rates['float']:.1f} in float"
    context.table.at_most(what, rates["compressed"], 20)
    context.table.holds("it draws new noise each time", not np.array_equal(sounds[0], sounds[3]))
