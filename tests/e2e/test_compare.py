"""Rounds, and `compare`."""

import itertools
import json

import pytest

from runs import FIXTURE, crash, slow, write_run

TRIAD = "--bench", "vector.triad", "--precision", "fp32", "--size", 1024


def compare(box, *arguments, status=0):
    return json.loads(box.cli("compare", "--json", *arguments, status=status).stdout)


def attempts(path):
    return [record for record in map(json.loads, path.read_text().splitlines())
            if record["type"] == "attempt"]


@pytest.mark.large
def test_standard_takes_turns_in_fresh_workers(box):
    for name in "a", "b":
        box.add_faulty(name, f"slow context every=1:{box.folder}/{name}.contexts")
    rows = box.rows("--preset", "standard", *TRIAD)
    rounds = [[attempt["context"] for attempt in group] for _, group in itertools.groupby(
        attempts(box.run_file()), lambda attempt: attempt["round"])]
    assert rounds[1:5] == [["a/cpu", "b/cpu"], ["b/cpu", "a/cpu"]] * 2
    for row in rows:
        assert 5 <= int(row["rounds"]) <= 15 and float(row["margin"]) > 0
        assert len((box.folder / f"{row['sdk']}.contexts").read_text()) == int(row["rounds"])


def test_a_failure_in_a_later_round_takes_the_figure_away(box):
    box.add_faulty("bad", f"wrong verify once={box.folder}/second")
    box.write("second", "")
    process = box.start("run", "--csv", "-", "--rounds", 50, *TRIAD)
    for _ in range(2):
        process.stderr.readline()
    (box.folder / "second").unlink()
    assert ",wrong,," in process.communicate()[0] and process.returncode == 1
    assert attempts(box.run_file())[0]["status"] == "ok"


@pytest.mark.large
def test_a_driver_that_became_slow_fails_the_gate(box):
    for name, faults in ("old", ["set driver 1.0"]), ("new", ["set driver 2.0", "slow finish"]):
        box.add_faulty("sdk", *faults)
        box.cli("run", "--output", name, "--bench", "latency.launch", "--rounds", 3)
    result = box.cli("compare", "old", "new", "--fail-on-regression", 10, status=1)
    assert "sdk/cpu, driver: 1.0 → 2.0" in result.stdout and " slower " in result.stdout
    assert "Regression in (2): sdk/cpu, latency.launch" in result.stderr
    assert " faster " in box.cli("compare", "new", "old", "--fail-on-regression", 0).stdout
    box.cli("compare", "old", "new")


def test_a_planted_slow_down_is_called_and_nothing_else_is(box):
    old = write_run(box, "old")
    new = write_run(box, "new", 2, change=slow(1.25, "peak"))
    comparison, = compare(box, old, new)["comparisons"]
    row, = (row for row in comparison["rows"] if row["change"] not in ("too-close", "same"))
    assert (row["benchmark"], row["context"], row["change"]) == ("peak.fma", "pocl/cpu", "slower")
    assert row["low"] < row["ratio"] == pytest.approx(0.8) and row["ratio"] < row["high"] < 1
    sure = 100 * (1 - row["high"])
    box.cli("compare", old, new, "--fail-on-regression", sure - 0.1, status=1)
    box.cli("compare", old, new, "--fail-on-regression", sure + 0.1)

    comparison, = compare(box, old, write_run(box, "all", change=slow(1.25)))["comparisons"]
    assert [(context["context"], context["change"]) for context in comparison["overall"]] == [
        ("pocl/cpu", "slower"), ("rusticl/cpu", "too-close")]


def test_new_misbehaviour_is_a_regression_and_a_lone_row_is_none(box):
    good, bad = write_run(box, "good"), write_run(box, "bad", change=crash("peak.fma"))
    lines = bad.read_text().splitlines(keepends=True)
    fewer = box.write("fewer", "".join(line for line in lines if '"crashed"' not in line))
    for runs, change, status in (((good, bad), "broken", 1), ((bad, good), "mended", 0),
                                 ((bad, bad), "same", 0), ((fewer, bad), "added", 0),
                                 ((good, fewer), "removed", 0)):
        comparison, = compare(box, *runs, "--fail-on-regression", 100, status=status)["comparisons"]
        assert [row["change"] for row in comparison["rows"] if (
            row["context"], row["benchmark"]) == ("pocl/cpu", "peak.fma")] == [change]


def test_an_sdk_that_now_dies_in_discovery_is_a_regression(box):
    box.add_faulty("sdk")
    box.cli("run", "--output", "old", *TRIAD)
    box.add_faulty("sdk", "crash enumerate")
    box.cli("run", "--output", "new", *TRIAD, status=1)
    assert "sdk, discover" in box.cli("compare", "old", "new", "--fail-on-regression", 5,
                                      status=1).stderr


