"""Diagnosis and the tuner vary the parameters, so each value must be valid or be refused."""

import pytest

from rigging import catalogue, list_jobs, run_rig
from sandbox import OCLGRIND

# One benchmark for each program, at a size that fits nothing.
SIZES = {"vector.triad": 2601, "vector.dot": 2601, "dense.gemm": 35, "dense.gemv": 35,
         "dense.trsm": 35, "sparse.csr": 401, "sparse.coo": 401, "sparse.sell": 401}


@pytest.mark.large
@pytest.mark.parametrize("variant", ["cpu", "lanes", "gpu"])
def test_every_value_of_every_parameter(box, variant):
    benchmarks = catalogue(box)
    jobs = [f"{job} {parameter['name']} {value}" for name, size in SIZES.items()
            for job in list_jobs(benchmarks[name], "fp32", [size], benchmarks[name]["cases"][-1:])
            for parameter in benchmarks[name]["knobs"] if parameter["variant"] == variant
            and (name != "dense.trsm" or parameter["name"].startswith("DIAGONAL"))
            for value in parameter["values"]]
    # At this size a product would otherwise do without most of its parameters.
    jobs = [job + " ALWAYS_PACK 1" * job.startswith("dense.gemm") for job in jobs]
    box.env["OCLGRIND_DATA_RACES"] = "1"
    trials, complaints = run_rig(box, OCLGRIND, variant, jobs)
    refused = [trial for trial in trials if trial.status != "ok"]
    assert set(complaints.splitlines()) <= {"1 warning generated."}
    assert len(refused) < len(trials) / 4
    assert [trial for trial in refused if trial.status != "unsupported"] == []
