"""Real pretrained models on real data, judged by PyTorch and ONNX Runtime themselves."""

import argparse
import importlib
import os
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from table import Table

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

# Each part is the function check_NAME of its module.
PARTS = {
    "image_models": ("resnet18", "resnet50"),
    "behaviour": ("window", "errors", "saturation"),
    "desktop": ("start", "filter"),
    "hub_models": ("vit", "distilbert", "minilm", "distilgpt2"),
    "bare_weights": ("weights", "refusals", "browsing"),
    "versions": ("versions",),
    "schemes": ("preset", "static_text", "dynamic_vit", "weight_only", "pruning"),
    "repairs": (
        *("thorough_resnet18", "thorough_resnet50", "thorough_vit", "thorough_distilbert"),
        *("int4", "gptq"),
    ),
    "pairing": ("pairing",),
    "analysis": ("sensitivity", "search"),
    "breadth": ("architectures", "large"),
    "policies": ("versatil",),
    "robot": ("robot",),
    "executorch_files": ("resnet18_pte", "small_pte"),
}


@dataclass
class Context:
    programs: object
    data: Path
    scratch: Path
    table: Table

    @property
    def photos(self):
        return self.data / "imagenet-sample"

    def window_environment(self):
        return os.environ | ({} if "DISPLAY" in os.environ else {"QT_QPA_PLATFORM": "offscreen"})


def main():
    modules = {name: module for module, names in PARTS.items() for name in names}
    parser = argparse.ArgumentParser(prog="./run acceptance", description=__doc__)
    parser.add_argument("name", nargs="*", metavar="NAME", help=f"any of: {', '.join(modules)}")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument(
        "--data",
        type=Path,
        default=Path(__file__).parents[3] / "shared" / "data",
        help="the folder that holds imagenet-sample, sst2, wikitext2 and robot",
    )
    options = parser.parse_args()
    data = options.data.resolve()
    data = data.parent if data.name == "imagenet-sample" else data
    if unknown := set(options.name) - set(modules):
        parser.error(f"there is no part {min(unknown)}; choose from: {', '.join(modules)}")
    if not (data / "imagenet-sample").exists():
        parser.error(f"{data} has no imagenet-sample; give the data's folder with --data")

    from judge import Programs

    programs, table = Programs(options.build / "bin"), Table()
    for name in options.name or modules:
        check = getattr(importlib.import_module(modules[name]), f"check_{name}")
        with tempfile.TemporaryDirectory() as scratch:
            check(Context(programs, data, Path(scratch), table.section(name)))
    return table.finish()


if __name__ == "__main__":
    sys.exit(main())
