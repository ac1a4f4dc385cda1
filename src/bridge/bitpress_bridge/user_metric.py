"""The user's own metric. docs/tasks.md says what it gets and returns."""

import contextlib
import json
import math
import time
import traceback
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from .protocol import Refusal, one_sentence
from .user_code import run_file

DRAWS, FEWEST_DRAWS = 200, 20
SECONDS_FOR_DRAWS = 3
SETTINGS = ("higher_is_better", "is_share")
RESERVED = ("sqnr_db", "max_abs_error", "cosine", "neighbour_overlap")
RESERVED_ENDINGS = ("_interval", "_change", "agreement")


class Metric:
    file: Path
    function: Callable[..., Any]
    name: str


def failure(error: BaseException) -> Refusal:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if Path(frame.filename) == Metric.file]
    place = f"{Metric.file.name}, line {lines[-1]}" if lines else Metric.file.name
    return Refusal("metric_failed", f"{place}: {one_sentence(error)}")


def load_metric(file: str, function: str) -> bool:
    Metric.file, Metric.name = Path(file), f"{Path(file).name}:{function}"
    try:
        found = getattr(run_file(Metric.file), function, None)
    except ModuleNotFoundError:
        raise
    except (Exception, SystemExit) as error:
        raise failure(error) from error
    if not callable(found):
        raise Refusal("bad_metric", f"{Metric.file.name} has no function {function}.")
    Metric.function = found
    return True


def stacked(rows: list[Any]) -> Any:
    """One array if the samples' are of one shape, and otherwise the list."""
    are_arrays = all(isinstance(row, np.ndarray | np.generic) for row in rows)
    return np.stack(rows) if are_arrays and len({row.shape for row in rows}) == 1 else rows


def read_samples(folder: Path) -> tuple[dict[str, Any], Any]:
    """Each line of index.jsonl is a sample, whose arrays are ranges of the file values.bin."""
    values = np.fromfile(folder / "values.bin", np.uint8)

    def restored(entry: Any) -> Any:
        if isinstance(entry, dict) and "dtype" in entry:
            count = math.prod(entry["shape"])
            array = np.frombuffer(values, entry["dtype"], count, entry["offset"])
            return array.reshape(entry["shape"])
        if isinstance(entry, dict):
            return {key: restored(value) for key, value in entry.items()}
        return entry

    lines = (folder / "index.jsonl").read_bytes().splitlines()
    samples = [restored(json.loads(line)) for line in lines]
    names = samples[0]["outputs"]
    outputs = {name: stacked([sample["outputs"][name] for sample in samples]) for name in names}
    labels = [sample["label"] for sample in samples]
    return outputs, None if all(label is None for label in labels) else stacked(labels)


def call(outputs: dict[str, Any], labels: Any, chosen: np.ndarray) -> dict[str, Any]:
    def picked(rows: Any) -> Any:
        return rows[chosen] if isinstance(rows, np.ndarray) else [rows[i] for i in chosen]

    given = {name: picked(rows) for name, rows in outputs.items()}
    returned = Metric.function(
        given if len(given) > 1 else next(iter(given.values())),
        None if labels is None else picked(labels),
    )
    own = Metric.name.rpartition(":")[2]
    return dict(returned) if isinstance(returned, Mapping) else {own: returned}


def checked_numbers(returned: dict[str, Any]) -> dict[str, float]:
    numbers = {}
    for name, value in returned.items():
        if str(name) in RESERVED or str(name).endswith(RESERVED_ENDINGS):
            raise Refusal("bad_metric", f"{Metric.name} returned {name}, a name that is taken.")
        with contextlib.suppress(TypeError, ValueError, RuntimeError):
            numbers[str(name)] = float(value)
        if not math.isfinite(numbers.get(str(name), math.nan)):
            raise Refusal("bad_metric", f"{Metric.name} returned {value!r:.60} as {name}.")
    if not numbers:
        raise Refusal("bad_metric", f"{Metric.name} returned no number.")
    return numbers


def score(folder: str, count: int) -> dict[str, Any]:
    """The numbers on all the samples, and on bootstrap draws, which are the same for any model."""
    outputs, labels = read_samples(Path(folder))
    try:
        returned = call(outputs, labels, np.arange(count))
    except (Exception, SystemExit) as error:
        raise failure(error) from error
    higher, is_share = (returned.pop(key, getattr(Metric.function, key, None)) for key in SETTINGS)
    numbers = checked_numbers(returned)
    if higher is None:
        raise Refusal("bad_metric", f"{Metric.name} does not say whether higher is better.")
    random, deadline = np.random.default_rng(0), time.monotonic() + SECONDS_FOR_DRAWS
    draws: list[list[float] | None] = []
    while len(draws) < DRAWS and (len(draws) < FEWEST_DRAWS or time.monotonic() < deadline):
        draws.append(None)
        with contextlib.suppress(Exception):  # a draw may lack a class that the metric needs
            drawn = checked_numbers(call(outputs, labels, random.integers(count, size=count)))
            draws[-1] = [drawn[name] for name in numbers]
    return {
        "names": list(numbers),
        "values": list(numbers.values()),
        "draws": draws,
        "higher_is_better": bool(higher),
        "is_share": None if is_share is None else bool(is_share),
    }
