"""The window's responsiveness, the errors, and a processor without VNNI, on a real model."""

import json
import shutil
import subprocess

import numpy as np
import timm
import torch

MODEL = "timm/resnet18.a1_in1k"


def check_window(context):
    programs, photos, scratch, table = (
        context.programs,
        context.photos,
        context.scratch,
        context.table,
    )
    command = [programs.folder / "time_window", "calibrate", f"hf:{MODEL}"]
    command += [photos / "calibration.csv", photos / "evaluation.csv"]
    environment = context.window_environment() | {"TMPDIR": str(scratch)}
    done = subprocess.run(command, stdout=subprocess.PIPE, env=environment, check=False)
    table.holds("runs to its end", done.returncode == 0)
    if done.returncode == 0:
        times = json.loads(done.stdout)
        table.at_most("first live point, ms", times["first_point"], 3000)
        table.row("calibration with live plots, ms", times["calibration"])
        table.at_most("longest stall of the event loop, ms", times["longest_stall"], 99)
        table.at_most("slowest of seven stops, ms", times["slowest_stop"], 1000)
        table.at_most("closing in mid-run, ms", times["closing"], 1000)
        clean = times["closed_in_mid_run"] and not any(scratch.iterdir())
        table.holds("closing in mid-run leaves nothing behind", clean)
    command[1] = "final-plot"
    # The median of five, since the plot and the float pass are timed one after the other.
    rounds = [json.loads(subprocess.check_output(command, env=environment)) for _ in range(5)]
    table.holds("the last point has every sample", all(times["is_whole"] for times in rounds))
    passes = sorted(times["final_plot"] / times["float_pass"] for times in rounds)
    spread = f"{passes[0]:.2f} to {passes[-1]:.2f}"
    table.at_most(f"float passes until the plot is final ({spread})", passes[2], 3)


def check_errors(context):
    programs, photos, scratch, table = (
        context.programs,
        context.photos,
        context.scratch,
        context.table,
    )
    model = timm.create_model(f"hf-hub:{MODEL}", pretrained=True).eval()
    program = torch.export.export(model, (torch.zeros(2, 3, 224, 224),))
    torch.export.save(program, scratch / "damaged.pt2")
    with (scratch / "damaged.pt2").open("r+b") as file:
        file.seek(20_000_000)
        file.write(bytes(64))
    np.savez(scratch / "samples.npz", x=np.zeros((4, 224, 224, 3), np.float32))
    (scratch / "recipe.json").write_text('{"targets": [{"module_path": "layer3.0.cnov1"}]}')

    source, samples = f"hf:{MODEL}", ("--calibration", photos / "calibration.csv")
    cases = {
        "a damaged model": ((scratch / "damaged.pt2", *samples), "is damaged"),
        "samples of the wrong shape": (
            (source, "--calibration", scratch / "samples.npz"),
            "takes [N, 3, 224, 224]",
        ),
        "a misspelt target": (
            (source, *samples, "--recipe", scratch / "recipe.json"),
            'Did you mean "layer3.0.conv1"',
        ),
    }
    before = set(scratch.iterdir())
    for name, (arguments, message) in cases.items():
        result = programs.run("compress", *arguments, "--output", scratch / "bundle")
        clear = result.code == 2 and message in result.errors
        table.holds(f"{name}: clear error, no bundle", clear and set(scratch.iterdir()) == before)


def check_saturation(context):
    """Verifies bundles on an emulated Haswell, which has AVX2 but no VNNI."""
    programs, photos, scratch, table = (
        context.programs,
        context.photos,
        context.scratch,
        context.table,
    )
    emulator = shutil.which("qemu-x86_64")
    if emulator is None:
        table.row("needs qemu-x86_64 (Debian: qemu-user)", "", outcome="skipped")
        return
    for preset in ("default", "thorough", "full-range"):
        arguments = ("--calibration", photos / "calibration.csv", "--preset", preset)
        arguments += ("--max-drop", "none")  # this processor may saturate too
        programs.succeed("compress", f"hf:{MODEL}", *arguments, "--output", scratch / preset)
        command = [emulator, "-cpu", "Haswell", programs.cli, "verify", scratch / preset, "--json"]
        result = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        loss = result["simulated_sqnr_db"] - result["sqnr_db"]
        if preset != "full-range":
            table.at_most(f"{preset}: dB lost on AVX2 without VNNI", loss, 1)
        else:
            table.at_least("full range: dB lost there, to show the check can fail", loss, 1)
            table.holds("full range: verify warns", "saturate" in " ".join(result["warnings"]))
