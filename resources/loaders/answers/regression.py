from typing import Any


def answer(model: dict[str, Any], calls: list[Any]) -> None:
    outputs, context = calls[0]
    print(f"{context['name']}:", *(f"{value:.6g}" for value in outputs[0][0].flat))
