from typing import Any

import numpy as np


def answer(model: dict[str, Any], calls: list[Any]) -> None:
    outputs, context = calls[0]
    shares = outputs[0][0].astype(float)
    if shares.min() < 0 or abs(shares.sum() - 1) > 0.02:  # they are logits
        shares = np.exp(shares - shares.max())
        shares /= shares.sum()
    names = dict(enumerate(model["class_names"]))
    best = np.argsort(-shares, kind="stable")[:3]
    print(f"{context['name']}:", "; ".join(f"{names.get(i, i)} {shares[i]:.1%}" for i in best))
