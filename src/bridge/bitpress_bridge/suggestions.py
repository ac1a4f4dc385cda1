"""Finds the architectures whose weights have the stored names and shapes.

Building all 1,400 would take minutes. So one member of each family is built, and then the members
of the few families whose names look most like the stored ones. Shapes are cached on the disk.
"""

import contextlib
import importlib
import json
import re
import zlib
from pathlib import Path
from typing import Any, cast

from .architectures import Architecture, families_in, installed_libraries
from .protocol import report
from .state import Shapes, best_prefixes, under, unwrapped

FAMILIES_TO_SEARCH = 4  # in each library
LEAST_LIKENESS = 0.15
NEAR_MISSES = 3


def cached_shapes(architecture: Architecture, cache: Path) -> Shapes:
    """A file starts with its checksum, so that a damaged or half-written one is made again."""
    version = importlib.import_module(architecture.library).__version__
    file = cache / f"{architecture.library}-{version}" / f"{architecture.name}.json"
    with contextlib.suppress(OSError, ValueError, TypeError):
        checksum, stored = json.loads(file.read_text())
        if checksum == checksum_of(stored):
            return cast(Shapes, stored)
    try:
        shapes = architecture.shapes()
    except Exception:  # it needs a package that is absent, so it could not be chosen either
        return {}
    with contextlib.suppress(OSError):  # without the cache it is only slower
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps([checksum_of(shapes), shapes]))
    return shapes


def checksum_of(shapes: Shapes) -> int:
    return zlib.crc32(json.dumps(shapes).encode())


def likeness(stored: Shapes, expected: Shapes) -> float:
    """From 0 to 1, by the names alone, with their numbers left out."""
    ours, theirs = ({re.sub(r"\d+", "#", name): () for name in s} for s in (stored, expected))
    inside = set(under(best_prefixes(ours, theirs)[0], ours))
    return len(inside & set(theirs)) / max(len(ours) + len(set(theirs) - inside), 1)


def likely_architectures(stored: Shapes, cache: Path) -> list[Architecture]:
    families = [
        [Architecture(library, name) for name in names]
        for library in installed_libraries()
        for names in families_in(library)
        if names
    ]
    scored = []
    for done, family in enumerate(families):
        report("comparing_families", done, len(families))
        plainest = min(family, key=lambda member: len(member.name))
        scored.append((likeness(stored, cached_shapes(plainest, cache)), family))
    scored.sort(key=lambda pair: -pair[0])

    likely = []
    for library in installed_libraries():
        own = [(score, family) for score, family in scored if family[0].library == library]
        for score, family in own[:FAMILIES_TO_SEARCH]:
            if score >= max(LEAST_LIKENESS, own[0][0] * 0.6):
                likely += family
    return likely


def suggest(shapes: dict[str, list[int]], cache: str) -> list[dict[str, Any]]:
    """Every architecture that fits; if none does, the nearest few with their number of faults."""
    if not installed_libraries():
        raise ModuleNotFoundError(name="timm")
    stored = {unwrapped(name): shape for name, shape in shapes.items()}
    candidates = likely_architectures(stored, Path(cache))
    faults = {}
    for done, candidate in enumerate(candidates):
        report("comparing_architectures", done, len(candidates))
        if usual := cached_shapes(candidate, Path(cache)):
            faults[candidate] = candidate.fit(stored, usual)[1].faults
    ranked = sorted(faults, key=lambda a: (faults[a], len(a.name), a.library != "torchvision"))
    near = [a for a in ranked[:NEAR_MISSES] if faults[a] < len(stored) / 2]
    chosen = [a for a in ranked if faults[a] == 0] or near
    return [{"name": str(a), "faults": faults[a]} for a in chosen]
