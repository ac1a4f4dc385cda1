"""slurm_node.py COMMAND...: runs COMMAND beside a Slurm of one node, whose files go into ./slurm.
Run it as root in namespaces of processes, of the network and of the host's name. Their end also
ends the daemons, which nothing outside can reach."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

SETTINGS = """
ClusterName=one
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket={home}/munge.socket
StateSaveLocation={home}/state
SlurmdSpoolDir={home}/spool
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/slurmd.pid
SlurmctldLogFile={home}/slurmctld.log
SlurmdLogFile={home}/slurmd.log
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SlurmdParameters=config_overrides
MailProg=/bin/true
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4 RealMemory=8192
PartitionName=all Nodes=ALL Default=YES
"""


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def main(*command):
    home = Path("slurm").absolute()
    (home / "state").mkdir(parents=True)
    (home / "slurm.conf").write_text(SETTINGS.format(home=home))
    (home / "cgroup.conf").write_text("CgroupPlugin=cgroup/v1\n")  # v2 needs systemd
    os.environ["SLURM_CONF"] = str(home / "slurm.conf")
    socket.sethostname("localhost")
    run("ip", "link", "set", "lo", "up")
    # Slurm resolves no name on a machine whose only address is 127.0.0.1.
    run("ip", "address", "add", "127.0.0.2/8", "dev", "lo")
    run("mungekey", "--create", f"--keyfile={home}/munge.key")
    files = (f"--{kind}-file={home}/munge.{kind}" for kind in ("key", "log", "pid", "seed"))
    run("munged", "--force", f"--socket={home}/munge.socket", *files)
    run("slurmctld")
    run("slurmd")
    for _ in range(60):
        if run("sinfo", "--noheader", "--format=%t").strip() == "idle":
            return subprocess.run(command, check=False).returncode
        time.sleep(1)
    return (home / "slurmd.log").read_text()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
