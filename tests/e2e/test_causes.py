"""Failures that are shown to be alike are told of once, and no others are merged."""

import json
import re

import pytest

from samples import PAIR, kernel

VECTORS = "--bench=vector.copy", "--bench=vector.axpy", "--precision=fp32"


def causes(box, run=None):
    """The jobs of each report, with its own first."""
    output = box.cli("report", run or box.run_file(), "--out", "reports", "--no-run").stdout
    found = []
    for folder in map(box.folder.joinpath, output.splitlines()):
        own = re.match("# .* in (.*)", (folder / "report.md").read_text())[1]
        others = folder / "alike.log"
        found.append([own, *(others.read_text().splitlines() if others.exists() else [])])
    return found


def without_diagnosis(box, case):
    """The run, had there been no time to diagnose that case."""
    lines = box.run_file().read_text().splitlines(keepends=True)
    kept = [line for line in lines if (json.loads(line).get("purpose"),
                                       json.loads(line).get("job", {}).get("case")) !=
            ("diagnose", case)]
    assert len(kept) == len(lines) - 1
    return box.write("cut.jsonl", "".join(kept))


@pytest.mark.parametrize("fault", ["crash launch", "error allocate code=-61", "exit build"])
def test_one_fault_is_one_paragraph_and_one_report(box, fault):
    box.add_faulty("bad", fault)
    output = box.cli("run", *VECTORS, "--size", 100, "--rounds", 1, status=1).stdout
    paragraph, = output.split("Misbehaviour\n")[1].split("\n\n")[0].splitlines()
    assert paragraph.startswith("  bad/cpu, vector.copy fp32 100 and 1 more: ")
    assert paragraph.endswith(" Alike: vector.axpy fp32 100")
    assert causes(box) == [["vector.copy fp32 100", "vector.axpy fp32 100"]]


@pytest.mark.parametrize("faults", [
    ["error launch kernel=copy code=-5", "error launch kernel=axpy code=-52"],
    ["crash launch kernel=copy", "abort launch kernel=axpy"],
    ["crash launch kernel=copy", "crash finish kernel=axpy"], ["wrong verify"]])
def test_other_errors_signals_frames_and_wrong_kernels_stay_apart(box, faults):
    box.add_faulty("bad", *faults)
    box.rows(*VECTORS, "--size", 100, "--rounds", 1, status=1)
    assert causes(box) == [["vector.copy fp32 100"], ["vector.axpy fp32 100"]]


def test_the_wrong_answers_of_one_kernel_are_one_cause_on_each_sdk(box):
    box.add_faulty("bad", "wrong verify")
    box.add_faulty("worse", "wrong verify")
    box.check_undiagnosed("--bench", "vector.copy", "--size", 100, "--size", 101)
    assert [len(jobs) for jobs in causes(box)] == [4, 4]


def test_a_compilers_error_counts_without_its_position(box):
    box.add_faulty("bad", "set prelude #define abs(x) lost", "set options -Dmin=gone")
    for name, body in [("a", "*out = abs(*out);"), ("b", "\n\n  out[1] = abs(*out);"),
                       ("c", "*out = min;")]:
        box.write(f"kernels/{name}.cl", kernel(body))
    box.check_undiagnosed("--kernel", "kernels")
    assert causes(box) == [["kernel a", "kernel b"], ["kernel c"]]


@pytest.mark.large
def test_diagnoses_that_contradict_part_failures_and_the_undiagnosed_join_them(box):
    box.add_faulty("bad", "error launch kernel=first unless=-cl-opt-disable",
                   "error launch kernel=between", "error launch kernel=second")
    box.check("--kernel", box.write("pair.cl", PAIR))
    first, between, second = (f"kernel pair/{name}" for name in ("first", "between", "second"))
    assert causes(box) == [[first], [between, second]]
    assert causes(box, without_diagnosis(box, "pair/first")) == [[between, first, second]]


def test_a_report_names_the_tracker(box):
    run = box.source / "tests/fixtures/check-format-1.jsonl"
    result = box.cli("report", run, "--out", "reports", "--no-run")
    tracker = "https://gitlab.freedesktop.org/mesa/mesa/-/issues"
    assert tracker in result.stderr
    assert f"| Tracker | {tracker} |" in (box.folder / result.stdout.split()[0] /
                                          "report.md").read_text()
