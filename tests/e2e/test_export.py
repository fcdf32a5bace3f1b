"""Run files, and CSV made from them."""

import json
import lzma
import subprocess
from pathlib import Path

import pytest

from runs import write_run
from sandbox import parse_csv

FIXTURES = Path(__file__).parent.parent / "fixtures"
RUN = FIXTURES / "run-format-1.jsonl"


def export(box, *arguments):
    return parse_csv(box.cli("export", *arguments, "--csv", "-").stdout)


def assert_as_stored(rows):
    """Later releases may add columns."""
    stored = parse_csv((FIXTURES / "run-format-1.csv").read_text())
    assert [{key: row[key] for key in stored[0]} for row in rows] == stored


def test_a_stored_run_of_format_1_exports_as_it_did(box):
    assert_as_stored(export(box, RUN))


def test_a_decimal_comma_changes_nothing(box, german):
    box.env.update(german)
    assert_as_stored(export(box, RUN))
    box.add_pocl()
    result = box.cli("run", "--bench", "vector.copy", "--size", 1, "--timeout", 99.5, "--csv", "a")
    assert " 0,00" in result.stdout
    assert 0 < float(parse_csv((box.folder / "a").read_text())[0]["value"]) < 1
    assert export(box, box.run_file()) == parse_csv((box.folder / "a").read_text())


def test_no_figure_looks_like_thousands_to_a_german_spreadsheet(box):
    def steady(attempt):
        attempt.update(samples=[1.0], work=182.345e9)

    values = {row["value"] for row in export(box, write_run(box, "run", change=steady))
              if row["sdk"] == "pocl"}
    assert values == {"182.3450"}


def test_several_runs_make_one_file_of_chosen_benchmarks(box):
    wanted = [row for row in export(box, RUN) if row["benchmark"].startswith("sparse.")]
    assert wanted and export(box, RUN, RUN, "--bench", "sparse") == wanted * 2
    assert "“sprase”" in box.cli("export", RUN, "--csv", "-", "--bench", "sprase", status=2).stderr


def test_unknown_fields_and_a_torn_end_are_tolerated(box):
    lines = [json.dumps({**json.loads(line), "new": [1]}) for line in RUN.read_text().splitlines()]
    (box.folder / "run").write_text("\n".join([*lines, '{"type": "new"}', lines[1][:50]]))
    assert_as_stored(export(box, "run"))


@pytest.mark.parametrize("change, words", [
    (lambda text: "", "not a Clarena run file"), (lambda text: "a,b\n", "not a Clarena run file"),
    (lambda text: "{}\n", "line 1: this is not"),
    (lambda text: text.replace('"format":1', '"format":99'), "newer Clarena"),
    (lambda text: text.replace("\n", "\n{oops\n", 1), "line 2: the line is damaged"),
    (lambda text: text.replace('"samples":[]', '"samples":["x"]'), "“samples”"),
    (lambda text: text + text, "a second run"),
])
def test_a_bad_file_is_refused_and_nothing_is_replaced(box, change, words):
    (box.folder / "run").write_text(change(RUN.read_text()))
    (box.folder / "old.csv").write_text("precious")
    assert words in box.cli("export", "run", "--csv", "old.csv", status=2).stderr
    assert (box.folder / "old.csv").read_text() == "precious"


def test_a_run_is_not_overwritten_by_its_own_export(box):
    (box.folder / "run").write_text(RUN.read_text())
    box.cli("export", "run", "--csv", "./run", status=2)
    assert (box.folder / "run").read_text() == RUN.read_text()


def test_each_of_two_stress_tests_is_charted(box):
    names = "h200-0.2-stress", "h200-stress-0.2.0"
    for name in names:
        (box.folder / name).write_bytes(
            lzma.decompress((FIXTURES / f"{name}.jsonl.xz").read_bytes()))
    box.cli("export", *names, "--chart", "c.pdf")
    text = subprocess.check_output(["pdftotext", box.folder / "c.pdf", "-"], text=True)
    assert text.count("Temperature · °C") == 2 and "(2) NVIDIA H200" in text
