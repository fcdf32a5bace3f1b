"""Being killed, and going on for long. CLARENA_ENDURANCE=10 runs ten times as much; -s -n0 shows
the figures."""

import fcntl
import os
import pty
import random
import struct
import subprocess
import termios
import time
from pathlib import Path

import pytest

from sandbox import parse_csv

SCALE = int(os.environ.get("CLARENA_ENDURANCE", 1))
KILLS, SWITCHES = 5 * SCALE, 50 * SCALE


def run_until_killed(box, jobs, seconds):
    """Kills a run some time after so many jobs began. Returns how many the bar had announced."""
    screen, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 200, 0, 0))
    sizes = [word for size in range(1, 200) for word in ("--size", size)]
    process = box.start("run", "--bench", "vector.copy", *sizes, stdout=subprocess.DEVNULL,
                        stderr=terminal)
    os.close(terminal)
    shown = b""
    while shown.count(b"vector.copy") < jobs:
        shown += os.read(screen, 65536)
    time.sleep(seconds)
    process.kill()
    process.wait()
    try:
        while text := os.read(screen, 65536):
            shown += text
    except OSError:
        os.close(screen)
    return shown.count(b"vector.copy")


def test_a_killed_run_keeps_all_that_it_had_reported(box):
    box.add_pocl()
    moments = random.Random(1)
    files = results = 0
    for number in range(KILLS):
        announced = run_until_killed(box, number % 5, moments.uniform(0, 0.5))
        box.assert_no_workers()
        paths = list(box.folder.glob("data/clarena/runs/*"))
        assert paths or not announced
        for path in paths:
            rows = parse_csv(box.cli("export", path, "--csv", "-").stdout)
            assert len(rows) >= announced - 1 and {row["status"] for row in rows} <= {"ok"}
            files, results = files + 1, results + len(rows)
            path.unlink()
    print(f"\n{KILLS} kills: {files} run files with {results} results, no worker left")
    assert results > 0


@pytest.mark.large
def test_context_switches_leak_nothing(box):
    box.add_pocl()
    box.add_faulty("other")
    process = box.start("run", "--bench", "vector.copy", "--size", 1, "--rounds", SWITCHES // 2)
    proc = Path(f"/proc/{process.pid}")
    counts = []
    for line in process.stderr:
        if line.startswith("Measuring"):
            status = dict(line.split(":") for line in (proc / "status").read_text().splitlines())
            children = "".join(path.read_text() for path in proc.glob("task/*/children")).split()
            counts.append((len(os.listdir(proc / "fd")), len(children), int(status["Threads"]),
                           int(status["RssAnon"].split()[0])))
    process.communicate()
    assert process.returncode == 0 and len(counts) == SWITCHES
    # Starting a worker takes some descriptors for a moment, so each stretch is judged by its least.
    early, late = ([min(column) for column in zip(*stretch)]
                   for stretch in (counts[4:14], counts[-10:]))
    print(f"\n{SWITCHES} switches: descriptors, children, threads, KiB: {early} to {late}")
    assert late[0] <= early[0] + 4 and late[1] <= 1 and late[2] <= early[2]
    # Each result is kept, in memory and as text.
    assert late[3] - early[3] < 512 + 6 * SWITCHES
