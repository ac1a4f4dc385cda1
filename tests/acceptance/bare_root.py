"""A minimal Debian in a folder, with an ordinary user and no network. It needs root."""

import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

USER, HOME = "1500:1500", "/home/user"
# In namespaces of its own, whose mounts and processes end with it. $0 is the root's folder.
ENTER = 'mount -t proc proc "$0/proc" && mount -t tmpfs shm "$0/dev/shm" && exec "$@"'
ISOLATED = ("unshare", "--net", "--mount", "--pid", "--fork", "--kill-child")


@dataclass
class BareRoot:
    folder: Path
    mounts: str = ""

    @classmethod
    def create(cls, folder):
        command = ["debootstrap", "--variant=minbase", "bookworm", folder]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        root = cls(folder)
        root.run("useradd", "--create-home", "--uid", "1500", "user", user="0:0").check_returncode()
        return root

    def outside(self, path):
        return self.folder / str(path).lstrip("/")

    def lend(self, folder, place):
        """Shows a folder of this machine at `place` in the root, read-only."""
        self.outside(place).mkdir()
        self.mounts += shlex.join(["mount", "-o", "bind,ro", str(folder), str(self.outside(place))])
        self.mounts += " && "

    def inside(self, *command, user=USER):
        """The words that run `command` in the root."""
        settings = (f"HOME={HOME}", "PATH=/usr/sbin:/usr/bin", "LANG=C.UTF-8", "DISPLAY=:7")
        chroot = ("chroot", f"--userspec={user}", self.folder)
        return [
            *chroot,
            "/usr/bin/env",
            "-i",
            "-C",
            HOME if user == USER else "/",
            *settings,
            *command,
        ]

    def isolated(self, *command):
        words = [*ISOLATED, "sh", "-c", self.mounts + ENTER, self.folder, *command]
        return subprocess.run(list(map(str, words)), capture_output=True, text=True, check=False)

    def run(self, *command, user=USER):
        return self.isolated(*self.inside(*command, user=user))

    def files(self):
        return {str(path.relative_to(self.folder)) for path in self.folder.rglob("*")}
