"""Tries the real darktable, FFmpeg and hashcat on a sound SDK, and on one that spoils a kernel."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from sandbox import Sandbox, system_library

# Each program's executable, and a fault that only its result can show.
PROGRAMS = {
    "ffmpeg": ("ffmpeg", "drop launch kernel=weight_accum"),
    "darktable": ("darktable-cli", "drop launch kernel=sharpen_vblur"),
    "hashcat": ("hashcat", "drop launch kernel=m00900_m"),
}


def attempt(box, program, context):
    """The row of one context."""
    result = subprocess.run([box.cli_path, "try", "--program", program, "--context", context,
                             "--rounds", "1", "--json"], env=box.env, cwd=box.folder, text=True,
                            stdout=subprocess.PIPE)
    row, = json.loads(result.stdout)["rows"]
    print(program, context, row["status"], row["flags"], row["value"], row["detail"], flush=True)
    return row


def has_passed(row):
    return row["status"] == "ok" and "unchecked" not in row["flags"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--library", default=system_library("pocl"), help="of the sound SDK")
    parser.add_argument("programs", nargs="*", metavar="PROGRAM", default=list(PROGRAMS))
    options = parser.parse_args()
    surprises = []
    for program in options.programs:
        executable, fault = PROGRAMS[program]
        if not shutil.which(executable):
            sys.exit(f"Install {executable} first.")
        with tempfile.TemporaryDirectory() as folder:
            # What the programs compile takes minutes, and so is kept.
            box = Sandbox(options.build, Path(folder), options.build.parent / "build-cache")
            box.add_faulty("sound", real=options.library)
            box.add_faulty("spoilt", fault, real=options.library)
            if not has_passed(attempt(box, program, "sound")):
                surprises.append(f"{program} has not passed on the sound SDK.")
            if has_passed(attempt(box, program, "spoilt")):
                surprises.append(f"{program} has passed in spite of “{fault}”.")
    sys.exit("\n".join(surprises) or 0)


if __name__ == "__main__":
    main()
