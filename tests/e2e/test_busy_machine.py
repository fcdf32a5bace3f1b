"""Other programs at work are noticed, and make no winner."""

import contextlib
import itertools
import json
import os
import subprocess
import sys

import pytest

from sandbox import parse_csv

RUN = ["run", "--bench", "vector.triad", "--size", "1Mi", "--precision", "fp32"]


@contextlib.contextmanager
def busy_cores():
    spinners = [subprocess.Popen([sys.executable, "-c", "while True: pass"])
                for _ in os.sched_getaffinity(0)]
    yield
    for spinner in spinners:
        spinner.kill()
        spinner.wait()


def read_attempts(path):
    lines = [json.loads(line) for line in path.read_text().splitlines()]
    return lines, [line for line in lines if line["type"] == "attempt"]


def set_rounds(box, lines, attempts, *rounds):
    """Gives each attempt in turn a time and a disturbance, and returns the run's file."""
    for attempt, (seconds, disturbance) in zip(attempts, rounds, strict=True):
        attempt.update(samples=[seconds] * 5, disturbance=disturbance, waited=0,
                       flags=["disturbed"] * (disturbance > 0))
    return box.write("edited.jsonl", "".join(json.dumps(line) + "\n" for line in lines))


def test_a_busy_machine_is_measured_flagged_and_named_once(box):
    box.add_faulty("one")
    box.add_faulty("two", "set slowdown 30")
    box.cli(*RUN)
    with busy_cores():
        printed = box.cli(*RUN, "--output", "busy.jsonl", "--csv", "busy.csv").stdout
    rows = parse_csv((box.folder / "busy.csv").read_text())
    _, attempts = read_attempts(box.folder / "busy.jsonl")
    assert ["disturbed" in row["flags"] for row in rows] == [True, True]
    assert all(attempt["disturbance"] > 0.05 for attempt in attempts)
    assert attempts[0]["job"]["patience"] > 0 and attempts[0]["waited"] > 0
    assert printed.count("2 of 2 figures are marked “disturbed”") == 1
    assert "too close to call" in printed


def test_disturbed_rounds_count_only_if_there_are_no_others(box):
    box.add_pocl()
    box.cli(*RUN, "--rounds", 3)
    lines, attempts = read_attempts(box.run_file())

    def row(*rounds):
        path = set_rounds(box, lines, attempts, *rounds)
        return parse_csv(box.cli("export", path, "--csv", "-").stdout)[0]

    mixed = row((0.01, 0.5), (0.02, 0), (0.08, 0.5))
    assert (mixed["seconds"], mixed["rounds"], mixed["flags"]) == ("0.02", "3", "")
    quiet, disturbed = row(*[(0.02, 0)] * 3), row(*[(0.02, 0.5)] * 3)
    assert disturbed["flags"] == "disturbed"
    assert float(disturbed["margin"]) > 5 * float(quiet["margin"])


@pytest.mark.large
def test_a_peak_that_was_disturbed_makes_nothing_implausible(box):
    box.add_pocl()
    box.cli("run", "--bench", "dense.gemm", "--case", "nn", "--bench", "peak.fma", "--size", 100,
            "--precision", "fp32")
    lines, attempts = read_attempts(box.run_file())

    def gemm(disturbance):
        path = set_rounds(box, lines, attempts, *(
            (attempt["work"] / 1e10, 0) if attempt["job"]["benchmark"] == "dense.gemm"
            else (attempt["work"] / 2e9, disturbance) for attempt in attempts))
        return parse_csv(box.cli("export", path, "--csv", "-").stdout)[0]

    assert gemm(0)["flags"] == "implausible"
    assert (gemm(0.5)["flags"], gemm(0.5)["share"]) == ("", "")


@pytest.mark.large
def test_contexts_take_short_turns_and_jobs_of_one_size_follow_each_other(box):
    box.add_faulty("one")
    box.add_faulty("two")
    box.cli("run", "--bench", "vector.copy", "--bench", "vector.scale", "--bench", "vector.add",
            "--precision", "fp32", "--size", "16Mi", "--size", "17Mi", "--rounds", 1)
    _, attempts = read_attempts(box.run_file())
    turns = [(key, [attempt["job"]["shares"] for attempt in group]) for key, group
             in itertools.groupby(attempts, lambda one: (one["context"], one["size"] >> 20))]
    assert [key for key, _ in turns] == [
        ("two/cpu", 16), ("one/cpu", 16), ("one/cpu", 17), ("two/cpu", 17)]
    assert all(shares == [True, True, False] for _, shares in turns)


@pytest.mark.large
def test_a_far_slower_context_gets_fewer_rounds_unless_they_are_fixed(box):
    box.add_pocl()
    run = ["--preset", "standard", "--bench", "latency.launch"]
    box.add_faulty("snail", *["slow launch"] * 12)
    rounds = {row["sdk"]: int(row["rounds"]) for row in box.rows(*run)}
    assert rounds["pocl"] >= 5 > rounds["snail"]
    box.add_faulty("snail", "slow launch")
    assert [row["rounds"] for row in box.rows(*run, "--rounds", 2)] == ["2", "2"]


@pytest.mark.large
def test_a_preset_of_one_round_takes_a_second_look_unless_the_rounds_are_fixed(box):
    box.add_pocl()
    run = ["--bench", "vector.copy", "--size", "1,2,3,4,5,6,7,8"]
    assert "2" in {row["rounds"] for row in box.rows(*run)}
    assert {row["rounds"] for row in box.rows(*run, "--rounds", 1)} == {"1"}
