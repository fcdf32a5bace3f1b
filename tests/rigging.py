"""Runs the rig, which launches each benchmark once. tests/rig/rig.c says what it prints."""

import collections
import json
import re
import subprocess

from sandbox import OCLGRIND

Trial = collections.namedtuple("Trial", "job fault status detail")


def catalogue(box):
    """The benchmarks by name, as the worker lists them."""
    listing = subprocess.run([box.cli_path, "list", "--json"], env=box.env, capture_output=True)
    return {benchmark["name"]: benchmark for benchmark in json.loads(listing.stdout)["benchmarks"]}


def list_jobs(benchmark, precision, sizes, cases=None):
    """The benchmark's jobs in this precision. One that has none goes with fp32, and those
    for matrix units have a test of their own, as have the further kinds of integers. A heavier
    case gets smaller sizes."""
    if benchmark["needs_matrix_units"] or precision not in (benchmark["precisions"] or ["fp32"]):
        return []
    usual = ["-"] if benchmark["name"] == "peak.int" else benchmark["cases"] or ["-"]
    weights = dict(zip(benchmark["cases"], benchmark["case_weights"]))
    return [f"{benchmark['name']} {case} {precision if benchmark['precisions'] else '-'} {size}"
            for case in cases or usual
            for size in dict.fromkeys(-(-size // weights[case]) if case in weights else size
                                      for size in (sizes if benchmark["sizes"] else [0]))]


def run_rig(box, library, profile, jobs, spoiled=0):
    """Returns the trials, and what the SDK printed."""
    box.add_sdk("only", library)
    box.env["POCL_CACHE_DIR"] = str(box.compiled)
    result = subprocess.run([box.build / "tests/rig/rig", library, profile, str(spoiled)],
                            input="\n".join(jobs) + "\n", env=box.env, cwd=box.folder,
                            capture_output=True, encoding="utf-8", timeout=900)
    assert result.returncode == 0, result.stdout + result.stderr
    lines = [line.split("\t", 3) for line in result.stdout.splitlines()]
    assert all(len(line) == 4 for line in lines), result.stdout
    trials = [Trial(*line) for line in lines]
    assert [trial.job for trial in trials if trial.fault == "sound"] == jobs
    return trials, result.stderr


def check_in_oclgrind(box, profile, jobs):
    """As run_rig(), where Oclgrind prints each race and invalid access."""
    box.env.update(OCLGRIND_DATA_RACES="1", OCLGRIND_UNIFORM_WRITES="1", OCLGRIND_CHECK_API="1")
    return run_rig(box, OCLGRIND, profile, jobs)


def assert_all_pass(trials):
    """Only the uneven matrices may be skipped, and only by ELL and conjugate gradients."""
    assert [trial for trial in trials if trial.status != "ok" and not (
        trial.status == "skipped"
        and re.match(r"sparse\.(ell|cg) (powerlaw|graph)", trial.job))] == []
