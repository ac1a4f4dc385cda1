""".pte files, with the ExecuTorch that Bitpress installs for itself."""

import json
import subprocess

import numpy as np
import timm
import torch
from hub_models import read_rows
from PIL import Image
from text_models import bert, saved
from toy_policy import write_policy
from transformers import BertForSequenceClassification

PTE_CLASSES = """
import json, sys, numpy, torch
from executorch.runtime import Runtime
forward = Runtime.get().load_program(sys.argv[1]).load_method("forward")
images = torch.from_numpy(numpy.load(sys.argv[2])).split(8)
print(json.dumps([c for batch in images for c in forward.execute([batch])[0].argmax(1).tolist()]))
"""


@torch.no_grad()
def check_resnet18_pte(context):
    name, scratch = "timm/resnet18.a1_in1k", context.scratch
    python = context.install("executorch") / "bin/python"
    report = context.programs.succeed(
        *("compress", f"hf:{name}", "--format", "pte", "--output", scratch / "bundle"),
        *("--calibration", context.photos / "calibration.csv"),
        *("--evaluation", context.photos / "evaluation.csv"),
    )
    model = timm.create_model(f"hf-hub:{name}", pretrained=True).eval()
    file = scratch / "bundle" / report["model_file"]
    float_bytes = sum(4 * parameter.numel() for parameter in model.parameters())
    context.table.at_most("size over the float weights", file.stat().st_size / float_bytes, 0.3)

    prepare = timm.data.create_transform(**timm.data.resolve_model_data_config(model))
    rows = read_rows(context.photos / "evaluation.csv", ",")
    images = torch.stack(
        [prepare(Image.open(context.photos / r["file"]).convert("RGB")) for r in rows]
    )
    np.save(scratch / "images.npy", images.numpy())
    printed = subprocess.check_output([python, "-c", PTE_CLASSES, file, scratch / "images.npy"])
    labels = np.array([int(row["label"]) for row in rows])
    after = 100 * (json.loads(printed.splitlines()[-1]) == labels).mean()
    given = torch.cat([model(batch).argmax(1) for batch in images.split(8)]).numpy()
    before = 100 * (given == labels).mean()
    context.table.at_most(f"points lost ({before:.2f} to {after:.2f})", before - after, 1)
    delegation = report["delegation"]
    context.table.row("delegated", f"{delegation['delegated']} of {delegation['operators']}")
    context.table.row("speed over the float .pte", f"{report['latency']['speedup']:.2f}")
    context.table.holds("verifies", context.programs.run("verify", file.parent).code == 0)
    example = subprocess.run([python, file.with_name("load_example.py")], check=False)
    context.table.holds("the loading example runs", example.returncode == 0)


def check_small_pte(context):
    """Each scheme that XNNPACK runs, on a policy that draws noise, and free lengths of text."""
    scratch = context.scratch
    context.install("executorch")
    write_policy(scratch)
    saved(bert(BertForSequenceClassification, ["no", "yes"]), scratch / "bert")
    (scratch / "texts.txt").write_text("".join("good " * n + "\n" for n in range(1, 20)))
    cases = [(preset, "policy.pt2", "policy.npz") for preset in ("default", "dynamic", "smallest")]
    for preset, model, samples in (*cases, ("smallest", "bert", "texts.txt")):
        result = context.programs.run(
            *("compress", scratch / model, "--preset", preset, "--format", "pte"),
            *("--calibration", scratch / samples, "--output", scratch / "bundle", "--overwrite"),
            *("--max-drop", "none"),  # so that no layer leaves its scheme
        )
        sound = result.code == 0 and "did not take" not in result.errors
        sound = sound and context.programs.run("verify", scratch / "bundle").code == 0
        shown = result.json.get("error", {}).get("cause") or (
            f"{result.json['verification']['sqnr_db']:.1f} dB"
        )
        context.table.holds(f"{model}, {preset}: verifies, layers on XNNPACK", sound, shown)
