"""Measures how soon the window shows, and how long its main loop stalls during a run."""

import argparse
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from desktop import Desktop, window_environment
from runs import FIXTURE
from sandbox import Sandbox, wait_for

STARTS = 9


def start(desktop, box, **variables):
    """Returns the process, and the seconds until its window was on the screen."""
    began = time.monotonic()
    with (box.folder / "log").open("w") as log:
        process = subprocess.Popen([box.build / "src/app/clarena"], stderr=log,
                                   env={**window_environment(desktop, box), **variables})
    wait_for(lambda: desktop.xdotool("search", "--onlyvisible", "--name", "^Clarena$"), "a window")
    return process, time.monotonic() - began


def time_start(desktop, box):
    process, seconds = start(desktop, box)
    process.terminate()
    process.wait()
    return seconds


def measure_starts(desktop, plain, hanging, crowded):
    hanging.add_faulty("bad", "hang enumerate")
    for number in range(1000):
        crowded.write(f"data/clarena/runs/{number:04}.jsonl", FIXTURE.read_text())
    rounds = [[time_start(desktop, box) for box in (plain, hanging, crowded)]
              for _ in range(STARTS)]
    usual = statistics.median(times[0] for times in rounds)
    for name, times in zip(("plain", "an SDK hangs", "1,000 stored runs"), zip(*rounds)):
        print(f"start, {name}: median {statistics.median(times):.2f} s, longest {max(times):.2f} s,"
              f" {statistics.median(times) / usual:.2f} times the plain start")


def measure_stalls(desktop, box, preset):
    """Nothing asks the accessibility bus meanwhile, since answering is the main loop's work too."""
    box.add_system_sdk("rusticl")
    box.add_faulty("bad", "crash launch kernel=gemm")
    box.configure(f"[window]\npreset={preset}\n")
    process, _ = start(desktop, box, LD_PRELOAD=str(box.build / "tests/measure/libstalls.so"))
    window = desktop.xdotool("search", "--onlyvisible", "--name", "^Clarena$").split()[0]
    wait_for(lambda: desktop.xdotool("sleep", 1, "windowfocus", window, "key", "ctrl+r", "sleep", 1)
             or list(box.folder.glob("data/clarena/runs/*")), "the run")
    began = time.monotonic()
    with box.run_file().open("rb") as file:
        while b'{"type":"finished"}' not in file.read():
            time.sleep(1)
    time.sleep(1)
    process.terminate()
    process.wait()
    notes = [line.split() for line in (box.folder / "log").read_text().splitlines()]
    stalls = [int(words[2]) / 1000 for words in notes
              if words[:1] == ["stall"] and int(words[1]) / 1e6 > began - 1]
    print(f"{preset} run of {time.monotonic() - began:.0f} s on 3 contexts: {len(stalls)} turns "
          f"over 20 ms, {sum(stall >= 100 for stall in stalls)} over 100 ms, "
          f"the longest {max(stalls, default=0):.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--preset", default="quick")
    options = parser.parse_args()
    desktop = Desktop()
    try:
        with tempfile.TemporaryDirectory() as name:
            boxes = [Sandbox(options.build, Path(tempfile.mkdtemp(dir=name)), Path(name, "cache"))
                     for _ in range(3)]
            for box in boxes:
                box.add_pocl()
            measure_starts(desktop, *boxes)
            measure_stalls(desktop, boxes[0], options.preset)
    finally:
        desktop.close()


if __name__ == "__main__":
    main()
