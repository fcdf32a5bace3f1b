"""The real window, driven as a user would. Any GTK warning ends it, and fails the test."""

import json
import re

import pytest

from machines import add_card, add_stand_in, set_hwmon
from sandbox import parse_csv, records, wait_for

MATRIX = "%%MatrixMarket matrix coordinate real general\n3 4 4\n1 1 1\n1 2 2\n1 4 3\n3 3 4\n"


def export(window):
    return parse_csv(window.export("export", "Export CSV", "a&b.csv").read_text())


def test_run_and_export_beside_a_crashing_sdk(box, launch):
    box.add_pocl()
    box.add_faulty("bad", "crash launch kernel=triad", "set name <b>&odd")
    box.choose_families("vector", more="vector-from=1024\nvector-to=4096\n")
    window = launch()
    window.press("Run")
    window.find("Finished", seconds=200)
    window.find("Use PoCL 3.1: it is the only SDK here that did not misbehave.")
    window.press("Memory bandwidth")
    assert re.fullmatch(r"Faulty .*: crashed; PoCL .*: [\d.]+", window.find("Faulty", "image").name)

    rows = export(window)
    assert rows == parse_csv(box.cli("export", box.run_file(), "--csv", "-").stdout)
    assert len(rows) == 24 and {row["size"] for row in rows} == {"1024", "4096"}
    assert [(row["context"], row["benchmark"], row["status"]) for row in rows
            if row["status"] != "ok"] == [
        ("bad/cpu", "vector.triad", "crashed"), ("bad/cpu", "vector.triad", "skipped")]

    window.press("Table")
    window.press("crashed")
    window.find("bad/cpu · vector.triad fp32 1024 · in the launch stage")
    window.find("The SDK crashed with SIGSEGV")


@pytest.mark.large
def test_a_stopped_run_keeps_its_figures_and_is_resumed_after_a_restart(box, launch):
    box.add_faulty("bad", f"hang launch kernel=gemm once={box.folder}/hanging")
    box.choose_families("vector", "dense", more="sizes=64\n")
    window = launch()
    window.press("Run")
    wait_for((box.folder / "hanging").exists, "the hang")
    wait_for(lambda: any(re.search(r" left · .* · dense\.gemm", name) for name in window.names()),
             "the progress")
    window.press("Stop")
    window.find("Stopped")
    assert box.workers() == []
    rows = export(window)
    assert (rows[0]["status"], rows[-1]["status"]) == ("ok", "cancelled")
    window.close()
    before = box.run_file().read_text()

    window = launch()
    window.press("Resume")
    window.find("Finished", seconds=200)
    resumed = parse_csv(box.cli("export", box.run_file(), "--csv", "-").stdout)
    assert {row["status"] for row in resumed} == {"ok"} and len(resumed) == 9
    assert box.run_file().read_text().startswith(before)
    assert not window.look("Resume", "push button")


@pytest.mark.large
def test_a_silent_sdk_is_shown_as_such_and_skipped(box, launch):
    box.add_faulty("bad", "hang launch kernel=triad")
    box.choose_families("vector", more="sizes=64\ntimeout=10 min\n")
    window = launch()
    window.press("Run")
    window.find("Faulty 3.1 has not answered for ")
    window.press("Skip")
    window.find("Finished")
    rows = parse_csv(box.cli("export", box.run_file(), "--csv", "-").stdout)
    assert {row["benchmark"]: row["status"] for row in rows if row["status"] != "ok"} == {
        "vector.triad": "skipped"}


@pytest.mark.large
def test_run_again_repeats_the_run_on_show_whatever_is_set_up(box, launch):
    box.add_pocl()
    box.add_faulty("gone")
    box.cli("run", "--context", "gone", "--bench", "vector.copy", "--size", 100,
            "--output", "first.jsonl")
    (box.vendors / "gone.icd").unlink()
    box.configure("[window]\npreset=thorough\n")
    window = launch("first.jsonl")
    window.find("Quick preset · ")
    assert not window.look("Thorough preset")
    window.press("Run Again")
    window.find("The ticked SDKs take the place of gone")
    window.find("Finished")
    assert [(row["benchmark"], row["size"]) for row in export(window)] == [("vector.copy", "100")]
    assert len(list(box.folder.glob("data/clarena/runs/*.jsonl"))) == 2
    window.keys("alt+4")
    window.find("Ready for a Stress Test")
    assert not window.look("Finished")


@pytest.mark.large
def test_a_stress_test_is_charted_as_it_goes_and_its_wrong_results_are_named(box, launch):
    add_stand_in(box, "rdna3-rocm", "set memory 40000000",
                 f"flip launch kernel=gemm_multiply after=50 once={box.folder}/flipped")
    set_hwmon(box, temp1_input=62000)
    window = launch()
    window.keys("alt+4")
    window.fill("Duration", "soon")
    window.find("“Duration”")
    window.press("1 Hour")
    window.press("Start")
    window.find("This run is still going.")
    window.find_within("gave wrong results")
    assert "62 °C" in window.find("Compute under stress").name
    window.find("Temperature: 62 °C")
    window.press("Stop")
    window.find("Stopped")
    window.find("Next: Stress test · 1 h on ")
    window.press("Table")
    window.find("62")
    window.find("This run is unfinished. It was stopped after")
    assert sum(int(row["errors"]) for row in export(window)) > 0


