"""A run's file stays whole, small and readable."""

import fcntl
import gzip
import json
import os

import pytest

from runs import FIXTURE
from samples import kernel
from sandbox import parse_csv

COPY = ["run", "--bench", "vector.copy", "--size", 1]
TEXT = FIXTURE.read_text()
RECORDS = [json.loads(line) for line in TEXT.splitlines()]


def test_nothing_replaces_the_file_of_a_run_in_progress(box):
    box.add_pocl()
    process = box.start(*COPY, "--rounds", 10000, "--output", "run", "--csv", "-")
    try:
        process.stderr.readline()
        (box.folder / "soft.png").symlink_to("run")
        os.link(box.folder / "run", box.folder / "hard")
        for arguments in (["export", FIXTURE, "--csv", "run"],
                          ["export", FIXTURE, "--html", "hard"],
                          ["export", FIXTURE, "--markdown", "soft.png"],
                          ["export", FIXTURE, "--chart", "soft.png"],
                          ["tune", "--export", "run"], [*COPY, "--csv", "run"]):
            assert "still going" in box.cli(*arguments, status=2).stderr
    finally:
        process.terminate()
        printed = process.communicate()[0]
    assert box.cli("export", "run", "--csv", "-").stdout == printed


def test_nor_does_the_window(box, launch):
    window = launch(FIXTURE)
    window.find("Show Results")
    with box.write("busy.csv", TEXT).open() as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        window.activate("export")
        window.choose_file("Export CSV", box.folder / "busy.csv", "Save")
        window.press("Replace")
        window.find("Could Not Export")
    assert (box.folder / "busy.csv").read_text() == TEXT


@pytest.mark.parametrize("csv", ["link", "here/run"])
def test_a_runs_own_csv_cannot_name_its_file_through_a_link(box, csv):
    box.add_pocl()
    (box.folder / "link").symlink_to("run")
    (box.folder / "here").symlink_to(".")
    assert "named twice" in box.cli(*COPY, "--output", "run", "--csv", csv, status=2).stderr


def test_a_source_and_its_log_are_stored_once(box):
    box.add_pocl()
    tests = [f"name: t{i}\narg_out: 0 buffer int[1] 1" for i in range(200)]
    source = kernel("*out = nonsense;", *tests) + f"#error {'long ' * 4000}\n" + "// pad\n" * 30000
    rows = box.check_undiagnosed("--kernel", box.write("k.cl", source), "--output", "run")
    assert [row["status"] for row in rows] == ["build-failed"] * 200
    assert (box.folder / "run").stat().st_size < 8 * len(source)
    assert parse_csv(box.cli("export", "run", "--csv", "-").stdout) == rows

    # Of the later tests only the last is left, which has the first's texts by their hashes.
    header, first, *rest = (box.folder / "run").read_text().splitlines(keepends=True)
    last = rest[198]
    passed = json.dumps({**json.loads(first), "status": "skipped"})
    box.cli("report", box.write("last", f"{header}{passed}\n{last}"), "--out", "out")
    folder, = (box.folder / "out").iterdir()
    assert source in (folder / "kernel.cl").read_text()
    assert "long " * 4000 in "".join(path.read_text() for path in folder.glob("*.log")) + " "

    box.write("cut", header + last)
    assert "line 2: the earlier line" in box.cli("export", "cut", "--csv", "-", status=2).stderr
    assert parse_csv(box.cli("export", "cut", "--csv", "-", "--salvage").stdout) == [
        {**rows[-1], "ending": "interrupted"}]


@pytest.mark.parametrize("text", [
    "\ufeff" + TEXT, TEXT.replace("\n", "\r\n"), "\ufeff\r\n \n" + TEXT.replace("\n", "\n\n"),
    TEXT.rstrip()], ids=["bom", "crlf", "blank", "unended"])
def test_a_file_that_was_saved_again_gives_the_same(box, text):
    assert (box.cli("export", box.write("run", text), "--csv", "-").stdout
            == box.cli("export", FIXTURE, "--csv", "-").stdout)


@pytest.mark.parametrize("data, words", [
    (TEXT.encode("utf-16"), "in UTF-16"), (TEXT.encode("utf-16-le"), "in UTF-16"),
    (TEXT.encode("utf-16-be"), "in UTF-16"), (gzip.compress(TEXT.encode()), "is packed"),
    (TEXT.replace("PoCL", "PöCL").encode("cp1252", "replace"), "not UTF-8"),
    ("\n".join(json.dumps(record, indent=2) for record in RECORDS).encode(), "on each line"),
    (json.dumps(RECORDS, indent=2).encode(), "not a JSON object"),
    (TEXT.replace("\n", "\r").encode(), "on each line")], ids=range(8))
def test_or_is_refused_with_the_cause(box, data, words):
    (box.folder / "run").write_bytes(data)
    assert words in box.cli("export", "run", "--csv", "-", status=2).stderr
