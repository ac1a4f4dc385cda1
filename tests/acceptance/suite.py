"""What the acceptance suite and the benchmarks share: their arguments, and a part's context."""

import argparse
import os
import shutil
import subprocess
import sys
import textwrap
import time
from dataclasses import dataclass
from pathlib import Path

from table import Table


def python_with(name, *packages, shares_torch=False, without=()):
    """The interpreter of an environment of its own, which is made once."""
    folder = Path(os.environ["BITPRESS_TOOLS"], f"{name}-environment")
    if not (folder / "complete").exists():
        shared = ["--system-site-packages"] if shares_torch else []
        subprocess.run([sys.executable, "-m", "venv", "--clear", *shared, folder], check=True)
        subprocess.run([folder / "bin/pip", "install", "--quiet", *packages], check=True)
        for package in without:
            subprocess.run(
                [folder / "bin/pip", "uninstall", "--yes", "--quiet", package], check=True
            )
        (folder / "complete").touch()
    return folder / "bin/python"


@dataclass
class Context:
    programs: object
    data: Path
    scratch: Path
    table: Table

    @property
    def photos(self):
        return self.data / "imagenet-sample"

    def install(self, runtime):
        """The folder of an optional runtime, which Bitpress installs for itself and then finds."""
        os.environ["BITPRESS_DATA"] = str(Path(os.environ["BITPRESS_TOOLS"], "data"))
        return Path(self.programs.succeed(f"install-{runtime}")["folder"])

    def compress_and_judge(self, model, calibration, evaluation, *arguments):
        """With no option but the samples. Gives the report, and leaves scratch / "bundle"."""
        samples = ("--calibration", self.data / calibration, "--evaluation", self.data / evaluation)
        start = time.monotonic()
        report = self.programs.succeed(
            "compress", model, *samples, *arguments, "-o", self.scratch / "bundle"
        )
        if kept := os.environ.get("BITPRESS_KEEP_BUNDLES"):
            shutil.copytree(
                self.scratch / "bundle", Path(kept, self.table.name), dirs_exist_ok=True
            )
        quality, size = report["quality"], report["size_bytes"] / report["float_size_bytes"]
        self.table.row(
            "seconds, layers raised", f"{time.monotonic() - start:.0f}, {len(quality['raised'])}"
        )
        self.table.row(
            "size and speed over float", f"{size:.3f}, {report['latency']['speedup']:.2f}"
        )
        self.table.row(f"verdict by {quality['measure']}", f"{quality['loss']:.2f}")
        for name, value in report["evaluation"]["metrics"].items():
            before = report["evaluation"]["float_metrics"].get(name)
            shown = " to ".join(f"{x:.4f}" for x in (value if isinstance(value, list) else [value]))
            if not name.endswith("_interval") or name.endswith("_change_interval"):
                self.table.row(name, shown if before is None else f"{before:.4f} → {shown}")
        return report

    def run_example(self, *arguments):
        """The bundle's loading example, in an environment with only the packages that it names."""
        from task_judges import run_example

        packages = ("numpy", "onnxruntime", "pillow", "tokenizers<1", "soundfile", "soxr")
        python = (
            python_with("generating-example", *packages, "transformers", "jinja2")
            if (self.scratch / "bundle/config.json").exists()
            else python_with("example", *packages)
        )
        printed = run_example(self.scratch / "bundle", *arguments, python=python)
        print(textwrap.indent(printed, "    "), end="")
        return printed

    def window_environment(self):
        return os.environ | ({} if "DISPLAY" in os.environ else {"QT_QPA_PLATFORM": "offscreen"})


def add_arguments(parser, parts):
    parser.add_argument("name", nargs="*", metavar="NAME", help=f"any of: {', '.join(parts)}")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument(
        "--data",
        type=Path,
        default=Path(__file__).parents[3] / "shared" / "data",
        help="the folder that holds imagenet-sample and the other sets that docs/results.md lists",
    )


def data_folder(parser, options, parts):
    """Ends the program if a part or the data is missing."""
    data = options.data.resolve()
    data = data.parent if data.name == "imagenet-sample" else data
    if unknown := set(options.name) - set(parts):
        parser.error(f"there is no part {min(unknown)}; choose from: {', '.join(parts)}")
    if not (data / "imagenet-sample").exists():
        parser.error(f"{data} has no imagenet-sample; give the data's folder with --data")
    return data
