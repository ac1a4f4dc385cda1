from typing import Any

import numpy as np


def answer(model: dict[str, Any], calls: list[Any]) -> None:
    """The best span of at most 30 tokens in any of the passage's windows."""
    found = []
    for (starts, ends, *_), context in calls:
        encoding = context["encoding"]
        tokens = np.flatnonzero([part == 1 for part in encoding.sequence_ids])
        if len(tokens) == 0:
            raise SystemExit("Give the question, and then the passage.")
        scores = np.add.outer(starts[0, tokens], ends[0, tokens])
        lengths = tokens[None] - tokens[:, None]
        scores[(lengths < 0) | (lengths >= 30)] = -np.inf
        first, last = tokens[list(np.unravel_index(scores.argmax(), scores.shape))]
        text = context["texts"][1][encoding.offsets[first][0] : encoding.offsets[last][1]]
        found.append((scores.max(), text.strip()))
    print(max(found)[1])
