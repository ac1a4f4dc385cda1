"""A real sshd on loopback, with keys and an account of its own, and an `ssh` that knows it.

As a program, it prints the device's address and the folder to put on PATH, and serves until its
standard input ends.
"""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

USER = "robot"


@dataclass
class Server:
    folder: Path
    port: int
    process: subprocess.Popen

    @property
    def scratch(self):
        """The device's folder for temporary files."""
        return self.folder / "tmp"

    def address(self, python=sys.executable):
        return f"ssh://{USER}@127.0.0.1:{self.port}{python}"

    def environment(self):
        return os.environ | {"PATH": f"{self.folder / 'bin'}{os.pathsep}{os.environ['PATH']}"}

    def drop_connections(self):
        """Kills the server's processes for its sessions, and not the commands that they started."""
        pending = [self.process.pid]
        while pending:
            pid = pending.pop()
            with contextlib.suppress(FileNotFoundError, ProcessLookupError):
                pending += map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())
                if Path(f"/proc/{pid}/comm").read_text().startswith("sshd-"):
                    os.kill(pid, signal.SIGKILL)


def write_client(folder, tools, port):
    host_key = (folder / "host.pub").read_text()
    (folder / "known_hosts").write_text(f"[127.0.0.1]:{port} {host_key}")
    (folder / "ssh_config").write_text(
        f"IdentityFile {folder}/user\nIdentitiesOnly yes\nIdentityAgent none\n"
        f"UserKnownHostsFile {folder}/known_hosts\nGlobalKnownHostsFile /dev/null\n"
    )
    client = folder / "bin/ssh"
    client.write_text(f'#!/bin/sh\nexec "{tools}/bin/ssh" -F "{folder}/ssh_config" "$@"\n')
    client.chmod(0o755)


def start_server(folder, tools, port):
    (folder / "sshd_config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {folder}/host\nPidFile none\nStrictModes no\n"
        f"AuthorizedKeysFile {folder}/user.pub\nAuthenticationMethods publickey\n"
        f"PerSourcePenalties no\nSetEnv TMPDIR={folder}/tmp\n"
    )
    # For root, sshd would need a system account and folder, so it runs as a user of its own.
    number = os.getuid() or 1000
    prefix = [] if os.getuid() else ["unshare", f"--map-user={number}", f"--map-group={number}"]
    (folder / "passwd").write_text(f"{USER}:*:{number}:{number}::{folder}/home:/bin/sh\n")
    (folder / "group").write_text(f"{USER}:x:{number}:\n")
    account = {
        "LD_PRELOAD": str(tools / "lib/libnss_wrapper.so"),
        "NSS_WRAPPER_PASSWD": str(folder / "passwd"),
        "NSS_WRAPPER_GROUP": str(folder / "group"),
    }
    command = [*prefix, tools / "bin/sshd", "-D", "-f", folder / "sshd_config"]
    return subprocess.Popen([*command, "-E", folder / "log"], env=os.environ | account)


@contextlib.contextmanager
def ssh_server():
    tools = Path(os.environ["BITPRESS_SERVERS"])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for part in ("bin", "home", "tmp"):
            (folder / part).mkdir()
        for key in ("host", "user"):
            command = [
                tools / "bin/ssh-keygen",
                "-q",
                "-t",
                "ed25519",
                "-N",
                "",
                "-f",
                folder / key,
            ]
            subprocess.run(command, check=True)
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        write_client(folder, tools, port)
        (log := folder / "log").touch()
        with start_server(folder, tools, port) as process:
            try:
                while "listening" not in log.read_text():
                    assert process.poll() is None, log.read_text()
                    time.sleep(0.01)
                yield Server(folder, port, process)
            finally:
                process.terminate()


if __name__ == "__main__":
    with ssh_server() as server:
        print(server.address(), server.folder / "bin", flush=True)
        sys.stdin.read()
