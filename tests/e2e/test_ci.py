"""What a script gets: show, JSON, JUnit and known failures."""

import json
from xml.etree import ElementTree

import pytest

from runs import HOSTILE, crash, write_run
from sandbox import parse_csv

TWO = ["--bench", "vector.copy,vector.add", "--size", 100, "--precision", "fp32"]


def read_junit(report):
    """For each test of a JUnit report, what it is if it has not passed."""
    return {(case.get("classname"), case.get("name")):
            [child.tag for child in case if child.tag != "system-out"]
            for case in ElementTree.fromstring(report).iter("testcase")}


@pytest.mark.sanitized
def test_show_prints_and_exits_as_the_command_did(box):
    box.add_faulty("bad", "crash launch kernel=copy")
    text = box.cli("run", *TWO, "--output", "run", "--junit", "own.xml", status=1).stdout
    assert box.cli("show", "run", "--junit", "shown.xml", status=1).stdout == text
    report = (box.folder / "own.xml").read_text()
    assert (box.folder / "shown.xml").read_text() == report
    assert read_junit(report) == {("bad/cpu", "vector.copy fp32 100"): ["failure"],
                                  ("bad/cpu", "vector.add fp32 100"): [],
                                  ("clarena", "verdict"): ["failure"]}


def test_json_has_the_findings_and_the_rows_of_the_csv(box, german):
    run = write_run(box, "run", change=crash("peak.fma"))
    rows = parse_csv(box.cli("export", run, "--csv", "-").stdout)
    text = box.cli("show", run, status=1).stdout
    box.env.update(german)
    printed = json.loads(box.cli("show", run, "--json", status=1).stdout)
    assert [list(row) for row in printed["rows"]] == [list(row) for row in rows]
    assert [row["value"] for row in printed["rows"]] == [
        pytest.approx(float(row["value"]), 1e-5) if row["value"] else None for row in rows]
    assert all(finding["text"] in text for finding in printed["findings"])
    problem, = [finding for finding in printed["findings"] if finding["severity"] == "problem"]
    assert problem["context"] == "pocl/cpu" and problem["cure"].startswith("clarena-cli report")


def test_a_drivers_words_stay_text_in_junit(box):
    def spoil(attempt):
        crash("peak.fma")(attempt)
        attempt["detail"] = f"{HOSTILE}]]>\x01\x1b[2J"

    report = box.cli("show", write_run(box, "run", change=spoil), "--junit", "-", status=1).stdout
    assert HOSTILE in ElementTree.fromstring(report).find(".//failure").text


def test_an_unfinished_run_is_no_green_report(box):
    lines = write_run(box, "run").read_text().splitlines(keepends=True)
    box.write("run", "".join(lines[:5]))
    report = box.cli("show", "run", "--junit", "-", status=2).stdout
    assert read_junit(report)["clarena", "verdict"] == ["error"]


def test_a_command_that_ends_early_leaves_no_older_report(box):
    box.cli("show", write_run(box, "run"), "--junit", "report.xml")
    box.cli("check", "--junit", "report.xml", status=3)
    assert read_junit((box.folder / "report.xml").read_text()) == {
        ("clarena", "verdict"): ["error"]}


def test_an_export_of_several_runs_names_the_failures_of_each(box):
    runs = [write_run(box, f"run{day}", day, change=crash("peak.fma")) for day in (1, 2)]
    page = box.cli("export", *runs, "--markdown", "-").stdout
    assert all(f"({number}) PoCL 3.1 misbehaves in peak.fma" in page for number in (1, 2))


def test_quiet_prints_only_trouble_and_verbose_every_row(box):
    assert box.cli("show", write_run(box, "good"), "--quiet").stdout == ""
    run = write_run(box, "bad", change=crash("peak.fma"))
    assert box.cli("show", run, "--quiet", status=1).stdout.startswith("✕ PoCL 3.1 misbehaves")
    whole = box.cli("show", run, "--verbose", status=1).stdout
    assert all(f"{row['benchmark']} " in whole and row["status"].replace("ok", "") in whole
               for row in parse_csv(box.cli("export", run, "--csv", "-").stdout))
    assert "does not go with" in box.cli("show", run, "--quiet", "--verbose", status=2).stderr


@pytest.mark.large
def test_known_failures_do_not_count_but_new_ones_do(box):
    box.add_faulty("bad", "crash launch kernel=copy")
    box.cli("check", *TWO, "--write-expect", "known", status=1)
    assert (box.folder / "known").read_text() == "bad/cpu vector.copy fp32 100: crashed\n"
    text = box.cli("check", *TWO, "--expect", "known", "--output", "run").stdout
    assert "1 known failure does not count" in text and box.cli("show", "run").stdout == text

    box.add_faulty("bad", "crash launch kernel=copy", "crash launch kernel=add")
    assert "misbehaves in vector.add" in box.cli("check", *TWO, "--expect", "known",
                                                 status=1).stdout
    box.add_faulty("bad", "drop launch kernel=copy")
    assert "wrong answer" in box.cli("check", *TWO, "--expect", "known", status=1).stdout


@pytest.mark.sanitized
def test_a_known_failure_that_passes_is_said_and_dropped(box):
    box.add_pocl()
    box.write("known", "\ufeff# ours\r\n  pocl/cpu vector.copy * \r\nother/gpu *: crashed\r\n")
    text = box.cli("check", *TWO, "--expect", "known", "--write-expect", "known").stdout
    assert "now passes: pocl/cpu vector.copy *" in text and "matches: other/gpu" in text
    assert (box.folder / "known").read_text() == "# ours\nother/gpu *: crashed\n"


def test_case_chooses_read_junit_a_kernel_file(box):
    box.add_pocl()
    tests = "".join(f"[test]\nname: {name}\nkernel_name: one\nglobal_size: 1\n"
                    "arg_out: 0 buffer int[1] 1\n" for name in ("first", "second"))
    path = box.write("two.cl", f"/*!\n{tests}!*/\nkernel void one(global int *x) {{ *x = 1; }}\n")
    row, = box.check("--kernel", path, "--case", "second", status=0)
    assert row["case"].endswith("second")
    assert "first" in box.cli("check", "--kernel", path, "--case", "third", status=2).stderr
