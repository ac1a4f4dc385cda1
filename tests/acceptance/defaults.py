"""The presets with no option and no labels, on real models. Python measures every figure."""

import shutil
import time

from classifiers import RESNET18, RESNET50, classifier
from hub_models import DISTILBERT, MINILM, VIT, read_rows
from judge import onnx_session, run_session
from schemes import check_perplexity
from timing import session_time_ratio

MOBILE = (
    "timm/mobilenetv3_small_100.lamb_in1k",
    "timm/mobilenetv3_large_100.ra_in1k",
    "timm/efficientnet_b0.ra_in1k",
)
# Of families that nothing in the engine was written for.
OTHERS = (
    "timm/mobilenetv2_100.ra_in1k",
    "timm/regnety_002.pycls_in1k",
    "timm/convnext_atto.d2_in1k",
    "timm/deit_tiny_patch16_224.fb_in1k",
)
SMOLLM = "HuggingFaceTB/SmolLM2-135M-Instruct"


def unlabelled_photos(context):
    folder = context.scratch / "photos"
    folder.mkdir(exist_ok=True)
    for row in read_rows(context.photos / "calibration.csv", ","):
        shutil.copy(context.photos / row["file"], folder)
    return folder


def export(context, name, samples, *options):
    """The bundle's folder and report, and a short title."""
    title = name.split("/")[1].split(".")[0][:22]
    folder = context.scratch / f"bundle{len(list(context.scratch.iterdir()))}"
    start = time.perf_counter()
    report = context.programs.succeed(
        "compress", f"hf:{name}", "--calibration", samples, *options, "--output", folder
    )
    quality, seconds = report["quality"], time.perf_counter() - start
    what = f"{title}: its own verdict; {len(quality['raised'])} raised, {seconds:.0f} s"
    context.table.row(what, f"{quality['loss']:.2f}")
    return folder, report, title


def check_classifier(context, name, *options, loss=1.5, size=0.32, speed=0.95):
    subject, table = classifier(context, name), context.table
    samples = (context.data / "sst2/calibration.tsv", "--label-column", "none")
    given = samples if subject.takes_text else (unlabelled_photos(context),)
    folder, report, title = export(context, name, *given, *options)
    session = onnx_session(folder / "model.onnx")
    lost, half = subject.loss(subject.over(lambda batch: run_session(session, batch)[0]))
    table.at_most(f"{title}: points lost (+- {half:.2f})", lost, loss)
    table.at_most(f"{title}: size", report["size_bytes"] / subject.float_file.stat().st_size, size)
    if speed:
        ratio = session_time_ratio(onnx_session(subject.float_file), session, subject.example)
        table.at_least(f"{title}: speed over PyTorch's float export", ratio, speed)
    return report


def check_mobile(context):
    for name in MOBILE:
        check_classifier(context, name)


def check_healthy(context):
    reports = [check_classifier(context, n, size=0.26) for n in (RESNET18, RESNET50, DISTILBERT)]
    reports.append(export(context, MINILM, context.data / "sst2/calibration.tsv")[1])
    context.table.holds("no layer is raised", not any(r["quality"]["raised"] for r in reports))


def check_default_vit(context):
    check_classifier(context, VIT)


def check_other_families(context):
    for name in OTHERS:
        check_classifier(context, name)
    check_language_model(context, "distilbert/distilgpt2", size=0.32)


def check_smallest(context):
    check_classifier(context, RESNET50, "--preset", "smallest", loss=3, size=0.2, speed=None)


def check_smallest_language(context):
    check_language_model(context, "distilbert/distilgpt2", "--preset", "smallest", most=3)


def check_language_model(context, name, *options, most=2, size=None):
    text = context.data / "wikitext2/calibration.txt"
    folder, report, title = export(context, name, text, *options)
    check_perplexity(context, title, name, folder, most)
    share = report["size_bytes"] / report["float_size_bytes"]
    if size is None:
        context.table.row(f"{title}: size", f"{share:.3f}")
    else:
        context.table.at_most(f"{title}: size", share, size)


def check_smollm(context):
    check_language_model(context, SMOLLM)
