"""A real sshd and a real Slurm cluster, with keys of their own, that nothing else can reach."""

import getpass
import os
import shlex
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

from sandbox import Sandbox, wait_for

ROOT = Path(__file__).resolve().parent.parent
UNPACKED = ROOT / "build/servers"
PATH = f"{UNPACKED}/bin:{os.environ['PATH']}:/usr/sbin:/sbin"


def find(program):
    return shutil.which(program, path=PATH)


class Servers:
    def __init__(self):
        subprocess.run([ROOT / "dev", "servers"], check=True)
        # Sockets need a short path, and munged one that others cannot write to.
        self.temporary = tempfile.TemporaryDirectory(prefix="clarena-")
        self.folder = Path(self.temporary.name)
        self.folder.chmod(0o755)
        self.processes = []
        self.env = {"PATH": PATH}

    def start(self, *command):
        with (self.folder / "log").open("a") as log:
            self.processes.append(subprocess.Popen(
                list(map(str, command)), env=self.env, stdin=subprocess.DEVNULL, stdout=log,
                stderr=log))
        return self.processes[-1]

    def await_(self, condition, what):
        def look():
            assert all(process.poll() is None for process in self.processes), (
                self.folder / "log").read_text()
            return condition()

        wait_for(look, what)

    def close(self):
        for process in reversed(self.processes):
            process.terminate()
            process.wait()
        self.temporary.cleanup()


class Sshd(Servers):
    """Listens on loopback. Each host is a sandbox, whose variables the client asks for."""

    def __init__(self):
        super().__init__()
        for name in "host", "user", "stranger":
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", name],
                           cwd=self.folder, check=True)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        (self.folder / "sshd_config").write_text(
            f"ListenAddress 127.0.0.1:{self.port}\nHostKey {self.folder}/host\nPidFile none\n"
            f"AuthorizedKeysFile {self.folder}/user.pub\nAuthenticationMethods publickey\n"
            f"AllowUsers {getpass.getuser()}\nStrictModes no\nUsePAM no\nAcceptEnv *\n"
            "PermitUserRC no\nDisableForwarding yes\nForceCommand HOME=$CLARENA_TEST_SANDBOX; "
            "printf 'A login script greets'; eval \"$SSH_ORIGINAL_COMMAND\"\n")
        self.start(*self.confine(), find("sshd"), "-D", "-e", "-f", self.folder / "sshd_config")
        self.await_(lambda: "listening" in (self.folder / "log").read_text(), "sshd")

    def confine(self):
        """Root's sshd needs an account and an empty folder. It gets them in a mount namespace."""
        if os.geteuid() != 0:
            return []
        accounts = self.folder / "passwd"
        accounts.write_text(Path("/etc/passwd").read_text() + "sshd:*:65534:65534::/:/bin/false\n")
        return ["unshare", "--mount", "sh", "-c", 'mount -n --bind "$0" /etc/passwd && '
                'mount -n -t tmpfs none /run && mkdir -m 755 /run/sshd && exec "$@"', accounts]

    def add_host(self, box, name, host_key="host", user_key="user", installed=True):
        """Returns the Sandbox that box reaches with `ssh name`. It has no SDK yet. Unless Clarena
        is installed there, the host does not see the build folder."""
        (box.folder / name).mkdir()
        cache = box.env["XDG_CACHE_HOME"] if installed else box.folder / name / "cache"
        far = Sandbox(box.build, box.folder / name, Path(cache))
        known = box.write(f"{name}.known", f"[127.0.0.1]:{self.port} "
                          + (self.folder / f"{host_key}.pub").read_text() if host_key else "")
        variables = " ".join(f'"{key}={value}"' for key, value in far.env.items())
        with (box.folder / "ssh_config").open("a") as config:
            config.write(f"Host {name}\nHostName 127.0.0.1\nPort {self.port}\nIdentityAgent none\n"
                         f"IdentityFile {self.folder}/{user_key}\nUserKnownHostsFile {known}\n"
                         f"GlobalKnownHostsFile none\nSetEnv {variables}\n"
                         "RemoteCommand tmux attach\n")
        hidden = "" if installed else f'set -- "${{@//"{box.cli_path.parent}"//nowhere}}"\n'
        box.write("bin/ssh", f'#!/bin/bash\n{hidden}echo $$ >"{box.folder}/${{*: -2:1}}.pid"\n'
                  f'exec /usr/bin/ssh -F {shlex.quote(str(box.folder))}/ssh_config "$@"\n'
                  ).chmod(0o755)
        box.env["PATH"] = f"{box.folder}/bin:{os.environ['PATH']}"
        return far