def test_the_odd_hosts_are_found_even_if_one_is_the_baseline(box):
    runs = [write_run(box, "0", host="slow", change=slow(2, "vector")),
            write_run(box, "1", host="old", driver="0.9"),
            write_run(box, "2", host="broken", change=crash("dense.gemm")),
            *(write_run(box, f"n{number}", host=f"fine{number}") for number in range(4))]
    lines = write_run(box, "3", host="blind").read_text().splitlines(keepends=True)
    runs.append(box.write("3", "".join(
        line for line in lines if '"context":"rusticl/cpu"' not in line)))
    assert {(host["host"], host["context"]) for host in compare(box, *runs)["hosts"]
            if host["odd"]} == {("slow", "pocl/cpu"), ("old", "pocl/cpu"), ("broken", "pocl/cpu"),
                                ("blind", "rusticl/cpu")}
    assert "No host stands out." in box.cli("compare", *runs[3:7]).stdout


def test_failures_on_most_hosts_and_a_host_without_figures_are_told(box):
    fine = [write_run(box, f"{number}", host=f"fine{number}") for number in range(3)]
    bad = [write_run(box, name, host=name, change=crash("dense.gemm")) for name in ("x", "y")]
    output = box.cli("compare", fine[0], *bad).stdout
    assert "The SDK pocl misbehaves on most hosts." in output
    assert output.count("3 failures that most hosts share.") == 2
    idle = write_run(box, "idle", host="idle",
                     change=lambda attempt: attempt.update(status="skipped", samples=[]))
    output = box.cli("compare", *fine, idle).stdout
    assert "The odd host out: idle." in output and "Lacks 7 figures" in output


def test_an_implausible_figure_gets_no_ratio(box):
    def change(attempt):
        slow(1 / 1000 if attempt["job"]["benchmark"] == "dense.gemm" else 1.5)(attempt)

    fair, odd = write_run(box, "fair"), write_run(box, "odd", change=change)
    comparison, = compare(box, fair, odd)["comparisons"]
    assert comparison["overall"][0]["ratio"] == pytest.approx(1 / 1.5)
    assert [row["ratio"] for row in comparison["rows"]
            if row["change"] == "status-changed"] == [None] * 3
    box.cli("compare", odd, fair, "--fail-on-regression", 10)


def test_a_grid_that_fails_before_its_size_is_known_is_a_regression(box):
    grid = "--bench", "sparse.csr", "--case", "poisson3d", "--precision", "fp32", "--size", 5000
    box.add_faulty("sdk")
    row, = box.rows(*grid, "--size", 4999, "--output", "both")
    assert row["size"] == "4998"
    box.rows(*grid, "--output", "old")
    box.add_faulty("sdk", "crash context")
    box.rows(*grid, "--output", "new", status=1)
    box.cli("compare", "old", "new", "--fail-on-regression", 10, status=1)


def test_a_lost_device_a_stop_and_noise_are_told(box):
    header, *records = map(json.loads, write_run(box, "new").read_text().splitlines())
    del header["system"]["contexts"][1]
    first = [record for record in records
             if record.get("context") == "pocl/cpu" and record["round"] < 2]
    for record in first:
        record["samples"] = [record["samples"][0] * factor for factor in (1, 1.5, 2, 3)]
    first[-1].update(status="cancelled", samples=[])
    box.write("new", "".join(json.dumps(record) + "\n"
                             for record in [header, *first, {"type": "stopped"}]))
    output = box.cli("compare", FIXTURE, "new").stdout
    calm = box.cli("compare", FIXTURE, FIXTURE).stdout
    for words in "Rusticl 22.3 is only in the baseline.", "was stopped", "Most of those are noisy":
        assert words in output and words not in calm


def test_a_baseline_that_is_overwritten_stays_in_the_history(box):
    box.add_pocl()
    for command in ("run", *TRIAD, "--output"), ("export", FIXTURE, "--html"):
        baseline = write_run(box, "before").read_text()
        assert "The run that was in before is kept as" in box.cli(*command, "before").stderr
        assert box.run_file().read_text() == baseline != (box.folder / "before").read_text()
        box.run_file().unlink()


def test_a_name_given_in_this_format_is_read(box):
    assert compare(box, FIXTURE, FIXTURE)["baseline"]["name"] == "Two SDKs in rounds"


@pytest.mark.parametrize("arguments, words", [
    ([FIXTURE], "at least two"), ([FIXTURE, "nowhere"], "nowhere: cannot be read"),
    *(([FIXTURE, FIXTURE, "--fail-on-regression", bad], "a percentage")
      for bad in ("-1", "nan", "", "5x", "101"))])
def test_bad_usage(box, arguments, words):
    assert words in box.cli("compare", *arguments, status=2).stderr
