"""Runs the manual's commands as they stand, in a folder with the files that they name."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import timm
import torch
from outside_build import build_example

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# In an order in which each finds what the earlier ones wrote. `versatil` has the policies' own.
PAGES = (
    *("docs/command-line.md", "README.md", "docs/examples.md", "docs/compare.md"),
    *("docs/diagnosis.md", "docs/bundles.md", "docs/quality.md", "docs/onnx.md"),
)
PHOTOS, LABELLED = 32, 96
RELEASED = "394b014"  # 0.1.0
RELEASED_PAGES = (
    *("docs/command-line.md", "README.md", "docs/image-models.md", "docs/text-models.md"),
    *("docs/compare.md", "docs/diagnosis.md", "docs/sweeps.md", "docs/bundles.md"),
)
# A sweep is cancelled as soon as a job has begun its bundle, and is then submitted again.
SWEEP = """
sbatch sweep.sh
until ls -A sweep 2>/dev/null | grep -qv '[.]json$'; do sleep 0.05; done
scancel --me
while squeue --noheader | grep -q .; do sleep 1; done
ls -A sweep | grep -v '[.]json$' >after-cancelling
sbatch --wait sweep.sh
"""


def first_lines(source, target, count):
    target.write_text("".join(source.read_text().splitlines(keepends=True)[:count]))


def furnish(context):
    folder = context.scratch
    (folder / "images").symlink_to(context.photos / "images")
    (folder / "photos").mkdir()
    for row in (context.photos / "calibration.csv").read_text().splitlines()[1 : PHOTOS + 1]:
        shutil.copy(context.photos / row.split(",")[0], folder / "photos")
    first_lines(context.photos / "evaluation.csv", folder / "labelled.csv", LABELLED + 1)
    first_lines(context.data / "sst2/dev.tsv", folder / "reviews.tsv", LABELLED + 1)
    first_lines(context.data / "wikitext2/test.txt", folder / "story.txt", 12)
    model = timm.create_model("resnet18.a1_in1k", pretrained=True).eval()
    torch.save({"state_dict": model.state_dict(), "epoch": 3}, folder / "last.ckpt")
    (folder / "run").write_text('#!/bin/sh\nshift\nexec bitpress-cli "$@"\n')
    (folder / "run").chmod(0o755)


def commands_of(language, text):
    """Each as a title and its words."""
    prefix = os.environ["BITPRESS_PREFIX"]
    if language == "sh":
        lines = text.replace("\\\n", "").splitlines()
        ours = [line for line in lines if line.startswith(("bitpress-cli", "./run cli"))]
        return [(line, ["bash", "-c", line]) for line in ours]
    if language == "bash":
        last = int(re.search(r"--array=0-(\d+)", text)[1])
        task = ["env", "SLURM_CPUS_PER_TASK=2", "SLURM_ARRAY_TASK_ID={}"]
        return [
            (f"task {index}", [*(word.format(index) for word in task), "bash", "-c", text])
            for index in range(last + 1)
        ]
    if language == "cpp":
        flags = f"-I{prefix}/include/onnxruntime/core/session -L{prefix}/lib -lonnxruntime"
        script = f'echo "$0" | x86_64-conda-linux-gnu-g++ -xc++ - {flags} -o load && ./load'
        return [("C++", ["bash", "-c", script, text])]
    return [("Python", [sys.executable, "-c", text])] if language == "python" else []


def check_manual(context):
    run_pages(context, {page: (ROOT / page).read_text() for page in PAGES})


def check_released_manual(context):
    def released(page):
        return subprocess.check_output(["git", "show", f"{RELEASED}:{page}"], cwd=ROOT, text=True)

    run_pages(context, {page: released(page) for page in RELEASED_PAGES})


def run_pages(context, pages):
    furnish(context)
    environment = os.environ | {"PATH": f"{context.programs.folder}:{os.environ['PATH']}"}
    for page, content in pages.items():
        for language, text in BLOCK.findall(content):
            for title, command in commands_of(language, text):
                done = subprocess.run(
                    command, cwd=context.scratch, env=environment, capture_output=True, check=False
                )
                if not context.table.holds(f"{Path(page).stem}: {title}"[:58], not done.returncode):
                    print(done.stderr.decode()[-1000:])


def check_slurm(context):
    """The manual's sweep, on a node without a network, two jobs at a time."""
    table, folder = context.table, context.scratch
    if os.geteuid() != 0 or not all(map(shutil.which, ("slurmctld", "slurmd", "munged", "ip"))):
        table.row("needs root, slurmctld, slurmd, munge and iproute2", "", "", "skipped")
        return
    furnish(context)
    blocks = dict(BLOCK.findall((ROOT / "docs/command-line.md").read_text()))
    (folder / "sweep.sh").write_text(blocks["bash"])
    context.programs.succeed("inspect", "hf:timm/resnet18.a1_in1k")
    apart = ("unshare", "--net", "--uts", "--pid", "--mount-proc", "--fork", "--kill-child")
    node = (sys.executable, Path(__file__).with_name("slurm_node.py"))
    path = {"PATH": f"{context.programs.folder}:{os.environ['PATH']}"}
    command = [*apart, *node, "timeout", "1800", "bash", "-c", SWEEP]
    done = subprocess.run(command, cwd=folder, env=os.environ | path, check=False)
    if not table.holds("sbatch --wait succeeds", done.returncode == 0):
        print(*(log.read_text()[-1000:] for log in folder.glob("slurm-*.out")))
        return
    left = (folder / "after-cancelling").read_text().split()
    table.holds("a cancelled sweep leaves nothing", not left, " ".join(left))
    for preset in re.search(r"presets=\((.*)\)", blocks["bash"])[1].split():
        verdict = json.loads((folder / f"sweep/{preset}.json").read_text())["quality"]["verdict"]
        verifies = context.programs.run("verify", folder / "sweep" / preset).code == 0
        table.holds(f"{preset} is kept, and verifies", verdict == "kept" and verifies)


def check_fetched(context):
    """tests/cli/test_installed.py has find_package. This builds what main has committed."""
    build, example = context.programs.folder.parent, ROOT / "resources/example"
    program = build_example(build, context.scratch / "project", git=ROOT.as_uri())
    bundle = context.scratch / "bundle"
    subprocess.run(
        [program, example / "fashion.pt2", example / "calibration.npz", bundle], check=True
    )
    context.table.holds("its bundle verifies", context.programs.run("verify", bundle).code == 0)
