"""Stored runs in the real window: the history, comparisons and exports."""

import itertools
import subprocess

import pytest

from runs import crash, slow, write_run
from sandbox import wait_for

STORE = "data/clarena/runs"


@pytest.mark.large
def test_two_runs_are_compared_and_exported_as_on_the_command_line(box, launch):
    old = write_run(box, f"{STORE}/1.jsonl", day=1, driver="1.0")
    new = write_run(box, f"{STORE}/2.jsonl", day=2, driver="2.0", change=slow(2, "dense"))
    window = launch()
    window.keys("alt+6")
    for day in 2, 1:
        window.click(window.find(f"Select: {day} Jan 2026", "check box"))
    window.press("Compare 2 Runs")
    assert " 3 slower, 0 faster" in window.find("(2) against (1): ").name
    window.find("Ratios with their intervals", "image")
    window.press("Table")
    window.find("0.50× (")
    window.find("pocl/cpu, driver: 1.0 → 2.0")

    html = window.export("export-html", "Export HTML Report", "r.html").read_text()
    window.keys("ctrl+shift+c")
    window.find("Copied as Markdown")
    assert window.clipboard() == box.cli("export", old, new, "--markdown", "-").stdout
    assert html.count("<img") > 3 and "driver: 1.0 → 2.0" in html

    window.click(window.find("Benchmarks", "page tab"))
    assert "PoCL 3.1 (2): " in window.find("PoCL 3.1 (1): ", "image").name
    chart = window.export("export-benchmark", "Export Charts", "w.png")
    box.cli("export", old, new, "--bench", "vector.triad", "--chart", "c.png")
    assert chart.read_bytes() == (box.folder / "c.png").read_bytes()

    window.activate("export")
    window.choose_file("Export CSV", "/proc/version.csv", "Save")
    window.find("Cannot write /proc/version.csv")


@pytest.mark.sanitized
def test_an_interrupted_run_is_reopened_renamed_and_deleted_with_undo(box, launch):
    path = write_run(box, f"{STORE}/1.jsonl", change=crash("dense.gemm"))
    path.write_text(path.read_text()[:-200])
    box.write(f"{STORE}/0.jsonl", "nonsense")
    window = launch()
    window.keys("alt+6")
    window.find("3 failures · interrupted")
    window.find("unreadable")
    window.press("Open: 1 Jan")
    window.press("Show Results")
    window.press("3 Failures")
    window.press("Diagnose")
    window.find("This machine is not as it was in the run")
    window.press("Close")
    window.await_absence("This machine")

    window.keys("alt+6")
    window.press("Rename: 1 Jan")
    window.find("Name", "text").set_text("<b>Old & slow")
    window.press("Rename")
    window.press("Delete: <b>Old & slow")
    window.press("Undo")
    window.press("Open: <b>Old & slow")
    window.find_within("<b>Old & slow on here")
    assert "Old & slow on here" in box.cli("compare", path, path).stdout

    window.keys("alt+6")
    window.press("Delete: <b>Old & slow")
    window.find("1 run deleted")
    assert path.exists()
    window.close()
    assert not path.exists()


@pytest.mark.large
def test_runs_from_other_hosts_open_in_three_ways_and_the_odd_one_shows(box, launch):
    paths = [write_run(box, f"{host}.jsonl", day, host, change=slow(factor))
             for day, host, factor in ((1, "ant", 1), (2, "bee", 2), (3, "cat", 1))]
    originals = [path.read_text() for path in paths]
    window = launch(paths[0])
    window.find_within("1 Jan 2026, 12:00 on ant")
    window.activate("open")
    window.choose_file("Open Run", paths[1], "Open")
    window.find_within("2 Jan 2026, 12:00 on bee")
    window.drop(*paths)
    window.find("The odd host out: bee.")
    window.find("0.50×")
    assert sorted(path.read_text() for path in box.folder.glob(f"{STORE}/*")) == sorted(originals)


