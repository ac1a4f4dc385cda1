"""What Debian's policy asks of the .deb, beyond the files that both installers have."""

import gzip
import os
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).parent
COMMON_LICENCES = """
On Debian, the two licences are also /usr/share/common-licenses/GPL-3 and
/usr/share/common-licenses/Apache-2.0. The folder third-party has those of the included libraries.
"""


def last_commit(form: str) -> str:
    command = ["git", "log", "-1", f"--format={form}"]
    return subprocess.check_output(command, cwd=HERE, text=True).strip()


def maintainer() -> str:
    """The address is the packager's, under Debian's name for it, or else the last commit's."""
    return f"The Bitpress developers <{os.environ.get('DEBEMAIL') or last_commit('%ae')}>"


def write_compressed(file: Path, content: bytes) -> None:
    file.with_name(f"{file.name}.gz").write_bytes(gzip.compress(content, mtime=0))


def follow_debian_policy(usr: Path, version: str) -> None:
    """The files in `usr` are hard links into the other installer's tree, so none is changed."""
    for page in list(usr.glob("share/man/man1/*.1")):
        write_compressed(page, page.read_bytes())
        page.unlink()
    documents = usr / "share/doc/bitpress"
    changelog = (
        f"bitpress ({version}) stable; urgency=medium\n\n"
        "  * CHANGELOG.md lists the changes, and the steps to upgrade.\n\n"
        f" -- {maintainer()}  {last_commit('%cD')}\n"
    )
    write_compressed(documents / "changelog", changelog.encode())
    (documents / "copyright").unlink()
    (documents / "copyright").write_text((documents / "LICENSE").read_text() + COMMON_LICENCES)
    (usr / "share/lintian/overrides").mkdir(parents=True)
    shutil.copy(HERE / "linux/lintian-overrides", usr / "share/lintian/overrides/bitpress")
