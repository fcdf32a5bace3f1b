"""Each verifier accepts a real SDK's result, and rejects it once it is spoilt."""

import pytest

from rigging import catalogue, list_jobs, run_rig
from sandbox import system_library


def assert_rejected(trials, job):
    sound, *spoilt = [trial for trial in trials if trial.job == job]
    expected = {"wrong", "unwritten"}
    expected |= {"nan"} if " fp" in job else set()
    expected |= {"narrow"} if " fp64" in job else set()
    assert sound.status == "ok", sound
    assert {trial.fault.split()[0] for trial in spoilt} == expected
    assert [trial for trial in spoilt if trial.status != "wrong"] == []


@pytest.mark.parametrize("precision", ["fp32", pytest.param("fp64", marks=pytest.mark.large)])
def test_every_output_of_every_benchmark(box, precision):
    jobs = [job for benchmark in catalogue(box).values()
            for job in list_jobs(benchmark, precision, [257], benchmark["cases"][:1])]
    trials, _ = run_rig(box, system_library("pocl"), "cpu", jobs, spoiled=100)
    for job in jobs:
        assert_rejected(trials, job)


@pytest.mark.large
@pytest.mark.parametrize("profile", ["cpu", "gpu"])
def test_every_kind_of_integer_in_every_shape_of_kernel(box, profile):
    jobs = [f"peak.int {case} - 0" for case in ("int16", "int64", "dot8")]
    trials, _ = run_rig(box, system_library("pocl"), profile, jobs, spoiled=1)
    for job in jobs:
        assert_rejected(trials, job)


# One benchmark for each verifier. Those with no size are at their largest above.
@pytest.mark.large
@pytest.mark.parametrize("name, precision", [
    *((name, precision) for precision in ("fp32", "fp64") for name in (
        "vector.triad", "vector.dot", "dense.gemm", "dense.gemv", "dense.trsm", "sparse.csr",
        "sparse.cg")),
    ("transfer.write", "fp32"),
])
def test_at_the_largest_size(box, name, precision):
    benchmark = catalogue(box)[name]
    job, = list_jobs(benchmark, precision, benchmark["sizes"][-1:], benchmark["cases"][:1])
    trials, _ = run_rig(box, system_library("pocl"), "cpu", [job], spoiled=1)
    if trials[0].detail.startswith("Too large"):
        pytest.skip(trials[0].detail)
    assert_rejected(trials, job)


@pytest.mark.parametrize("job, name", [
    ("dense.gemm nt fp32 257", "C"), ("dense.trsm - fp32 257", "X"),
    ("vector.add - fp64 257", "z")])
def test_the_wrong_element_is_named(box, job, name):
    trials, _ = run_rig(box, system_library("pocl"), "cpu", [job], spoiled=1)
    spoilt = [trial for trial in trials if trial.fault.startswith("wrong")]
    assert len(spoilt) == 3
    for trial in spoilt:
        assert trial.detail.startswith(f"{name}[{trial.fault.split()[1]}] is ")
