"""`hunt`, and the family `generated`. Oclgrind has the quickest compiler."""

import json
import re
import signal

import pytest

from rigging import assert_all_pass, run_rig
from sandbox import OCLGRIND, parse_csv

# However short a hunt is, it tries its first four kernels.
SHORT = ["--duration", 0.001, "--seed", 1]


def test_a_sound_compiler_passes_a_hunt(box):
    box.add_sdk("oclgrind", OCLGRIND)
    result = json.loads(box.cli("hunt", *SHORT, "--json", "--out", "out").stdout)
    row, = result["rows"]
    assert (row["case"], row["status"]) == ("passed", "ok") and int(row["size"]) >= 4
    assert [finding["severity"] for finding in result["findings"]] == ["good", "note"]
    assert not list((box.folder / "out").iterdir())


@pytest.mark.large
def test_a_planted_fault_is_shrunk_named_reported_and_found_again(box):
    box.add_faulty("bad", "set options -Dcontinue=break", real=OCLGRIND)
    output = box.cli("hunt", *SHORT, "--out", "out", "--write-expect", "known", status=1).stdout
    assert "wrong answer. It takes only a continue" in output
    folder, = (box.folder / "out").iterdir()
    reduced = (folder / "reduced.cl").read_text()
    assert len(reduced.splitlines()) <= 25 and "continue;" in reduced
    assert "Reproduced" in (folder / "report.md").read_text()

    rows = parse_csv(box.cli("hunt", *SHORT, "--expect", "known", "--csv", "-").stdout)
    assert [row["status"] for row in rows if row["case"].startswith("continue")] == ["wrong"]
    box.add_sdk("oclgrind", OCLGRIND)
    rows = box.check_undiagnosed("--kernel", folder / "reduced.cl")
    assert [(row["sdk"], row["status"]) for row in rows] == [("bad", "wrong"), ("oclgrind", "ok")]


def test_a_context_that_does_not_open_ends_its_hunt(box):
    box.add_faulty("bad", "crash context", real=OCLGRIND)
    row, = parse_csv(box.cli("hunt", "--csv", "-", status=1).stdout)
    assert (row["status"], row["stage"]) == ("crashed", "context")


@pytest.mark.parametrize("arguments, words", [(["--seed", "x"], "--seed takes"),
                                              (["--duration", "0"], "--duration"),
                                              (["--out", "/dev/null/x"], "Cannot write")])
def test_bad_usage(box, arguments, words):
    assert words in box.cli("hunt", *arguments, status=2).stderr


def list_generated(box):
    return [f"{probe['name']} {case} - 0" for probe in box.listing()["probes"]
            if probe["family"] == "generated" for case in probe["cases"]]


def test_the_kernels_of_check_are_right_and_have_no_race(box):
    box.add_sdk("only", OCLGRIND)
    box.env.update(OCLGRIND_DATA_RACES="1", OCLGRIND_UNIFORM_WRITES="1",
                   OCLGRIND_BUILD_OPTIONS="-cl-opt-disable")
    outcomes, complaints = run_rig(box, OCLGRIND, "cpu", list_generated(box))
    assert_all_pass(outcomes)
    assert len(outcomes) > 20 and re.sub(r"\d+ warnings? generated.\n", "", complaints) == ""


def test_the_kernels_of_check_notice_a_lost_barrier(box):
    box.add_faulty("bad", "set options -Dbarrier=mem_fence", real=OCLGRIND)
    rows = box.check_undiagnosed("--bench", "generated.kernel", "--case", "local-memory,structs")
    assert [row["status"] for row in rows] == ["wrong", "ok"]


def test_a_failure_that_does_not_come_again_is_no_clean_bill(box):
    box.add_faulty("bad", f"drop launch once={box.folder}/once", real=OCLGRIND)
    findings = json.loads(box.cli("hunt", *SHORT, "--json").stdout)["findings"]
    assert sorted(finding["severity"] for finding in findings) == ["note", "note", "warning"]


@pytest.mark.large
def test_a_hang_ends_the_hunt_on_a_card(box):
    box.add_faulty("bad", "set type gpu", "set unified no", "hang finish")
    rows = parse_csv(box.cli("hunt", "--timeout", 4, "--csv", "-", status=1).stdout)
    assert [(row["status"], "times" in row["detail"]) for row in rows] == [("timeout", False)]


def test_a_hunt_that_is_stopped_says_how_far_it_came(box):
    box.add_sdk("oclgrind", OCLGRIND)
    process = box.start("hunt")
    assert "Hunting" in process.stderr.readline()
    process.send_signal(signal.SIGINT)
    output = process.communicate(timeout=60)[0]
    assert process.returncode == 130 and "It was to last 5 min." in " ".join(output.split())
    assert "vector" not in output
