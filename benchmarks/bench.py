"""Bitpress, torchao and ONNX Runtime's quantizer side by side, in one run."""

import argparse
import importlib
import os
import re
import sys
import tempfile
from importlib import metadata
from pathlib import Path

from measuring import THREADS, Bench

TESTS = Path(__file__).parents[1] / "tests"
sys.path += [str(TESTS / "acceptance"), str(TESTS / "support")]

# Each part is the function measure_NAME of its module.
PARTS = {
    "static_flow": ("whole", "samples"),
    "tuned_flow": ("mobilenet",),
    "file_memory": ("memory",),
    "calibration_cost": ("window", "observers", "changes"),
    "exported_files": ("resnet18", "resnet50", "vit", "distilbert"),
    "text_flow": ("text",),
    "large_model": ("large",),
    "deep_graph": ("deep",),
}


def describe_machine() -> str:
    processor = Path("/proc/cpuinfo").read_text()
    name = re.search(r"model name\s*: (.*)", processor)
    features = [f for f in ("avx2", "avx512f", "avx512_vnni", "amx_int8") if f in processor.split()]
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    libraries = (f"{name} {metadata.version(name)}" for name in ("torch", "onnxruntime"))
    return (
        f"{name[1] if name else 'Unknown processor'} ({', '.join(features)}), "
        f"{len(os.sched_getaffinity(0))} cores, {memory:.0f} GiB; {', '.join(libraries)}"
    )


def main() -> int:
    from suite import Context, add_arguments, data_folder

    modules = {name: module for module, names in PARTS.items() for name in names}
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    add_arguments(parser, modules)
    parser.add_argument("--rounds", type=int, default=3, help="turns that each contender takes")
    options = parser.parse_args()
    data = data_folder(parser, options, modules)
    if options.rounds < 1:
        parser.error("--rounds must be 1 or more")
    if len(os.sched_getaffinity(0)) < max(THREADS):
        parser.error(f"the benchmarks need {max(THREADS)} cores")

    os.environ["BITPRESS_KEEP_CALIBRATIONS"] = "0"  # so that every time includes one
    from judge import Programs
    from peers import TORCHAO
    from table import Table

    print(f"{describe_machine()}, torchao {TORCHAO}")
    print(f"Each figure is the median of {options.rounds} rounds, with the lowest and highest.")
    programs, table = Programs(options.build.resolve() / "bin"), Table(width=20)
    for name in options.name or modules:
        measure = getattr(importlib.import_module(modules[name]), f"measure_{name}")
        with tempfile.TemporaryDirectory() as scratch:
            context = Context(programs, data, Path(scratch), table.section(name))
            measure(Bench(context, options.rounds))
    return int(table.finish())


if __name__ == "__main__":
    sys.exit(main())
