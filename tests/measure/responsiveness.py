"""Measures how soon the window shows, and how long its main loop stalls."""

import argparse
import contextlib
import datetime
import functools
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from clusters import spoil, write_one_run
from desktop import Desktop, Window, window_environment
from runs import write_run
from sandbox import Sandbox, wait_for
from tours import reopen, store_fixture, tour_dialogs, tour_pages

STARTS = 9


def time_start(desktop, box):
    """The seconds until its window is on the screen."""
    began = time.monotonic()
    process = subprocess.Popen([box.build / "src/app/clarena"],
                               env=window_environment(desktop, box))
    wait_for(lambda: desktop.xdotool("search", "--onlyvisible", "--name", "^Clarena$"), "a window")
    seconds = time.monotonic() - began
    process.terminate()
    process.wait()
    return seconds


def crowd(box):
    for number in range(1000):
        day = datetime.date(2024, 1, 1) + datetime.timedelta(number)
        path = write_run(box, f"data/clarena/runs/{number:04}.jsonl", driver=f"{number // 90}")
        path.write_text(path.read_text().replace("2026-01-01", day.isoformat(), 1))


def reopen_card(box):
    reopen(box, run=store_fixture(box, "h200-0.2-standard"),
           check=store_fixture(box, "h200-0.2-check"), stress=store_fixture(box, "h200-0.2-stress"))


def measure_starts(desktop, new_box, _):
    boxes = plain, hanging, crowded, used = [new_box() for _ in range(4)]
    hanging.add_faulty("bad", "hang enumerate")
    crowd(crowded)
    reopen_card(used)
    rounds = [[time_start(desktop, box) for box in boxes] for _ in range(STARTS)]
    usual = statistics.median(times[0] for times in rounds)
    for name, times in zip(("plain", "an SDK hangs", "1,000 stored runs", "three runs to reopen"),
                           zip(*rounds)):
        print(f"start, {name}: median {statistics.median(times):.2f} s, longest {max(times):.2f} s,"
              f" {statistics.median(times) / usual:.2f} times the plain start")


class Watch:
    """Times the turns that follow each step. Nothing asks the accessibility bus meanwhile, since
    answering is the main loop's work too."""

    def __init__(self, window):
        self.window, self.steps = window, []

    def step(self, name, act):
        began = time.monotonic()
        act()
        time.sleep(1)
        # What a step set going belongs to it, however long that takes.
        while self.is_busy() and time.monotonic() < began + 8:
            pass
        self.steps.append((name, began, time.monotonic()))

    def is_busy(self):
        stat = Path(f"/proc/{self.window.process.pid}/stat")
        ticks = stat.read_text().split()[13:15]
        time.sleep(0.3)
        return ticks != stat.read_text().split()[13:15]

    def tour(self, stops):
        for stop in stops:
            self.step(*stop)

    def press(self, *keys):
        self.tour((key, functools.partial(self.window.keys, key)) for key in keys)

    def await_end(self):
        def wait():
            with self.window.box.run_file().open("rb") as file:
                while b'{"type":"finished"}' not in file.read():
                    time.sleep(1)
        self.step("the run", wait)

    def report(self, title):
        notes = [[int(word) / 1e6 for word in line.split()[1:]]
                 for line in self.window.log.read_text().splitlines() if line.startswith("stall ")]
        turns = sorted(((1000 * length, 1000 * work, name) for end, length, work in notes
                        for name, began, ended in self.steps if began < end < ended), reverse=True)
        print(f"{title}, for {sum(ended - began for _, began, ended in self.steps):.0f} s: "
              f"{len(turns)} turns over 20 ms, {sum(turn[0] > 50 for turn in turns)} over 50 ms, "
              f"the longest {max(turns, default=[0])[0]:.0f} ms", flush=True)
        for length, work, name in turns:
            if length > 50:
                print(f"    {name}: {length:.0f} ms, {work:.0f} ms of them on a core")


@contextlib.contextmanager
def watch(desktop, box, title):
    window = Window(desktop, box, LD_PRELOAD=str(box.build / "tests/measure/libstalls.so"))
    watched = Watch(window)
    time.sleep(3)
    try:
        yield watched
    finally:
        window.close()
    watched.report(title)


