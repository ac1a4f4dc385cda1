"""VersatIL's policies, judged by its own runtime and beside its own compressor."""

import hashlib
import json
import os
import shutil
import subprocess
from pathlib import Path

import torch
import yaml
from versatil_runs import POLICIES, trained_run, versatil_python, versatil_variables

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
    activated = versatil_variables()
    done = subprocess.run(
        command, cwd=context.scratch, env=activated, capture_output=True, text=True, check=False
    )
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
    learned = context.scratch / f"{name}_learned"
    report = context.programs.succeed(
        *("compress", run, "--preset", "smallest-thorough", "--output", learned),
        *("--python", versatil_python(), "--trust-code", "--hold-out", "--no-compile"),
    )
    plain = judged(context, run, [*bundles, learned])
    what, their_int4 = f"{name}, smallest-thorough", folders["eager"] / "theirs"
    check_agreement(context, what, report, plain.get(str(learned)), name == "flow")
    table.at_most(f"{what}: bytes, against VersatIL's int4", size_of(learned), size_of(their_int4))
    ours, theirs = (plain[str(bundle)]["from_float"] for bundle in (learned, their_int4))
    table.at_most(f"{what}: error {ours:.3g}, over its int4's", ours / theirs, 0.5)
    if name != "flow":  # which goes either way round its circle, whatever was demonstrated
        learnt, idle = (plain[key]["from_demonstration"] for key in ("float", "mean action"))
        table.at_most(f"{name}: error {learnt:.3g}, over the mean action's", learnt / idle, 0.75)
    for form, folder in folders.items():
        what, ours, theirs = f"{name}, {form}", folder / "ours", folder / "theirs"
        check_agreement(context, what, reports[form], plain.get(str(ours)), name == "flow")
        if str(theirs) in plain:
            table.at_most(f"{what}: bytes, against VersatIL's", size_of(ours), size_of(theirs))
            errors = (plain[str(bundle)]["from_float"] for bundle in (ours, theirs))
            table.at_most(f"{what}: error from float, against VersatIL's", *errors)
    for form in (form for form in forms if not form.startswith("pte")):
        # A process each, since VersatIL's x86 backend changes the compiler's settings for good.
        ours = folders[form] / "ours"
        measured = judged(context, run, [ours], compiled=True).get(str(ours))
        check_agreement(
            context, f"{name}, {form}, compiled", reports[form], measured, name == "flow"
        )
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
    if "language" in only:
        check_policy(context, "language", ["pt2e", "eager"])
        state = next(context.scratch.glob("language_pt2e/ours/tokenizer/*/*_state.pt"))
        named = torch.serialization.get_unsafe_globals_in_checkpoint(state)
        context.table.holds("the bundle's tokenizer names no code", not named)
    if "moved" in only:
        check_moved_run(context)
