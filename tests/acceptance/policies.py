"""Robot policies and .pte files, judged by VersatIL's and ExecuTorch's own runtimes."""

import hashlib
import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import torch
import yaml
from hub_models import read_rows
from judge import run_bundle
from versatil_runs import POLICIES, trained_run, versatil_python

BACKENDS = "versatil.quantization.pt2e.backends"
TO_PTE = {
    "_target_": "versatil.post_training_compression.deployment_backends.executorch_xnnpack"
    ".ExecutorchXNNPACKBackend",
    "max_batch_size": 32,
}
INT4 = {
    "_target_": "torchao.quantization.Int8DynamicActivationIntxWeightConfig",
    "weight_dtype": "${torch_dtype:int4}",
    "weight_granularity": {"_target_": "torchao.quantization.PerGroup", "group_size": 32},
}


def quantization(workflow, **settings):
    target = {"_target_": f"versatil.quantization.module_target.{workflow}QuantizationModuleTarget"}
    module = f"versatil.quantization.workflows.{workflow.lower()}"
    return {
        "_target_": f"{module}.{workflow}QuantizationWorkflow",
        "targets": [target | {"module_path": ""} | settings],
    }


# Both tools get the same file. 32 batches are all the training samples, for either.
CONFIGURATIONS = {
    "pt2e": {
        "quantization": quantization(
            "PT2E",
            pt2e_backend={
                "_target_": f"{BACKENDS}.x86_inductor.X86InductorBackend",
                "reduce_range": True,
            },
        )
    },
    "eager": {"quantization": quantization("Eager", quantize_config=INT4)},
    "none": {"quantization": None},
    "pte": {
        "quantization": quantization(
            "PT2E", pt2e_backend={"_target_": f"{BACKENDS}.xnnpack.XNNPACKPT2EBackend"}
        ),
        "deployment_backend": TO_PTE,
    },
    "pte_int4": {
        "quantization": quantization("Eager", quantize_config=INT4),
        "deployment_backend": TO_PTE,
    },
}


def digest(folder):
    files = sorted(path for path in Path(folder).rglob("*") if path.is_file())
    return [(path, hashlib.sha256(path.read_bytes()).digest()) for path in files]


