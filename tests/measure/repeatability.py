"""Measures how often `compare` is right: between runs of one unchanged context, and against a run
with a planted slow-down."""

import argparse
import itertools
import json
import shutil
import subprocess
import tempfile
from pathlib import Path


def measure(options, folder, name, *faults):
    """Runs the real SDK behind the faulty library, so that all runs have one id."""
    Path(f"{folder}/libsdk.so.faults").write_text("\n".join([options.library, *faults]) + "\n")
    path = options.keep / f"{name}.jsonl" if options.keep else folder / name
    subprocess.run([options.cli, "run", "--icd", folder / "libsdk.so", "--context", "sdk",
                    "--preset", "standard", "--output", path], check=True, capture_output=True)
    return path


def compare(options, baseline, run, what):
    printed = subprocess.check_output([options.cli, "compare", "--json", baseline, run])
    comparison, = json.loads(printed)["comparisons"]
    # The planted slow-down is in the launches, which these do not time or time among much else.
    calls = [row["change"] for row in comparison["rows"] if row["ratio"] and (
        what == "unchanged" or not row["benchmark"].startswith(("transfer.", "latency.build")))]
    overall, = comparison["overall"]
    print(f"{what}: of {len(calls)} figures, {calls.count('slower')} slower and "
          f"{calls.count('faster')} faster; overall {overall['ratio']:.2f} "
          f"({overall['low']:.2f} to {overall['high']:.2f}), {overall['change']}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--library", default="libpocl.so.2", help="the SDK's, with one device")
    parser.add_argument("--runs", type=int, default=3, help="how many unchanged runs")
    parser.add_argument("--keep", type=Path, help="a folder for the run files")
    options = parser.parse_args()
    options.cli = options.build / "src/cli/clarena-cli"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(options.build / "tests/faulty-icd/libfaulty.so", folder / "libsdk.so")
        runs = [measure(options, folder, f"unchanged-{number}") for number in range(options.runs)]
        for baseline, run in itertools.combinations(runs, 2):
            compare(options, baseline, run, "unchanged")
        slowed = measure(options, folder, "slowed", "set slowdown 25")
        for baseline in runs:
            compare(options, baseline, slowed, "25% more time")


if __name__ == "__main__":
    main()
