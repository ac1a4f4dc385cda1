"""Keep translations/*.ts in step with the sources. `./run translations` calls this."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).parents[1]
CATALOGUES = sorted((ROOT / "translations").glob("*.ts"))
# What the program fills in, or looks for in the text.
FIXED_PARTS = re.compile(r"%L?\d|%s|\*\.[\w.]+")


def update(catalogues: list[Path]) -> None:
    """Adds the sources' new texts as unfinished, and drops those that are gone."""
    # The engine's messages are ids, which the window looks up with qtTrId.
    command = ["lupdate6", "-I", "src", "-tr-function-alias", "QT_TRID_NOOP+=msg", "-no-obsolete"]
    command += ["-locations", "none", "src/engine", "src/ui", "-ts", *map(str, catalogues)]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)


def faults_in(catalogue: Path) -> Iterator[str]:
    for message in ElementTree.parse(catalogue).iter("message"):
        english = message.get("id") or message.findtext("source") or ""
        for translation in message.iter("translation"):
            forms = [form.text or "" for form in list(translation) or [translation]]
            if translation.get("type") == "unfinished" or not all(forms):
                yield f"{catalogue.name} lacks {english!r}"
            elif any(
                set(FIXED_PARTS.findall(form)) != set(FIXED_PARTS.findall(english))
                for form in forms
            ):
                yield f"{catalogue.name} has other placeholders or endings for {english!r}"


def translation_faults() -> list[str]:
    """As the catalogues would be after an update, which is not made."""
    with tempfile.TemporaryDirectory() as scratch:
        copies = [Path(shutil.copy(catalogue, scratch)) for catalogue in CATALOGUES]
        update(copies)
        return [fault for copy in copies for fault in faults_in(copy)]


if __name__ == "__main__":
    update(CATALOGUES)
    print("\n".join(translation_faults()) or "Everything is translated.")