def test_a_newer_file_is_refused_and_a_damaged_one_salvaged(box, launch):
    text = write_run(box, "run").read_text()
    window = launch(box.write("new.jsonl", text.replace('"format":1', '"format":99')))
    window.find_within("from a newer Clarena")
    window.press("Close")
    window.activate("open")
    window.choose_file("Open Run", box.write("torn.jsonl", text.replace("\n", "\n{oops\n", 1)),
                       "Open")
    window.find("Damaged Lines Were Left Out")
    window.find("Use PoCL 3.1")


@pytest.mark.large
def test_charts_answer_to_the_keyboard_and_have_tables(box, launch):
    window = launch(write_run(box, "run.jsonl"))
    window.press("Show Results")
    assert "30.4; Rusticl" in window.find("PoCL 3.1: ", "image").name
    window.find("PoCL 3.1 against Rusticl")
    window.tab_to(window.find("Size sweep", "image"))
    window.keys("Right")
    window.find("Hide PoCL 3.1")
    window.keys("Return")
    window.find("Show PoCL 3.1")
    window.keys("Right", "Right")
    assert "each, over 4 rounds" in window.find("Rusticl 22.3 · vector.triad").name

    window.click(window.find("Roofline", "page tab"))
    window.find("Roofline", "image")
    window.press("Table")
    window.find("dense.gemm nn fp32 1024")
    window.find("171")


@pytest.mark.large
def test_a_run_is_not_deleted_once_it_is_reopened_nor_exported_unseen(box, launch):
    original = write_run(box, "run.jsonl")
    window = launch(original)
    window.find("Use PoCL 3.1")
    window.keys("alt+6")
    window.press("Delete: 1 Jan")
    assert not window.find("Share", "push button").is_("sensitive")
    window.activate("open")
    window.choose_file("Open Run", original, "Open")
    copy = window.export("export-run", "Export Run File", "copy")
    assert copy.read_text() == original.read_text()
    window.close()
    assert box.run_file().read_text() == original.read_text()


@pytest.mark.large
def test_many_causes_come_in_batches(box, launch):
    lengths = itertools.cycle(range(1, 15))

    def spread(attempt):
        attempt.update(status="error", stage="launch", samples=[],
                       detail=f"clFinish returned CL_{'X' * next(lengths)} (-5).")
        attempt["size"] = attempt["job"]["size"] = attempt["round"] + 10 * attempt["job"]["size"]

    window = launch(write_run(box, "run.jsonl", change=spread))
    window.press("Show Results")
    window.press("28 Failures")
    for count in 6, 12, 14:
        wait_for(lambda: sum(name.endswith(" · PoCL 3.1: error") for name in window.names())
                 == count, f"{count} causes")
        if count < 14:
            window.press("Show More")
    assert not window.look("Show More")


def test_two_checks_are_compared_with_no_charts_on_offer(box, launch):
    check = "check", "--bench", "vector.triad", "--precision", "fp32", "--size", 257
    box.add_faulty("bad")
    box.cli(*check, "--output", "old.jsonl")
    box.add_faulty("bad", "error launch")
    box.cli(*check, "--output", "new.jsonl", status=1)
    window = launch("old.jsonl", "new.jsonl")
    window.find("(2) against (1): 1 result now misbehaves")
    assert not window.look("Roofline", "page tab") and not window.look("Comparison", "page tab")


