"""The work that is timed is the work that is verified."""

import pytest

# One for each way in which a benchmark launches its kernels.
LAUNCHERS = ["vector.triad", "vector.axpy", "vector.dot", "dense.gemm", "dense.gemv", "dense.trsm",
             "sparse.csr", "sparse.coo", "sparse.ell", "sparse.cg", "transfer.map", "peak.int",
             "latency.launch"]


def run(box, faults, benchmarks, size=300, *options, status=1):
    box.add_faulty("bad", *faults)
    return box.rows("--size", size, "--precision", "fp32", *options,
                    *(f"--bench={name}" for name in benchmarks), status=status)


def assert_caught(rows, words):
    assert rows
    assert [(row["status"], row["value"]) for row in rows] == [("wrong", "")] * len(rows)
    assert [row["detail"] for row in rows if words not in row["detail"]] == []


def test_launches_dropped_now_and_then_in_every_kind_of_benchmark(box):
    rows = run(box, ["drop launch after=70 each=7"], LAUNCHERS, 300,
               "--case=nn", "--case=poisson2d", "--case=pageable", "--case=int16")
    assert [row["benchmark"] for row in rows] == LAUNCHERS
    assert [(row["status"], row["value"]) for row in rows] == [("wrong", "")] * len(rows)
    assert "Launches were dropped" in rows[0]["detail"]


@pytest.mark.parametrize("fault, words", [
    ("drop launch after=1 except=4 queue=plain", "Launches were dropped"),
    ("drop launch after=3 once={folder}/once", "Launches were dropped"),
    ("drop launch queue=profiling", "Launches were dropped"),
    ("cut launch after=3 each=5", "only part of their range"),
    ("cut launch after=3 each=5 keep=all-but-one", "only part of their range"),
    ("early finish", "clFinish returned before"),
])
def test_each_way_of_shirking(box, fault, words):
    assert_caught(run(box, [fault.format(folder=box.folder)], ["vector.triad"], "4Mi"), words)


def test_an_early_finish_gives_no_latency(box):
    assert_caught(run(box, ["early finish"], ["latency.launch"]), "clFinish returned before")


@pytest.mark.parametrize("benchmark, fault, words", [
    ("transfer.write", "drop write", "had not arrived"),
    ("transfer.write", "cut write", "Only part"),
    ("transfer.read", "drop read", "had not arrived"),
    ("transfer.read", "cut read", "Only part"),
    ("transfer.both", "drop write", "had not arrived"),
    ("transfer.both", "cut read", "Only part"),
    ("transfer.copy", "drop copy", "had not arrived"),
    ("transfer.copy", "cut copy", "Only part"),
])
def test_transfers_that_are_shirked_now_and_then(box, benchmark, fault, words):
    faults = [f"{fault} blocking=no bytes=5000 after=2 each=5"]
    assert_caught(run(box, faults, [benchmark], 5000), words)


def test_the_outputs_that_are_checked_are_those_of_the_timed_launches(box):
    """This kernel counts every launch, and does its work only in the first."""
    kernel = (box.source / "src/benchmarks/vector/stream.cl").read_text()
    box.write("stream.cl",
              kernel.replace("COUNT_LAUNCH", "COUNT_LAUNCH if (tally[64] > 1) return;"))
    box.env["G_RESOURCE_OVERLAYS"] = f"/io/github/clarena/kernels/vector={box.folder}"
    triad, axpy = run(box, [], ["vector.triad", "vector.axpy"])
    assert_caught([triad], "never written")
    assert_caught([axpy], "z[0] is")


def test_a_write_just_past_the_end_of_a_buffer(box):
    kernel = (box.source / "src/benchmarks/vector/stream.cl").read_text()
    box.write("stream.cl", kernel.replace("COUNT_LAUNCH", "COUNT_LAUNCH z[n] = 1;"))
    box.env["G_RESOURCE_OVERLAYS"] = f"/io/github/clarena/kernels/vector={box.folder}"
    assert_caught(run(box, [], ["vector.copy"]), "past the end of a buffer of 1200 bytes")


@pytest.mark.parametrize("benchmark, option", [
    ("vector.copy", "blocking=yes"), ("transfer.read", "blocking=no")])
def test_a_read_past_the_end_of_its_destination(box, benchmark, option):
    assert_caught(run(box, [f"overrun read {option}"], [benchmark]), "wrote past the end")


def test_no_figure_needs_a_profiling_queue(box):
    rows = run(box, ["error profiling-queue code=-35"], ["vector.copy", "latency.launch"], "4Mi",
               status=0)
    assert [(row["status"], bool(row["value"])) for row in rows] == [("ok", True)] * 2


@pytest.mark.large
def test_a_map_is_zero_copy_only_on_evidence(box):
    """Both map far faster than they copy, which a discrete card's pinned memory does too."""
    box.add_pocl()
    box.add_faulty("card", "set type gpu", "set unified no")
    box.add_faulty("copier", "slow map")
    rows = box.rows("--bench", "transfer.map", "--case", "pageable", "--size", "1Mi")
    assert {row["sdk"]: "zero-copy" in row["flags"] for row in rows} == {
        "pocl": True, "card": False, "copier": False}


def test_reservations_add_up(box):
    """The matrix fits, and so do COO's row indices; both together do not."""
    box.add_faulty("bad", "set memory 7500000")
    rows = box.rows("--bench", "sparse.csr", "--bench", "sparse.coo", "--case", "poisson2d",
                    "--size", 100000, "--precision", "fp32")
    assert [row["status"] for row in rows] == ["ok", "skipped"]
    assert "Too large" in rows[1]["detail"]


@pytest.mark.parametrize("blocking", ["yes", "no"])
def test_one_wrong_read_of_the_tally_is_caught_and_not_taken_for_an_early_finish(box, blocking):
    box.add_faulty("bad", f"wrong verify blocking={blocking} once={box.folder}/struck")
    row, = box.rows("--bench", "vector.triad", "--size", 1000, "--precision", "fp32", status=1)
    assert row["status"] == "wrong" and row["detail"].startswith("One read of the kernels’ count")
