"""Five kinds of real work, with an installed Bitpress and no network."""

import json
import shutil

from defaults import MOBILE, SMOLLM
from huggingface_hub import snapshot_download
from onnx_sources import MINILM
from versatil_runs import trained_run, versatil_python
from vision_tasks import DETR, SETS

FILES = ["*.json", "*.txt", "model.safetensors", "onnx/model.onnx"]
MODELS = {"cnn": MOBILE[1], "detector": DETR, "chat": SMOLLM, "onnx": MINILM}
JOBS = {
    "a phone CNN": ("/srv/cnn", "--calibration", "/srv/data/imagenet-sample/calibration.csv"),
    "a detector": ("/srv/detector", "--calibration", f"/srv/data/{SETS[0]}"),
    "a chat model": ("/srv/chat",),
    "an ONNX file": ("/srv/onnx/onnx/model.onnx", "--calibration", "/srv/data/stsb/dev.tsv"),
}


def furnish_jobs(root, context):
    """Returns each job's arguments. VersatIL's Python is the user's own, as the manual asks."""
    for name, repository in MODELS.items():
        snapshot = snapshot_download(repository, allow_patterns=FILES)
        shutil.copytree(snapshot, root.outside(f"/srv/{name}"))
    # At half its usual side, DETR takes a quarter of the time.
    settings = root.outside("/srv/detector/preprocessor_config.json")
    size = {"size": {"shortest_edge": 400, "longest_edge": 667}}
    settings.write_text(json.dumps(json.loads(settings.read_text()) | size))
    for name in ("imagenet-sample", "coco-sample", "stsb"):
        shutil.copytree(context.data / name, root.outside(f"/srv/data/{name}"))
    run = trained_run("deterministic")
    home = run.parents[3]
    shutil.copytree(home, root.outside("/srv/policy"))
    root.lend(versatil_python().parents[1], "/srv/versatil")
    store = next(home.glob("data/*/*.zarr")).relative_to(home)
    policy = (f"/srv/policy/{run.relative_to(home)}", "--calibration", f"/srv/policy/{store}")
    options = ("--python", "/srv/versatil/bin/python", "--trust-code")
    return JOBS | {"a VersatIL policy": (*policy, *options)}


def check_jobs(root, prefix, table, jobs):
    cli = f"{prefix}/bin/bitpress-cli"
    for number, (what, arguments) in enumerate(jobs.items()):
        done = root.run(cli, "compress", *arguments, "-o", f"job{number}", "--json")
        report = json.loads(done.stdout) if done.returncode == 0 else {}
        is_kept = report.get("quality", {}).get("verdict") == "kept"
        verifies = is_kept and root.run(cli, "verify", f"job{number}").returncode == 0
        size = f"{report['size_bytes'] / report['float_size_bytes']:.3f}" if report else ""
        if not table.holds(f"{what} is kept and verifies; size over float", verifies, size):
            print(done.stderr[-2000:])
