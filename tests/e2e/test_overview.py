"""The answers that a measurement opens with, in the exports and in the window."""

import json
import math
import re
import subprocess

import pytest

from runs import HOSTILE, crash, slow, write_run
from sandbox import parse_csv


def markdown(box, path, *options):
    return box.cli("export", path, "--markdown", "-", *options).stdout


def lead(box, path):
    found = re.search(r"Use PoCL 3.1: overall it is ([\d.]+)× \(([\d.]+) to ([\d.]+)\) as fast "
                      "as Rusticl 22.3.", markdown(box, path))
    value, low, high = map(float, found.groups())
    assert low < value < high
    return value


def test_each_family_weighs_the_same_in_the_overall_figure(box):
    path = write_run(box, "run")
    pairs = {}
    for row in parse_csv(box.cli("export", path, "--csv", "-").stdout):
        if row["value"]:
            by_size = pairs.setdefault((row["benchmark"], row["case"], row["precision"]), {})
            by_size.setdefault(int(row["size"] or 0), {})[row["sdk"]] = float(row["value"])
    families = {}
    for (benchmark, *_), by_size in pairs.items():
        speeds = by_size[max(size for size in by_size if len(by_size[size]) == 2)]
        families.setdefault(benchmark.split(".")[0], []).append(
            math.log(speeds["pocl"] / speeds["rusticl"]))
    mean = sum(sum(logs) / len(logs) for logs in families.values()) / len(families)
    assert lead(box, path) == pytest.approx(math.exp(mean), rel=0.01)
    assert lead(box, write_run(box, "slow", change=slow(2, "dense"))) == pytest.approx(
        math.exp(mean) / 2 ** (1 / len(families)), rel=0.01)


def test_a_context_that_failed_is_not_scored(box):
    path = write_run(box, "run", change=crash("dense.gemm"))
    text = markdown(box, path)
    answers = re.findall(r"^- (.*)", text[:text.index("|")], re.MULTILINE)
    assert answers[0] == "Use Rusticl 22.3: it is the only SDK here that did not misbehave."
    assert "PoCL 3.1 misbehaves in 3 results: crashed. They look like 1 cause." in answers
    assert "Overall" not in text
    html = box.cli("export", path, "--html", "-").stdout
    assert all(0 < html.index(answer) < html.index("<nav>") for answer in answers)


def test_equals_are_too_close_to_call(box):
    path = write_run(box, "run")
    records = [json.loads(line) for line in path.read_text().splitlines()]
    own = [record for record in records if record.get("context") == "pocl/cpu"]
    twins = [{**record, "context": "rusticl/cpu"} for record in own]
    path.write_text("".join(json.dumps(record) + "\n" for record in [records[0], *own, *twins]))
    text = markdown(box, path)
    assert "are too close to call: 1.00× (0." in text and "Use " not in text


def test_the_summary_has_a_column_for_each_context(box):
    path = write_run(box, "run", change=crash("peak.fma"))
    rows = parse_csv(box.cli("export", path, "--csv", "-").stdout)
    lines = parse_csv(box.cli("export", path, "--summary", "-").stdout)
    assert list(lines[0]) == ["benchmark", "case", "precision", "size", "unit", "pocl/cpu",
                              "rusticl/cpu"]
    assert sorted(line["benchmark"] for line in lines) == sorted({row["benchmark"] for row in rows})
    for line in lines:
        row, = (row for row in rows if row["context"] == "pocl/cpu"
                and (row["benchmark"], row["size"]) == (line["benchmark"], line["size"]))
        assert line["pocl/cpu"] == (row["value"] or "crashed")


def test_a_card_has_the_answers_and_not_the_hosts_name(box):
    path = write_run(box, "run", host="secret")
    box.cli("export", path, "--card", "card.pdf")
    text = subprocess.check_output(["pdftotext", box.folder / "card.pdf", "-"], text=True)
    assert "Use PoCL 3.1" in text and "Matrix multiply" in text and "secret" not in text
    assert "one measurement" in box.cli("export", path, write_run(box, "other", 2, HOSTILE),
                                        "--card", "card.png", status=2).stderr
    assert not (box.folder / "card.png").exists()


@pytest.mark.sanitized
def test_the_window_opens_with_the_answers_and_shares_them(box, launch):
    path = write_run(box, "run.jsonl")
    window = launch(path)
    assert window.find("Use PoCL 3.1").name in markdown(box, path)
    assert window.find("Run", "push button").name == "Run"
    box.cli("export", path, "--card", "card.png", "--summary", "summary.csv")
    card = (box.folder / "card.png").read_bytes()
    assert window.export("export-card", "Save Picture", "w.png").read_bytes() == card
    assert (window.export("export-summary", "Export Summary", "w.csv").read_bytes()
            == (box.folder / "summary.csv").read_bytes())
    window.activate("copy-card")
    window.find("Copied as a picture")
    assert subprocess.check_output(["xclip", "-o", "-selection", "clipboard", "-t",
                                    "image/png"]) == card
    window.press("Matrix multiply")
    window.find("Matrix multiply, nn, fp32 (GFLOP/s)")


@pytest.mark.large
def test_the_last_run_is_there_at_the_next_start(box, launch):
    box.add_faulty("bad", "crash launch")
    box.choose_families("peak")
    window = launch()
    window.press("Run")
    window.find("Finished")
    window.close()
    window = launch()
    window.find("Faulty 3.1 misbehaves in ")
    window.close()
    box.run_file().unlink()
    window = launch()
    window.find("Ready to Measure")
    assert not window.look("Could Not")