def in_versatil(context, *arguments):
    """The last line that it prints, or None if it fails."""
    command = [versatil_python(), *map(str, arguments)]
    done = subprocess.run(command, cwd=context.scratch, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        context.table.row("VersatIL failed", " ".join(done.stderr.strip().splitlines()[-3:]))
        return None
    return done.stdout.strip().rpartition("\n")[2]


def judged(context, run, bundles, compiled=False):
    script = Path(__file__).with_name("versatil_judge.py")
    return json.loads(in_versatil(context, script, run, compiled, *bundles) or "{}")


def size_of(bundle):
    metadata = json.loads((bundle / "compression_metadata.json").read_text())
    return (bundle / metadata["model_file"]).stat().st_size


def compress_with_both(context, run, folder, form):
    """Our report. The bundles are "ours" and, unless VersatIL fails, "theirs"."""
    folder.mkdir()
    settings = {"defaults": ["/post_training_compression", "_self_"], "checkpoint_path": str(run)}
    settings |= {"output_directory": str(folder / "theirs")} | CONFIGURATIONS[form]
    (folder / "both.yaml").write_text("# @package _global_\n" + yaml.safe_dump(settings))
    if form != "none":
        program = ("-m", "versatil.endpoints.post_training_compress")
        in_versatil(context, *program, "--config-path", folder, "--config-name", "both")
    return context.programs.succeed(
        *("compress", run, "--recipe", folder / "both.yaml", "--output", folder / "ours"),
        *("--python", versatil_python(), "--trust-code", "--hold-out", "--no-compile"),
    )


def check_agreement(context, what, report, measured, draws_noise):
    if not context.table.holds(f"{what}: runs", measured is not None):
        return
    # Other noise, and real kernels in place of a simulation, move the small error a little.
    for key, share in (("from_float", 0.2), ("from_demonstration", 0.05 if draws_noise else 0.005)):
        ours = report["evaluation"]["actions"][0][key]["mean"]
        context.table.at_most(
            f"{what}: {key} {measured[key]:.3g}, off our {ours:.3g} by",
            abs(measured[key] - ours),
            share * ours + 1e-7,
        )


def check_policy(context, name, forms):
    run, table = trained_run(name), context.table
    before = digest(run.parents[3])
    folders = {form: context.scratch / f"{name}_{form}" for form in forms}
    reports = {form: compress_with_both(context, run, folders[form], form) for form in forms}
    bundles = [bundle for folder in folders.values() for bundle in sorted(folder.glob("*rs"))]
    plain = judged(context, run, bundles)
    for form, folder in folders.items():
        what, ours, theirs = f"{name}, {form}", folder / "ours", folder / "theirs"
        check_agreement(context, what, reports[form], plain.get(str(ours)), name == "flow")
        if str(theirs) in plain:
            table.at_most(f"{what}: bytes, against VersatIL's", size_of(ours), size_of(theirs))
            errors = (plain[str(bundle)]["from_float"] for bundle in (ours, theirs))
            table.at_most(f"{what}: error from float, against VersatIL's", *errors)
    for form in ("pt2e", "eager", "none"):
        # A process each, since VersatIL's x86 backend changes the compiler's settings for good.
        ours = folders[form] / "ours"
        measured = judged(context, run, [ours], compiled=True).get(str(ours))
        check_agreement(context, f"{name}, {form}, compiled", reports[form], measured, name == "flow")
    if name == "deterministic":
        check_their_bundles(context, run, [b for b in bundles if b.name == "theirs"], plain)
    table.holds(f"{name}: the run and its data are unchanged", digest(run.parents[3]) == before)


def check_their_bundles(context, run, bundles, measured):
    store = context.programs.succeed("inspect", run)["training_data"]
    options = ("--evaluation", store, "--python", versatil_python(), "--no-compile")
    compared = context.programs.succeed("compare", run, *bundles, *options, "--trust-code")
    for bundle, model in zip(bundles, compared["models"][1:], strict=True):
        ratio = model["actions"][0]["from_float"]["mean"] / measured[str(bundle)]["from_float"]
        what = f"VersatIL's {bundle.parent.name} compared here: share off its own runtime's error"
        context.table.at_most(what, abs(ratio - 1), 0.05)
    pickled = next(bundle for bundle in bundles if bundle.parent.name.endswith("eager"))
    refused = context.programs.run("evaluate", pickled, *options)
    context.table.holds("torchao's tensor types need consent", "pickled" in refused.errors)


def check_moved_run(context):
    """As a run arrives from a GPU machine: other paths, a pretrained backbone, a damaged store."""
    original = trained_run("deterministic")
    run = shutil.copytree(original, context.scratch / "moved")
    store = Path(context.programs.succeed("inspect", run)["training_data"])
    config = (run / "config.yaml").read_text().replace("device: cpu", "device: cuda")
    config = config.replace("pretrained: false", "pretrained: true", 1).replace(str(store), "/gone")
    (run / "config.yaml").write_text(config)
    arguments = ("compress", run, "--python", versatil_python(), "--trust-code", "-o", run / "out")
    offline = os.environ | {"HF_HUB_OFFLINE": "1"}
    lost = context.programs.run(*arguments, env=offline)
    context.table.holds("moved data is asked for", lost.code == 2 and "/gone" in lost.errors)

    damaged = shutil.copytree(store, context.scratch / "damaged.zarr")
    (damaged / "meta/episode_ends/zarr.json").write_text("{")
    before = digest(damaged)
    refused = context.programs.run(*arguments, "--calibration", damaged, env=offline)
    kept = refused.code == 2 and digest(damaged) == before
    context.table.holds("a damaged store is refused, and left as it is", kept)

    context.programs.succeed(*arguments, "--calibration", store, env=offline)
    measured = judged(context, original, [run / "out"])
    context.table.holds("a GPU run's bundle runs in VersatIL here", str(run / "out") in measured)


def check_versatil(context):
    only = os.environ.get("BITPRESS_POLICIES", "").split() or [*POLICIES, "moved"]
    if "deterministic" in only:
        check_policy(context, "deterministic", list(CONFIGURATIONS))
    if "flow" in only:
        check_policy(context, "flow", ["pt2e", "eager", "none"])
    if "moved" in only:
        check_moved_run(context)


def chunks_of(demonstrations, steps=16, stride=5):
    """Each pose, with the moves from pose to pose that follow it."""
    poses = demonstrations[:, ::stride].astype(np.float32)
    moves = np.diff(poses, axis=1)
    starts = range(moves.shape[1] - steps + 1)
    chunks = np.stack([moves[:, start : start + steps] for start in starts], 1)
    return poses[:, : len(starts)].reshape(-1, 7), chunks.reshape(-1, steps, 7)


class ChunkPolicy(torch.nn.Module):
    def __init__(self, poses, chunks):
        super().__init__()
        self.register_buffer("centre", poses.mean(0))
        self.register_buffer("spread", poses.std(0))
        self.register_buffer("reach", chunks.std((0, 1)))
        linear, relu = torch.nn.Linear, torch.nn.ReLU
        self.net = torch.nn.Sequential(
            linear(7, 256), relu(), linear(256, 256), relu(), linear(256, chunks[0].numel())
        )

    def forward(self, pose):
        return self.net((pose - self.centre) / self.spread).unflatten(1, (-1, 7)) * self.reach


def train_robot_policy(data, folder):
    """Writes policy.pt2, and training.npz and evaluation.npz from separate demonstrations."""
    demonstrations = np.load(data / "robot/pouring.npy")
    for name, part in (("training", demonstrations[:7]), ("evaluation", demonstrations[7:])):
        pose, action = chunks_of(part)
        np.savez(folder / f"{name}.npz", pose=pose, action=action)
    poses, chunks = map(torch.from_numpy, chunks_of(demonstrations[:7]))
    torch.manual_seed(0)
    policy = ChunkPolicy(poses, chunks)
    optimizer = torch.optim.Adam(policy.parameters(), 1e-3)
    for _ in range(300):
        optimizer.zero_grad()
        ((policy(poses) - chunks) / policy.reach).abs().mean().backward()
        optimizer.step()
    shapes = ({0: torch.export.Dim.AUTO},)
    program = torch.export.export(policy.eval(), (poses[:2].clone(),), dynamic_shapes=shapes)
    torch.export.save(program, folder / "policy.pt2")
    return policy


def check_robot(context):
    scratch, table = context.scratch, context.table
    policy = train_robot_policy(context.data, scratch)
    samples = ("--calibration", scratch / "training.npz", "--evaluation", scratch / "evaluation.npz")
    report = context.programs.succeed(
        "compress", scratch / "policy.pt2", *samples, "-o", scratch / "bundle"
    )
    held = np.load(scratch / "evaluation.npz")
    expected = policy(torch.from_numpy(held["pose"])).detach().numpy()
    (actual,) = run_bundle(scratch / "bundle", [held["pose"]])
    learnt = np.abs(expected - held["action"]).mean() / np.abs(held["action"]).mean()
    table.at_most("the float policy's error, over that of standing still", learnt, 0.8)
    for key, other in (("from_float", expected), ("from_demonstration", held["action"])):
        ours, errors = report["evaluation"]["actions"][0][key], np.abs(actual - other)
        same = np.allclose(ours["by_dimension"], errors.mean((0, 1)), rtol=0.01)
        same &= np.allclose(ours["by_step"], errors.mean((0, 2)), rtol=0.01)
        table.holds(f"{key} ({ours['mean']:.3g}) by dimension and step is Python's", bool(same))


PTE_CLASSES = """
import json, sys, numpy, torch
from executorch.runtime import Runtime
forward = Runtime.get().load_program(sys.argv[1]).load_method("forward")
images = torch.from_numpy(numpy.load(sys.argv[2])).split(8)
print(json.dumps([c for batch in images for c in forward.execute([batch])[0].argmax(1).tolist()]))
"""


@torch.no_grad()
def check_resnet18_pte(context):
    """With the ExecuTorch that Bitpress installs for itself."""
    import timm
    from PIL import Image

    name, scratch = "timm/resnet18.a1_in1k", context.scratch
    env = os.environ | {"BITPRESS_DATA": str(Path(os.environ["BITPRESS_TOOLS"]) / "data")}
    python = Path(context.programs.succeed("install-executorch", env=env)["folder"]) / "bin/python"
    report = context.programs.succeed(
        *("compress", f"hf:{name}", "--format", "pte", "--output", scratch / "bundle"),
        *("--calibration", context.photos / "calibration.csv"),
        *("--evaluation", context.photos / "evaluation.csv"),
        env=env,
    )
    model = timm.create_model(f"hf-hub:{name}", pretrained=True).eval()
    file = scratch / "bundle" / report["model_file"]
    float_bytes = sum(4 * parameter.numel() for parameter in model.parameters())
    context.table.at_most("size over the float weights", file.stat().st_size / float_bytes, 0.3)

    prepare = timm.data.create_transform(**timm.data.resolve_model_data_config(model))
    rows = read_rows(context.photos / "evaluation.csv", ",")
    images = torch.stack([prepare(Image.open(context.photos / r["file"]).convert("RGB")) for r in rows])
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
    context.table.holds("verifies", context.programs.run("verify", file.parent, env=env).code == 0)
    example = subprocess.run([python, file.with_name("load_example.py")], check=False)
    context.table.holds("the loading example runs", example.returncode == 0)