def find_ssh(box, name):
    """The process id of the last ssh that box has started for that host."""
    return int((box.folder / f"{name}.pid").read_text())


class Slurm(Servers):
    """Three nodes of two cores, all this machine, in a network namespace. It needs root. Slurm
    believes that n1 and n2 have two GPUs each."""

    NODES = "n1", "n2", "n3"

    def __init__(self):
        super().__init__()
        folder = self.folder
        holder = self.start("unshare", "--net", "--uts", "sh", "-c", "ip link set lo up && "
                            f"hostname localhost && touch {folder}/up && exec sleep infinity")
        self.await_((folder / "up").exists, "the namespace")
        self.enter = ["nsenter", f"--target={holder.pid}", "--net", "--uts"]
        # Slurm's resolver wants an address besides loopback's.
        self.run("ip", "address", "add", "192.0.2.1/32", "dev", "lo")
        (folder / "key").write_bytes(os.urandom(128))
        (folder / "key").chmod(0o600)
        self.env["SLURM_CONF"] = str(folder / "slurm.conf")
        (folder / "slurm.conf").write_text(
            f"ClusterName=test\nSlurmctldHost=localhost(127.0.0.1)\n"
            f"AuthInfo=socket={folder}/munge\n"
            f"StateSaveLocation={folder}/state\nSlurmctldPidFile={folder}/controller.pid\n"
            f"SlurmdSpoolDir={folder}/%n\nSlurmdPidFile={folder}/%n.pid\nMailProg=/bin/true\n"
            "ProctrackType=proctrack/linuxproc\nTaskPlugin=task/affinity\nMpiDefault=none\n"
            "SelectType=select/cons_tres\nSelectTypeParameters=CR_Core\nReturnToService=2\n"
            "SlurmdParameters=config_overrides\nSchedulerParameters=sched_min_interval=0\n"
            "GresTypes=gpu\n" + f"PluginDir={UNPACKED}/plugins\n" * UNPACKED.exists()
            + "".join(f"NodeName={name} NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=2 Sockets=1 "
                      f"CoresPerSocket=2 Port={7000 + number} {'Gres=gpu:2' * (name != 'n3')}\n"
                      for number, name in enumerate(self.NODES))
            + "PartitionName=all Nodes=ALL Default=YES\n")
        for name in "gpu0", "gpu1":
            (folder / name).symlink_to("/dev/null")
        (folder / "gres.conf").write_text(f"NodeName=n[1-2] Name=gpu File={folder}/gpu[0-1]\n")
        self.start(*self.enter, "munged", "--foreground", f"--socket={folder}/munge",
                   *(f"--{name}-file={folder}/{name}" for name in ("key", "pid", "seed")))
        self.await_((folder / "munge").exists, "munged")
        self.start(*self.enter, "slurmctld", "-D")
        for name in self.NODES:
            (folder / name).mkdir()
            self.start(*self.enter, "slurmd", "-D", "-N", name, "-d", find("slurmstepd"))
        self.await_(lambda: self.run("sinfo", "-h", "-o", "%D %t") == "3 idle\n", "the nodes")

    def run(self, *command):
        return subprocess.run([*self.enter, *command], env=self.env, capture_output=True,
                              text=True).stdout

    def serve(self, box):
        """Has box's srun reach this cluster."""
        for name in "srun", "sinfo":
            command = shlex.join([*self.enter, find(name)])
            box.write(f"bin/{name}", f'#!/bin/sh\nexec {command} "$@"\n').chmod(0o755)
        box.env.update(PATH=f"{box.folder}/bin:{os.environ['PATH']}",
                       SLURM_CONF=self.env["SLURM_CONF"])

    def jobs(self):
        """The state of each job that has not ended."""
        return self.run("squeue", "-h", "-o", "%T").split()
