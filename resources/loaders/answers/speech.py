import itertools
from typing import Any


def answer(model: dict[str, Any], calls: list[Any]) -> None:
    """Greedy CTC decoding: a run of one class writes its text once, and the blank writes none."""
    frames = []
    for outputs, context in calls:
        classes = outputs[0][0].argmax(-1)
        start, end = (round(share * len(classes)) for share in context["kept"])
        frames += list(classes[start:end])
    print(*"".join(model["alphabet"][index] for index, _ in itertools.groupby(frames)).split())
