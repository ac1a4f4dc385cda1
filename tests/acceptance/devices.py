"""Bundles on other machines' runtimes, through a real sshd on loopback."""

import subprocess
import sys

from arm_root import arm_python
from classifiers import RESNET18
from defaults import MOBILE, SMOLLM, unlabelled_photos
from hub_models import DISTILBERT
from ssh_server import ssh_server
from versatil_runs import versatil_python
from versions import conda_environment


def check_verifies(context, server, what, bundle, python):
    result = context.programs.run(
        "verify", bundle, "--device", server.address(python), env=server.environment()
    )
    found = result.json
    if result.code != 0:
        context.table.holds(f"{what}: {result.errors.strip().splitlines()[-2:]}", False)
        return None
    figures = f"{found['sqnr_db']:.1f} dB, {found['simulated_sqnr_db']:.1f} expected"
    context.table.holds(f"{what} on {found['runtime']}", found["holds"], figures)
    # A file that answers with zeros has 0 dB.
    context.table.at_least(f"{what}: the probe can show a fault, dB", found["simulated_sqnr_db"], 6)
    return found["runtime"]


def check_aarch64(context):
    """Under emulation, so it says nothing about speed."""
    photos = ("--calibration", unlabelled_photos(context))
    sentences = ("--calibration", context.data / "sst2/calibration.tsv")
    with ssh_server() as server:
        for name, samples in (
            (RESNET18, photos),
            (MOBILE[1], photos),
            (DISTILBERT, sentences),
            (SMOLLM, ()),
        ):
            title = name.split("/")[1][:12]
            bundle = context.scratch / title
            context.programs.succeed("compress", f"hf:{name}", *samples, "-o", bundle)
            runtime = check_verifies(context, server, title, bundle, arm_python())
            context.table.holds(f"{title}: that is an Arm build", "aarch64" in (runtime or ""))


def check_device_runtimes(context):
    """The oldest Python that the runner allows, and the formats that the tests leave out."""
    example = context.programs.folder / "../share/bitpress/example"
    oldest = conda_environment("python38", "python=3.8", "pip")
    subprocess.run([oldest, "-m", "pip", "install", "--quiet", "onnxruntime"], check=True)
    with ssh_server() as server:
        for form, python in (("onnx", oldest), ("pt2", sys.executable), ("pte", versatil_python())):
            result = context.programs.run(
                *(
                    "compress",
                    example / "fashion.pt2",
                    "--calibration",
                    example / "calibration.npz",
                ),
                *("--format", form, "--python", python if form == "pte" else sys.executable),
                *("--device", server.address(python), "-o", context.scratch / form),
                env=server.environment(),
            )
            latency = result.json.get("latency") or {"runtime": result.errors[-300:]}
            context.table.holds(
                f"{form} is verified and timed on {latency['runtime']}", result.code == 0
            )
        left = [*(server.folder / "home").iterdir()]
        context.table.holds("nothing is left in the home folder", not left, str(left))
