"""Takes a picture of every page and state of the window, to be looked over. A sheet holds one of
them in every size and theme."""

import argparse
import functools
import itertools
import re
import subprocess
import tempfile
import time
from pathlib import Path

from clusters import spoil, write_one_run
from desktop import Desktop, Window
from machines import add_stand_in, put_behind_switch, set_hwmon
from runs import slow, write_run
from samples import COUNT, kernel
from sandbox import Sandbox
from tours import reopen, store_fixture, tour_dialogs, tour_pages

# The window's size, and the scale.
SCREENS = {"small": (360, 600, 1), "large": (1280, 800, 1), "double": (1280, 800, 2)}
THEMES = "light", "dark"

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


def store(box, name, *command):
    path = box.folder / f"data/clarena/runs/{name}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    box.start(command[0], "--output", path, *command[1:]).communicate()
    return path


def follow(stops, shoot):
    for name, turn in stops:
        turn()
        shoot(name)


def tour_first_start(window, shoot):
    window.find("Ready to Measure")
    follow(tour_pages(window), lambda name: shoot(f"start, {name}"))


def tour_results(window, shoot):
    window.find("Show Results")
    follow(tour_pages(window), shoot)


def tour_comparison(window, shoot):
    window.find("Show Results")
    follow(tour_dialogs(window), functools.partial(shoot, whole=True))
    window.keys("alt+6")
    for day in 8, 1:
        window.tick(f"Select: {day} Jan 2026")
    window.press("Compare 2")
    window.find("All Results")
    follow(tour_pages(window, ["Overview", "Results"]), lambda name: shoot(f"comparison, {name}"))


def tour_check(title, window, shoot):
    window.find("Clarena", "frame")
    follow(tour_pages(window, ["Compatibility"]), lambda name: shoot(f"{title}, {name}"))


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
    (window.box.vendors / "bad.icd").unlink()


def stage_trouble(box):
    """Like every scene, this returns its tours, each with the runs that the window starts with."""
    return [(tour_trouble, {})]


def stage_card(box):
    box.add_pocl()
    runs = {"run": store_fixture(box, "h200-0.2-standard"),
            "check": store_fixture(box, "h200-0.2-check"),
            "stress": store_fixture(box, "h200-0.2-stress")}
    return [(tour_first_start, {}), (tour_results, runs)]


def stage_contexts(count, box):
    add_contexts(box, count)
    for day in range(1, 9):
        write_run(box, f"data/clarena/runs/{day}.jsonl", day, driver="3.1" if day < 6 else "4.0",
                  change=slow(1 + day % 3 / 30 + (day > 5) / 2, "dense" * (day > 5)))
    kernels = box.write("kernels/count.cl", COUNT).with_name("zeros.cl")
    kernels.write_text(BROKEN)
    runs = {"run": store(box, "run", "run", *BENCHMARKS),
            "check": store(box, "check", "check", "--kernel", kernels.parent),
            "stress": store(box, "stress", "stress", "--duration", 12, "--memory", 2)}
    return [(tour_results, runs), (tour_comparison, runs)]


def stage_cluster(box):
    box.add_pocl()
    run = write_one_run(box.write("data/clarena/runs/cluster.jsonl", ""), 8, 4, spoil)
    return [(tour_results, {"run": run})]


def stage_faults(box):
    box.add_pocl()
    box.add_system_sdk("rusticl")
    checks = {"functions": store_fixture(box, "three-sdks-check"),
              "hunt": store(box, "hunt", "hunt", "--context", "rusticl", "--duration", 1,
                            "--seed", 12),
              "try": store(box, "try", "try", "--", box.build / "tests/manual/simulate")}
    return [(functools.partial(tour_check, title), {"check": path})
            for title, path in checks.items()]


SCENES = {"trouble": stage_trouble, "card": stage_card,
          "four": functools.partial(stage_contexts, 4),
          "twelve": functools.partial(stage_contexts, 12),
          "cluster": stage_cluster, "faults": stage_faults}


def photograph(box, tours, screen, theme, out):
    width, height, scale = SCREENS[screen]
    desktop = Desktop(f"{width * scale}x{height * scale}")
    box.env.update(GDK_SCALE=str(scale), ADW_DEBUG_COLOR_SCHEME=f"prefer-{theme}")

    def shoot(name, whole=False):
        identifier = "root" if whole else window.focus("Clarena")
        folder = out / re.sub(r"\W+", "-", name.lower())
        folder.mkdir(parents=True, exist_ok=True)
        time.sleep(1)
        subprocess.run(["import", "-window", identifier, folder / f"{screen}-{theme}.png"],
                       check=True)

    try:
        for tour, runs in tours:
            reopen(box, f"width={width}\nheight={height}\n", **runs)
            window = Window(desktop, box)
            try:
                tour(window, shoot)
            finally:
                window.close()
    finally:
        desktop.close()


def make_sheet(folder):
    subprocess.run(["convert", "-background", "gray",
                    "(", "large-light.png", "small-light.png", "small-dark.png", "+append", ")",
                    "(", "large-dark.png", "double-light.png", "double-dark.png",
                    "-resize", "666x", "+append", ")", "-append", folder.with_suffix(".png")],
                   cwd=folder, check=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--scenes", nargs="+", choices=SCENES, default=SCENES)
    options = parser.parse_args()
    out = options.build.resolve() / "screenshots"
    for scene in options.scenes:
        with tempfile.TemporaryDirectory() as name:
            box = Sandbox(options.build, Path(name), Path(name, "cache"))
            tours = SCENES[scene](box)
            for screen, theme in itertools.product(SCREENS, THEMES):
                photograph(box, tours, screen, theme, out / scene)
        for folder in filter(Path.is_dir, list((out / scene).iterdir())):
            make_sheet(folder)
    print(f"The pictures are in {out}.")


if __name__ == "__main__":
    main()
