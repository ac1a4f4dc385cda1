"""Bare weights, in an architecture of torchvision's or timm's."""

import difflib

from .architectures import LIBRARIES, Architecture, families_in, installed_libraries
from .loaded import Loaded
from .protocol import Refusal
from .state import load_into, read_weights, shapes_of


def candidates_for(text: str) -> list[Architecture]:
    """ "timm:resnet18" is one architecture; "resnet18" is one in each library that has it."""
    library, _, name = text.strip().lower().rpartition(":")
    libraries = [library] if library in LIBRARIES else installed_libraries() or ["torchvision"]
    found = [a for a in (Architecture(library, name) for library in libraries) if a.exists()]
    if found:
        return found
    names = sorted({n for library in libraries for family in families_in(library) for n in family})
    near = difflib.get_close_matches(name, names)
    raise Refusal("unknown_architecture", f"{text} ({', '.join(near)}?)" if near else text, " ")


def load(architecture: str, weights: str, allow_unexpected: bool) -> Loaded:
    stored = read_weights(weights)
    fits = {a: a.fit(shapes_of(stored), a.shapes()) for a in candidates_for(architecture)}
    chosen = min(fits, key=lambda candidate: fits[candidate][1].faults)
    loaded = chosen.describe(**fits[chosen][0])
    load_into(loaded, stored, allow_unexpected=allow_unexpected)
    loaded.tell("usual_preprocessing", str(chosen))
    return loaded
