"""Measures how often Clarena's calls are right: between copies of one SDK and between unchanged
runs, on a quiet machine and on a busy one, and against a run with a planted slow-down."""

import argparse
import contextlib
import csv
import itertools
import json
import multiprocessing
import random
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

PARTS = ["busy-quick", "busy-gate", "busy-standard", "quiet"]


def work_on_and_off(seed):
    """Copies 64 MB again and again, and rests, each for 0.1 to 3 s."""
    chance = random.Random(seed)
    block = bytearray(64 << 20)
    while True:
        until = time.monotonic() + chance.uniform(0.1, 3)
        while time.monotonic() < until:
            bytes(block)
        time.sleep(chance.uniform(0.1, 3))


@contextlib.contextmanager
def busy_machine():
    """Keeps one core, or if there are many then half of them, busy at times."""
    seed = random.random()
    workers = [multiprocessing.Process(target=work_on_and_off, args=(seed,), daemon=True)
               for _ in range(max(multiprocessing.cpu_count() // 2, 1))]
    for worker in workers:
        worker.start()
    yield
    for worker in workers:
        worker.terminate()


def measure(options, name, preset, copies=("sdk",), faults=()):
    """Runs the real SDK behind copies of the faulty library, and returns the run file. One that
    is there from an earlier call with --keep is used again."""
    path = (options.keep or options.folder) / f"{name}.jsonl"
    # The copies share what PoCL compiles.
    cache = f"set cache {options.build}/pocl-cache"
    arguments = []
    for copy in copies:
        # The same file each time, so that its cached binaries last.
        library = options.build / f"lib{copy}.so"
        shutil.copy2(options.build / "tests/faulty-icd/libfaulty.so", library)
        Path(f"{library}.faults").write_text("\n".join([options.library, cache, *faults]) + "\n")
        arguments += ["--icd", library, "--context", copy]
    if not path.exists():
        start = time.monotonic()
        subprocess.run([options.cli, "run", *arguments, "--preset", preset, "--output", path],
                       check=True, capture_output=True)
        print(f"  {name} took {time.monotonic() - start:.0f} s", flush=True)
    return path


def export(options, path, form):
    return subprocess.check_output([options.cli, "export", path, form, "-"], text=True)


def count_winners(options, title, runs):
    winners = benchmarks = figures = disturbed = 0
    for path in runs:
        rows = [row for row in csv.DictReader(export(options, path, "--csv").splitlines())
                if row["value"]]
        contests = len({(row["benchmark"], row["case"], row["precision"]) for row in rows})
        page = export(options, path, "--markdown")
        headlines = page.partition("### Results")[2].partition("###")[0]
        # A winner's figure is in bold.
        winners += len(re.findall(r"(?m)^\|.*\| \*\*\d", headlines))
        benchmarks += contests
        figures += len(rows)
        disturbed += sum("disturbed" in row["flags"] for row in rows)
    print(f"{title}: a winner in {winners} of {benchmarks} benchmarks; "
          f"{disturbed} of {figures} figures disturbed", flush=True)


def count_failed_gates(options, title, runs):
    pairs = list(itertools.permutations(runs, 2))
    failed = sum(subprocess.run([options.cli, "compare", "--fail-on-regression", "10", *pair],
                                capture_output=True).returncode != 0 for pair in pairs)
    print(f"{title}: the gate at 10% failed for {failed} of the {len(pairs)} pairs of "
          f"{len(runs)} runs", flush=True)


def count_calls(options, title, pairs, planted=False):
    calls = []
    for pair in pairs:
        printed = subprocess.check_output([options.cli, "compare", "--json", *pair])
        comparison, = json.loads(printed)["comparisons"]
        # The planted slow-down is in the launches, which these do not time or time among much else.
        calls += [row["change"] for row in comparison["rows"] if row["ratio"] and not (
            planted and row["benchmark"].startswith(("transfer.", "latency.build")))]
    print(f"{title}: of {len(calls)} figures, " + " and ".join(
        f"{calls.count(call)} ({calls.count(call) / len(calls):.1%}) {call}"
        for call in ("slower", "faster")), flush=True)


def measure_part(options, part):
    def repeat(count, preset, **more):
        return [measure(options, f"{part}-{number}", preset, **more) for number in range(count)]

    if part == "quiet":
        runs = repeat(options.runs, "standard")
        count_calls(options, "Quiet, unchanged", itertools.combinations(runs, 2))
        count_failed_gates(options, "Quiet, standard", runs)
        slowed = measure(options, "slowed", "standard", faults=["set slowdown 25"])
        count_calls(options, "Quiet, 25% more time", [(run, slowed) for run in runs], planted=True)
        return
    with busy_machine():
        if part == "busy-gate":
            count_failed_gates(options, "Busy, quick", repeat(4 * options.runs, "quick"))
        elif part == "busy-quick":
            count_winners(options, "Busy, quick, two copies",
                          repeat(3 * options.runs, "quick", copies=("one", "two")))
        else:
            count_winners(options, "Busy, standard, two copies",
                          repeat(options.runs, "standard", copies=("one", "two")))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--library", default="libpocl.so.2", help="the SDK's, with one device")
    parser.add_argument("--runs", type=int, default=3,
                        help="how many standard runs; there are three or four times as many quick")
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--keep", type=Path, help="a folder for the run files")
    options = parser.parse_args()
    options.cli = options.build / "src/cli/clarena-cli"
    with tempfile.TemporaryDirectory() as name:
        options.folder = Path(name)
        for part in options.only or PARTS:
            measure_part(options, part)


if __name__ == "__main__":
    main()
