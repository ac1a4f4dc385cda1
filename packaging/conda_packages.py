"""The packages of a conda environment, from its own records."""

import json
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    licence: str
    depends: tuple[str, ...]
    files: frozenset[str]
    unpacked: Path  # in the package cache, which alone has the licences' texts


def installed_packages(prefix: Path) -> dict[str, Package]:
    records = (json.loads(file.read_text()) for file in prefix.glob("conda-meta/*.json"))
    return {
        record["name"]: Package(
            name=record["name"],
            version=record["version"],
            licence=record.get("license", ""),
            depends=tuple(spec.split()[0] for spec in record["depends"]),
            files=frozenset(record["files"]),
            unpacked=Path(record["link"]["source"]),
        )
        for record in records
    }


def with_dependencies(names: Iterable[str], installed: dict[str, Package]) -> list[Package]:
    found = list(names)
    for name in found:
        # What is not installed is a virtual package, such as __glibc.
        found += sorted(set(installed[name].depends).intersection(installed).difference(found))
    return [installed[name] for name in sorted(found)]


def write_licences(packages: Iterable[Package], folder: Path) -> None:
    """A folder of texts for each package, and a list of them all."""
    folder.mkdir(parents=True, exist_ok=True)
    lines = ["The runtime is made of these packages, as conda-forge built them.", ""]
    for package in packages:
        lines.append(f"{package.name:<28} {package.version:<14} {package.licence}")
        for texts in package.unpacked.glob("[is]*/licenses"):  # under info or share
            place = folder / package.name
            shutil.copytree(texts, place, copy_function=shutil.copyfile, dirs_exist_ok=True)
    (folder / "packages.txt").write_text("\n".join(lines) + "\n")
