"""Real pretrained models on real photos, judged by PyTorch and ONNX Runtime themselves."""

import argparse
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

MODELS = {"resnet18": "timm/resnet18.a1_in1k", "resnet50": "timm/resnet50.a1_in1k"}


def main():
    parser = argparse.ArgumentParser(prog="./run acceptance", description=__doc__)
    names = [*MODELS, "window", "errors", "saturation"]
    parser.add_argument("name", nargs="?", choices=names, help="one part; default: all")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument(
        "--data",
        type=Path,
        default=Path(__file__).parents[3] / "shared" / "data",
        help="imagenet-sample, with calibration.csv and evaluation.csv, or the folder above it",
    )
    options = parser.parse_args()
    photos = options.data.resolve()
    photos = photos if (photos / "calibration.csv").exists() else photos / "imagenet-sample"
    if not (photos / "calibration.csv").exists():
        parser.error(f"{photos} has no calibration.csv; give the photos' folder with --data")

    import behaviour
    import image_models
    from judge import Programs
    from table import Table

    programs, table = Programs(options.build / "bin"), Table()
    for name in [options.name] if options.name else names:
        with tempfile.TemporaryDirectory() as scratch:
            context = (programs, photos, Path(scratch), table.section(name))
            if name in MODELS:
                image_models.check(MODELS[name], *context)
            else:
                getattr(behaviour, f"check_{name}")(MODELS["resnet18"], *context)
    return table.finish()


if __name__ == "__main__":
    sys.exit(main())
