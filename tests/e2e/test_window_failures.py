"""Checks in the real window, and what can be done about a failure."""

import re
import shlex
import shutil

import pytest

from samples import COUNT, kernel
from sandbox import parse_csv, wait_for

REFUSES = "set prelude #define clz(x) lost"
COUNTS_ZEROS = kernel("out[1] = 5;\n    out[0] = clz(out[0]);",
                      "arg_in: 0 buffer int[2] 1 1\narg_out: 0 buffer int[2] 31 5")


def check_kernel(box, window, text):
    window.activate("add-kernel")
    window.choose_file("Add Kernel", box.write("mine.cl", text), "Open")
    window.find("1 test")
    window.press("Check")
    window.find("Finished")


@pytest.mark.large
def test_a_kernel_is_checked_on_a_gpu_and_its_crash_reported(box, launch):
    box.add_faulty("bad", "set type gpu", "crash launch local=4")
    window = launch()
    window.find("Compatibility", "page tab").act()
    window.find("Ready to Check")
    window.activate("add-kernel")
    window.choose_file("Add Kernel", box.write("bad.cl", "/*!\n[test]\nsize: 1\n!*/"), "Open")
    window.find_within("bad.cl: line 3")
    window.press("Close")
    window.press("Add Kernel")
    window.choose_file("Add Kernel", box.write("count.cl", COUNT), "Open")
    window.find("1 test")
    window.press("Check")
    window.find("A Faulty GPU Driver Can Freeze the Desktop")
    window.press("Continue")
    window.find("Finished")
    window.find("1 of 1 check failed.")
    window.find("count/count · Faulty 3.1: crashed")
    assert "with local size 4; passes with local size 1 or 2" in window.find("The SDK crashed").name
    window.find("Backtrace")

    window.press("Copy Report")
    window.find("Copied as Markdown")
    assert "passes with local size 1 or 2" in window.clipboard()
    window.press("Run Reproducer")
    window.find("Reproduced")
    assert not window.look("Building and running")
    window.press("Close")
    window.press("Save Bug Report")
    (box.folder / "reports").mkdir()
    window.choose_file("Save Bug Report", box.folder / "reports", "Select")
    window.find("Saved the bug report as ")
    assert len(list(box.folder.glob("reports/*/repro.c"))) == 1

    # The file is read again, and the warning does not come again.
    box.write("count.cl", COUNT.replace("local_size: 4", "local_size: 2"))
    window.press("Check")
    window.find("1 check passed")
    window.press("count/count, Faulty")
    window.find("A kernel of your own")


@pytest.mark.large
def test_the_dialog_of_a_failure_names_the_tracker_and_stays_while_it_is_reported(box, launch):
    box.add_faulty("bad", "error launch kernel=triad")
    box.cli("run", "--bench", "vector.triad", "--size", 1000, "--output", "run.jsonl", status=1)
    run = (box.folder / "run.jsonl").read_text()
    box.write("run.jsonl", re.sub('"platform":"[^"]*"', '"platform":"rusticl"', run))
    window = launch("run.jsonl")
    window.press("Report…")
    window.find("Send the report to https://gitlab.freedesktop.org/mesa/mesa/-/issues")
    window.press("Copy Report")
    window.find("Copied as Markdown")
    window.press("Save Bug Report")
    (box.folder / "reports").mkdir()
    window.choose_file("Save Bug Report", box.folder / "reports", "Select")
    window.find("Saved the bug report as ")
    window.press("Run Reproducer")
    window.find("Reproduced")
    assert window.look("Failures", "frame")


@pytest.mark.sanitized
def test_the_line_that_does_not_build_is_marked(box, launch):
    box.add_pocl()
    window = launch()
    check_kernel(box, window, COUNTS_ZEROS.replace("clz(out[0])", "lost"))
    window.find("out[0] = lost;")
    assert window.look("Matrix", "page tab") and not window.look("Functions", "page tab")
    for title, line in ("Source", "out[0] = lost;"), ("Build log", "undeclared identifier 'lost'"):
        window.press(title)
        assert line in window.find(title, "text").line_at_caret()


@pytest.mark.large
def test_a_kernel_is_reduced(box, launch):
    box.add_quick("good")
    box.add_quick("bad", REFUSES)
    window = launch()
    check_kernel(box, window, COUNTS_ZEROS)
    window.press("Reduce")
    (box.folder / "out").mkdir()
    window.choose_file("Save Reduced Kernel", box.folder / "out", "Select")
    window.find("Done.", seconds=400)
    reduced = (box.folder / "out/reduced.cl").read_text()
    assert "clz" in reduced and "= 5" not in reduced


@pytest.mark.large
def test_a_program_is_captured_and_its_kernels_checked(box, launch):
    box.add_pocl()
    window = launch()
    window.keys("alt+3")
    window.press("Capture")
    program = box.build / "tests/application/application"
    window.fill("Command", "true")
    window.press("Capture")
    window.find("No kernel was kept.")
    window.press("Capture Again")
    window.fill("Command", shlex.join([str(program), "repeats"]))
    window.press("Capture")
    window.find("Its kernels are now among yours.")
    output = wait_for(lambda: window.find("Output", "text").text(), "what it printed")
    assert "Kept " in output and "clarena-cli" not in output
    window.press("Check Them")
    window.find("Finished")
    rows = box.cli("export", box.run_file(), "--csv", "-").stdout
    assert rows.count("/add") == 2


