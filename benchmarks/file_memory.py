"""The peak memory of loading and running ResNet-18's weight-only files, as `compare` reports it."""

from classifiers import RESNET18
from measuring import MIB, Bench, ratios
from resnet_files import held_out_photos, photo_table

PRESETS = ("float", "half", "weights", "smallest")


def measure_memory(bench: Bench) -> None:
    programs = bench.context.programs
    bundles = [bench.scratch / preset for preset in PRESETS]
    for bundle in bundles:
        options = ("--preset", bundle.name, "--max-drop", "none", "--output", bundle)
        programs.succeed(
            "compress", f"hf:{RESNET18}", "--calibration", photo_table(bench), *options
        )
    command = ("compare", *bundles, "--evaluation", held_out_photos(bench))
    rounds = [programs.succeed(*command)["models"] for _ in range(bench.rounds)]
    peaks = [
        [model["peak_memory_bytes"] / MIB for model in same] for same in zip(*rounds, strict=True)
    ]
    bench.show("float: MiB", peaks[0])
    for preset, series in zip(PRESETS[1:], peaks[1:], strict=True):
        bench.at_most(f"{preset}: memory over float's", ratios(series, peaks[0]), 1)