@pytest.mark.large
def test_a_trend_marks_a_new_driver_and_search_finds_its_runs(box, launch):
    for day in 1, 2, 3:
        write_run(box, f"{STORE}/{day}.jsonl", day, driver="7.7" if day == 3 else "6.6",
                  change=slow(2 if day == 3 else 1))
    window = launch()
    window.keys("alt+6")
    window.find("PoCL 3.1 leads by ")
    window.find("Trend", "page tab").act()
    window.find("A dashed line marks a new driver")
    window.press("Table")
    window.find_within("6.6 → 7.7")
    assert window.find("Share", "push button").is_("sensitive")
    assert window.export("export-card", "Save Picture", "t.svg").read_text().count("<path") > 10
    window.find("Runs", "page tab").act()
    wait_for(lambda: not window.find("Share", "push button").is_("sensitive"), "Share to go")
    for words, days in ("gemm epyc", "321"), ("7.7", "3"), ("radeon", ""):
        window.fill("Search runs", words)
        wait_for(lambda: "".join(name[6] for name, _ in window.widgets("Open: ")) == days, words)


@pytest.mark.large
def test_a_trends_picture_names_all_hardware_and_no_host(box, launch):
    first = write_run(box, f"{STORE}/1.jsonl", 1, "secret-a")
    first.write_text(first.read_text().replace("EPYC", "Former"))
    write_run(box, f"{STORE}/2.jsonl", 2, "secret-b")
    window = launch()
    window.keys("alt+6")
    window.find("Trend", "page tab").act()
    window.find("A dashed line marks a new driver")
    picture = window.export("export-card", "Save Picture", "t.pdf")
    text = subprocess.check_output(["pdftotext", picture, "-"], text=True)
    assert "Former" in text and "EPYC" in text and "Host 2" in text and "secret" not in text


def test_a_run_is_shown_against_the_pinned_baseline(box, launch):
    write_run(box, f"{STORE}/1.jsonl", 1, change=slow(2, "dense"))
    write_run(box, f"{STORE}/2.jsonl", 2)
    settings = box.configure("")
    window = launch()
    window.keys("alt+6")
    window.press("Pin as Baseline: 2 Jan")
    wait_for(lambda: "baseline=" in settings.read_text(), "the pin")
    window.close()

    window = launch()
    window.keys("alt+6")
    window.press("Open: 1 Jan")
    assert " 3 slower, 0 faster" in window.find("Against your baseline, 2 Jan").name
    window.press("Compare")
    assert " 3 slower, 0 faster" in window.find("(2) against (1): ").name


@pytest.mark.large
def test_tab_passes_the_list_of_benchmarks_and_leaves_its_choice(box, launch):
    window = launch(write_run(box, "run.jsonl"))
    window.press("Matrix multiplication")
    window.find("Matrix multiply, nn, fp32 (GFLOP/s)")
    for key in "Tab", "shift+Tab":
        window.keys(*[key] * 25)
        assert window.look("Matrix multiply, nn, fp32 (GFLOP/s)")


@pytest.mark.large
def test_a_row_names_its_device_and_takes_enter_and_space(box, launch):
    for day in 1, 2:
        write_run(box, f"{STORE}/{day}.jsonl", day)
    window = launch()
    window.keys("alt+6")
    row = window.find("Open: 1 Jan 2026, 12:00. AMD EPYC. PoCL 3.1 leads by ")
    check = window.find("Select: 1 Jan", "check box")
    window.tab_to(window.find("Select: 2 Jan", "check box"))
    window.keys("End", "space")
    wait_for(lambda: check.is_("checked"), "the tick")
    assert not row.is_("focused") and not check.is_("focused")
    window.keys("Return")
    window.find_within("1 Jan 2026, 12:00 on here")


@pytest.mark.large
def test_a_benchmarks_precisions_share_its_entry(box, launch):
    window = launch(box.source / "data/references/h200.jsonl")
    window.press("Arithmetic in fp64")
    window.find("Peak multiply-add, fp64 (GFLOP/s)")
    assert window.names().count("Peak multiply-add: 66.1 TFLOP/s") == 1
    window.click(window.find("Case and precision"))
    window.find("fp32")
    window.desktop.xdotool("sleep", 0.5, "key", "Home", "Return")
    window.find("Peak multiply-add, fp32 (GFLOP/s)")
