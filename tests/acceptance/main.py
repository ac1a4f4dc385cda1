"""Real pretrained models on real data, judged by PyTorch and ONNX Runtime themselves."""

import argparse
import importlib
import os
import sys
import tempfile
import time
import traceback
from pathlib import Path

from suite import Context, add_arguments, data_folder
from table import Table

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

# Each part is the function check_NAME of its module.
PARTS = {
    "image_models": ("resnet18", "resnet50"),
    "defaults": (
        *("mobile", "healthy", "default_vit", "smollm", "other_families"),
        *("smallest", "smallest_language"),
    ),
    "budgets": ("budgets",),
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
    "learning": (
        *("learned_small", "learned_large", "learned_efficientnet"),
        *("learned_resnet18", "learned_resnet50", "learned_smollm", "auto_round"),
        *("pruned_distilbert", "pruned_resnet50"),
    ),
    "pairing": ("pairing",),
    "analysis": ("sensitivity", "search"),
    "breadth": ("architectures", "large"),
    "operators": ("operators",),
    "any_model": ("torchvision", "lstm", "bart"),
    "vision_tasks": ("detr", "segmenter"),
    "language_tasks": ("wav2vec2", "stsb", "squad", "wnut"),
    "generation": ("greedy", "chat", "chat_int4", "translation", "whisper", "billion"),
    "onnx_nodes": ("onnx_nodes",),
    "onnx_breadth": ("onnx_families", "onnx_large"),
    "onnx_sources": ("onnx_resnet18", "onnx_mobilenet", "onnx_distilbert", "onnx_minilm", "piper"),
    "own_metric": ("regressor",),
    "policies": ("versatil",),
    "robot": ("robot",),
    "executorch_files": ("resnet18_pte", "small_pte"),
    "devices": ("aarch64", "device_runtimes"),
    "tensorrt_files": ("tensorrt",),
    "openvino_files": ("openvino",),
    "gguf_files": ("gguf_smollm",),
    "manual": ("manual", "released_manual", "slurm", "fetched"),
    "installers": ("installers",),
}


def main():
    modules = {name: module for module, names in PARTS.items() for name in names}
    parser = argparse.ArgumentParser(prog="./run acceptance", description=__doc__)
    add_arguments(parser, modules)
    options = parser.parse_args()
    data = data_folder(parser, options, modules)

    os.environ["BITPRESS_KEEP_CALIBRATIONS"] = "0"  # so that every time includes one
    from judge import Programs

    programs, table = Programs(options.build / "bin"), Table()
    for name in options.name or modules:
        check = getattr(importlib.import_module(modules[name]), f"check_{name}")
        start = time.monotonic()
        with tempfile.TemporaryDirectory() as scratch:
            try:
                check(Context(programs, data, Path(scratch), table.section(name)))
            except Exception:  # the other parts take hours, and do not depend on this one
                traceback.print_exc()
                table.holds("runs to its end", False)
        table.section(name).row("minutes in all", f"{(time.monotonic() - start) / 60:.1f}")
    return table.finish()


if __name__ == "__main__":
    sys.exit(main())
