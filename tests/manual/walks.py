"""The manual's walks through real jobs: a machine for each, and what its commands must come to."""

import contextlib
import fcntl
import lzma
import os
import pty
import re
import struct
import subprocess
import termios
from collections import namedtuple

from machines import add_stand_in
from servers import Slurm, Sshd

COLUMNS = 110
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)

# `says` is in the output, wherever the walk is taken. A page shows up to `lines` of that, from the
# end if that is negative, or else the parts that match the pattern `lines`; and with `talks` the
# messages too. `before` changes the machine first. If the page's output is from a GPU, `recorded`
# names its run in tests/fixtures.
Step = namedtuple("Step", "says statuses lines talks before recorded",
                  defaults=((0,), 99, False, None, None))
SILENT = Step("", lines=0)


class Machine:
    """`real` has the libraries of further SDKs by id. Without those, stand-ins play them."""

    def __init__(self, box, stack, real):
        self.box, self.stack, self.real = box, stack, real

    def add_newer_pocl(self, box):
        if self.real:
            box.add_sdk("pocl", self.real["pocl-current"])
        else:
            box.add_faulty("pocl", "set driver 7.1")

    def add_two_sdks(self):
        self.box.add_pocl()
        self.box.add_system_sdk("rusticl")

    def add_all_sdks(self):
        self.add_two_sdks()
        for name, library in self.real.items():
            self.box.add_sdk(name, library)

    def add_card(self):
        self.box.add_faulty("nvidia", "set memory 400000000")

    def add_radeon_and_darktable(self):
        add_stand_in(self.box, "rdna3-rusticl")
        if not self.real:
            self.box.write("bin/darktable", "#!/bin/sh\necho 'darktable 4.2.1'\n").chmod(0o755)
            self.box.env["PATH"] = f"{self.box.folder}/bin:{self.box.env['PATH']}"

    def add_program(self):
        self.add_two_sdks()
        (self.box.folder / "simulate").symlink_to(self.box.build / "tests/manual/simulate")

    def add_history(self):
        """Eight commits of a driver, of which the sixth breaks it."""
        def git(*arguments):
            subprocess.run(["git", "-c", "user.name=A developer", "-c", "user.email=", *arguments],
                           cwd=self.box.folder, env=self.box.env, check=True, capture_output=True)

        self.box.write("Makefile", "libdriver.so:\n")
        git("init")
        for number in range(1, 9):
            self.box.add_faulty("driver", *["drop launch"] * (number >= 6))
            (self.box.vendors / "driver.icd").unlink()
            git("add", "Makefile", "libdriver.so.faults")
            git("commit", "--allow-empty", "-m", f"Change {number}")

    def add_hosts(self):
        sshd = self.stack.enter_context(contextlib.closing(Sshd()))
        for name in "node1", "node2", "node3":
            far = sshd.add_host(self.box, name)
            far.add_pocl()
            if name == "node2":
                self.add_newer_pocl(far)

    def add_slurm(self):
        self.box.add_pocl()
        self.stack.enter_context(contextlib.closing(Slurm())).serve(self.box)


WALKS = {
    "doctor": [
        Step("→ export RUSTICL_ENABLE=radeonsi", (1,), before=Machine.add_radeon_and_darktable),
        SILENT,
        Step("darktable 4.2.1 will use AMD Radeon"),
        Step("Device #0: AMD Radeon")],
    "choose-an-sdk": [
        Step("rusticl/cpu", lines=5, before=Machine.add_all_sdks),
        Step("Rusticl 22.3", lines=-6),
        SILENT],
    "check-a-card": [
        Step("Memory bandwidth", (0, 1, 2), r"^NVIDIA H200\n(?:.+\n)+", before=Machine.add_card,
             recorded="h200-health"),
        Step("products were checked", (0, 2), recorded="h200-stress-0.3.0")],
    "judge-an-update": [
        SILENT._replace(before=lambda machine: machine.box.add_pocl()),
        SILENT._replace(before=lambda machine: machine.add_newer_pocl(machine.box)),
        Step("→ 7.1")],
    "guard-a-driver": [
        SILENT._replace(statuses=(1,), before=Machine.add_two_sdks),
        Step("probe.struct"),
        Step("do not count"),
        SILENT._replace(before=Machine.add_history),
        SILENT,
        Step("Change 6")],
    "report-a-crash": [
        Step("passes under PoCL", (1,), before=Machine.add_two_sdks),
        Step("takes bug reports at", talks=True)],
    "hunt": [
        Step("Rusticl 22.3: wrong answer.", (1,), before=Machine.add_two_sdks),
        Step("Reproduced", talks=True),
        Step("Rusticl 22.3 misbehaves", (1,), r"\A(?:.+\n)+|^✕.*\n")],
    "try-a-program": [
        Step("in the kernel simulate", (1,), before=Machine.add_program),
        Step("Kept 1 launch", (139,), talks=True),
        Step("Rusticl 22.3 misbehaves", (1,), lines=-3)],
    "test-a-cluster": [
        Step("pocl/cpu", before=Machine.add_hosts),
        Step("Another driver.", lines=-8),
        Step("No host stands out.", lines=-4, before=Machine.add_slurm)],
}


def run_on_terminal(box, command, talks):
    """The exit status, and what a terminal would show but for colours."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 50, COLUMNS, 0, 0))
    env = {**box.env, "PATH": f"{box.cli_path.parent}:{box.env['PATH']}", "NO_COLOR": "1"}
    process = subprocess.Popen(command, shell=True, env=env, cwd=box.folder, stdout=theirs,
                               stdin=subprocess.DEVNULL,
                               stderr=theirs if talks else subprocess.DEVNULL)
    os.close(theirs)
    output = b""
    with contextlib.suppress(OSError), open(ours, "rb", buffering=0) as terminal:
        while chunk := terminal.read(4096):
            output += chunk
    return process.wait(), output.decode().replace("\r\n", "\n")


def shorten(command):
    """Only the page's own output needs a long load."""
    return re.sub(r"--duration \d+min", "--duration 6", command)


def unpack(box, fixture):
    """Returns the name of the run file."""
    packed = box.source / f"tests/fixtures/{fixture}.jsonl.xz"
    return box.write(f"{fixture}.jsonl", lzma.decompress(packed.read_bytes()).decode()).name


def take_walk(box, name, real):
    """Runs the commands of the page, and yields each one's match in it, step and output."""
    page = (box.source / f"docs/{name}.md").read_text()
    exports = ""
    with contextlib.ExitStack() as stack:
        machine = Machine(box, stack, real)
        for match, step in zip(COMMAND.finditer(page), WALKS[name], strict=True):
            if step.before == Machine.add_slurm and os.geteuid() != 0:
                continue
            command = match[1] if real else shorten(match[1])
            if real and step.recorded:
                command = f"clarena-cli show {unpack(box, step.recorded)}"
            elif step.before:
                step.before(machine)
            status, output = run_on_terminal(box, exports + command, step.talks)
            assert status in step.statuses, f"{match[1]}: {status}\n{output}"
            if command.startswith("export "):
                exports += f"{command}; "
            yield match, step, output