def test_a_stress_test_that_broke_off_is_pointed_out_and_opened(box, launch):
    box.add_faulty("sound", "set memory 40000000")
    process = box.start("stress", "--bench", "stress.memory", "--output", "run")
    wait_for(lambda: any("points" in record for record in records(box.folder / "run")), "a point")
    process.kill()
    process.communicate()
    window = launch()
    window.find("A stress test did not reach its end")
    window.dismiss("A Stress Test Broke Off")
    window.keys("alt+4")
    window.find("This run is unfinished. It broke off after")
    window.find_within("was not fully tested.")


@pytest.mark.large
@pytest.mark.sanitized
def test_a_matrix_is_chosen_described_and_ranked(box, launch):
    box.add_pocl()
    (box.folder / "mine.mtx").write_text(MATRIX)
    box.choose_families()
    window = launch()
    window.activate("add-matrix")
    window.choose_file("Add Matrix", box.folder / "mine.mtx", "Open")
    window.find("3 × 4\n4 entries\n0 to 3 in a row, median 1")
    window.find("Sparsity picture")
    window.find("Quick preset · 1 context · Sparse · your matrices")
    window.press("Run")
    window.find("Finished", seconds=200)
    window.press("Show Results")
    window.press("Formats")
    wait_for(lambda: any(name.endswith((" wins", " leads")) for name in window.names()), "a winner")
    assert {row["case"] for row in export(window)} == {"mine"}


def test_dropped_files_are_read_or_refused(box, launch):
    box.add_pocl()
    (box.folder / "good.mtx").write_text(MATRIX)
    (box.folder / "bad.mtx").write_text(MATRIX.replace("3 3 4", "9 3 4"))
    window = launch()
    window.find("Ready to Measure")
    window.drop("good.mtx", "bad.mtx")
    window.find(f"{box.folder}/bad.mtx: line 6: the row index “9”")
    window.find("3 × 4")


def test_with_no_sdk_it_gives_the_cause_and_the_cure(box, launch):
    window = launch()
    window.find("No OpenCL Device")
    box.add_sdk("gone", "/nowhere/lib<gone>.so")
    window.press("Look Again")
    window.find("gone: The library does not load")
    assert not window.find("Run", "push button").is_("sensitive")
    window.press("Find the Cause")
    window.find(f"{box.vendors}/gone.icd names /nowhere/lib<gone>.so, which is not there")
    box.add_pocl()
    window.press("Copy the command")
    window.find("Command copied")
    assert window.clipboard() == f"mv {box.vendors}/gone.icd {box.vendors}/gone.icd.off"
    window.press("Look Again")
    window.find_within("and it builds and runs a kernel")


def test_a_gpu_with_no_sdk_is_named(box, launch):
    box.add_pocl()
    add_card(box, "0000:01:00.0", "10de:1b06")
    assert "Install nvidia-opencl-icd" in launch().find("No SDK offers the NVIDIA GP102").name


def test_an_sdk_that_hangs_in_discovery_holds_nothing_up(box, launch):
    box.add_pocl()
    box.add_faulty("bad", "hang enumerate")
    window = launch()
    window.find("PoCL", "check box")
    window.find("bad: No answer yet")
    window.press("Stop")
    window.find("Ready to Measure")
    window.find("bad: Stopped")


@pytest.mark.large
def test_the_profile_is_explained_and_the_tuning_exported_and_reset(box, launch):
    box.add_faulty("card", "set type gpu", "set name <b>NVIDIA H200", "error build")
    stored = box.write("config/clarena/tuning.json",
                       (box.source / "tests/fixtures/tuning-format-1.json").read_text())
    window = launch()
    window.find("Devices", "page tab").act()
    window.press("Tuning and Profiles")
    window.find("h200, measured on an NVIDIA H200. It is for this device")
    window.find("2 tunings are stored")
    window.press("Tune")
    window.find("Finished")
    window.find("Last search: dense.gemm nn fp32")
    window.find("build failed. clBuildProgram")

    window.press("Export Tuning")
    window.choose_file("Export Tuning", box.folder / "mine.json", "Save")
    window.find("Exported to mine.json")
    exported = json.loads((box.folder / "mine.json").read_text())["tunings"]
    assert [tuning["gain"] for tuning in exported] == [
        tuning["gain"] for tuning in json.loads(stored.read_text())["tunings"]]
    window.press("Reset Tuning")
    window.press("Forget")
    window.find("0 tunings are stored")


@pytest.mark.large
def test_a_run_uses_the_tuning_unless_it_is_switched_off(box, launch):
    box.add_pocl()
    box.choose_families("dense", more="dense-from=16\ndense-to=16\n")
    box.store_tuning()
    window = launch()
    for tuned in True, False:
        window.press("Run")
        wait_for(lambda: any('"finished"' in run.read_text()
                             for run in box.folder.glob("data/clarena/runs/*.jsonl")), "a run", 200)
        window.find("Finished. Quick preset · ")
        assert ("tuned" in box.cli("export", box.run_file(), "--csv", "-").stdout) == tuned
        box.run_file().unlink()
        window.keys("alt+5")
        if tuned:
            window.press("Tuning and Profiles")
        window.find("No Tuning", "check box").act()
        window.keys("alt+1")
