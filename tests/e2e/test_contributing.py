"""The means that CONTRIBUTING.md offers."""

import json
import subprocess
import sys

import pytest

from runs import FIXTURE
from sandbox import parse_csv

COPY = ["--bench", "vector.copy", "--size", 64, "--precision", "fp32"]


def test_the_log_tells_of_jobs_stages_and_decisions_and_spares_the_data(box):
    box.add_faulty("tiny", "set type gpu", "set work-group 12")
    assert "DEBUG" not in box.cli("run", *COPY).stderr
    box.env["G_MESSAGES_DEBUG"] = "clarena"
    result = box.cli("run", *COPY, "--csv", "-")
    assert [row["status"] for row in parse_csv(result.stdout)] == ["ok"]
    for words in ('"benchmark":"vector.copy"', "Stage launch, in the SDK",
                  "The profile gpu does not fit", "Recording vector.copy fp32 64 on tiny/"):
        assert words in result.stderr


def test_a_wrapper_gets_the_workers_that_run_jobs_and_all_the_time_it_needs(box):
    box.add_faulty("slow", *["slow context"] * 15)
    box.write("a wrapper", 'echo "$1" >>started; exec "$@"')
    box.env["CLARENA_WORKER_WRAPPER"] = "sh 'a wrapper'"
    box.cli("list")
    assert not (box.folder / "started").exists()
    box.cli("check", *COPY, "--timeout", 1.4)
    assert (box.folder / "started").read_text().endswith("clarena-worker\n")


def test_csv_and_json_have_the_same_metrics(box):
    printed = json.loads(box.cli("compare", "--json", "--all", FIXTURE, FIXTURE).stdout)
    rows = parse_csv(box.cli("export", FIXTURE, "--csv", "-").stdout)
    change = next(row for row in printed["comparisons"][0]["rows"] if row["ratio"])
    row = next(row for row in rows if all(
        row[key] == str(change[key]) for key in ("context", "benchmark", "size")))
    assert {"name": "seconds", "unit": "s", "better": "less"} in printed["metrics"]
    names = [metric["name"] for metric in printed["metrics"]]
    assert change["after"]["metrics"] == pytest.approx(
        {name: float(row[name]) for name in names if row[name]}, rel=1e-5)


@pytest.mark.parametrize("includes, complaint", [
    ({"cli/a.c": "engine/b", "engine/b.h": "base/c"}, ""),
    ({"model/a.c": "analysis/b"}, "model/a must not include analysis/b"),
    ({"app/a.c": "cli/b"}, "app/a must not include cli/b"),
    ({"engine/a.c": "worker/b"}, "engine/a must not include worker/b"),
    ({"base/a.c": "base/b", "base/b.c": "base/c", "base/c.h": "base/a"}, "in a circle"),
    ({"misc/a.c": "base/b"}, "misc/a is in no layer")])
def test_the_lint_of_layers(box, includes, complaint):
    for name, included in includes.items():
        box.write(f"src/{name}", f'#include "{included}.h"\n')
    lint = subprocess.run([sys.executable, box.source / "tests/lint/layers.py", box.folder / "src"],
                          capture_output=True, text=True)
    assert lint.returncode == bool(complaint) and complaint in lint.stderr