def measure_run(desktop, new_box, options):
    box = new_box()
    box.add_system_sdk("rusticl")
    box.add_faulty("bad", "crash launch kernel=gemm")
    box.configure(f"[window]\npreset={options.preset}\n")
    with watch(desktop, box, f"a {options.preset} run on 3 contexts") as watched:
        watched.press("ctrl+r")
        watched.await_end()
    with watch(desktop, box, "every dialog and page of that run") as watched:
        watched.tour(tour_dialogs(watched.window))
        watched.tour(tour_pages(watched.window))


def open_newest(watched):
    watched.press("alt+6")
    watched.step("Open", watched.window.find("Open: ", "push button").act)


def measure_check(desktop, new_box, _):
    box = new_box()
    box.add_system_sdk("rusticl")
    box.configure("[window]\ncontexts-off=pocl/cpu;\n")
    with watch(desktop, box, "a whole check of Rusticl") as watched:
        watched.press("ctrl+k")
        watched.step("the map", watched.window.find("Functions", "page tab", seconds=1800).act)
        watched.await_end()


def measure_map(desktop, new_box, _):
    box = new_box()
    store_fixture(box, "three-sdks-check")
    with watch(desktop, box, "every view of a check of all functions on 3 SDKs") as watched:
        open_newest(watched)
        watched.tour(tour_pages(watched.window, ["Compatibility"]))


def measure_hunt(desktop, new_box, _):
    box = new_box()
    box.add_system_sdk("rusticl")
    box.configure("[window]\nhunt-duration=30 s\n")
    with watch(desktop, box, "a hunt on 2 contexts") as watched:
        watched.window.activate("hunt")
        watched.step("Start", watched.window.find("Start", "push button").act)
        watched.await_end()


def measure_card(desktop, new_box, _):
    box = new_box()
    reopen_card(box)
    with watch(desktop, box, "every page of a GPU's run, check and stress test") as watched:
        watched.tour(tour_pages(watched.window))
    box = new_box()
    for name in "h200-0.2-standard", "h200-rounds":
        store_fixture(box, name)
    with watch(desktop, box, "opening a standard run, and comparing two") as watched:
        open_newest(watched)
        watched.tour(tour_pages(watched.window, ["Overview", "Results"]))
        watched.press("alt+6")
        watched.window.tick(*(name for name, _ in watched.window.widgets("Select: ")))
        watched.step("Compare", watched.window.find("Compare 2", "push button").act)
        watched.tour(tour_pages(watched.window, ["Overview", "Results"]))


def measure_cluster(desktop, new_box, _):
    box = new_box()
    write_one_run(box.write("data/clarena/runs/cluster.jsonl", ""), 32, change=spoil)
    with watch(desktop, box, "a run on 32 hosts with 8 GPUs each") as watched:
        open_newest(watched)
        watched.tour(tour_pages(watched.window, ["Overview", "Results"]))


def measure_history(desktop, new_box, _):
    box = new_box()
    crowd(box)
    with watch(desktop, box, "the list, search and trend of 1,000 runs") as watched:
        watched.press("alt+6", "ctrl+f", *"gemm", "shift+Tab", "space")
        watched.step("reading", lambda: time.sleep(20))


def measure_stress(desktop, new_box, _):
    box = new_box()
    box.configure("[window]\nstress-duration=60\nstress-memory=2\n")
    with watch(desktop, box, "a stress test on all cores") as watched:
        watched.press("alt+4", "alt+t")
        watched.await_end()


PARTS = {"starts": measure_starts, "run": measure_run, "card": measure_card,
         "cluster": measure_cluster, "history": measure_history, "stress": measure_stress,
         "hunt": measure_hunt, "map": measure_map, "check": measure_check}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--preset", default="quick")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    options = parser.parse_args()
    desktop = Desktop()
    try:
        with tempfile.TemporaryDirectory() as name:
            def new_box():
                box = Sandbox(options.build, Path(tempfile.mkdtemp(dir=name)), Path(name, "cache"))
                box.add_pocl()
                return box

            for part in options.parts:
                PARTS[part](desktop, new_box, options)
    finally:
        desktop.close()


if __name__ == "__main__":
    main()
