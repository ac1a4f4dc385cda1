from typing import Any

import numpy as np


def answer(model: dict[str, Any], calls: list[Any]) -> None:
    outputs, context = calls[0]
    logits = outputs[0][0, context.get("length", 0) - 1].astype(float)
    shares = np.exp(logits - logits.max())
    decode = context.get("decode", str)
    for token in np.argsort(-shares)[:5]:
        print(f"{decode([int(token)])!r} {shares[token] / shares.sum():.1%}")
