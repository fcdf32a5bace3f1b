"""Takes the manual's walks on this machine, and puts their output and screenshots into docs."""

import argparse
import re
import subprocess
import tempfile
import time
from collections import namedtuple
from pathlib import Path

from desktop import Desktop, Window
from manual.walks import WALKS, take_walk
from sandbox import Sandbox

WIDTH, TALL, SHORT = 1100, 780, 520

# The window opens the run files `runs`, gets the `keys`, and is ready once it shows `sign`.
Picture = namedtuple("Picture", "name height runs sign keys", defaults=((),))

PICTURES = {
    "doctor": Picture("doctor", SHORT, [], "Copy the command", ["alt+5"]),
    "choose-an-sdk": Picture("overview", TALL, ["run.jsonl"], "Show Results"),
    "check-a-card": Picture("stress", TALL, ["h200-stress-0.3.0.jsonl"], "NVIDIA H200"),
    "judge-an-update": Picture("comparison", SHORT, ["before.jsonl", "after.jsonl"], "All Results"),
    "report-a-crash": Picture("compatibility", SHORT, ["check.jsonl"], "Copy Report"),
    "hunt": Picture("hunt", TALL, ["hunt.jsonl"], "Copy Report"),
    "try-a-program": Picture("own-kernel", SHORT, ["check.jsonl"], "Copy Report"),
    "test-a-cluster": Picture("cluster", TALL, ["cluster.jsonl"], "Show Results"),
}


def excerpt(output, pattern):
    """The parts of the output that match, with a mark where more is left out."""
    pieces = re.split(f"({pattern})", output, flags=re.MULTILINE)
    assert len(pieces) > 1, f"{pattern} is not in:\n{output}"
    return "".join(piece if number % 2 or not piece.strip() else "…\n"
                   for number, piece in enumerate(pieces))


def abridge(output, most):
    if isinstance(most, str):
        return excerpt(output, most)
    lines = output.splitlines()
    if most < 0:
        start = max(len(lines) + most, 0)
        while start > 0 and lines[start - 1] and not lines[start].startswith("★"):
            start -= 1
        return "".join(f"{line}\n" for line in ["…"] * (start > 0) + lines[start:])
    # A sentence that is wrapped goes on further in.
    while 0 < most < len(lines) and lines[most].startswith("    "):
        most += 1
    kept = "\n".join(lines[:most]).rstrip().splitlines()
    return "".join(f"{line}\n" for line in kept + ["…"] * (0 < most < len(lines)))


def rewrite(box, name, real):
    path = box.source / f"docs/{name}.md"
    page = path.read_text()
    for match, step, output in reversed(list(take_walk(box, name, real))):
        page = page[:match.start(2)] + abridge(output, step.lines) + page[match.end(2):]
    path.write_text(page)


def photograph(desktop, box, picture):
    box.configure(f"[window]\nwidth={WIDTH}\nheight={picture.height}\n")
    if not any(box.vendors.iterdir()):
        box.add_pocl()
    window = Window(desktop, box, *picture.runs)
    try:
        if picture.keys:
            window.find("Ready to Measure")
            window.keys(*picture.keys)
        window.find(picture.sign)
        if picture.name == "comparison":
            window.press(picture.sign)
        identifier = window.focus("Clarena")
        time.sleep(3)
        subprocess.run(["import", "-window", identifier, "-strip",
                        f"png24:{box.source}/docs/images/{picture.name}.png"], check=True)
    finally:
        window.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--vendors", type=Path, required=True, help="of ./dev sdks")
    parser.add_argument("walks", nargs="*", metavar="WALK", default=list(WALKS))
    options = parser.parse_args()
    real = {name: (options.vendors / f"{name}.icd").read_text().strip()
            for name in ("intel-ocl-cpu", "pocl-current")}
    desktop = Desktop(f"{WIDTH}x{TALL}")
    try:
        for name in options.walks:
            with tempfile.TemporaryDirectory() as folder:
                box = Sandbox(options.build, Path(folder), Path(folder, "cache"))
                rewrite(box, name, real)
                if name in PICTURES:
                    photograph(desktop, box, PICTURES[name])
        with tempfile.TemporaryDirectory() as folder:
            box = Sandbox(options.build, Path(folder), Path(folder, "cache"))
            box.cli("export", "reference:h200", "--card", box.source / "docs/images/card.png")
    finally:
        desktop.close()


if __name__ == "__main__":
    main()
