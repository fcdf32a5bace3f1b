"""Takes a picture of every page and state of the window, on made-up hardware, to be looked over."""

import argparse
import itertools
import subprocess
import tempfile
import time
from pathlib import Path

from desktop import Desktop, Window
from machines import add_stand_in, put_behind_switch, set_hwmon
from runs import slow, write_run
from samples import COUNT, kernel
from sandbox import Sandbox

# The window's size, and the scale.
SCREENS = {"small": (360, 600, 1), "large": (1280, 800, 1), "double": (1280, 800, 2)}

BENCHMARKS = ("--family", "vector", "--family", "dense", "--family", "peak", "--family", "latency",
              "--range", "vector=4Ki..64Ki", "--range", "dense=64..128", "--rounds", 1)
BROKEN = kernel("out[0] = clz(out[0]);", "arg_in: 0 buffer int[1] 1\narg_out: 0 buffer int[1] 31")


def add_contexts(box, count):
    box.add_pocl()
    if count > 1:
        box.add_system_sdk("rusticl")
        box.add_faulty("bad", "crash launch kernel=triad", "set prelude #define clz(x) lost")
        add_stand_in(box, "rdna3-rocm", "flip launch kernel=gemm_multiply each=3000",
                     "set memory 60000000")
        put_behind_switch(box, 4)
        set_hwmon(box, name="amdgpu", temp1_input=62000, freq1_input=2430000000,
                  power1_average=212000000)
    for number in range(count - 4):
        box.add_faulty(f"other{number}", f"set driver {number}.0", f"set slowdown {10 * number}")


def make_runs(box):
    """Returns the settings with which a window opens them."""
    for day in range(1, 9):
        write_run(box, f"data/clarena/runs/{day}.jsonl", day, driver="3.1" if day < 6 else "4.0",
                  change=slow(1 + day % 3 / 30 + (day > 5) / 2, "dense" * (day > 5)))
    kernels = box.write("kernels/count.cl", COUNT).with_name("zeros.cl")
    kernels.write_text(BROKEN)
    settings = ""
    for key, command in (("last-run", ["run", *BENCHMARKS]),
                         ("last-check", ["check", "--kernel", kernels.parent]),
                         ("last-stress", ["stress", "--duration", 12, "--memory", 2])):
        path = box.folder / f"data/clarena/runs/{key}.jsonl"
        box.start(*command, "--output", path).communicate()
        settings += f"{key}={path.as_uri()}\n"
    return settings


def tour_first_start(window, shoot):
    window.find("Ready to Measure")
    shoot("start")
    for page, name in (3, "start-check"), (4, "start-stress"):
        window.keys(f"alt+{page}")
        shoot(name)
    window.keys("alt+1")
    window.activate("set-up")
    for page in "Contexts", "Benchmarks", "Your Files", "Options":
        window.find(page, "page tab").act()
        shoot(f"set-up-{page.split()[-1].lower()}", "Set Up")
    window.dismiss("Set Up")
    window.keys("F1")
    shoot("help", "Help")


def tour_results(window, shoot):
    window.find("Show Results")
    for page, name in enumerate("overview results compatibility stress devices history".split(), 1):
        window.keys(f"alt+{page}")
        shoot(name)
    window.find("Trend", "page tab").act()
    shoot("trend")
    window.find("Runs", "page tab").act()
    for day in 8, 1:
        window.tick(f"Select: {day} Jan")
    window.press("Compare 2")
    shoot("comparison")


def tour_trouble(window, shoot):
    window.find("No OpenCL Device")
    shoot("no-sdk")
    window.activate("open")
    window.choose_file("Open Run", window.box.write("notes.jsonl", "nonsense"), "Open")
    window.find("Could Not Open the Run")
    shoot("bad-file", whole=True)
    window.press("Close")
    window.await_absence("Could Not")
    window.box.add_faulty("bad", "hang enumerate")
    window.keys("F5")
    shoot("looking")
    window.press("Stop")
    window.find("No OpenCL Device")
    window.box.add_faulty("bad", "hang launch kernel=gemm", "crash launch")
    window.keys("F5")
    window.press("Run")
    window.find("Faulty 3.1 has not answered")
    shoot("silent")
    window.press("Stop")
    window.find("Stopped")
    shoot("all-failed")
    window.press("Report…")
    shoot("failures", whole=True)


def photograph(box, tours, screen, theme, prefix):
    """Each tour comes with the settings that it starts from."""
    width, height, scale = SCREENS[screen]
    desktop = Desktop(f"{width * scale}x{height * scale}")
    box.env.update(GDK_SCALE=str(scale), ADW_DEBUG_COLOR_SCHEME=f"prefer-{theme}")

    def shoot(name, title="Clarena", whole=False):
        identifier = "root" if whole else window.focus(title)
        time.sleep(1)
        subprocess.run(["import", "-window", identifier, f"{prefix}-{name}.png"], check=True)

    try:
        for tour, stored in tours:
            box.configure(f"[window]\n{stored}width={width}\nheight={height}\n")
            window = Window(desktop, box)
            try:
                tour(window, shoot)
            finally:
                window.close()
    finally:
        desktop.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--contexts", type=int, nargs="+", choices=(1, 4, 12), default=(1, 4, 12))
    parser.add_argument("--screens", nargs="+", choices=SCREENS, default=SCREENS)
    parser.add_argument("--themes", nargs="+", choices=("light", "dark"), default=("light", "dark"))
    options = parser.parse_args()
    out = options.build / "screenshots"
    out.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        def new_box():
            return Sandbox(options.build, Path(tempfile.mkdtemp(dir=name)), Path(name, "cache"))

        looks = list(itertools.product(options.screens, options.themes))
        for screen, theme in looks:
            photograph(new_box(), [(tour_trouble, "")], screen, theme, out / f"0-{screen}-{theme}")
        for count in options.contexts:
            box = new_box()
            add_contexts(box, count)
            tours = (tour_first_start, ""), (tour_results, make_runs(box))
            for screen, theme in looks:
                photograph(box, tours, screen, theme, out / f"{count}-{screen}-{theme}")
    print(f"The pictures are in {out}.")


if __name__ == "__main__":
    main()
