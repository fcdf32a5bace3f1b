"""The answers that a measurement opens with, in the exports and in the window."""

import json
import lzma
import math
import re
import shutil
import subprocess

import pytest

from runs import HOSTILE, crash, slow, write_run
from sandbox import parse_csv, wait_for
from set_ups import POCL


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
    assert "PoCL 3.1 misbehaves in 3 results: crashed. They seem to have 1 cause." in answers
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
    box.cli("export", path, write_run(box, "other", 2, HOSTILE), "--card", "both.pdf")
    text = subprocess.check_output(["pdftotext", box.folder / "both.pdf", "-"], text=True)
    assert "(2) PoCL 3.1" in text and "Matrix multiplication" in text


def test_each_figure_stands_beside_its_yardstick(box):
    text = box.cli("show", "reference:h200").stdout
    assert re.search(r"^Memory bandwidth +4.35 TB/s +4.81 TB/s +Triad, fp32$", text, re.MULTILINE)
    assert re.search(r"^Matrix units in fp16 +842 TFLOP/s +Peak", text, re.MULTILINE)
    assert text.endswith("This card is as fast as it should be (arithmetic, memory, link).\n")
    assert "cannot be read" in box.cli("show", "reference:h9", status=2).stderr


def test_different_hardware_stands_side_by_side(box):
    mine = write_run(box, "mine", host="secret")
    text = " ".join(box.cli("compare", mine, "reference:h200").stdout.split())
    assert re.search(r"Overall, \(2\) NVIDIA H200 is [\d.]+× .* as fast as \(1\) AMD EPYC\.", text)
    assert re.search(r"Memory bandwidth 30.4 GB/s .*0.0070× 4.35 TB/s", text)
    assert "versions of Clarena differ" in text and "in common" not in text
    box.cli("compare", mine, "reference:h200", "--fail-on-regression", 10, status=2)
    box.cli("export", mine, "reference:h200", "--card", "card.pdf")
    card = subprocess.check_output(["pdftotext", box.folder / "card.pdf", "-"], text=True)
    assert "NVIDIA H200" in card and "secret" not in card


def test_two_cards_in_one_slot_of_namesake_hosts_stay_apart(box):
    text = (box.source / "data/references/h200.jsonl").read_text()
    other = box.write("other", text.replace("H200", "L4").replace('"standard"', '"quick"', 1))
    text = " ".join(box.cli("compare", "reference:h200", other).stdout.split())
    assert re.search(r"\(1\) NVIDIA H200 +\(2\) NVIDIA L4 Overall", text)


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
    window.press("Matrix multiplication")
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
    window.find_within("named above. A check looks for more.")
    window.find("Compatibility", "page tab").act()
    window.find("The run on the Overview has ")
    window.press("Report…")
    window.press("Copy Report")
    window.find("Copied as Markdown")
    window.close()
    box.run_file().unlink()
    window = launch()
    window.find("Ready to Measure")
    assert not window.look("Could Not")


@pytest.mark.large
def test_the_card_has_the_stress_test_of_its_own_hardware_and_meets_the_reference(box, launch):
    packed = box.source / "tests/fixtures/h200-stress-0.2.0.jsonl.xz"
    stress = box.write("stress.jsonl", lzma.decompress(packed.read_bytes()).decode())
    card = (box.source / "data/references/h200.jsonl").read_text().replace('"reference"', '"vm"')
    window = launch(stress)
    window.find_within("held")
    window.activate("open")
    window.choose_file("Open Run", box.write("card.jsonl", card), "Open")
    window.find("Memory bandwidth; NVIDIA 580.178: 4.35 TB/s, 90% of 4.81 TB/s on paper")
    window.find("Does it hold up under load?")
    window.find("NVIDIA H200 (NVIDIA 580.178) held")

    window.activate("open")
    window.choose_file("Open Run", write_run(box, "mine.jsonl"), "Open")
    window.find("Use PoCL 3.1")
    assert not window.look("Does it hold up under load?")
    below = sum(1 for _ in window.widgets("Hold Against"))
    window.focus("Clarena")
    window.click(window.find("Share", "push button"))
    wait_for(lambda: sum(1 for _ in window.widgets("Hold Against")) > below, "it in Share too")
    window.desktop.xdotool("key", "Escape")
    window.activate("compare-with-reference")
    window.find("Overall, (2) NVIDIA H200 is ")
    window.press("Back to Run (1)")
    window.find("Use PoCL 3.1")


@pytest.mark.large
def test_the_doctors_answers_stand_only_beside_a_run_that_was_made_here(box, launch):
    box.add_sdk("pocl", f"{POCL}\r")
    box.cli("run", "--bench", "latency.launch", "--rounds", 1, "--output", "run.jsonl")
    window = launch("run.jsonl")
    assert "Windows line endings" in window.find("Programs do not see ").name
    window.press("Show the Cure")
    window.press("Copy")
    window.await_absence("The Cure")
    assert window.clipboard().endswith("pocl.icd")
    window.press("Go to Devices")
    window.find("What Other Programs See")
    window.close()

    # The same file, from a namesake of this machine.
    shutil.rmtree(box.folder / "data/clarena/own-runs")
    window = launch("run.jsonl")
    wait_for(lambda: window.find("Run Again", "push button").is_("sensitive"), "the SDKs")
    assert not window.look("Will your programs use it?")
    box.cli("check", "--bench", "vector.copy", "--size", 1, "--precision", "fp32",
            "--output", "check.jsonl")
    window.activate("open")
    window.choose_file("Open Run", box.folder / "check.jsonl", "Open")
    window.find("1 check passed")
    window.keys("alt+1")
    window.find("Show Results")
    assert not window.look("Does it ")
