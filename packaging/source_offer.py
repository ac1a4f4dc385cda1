"""The source, and the directions to it, that the GPL and the LGPL ask an installer to carry."""

import re
import subprocess
import tarfile
from collections.abc import Iterable
from pathlib import Path

from conda_packages import Package

ROOT = Path(__file__).parents[1]
COPYLEFT = re.compile(r"GPL|MPL")
SOURCE_ARCHIVE = re.compile(r"https?://\S+\.(?:tar\.[gxb]z2?|tgz)")
# A rendered recipe also lists the binary packages that it was built with.
BINARY_PACKAGE = re.compile(r"/(noarch|linux-64)/")


def source_addresses(package: Package) -> list[str]:
    recipe = package.unpacked / "info/recipe"
    rendered = [*recipe.glob("rendered_recipe.yaml"), *recipe.glob("meta.yaml")]
    found = {url for file in rendered for url in SOURCE_ARCHIVE.findall(file.read_text())}
    if addresses := sorted(url for url in found if not BINARY_PACKAGE.search(url)):
        return addresses
    raise SystemExit(f"{package.name} is under {package.licence}, but {recipe} names no source.")


def add_as_root(archive: tarfile.TarFile, path: Path, name: str) -> None:
    def anonymous(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        entry.uid = entry.gid = 0
        entry.uname = entry.gname = "root"
        return entry

    archive.add(path, name, filter=anonymous)


def write_source_offer(packages: Iterable[Package], folder: Path) -> None:
    folder.mkdir(parents=True)
    # The files as they were built, which `git archive` would not give for an edited checkout.
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    with tarfile.open(folder / "bitpress.tar.xz", "w:xz") as archive:
        for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0")[:-1]:
            if (ROOT / name).exists():
                add_as_root(archive, ROOT / name, f"bitpress/{name}")
    lines = [(ROOT / "LICENSES/source-offer.txt").read_text()]
    with tarfile.open(folder / "recipes.tar.xz", "w:xz") as archive:
        for package in packages:
            if COPYLEFT.search(package.licence):
                add_as_root(archive, package.unpacked / "info/recipe", package.name)
                lines.append(f"{package.name} {package.version} ({package.licence})")
                lines += (f"    {address}" for address in source_addresses(package))
    (folder / "README.txt").write_text("\n".join(lines) + "\n")