@pytest.mark.large
def test_a_failure_in_a_reopened_run_is_diagnosed_and_the_cache_cleared(box, launch):
    box.env["XDG_CACHE_HOME"] = str(box.folder / "cache")
    box.add_faulty("bad", "error launch kernel=peak options=-DPRECISION=0 unless=-cl-opt-disable")
    box.cli("run", "--family", "peak", "--output", "run.jsonl", status=1)
    window = launch("run.jsonl")
    window.press("Report…")
    window.press("Diagnose")
    window.find_within("passes with the optimiser off", 120)
    assert "optimiser off" in box.cli("export", box.run_file(), "--csv", "-").stdout

    programs = box.folder / "cache/clarena/programs"
    assert list(programs.iterdir())
    window.activate("clear-cache")
    window.find("Cleared ")
    assert not list(programs.iterdir())


def test_a_dropped_kernel_is_checked_in_several_rounds(box, launch):
    box.add_faulty("bad", f"drop launch every=3:{box.folder}/launches")
    window = launch()
    window.drop(box.write("count.cl", COUNT))
    window.find("1 test")
    window.set_up("Options")
    window.fill("Rounds", "3")
    window.press("Check")
    window.find("Finished")
    assert "1 of 3" in box.cli("export", box.run_file(), "--csv", "-").stdout


@pytest.mark.large
def test_a_kernel_from_elsewhere_is_not_run_again_unasked(box, launch):
    box.add_pocl()
    box.cli("check", "--kernel", box.write("count.cl", COUNT), "--output", "run.jsonl")
    shutil.rmtree(box.folder / "data/clarena/own-runs")
    window = launch("run.jsonl")
    window.press("Run Again")
    window.find("Run Code from This File?")
    assert len(list(box.folder.glob("data/clarena/runs/*.jsonl"))) == 1
    window.press("Continue")
    window.find("Finished")
    wait_for(lambda: len(list(box.folder.glob("data/clarena/runs/*.jsonl"))) == 2, "the new run")


@pytest.mark.large
def test_a_kernel_reads_outside_its_folder_only_if_allowed(box, launch):
    box.add_pocl()
    box.write("private.txt", "made-up!")
    window = launch()
    window.drop(box.write("far/k.cl", kernel("", "arg_in: 0 buffer int[] file ../private.txt")))
    window.find("1 test")
    window.press("Check")
    window.find("Let the Kernel Read Outside Its Folder?")
    window.find_within("private.txt")
    assert not list(box.folder.glob("data/clarena/runs/*.jsonl"))
    window.press("Allow")
    window.find("Finished")
    window.activate("export")
    window.choose_file("Export CSV", box.folder / "private.txt", "Save")
    window.press("Replace")
    window.find_within("would destroy")
    assert (box.folder / "private.txt").read_text() == "made-up!"


@pytest.mark.large
def test_a_hunt_counts_its_kernels_as_it_goes(box, launch):
    box.add_quick("good")
    window = launch()
    window.keys("alt+3")
    window.press("Hunt")
    window.fill("Duration", "1 h")
    window.press("Start")
    wait_for(lambda: any(re.fullmatch("Kernels that passed: [1-9][0-9]*", name)
                         for name in window.names()) or window.spare_workers(), "a count", 200)
    window.press("Stop")
    window.find("Stopped")
    rows = parse_csv(box.cli("export", box.run_file(), "--csv", "-").stdout)
    passed, = (row["size"] for row in rows if row["case"] == "passed")
    assert window.find("Kernels that passed: ").name.endswith(f" {passed}")
    assert not any("--seed" in name for name in window.names())
    window.press("Repeat This Hunt")
    window.press("Stop")


@pytest.mark.large
def test_a_program_is_tried_and_its_time_accounted_for(box, launch):
    box.add_pocl()
    window = launch()
    window.keys("alt+3")
    window.press("Try a Program")
    window.fill("Command", "no-such-program")
    window.press("Start")
    window.find("There is no program “no-such-program”")
    window.press("Close")
    window.press("Try a Program")
    window.fill("Command", f"{shlex.quote(str(box.build))}/tests/application/application repeats")
    window.fill("Result files", "tmp")
    window.press("Start")
    window.find("A result must be a plain file")
    window.press("Close")
    window.press("Try a Program")
    window.fill("Command",
                f"sh -c '{box.build}/tests/application/application repeats >out' --key a")
    window.fill("Result files", box.write("out", "mine").name)
    window.press("Start")
    window.find("Finished")
    window.find("Where the time goes")
    window.find("Kernel add")
    assert (box.folder / "out").read_text() == "mine"
    box.cli("export", box.run_file(), "--chart", "try.png")
    assert (box.folder / "try.png").read_bytes().startswith(b"\x89PNG")
    window.close()

    window = launch(box.run_file())
    window.press("Run Again")
    window.find_within("a secret that was not stored")
    window.close()

    shutil.rmtree(box.folder / "data/clarena/own-runs")
    window = launch(box.run_file())
    window.find("Where the time goes")
    window.find("Check", "push button")
    wait_for(lambda: window.find("Hunt", "push button").is_("sensitive"), "the SDKs")
    assert not window.look("Run Again")


@pytest.mark.large
def test_a_program_that_failed_is_captured_under_the_same_sdk(box, launch):
    box.add_pocl()
    box.add_faulty("worse", "crash launch")
    box.cli("try", "--rounds", 1, "--output", "try.jsonl", "--",
            box.build / "tests/application/application", "repeats", status=1)
    window = launch("try.jsonl")
    window.press("Capture Its Kernels")
    window.find("Command", "text")
    assert not any("clarena-cli capture" in name for name in window.names())
    next(button for name, button in window.widgets("Capture", ["push button"])
         if name == "Capture").act()
    window.find("Its kernels are now among yours.")
    wait_for(lambda: "the program ended during this launch" in window.find("Output", "text").text(),
             "the crash")
