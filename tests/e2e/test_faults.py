"""A driver that misbehaves costs a row, and never the run."""

import signal

import pytest

from sandbox import parse_csv, wait_for

TWO = ["--bench", "vector.copy", "--bench", "vector.triad", "--size", "1000", "--size", "2000"]


def outline(rows):
    return [(row["benchmark"], row["status"], row["stage"]) for row in rows]


def run_faulty(box, *faults, status=1, hangs=False):
    if hangs:
        # Compiles the kernels, so that only the hang overruns the short deadline.
        box.add_faulty("bad")
        box.rows(*TWO)
    box.add_faulty("bad", *faults)
    return box.rows(*TWO, *["--timeout", 1.5] * hangs, status=status)


@pytest.mark.parametrize("fault, status, stage, words", [
    ("crash launch", "crashed", "launch", "SIGSEGV. It said: “faulty: last words"),
    ("abort launch", "crashed", "launch", "SIGABRT"),
    ("exit launch", "crashed", "launch", "exit(0)"),
    ("hang launch", "timeout", "launch", "last words before the hang"),
    ("flood-for-ever launch", "timeout", "launch", "nobody asked for"),
    ("error launch", "error", "launch", "CL_OUT_OF_RESOURCES"),
    ("garble launch", "error", "launch", "channel"),
    ("drop launch", "wrong", "verify", "never written"),
    ("crash verify", "crashed", "verify", "SIGSEGV"),
    ("wrong verify", "wrong", "verify", "z[500] is"),
    ("nan verify", "wrong", "verify", "NaN"),
])
def test_a_fault_in_one_kernel(box, fault, status, stage, words):
    rows = run_faulty(box, f"{fault} kernel=copy", hangs=status == "timeout")
    assert outline(rows) == [("vector.copy", status, stage), ("vector.copy", "skipped", ""),
                             ("vector.triad", "ok", ""), ("vector.triad", "ok", "")]
    assert words in rows[0]["detail"]
    assert [bool(row["value"]) for row in rows] == [False, False, True, True]


@pytest.mark.parametrize("fault, status, stage", [
    ("crash context", "crashed", "context"), ("error context", "error", "context"),
    ("abort build", "crashed", "build"), ("error build code=-11", "build-failed", "build"),
    ("crash allocate", "crashed", "allocate"), ("error allocate", "error", "allocate")])
def test_a_fault_in_every_job_spares_the_other_sdk(box, fault, status, stage):
    box.add_pocl()
    rows = run_faulty(box, fault)
    assert ("vector.triad", status, stage) in outline(rows)
    assert [row["status"] for row in rows if row["sdk"] == "pocl"] == ["ok"] * 4


def test_a_compilers_error_is_quoted(box):
    rows = run_faulty(box, "set options -Drealv=+")
    assert rows[0]["status"] == "build-failed" and "It said: “error" in rows[0]["detail"]
    assert "/drivers/" not in rows[0]["detail"]


@pytest.mark.large
@pytest.mark.parametrize("fault, status", [
    ("crash release", "crashed"), ("hang release", "timeout"), ("abort release-buffer", "crashed"),
    ("error release-buffer", "error")])
def test_a_fault_in_release_leaves_the_figures(box, fault, status):
    rows = run_faulty(box, fault, hangs=status == "timeout")
    assert [row["status"] for row in rows[:4]] == ["ok"] * 4
    assert outline(rows[4:]) == [("release", status, "release")]


@pytest.mark.large
def test_a_flood_that_ends_is_noted(box):
    rows = run_faulty(box, f"flood launch kernel=copy once={box.folder}/once", status=0)
    assert rows[0]["status"] == "ok" and "It printed 33.6" in rows[0]["detail"]
    assert box.run_file().stat().st_size < 100_000


def test_a_crash_by_chance_is_still_a_crash(box):
    rows = run_faulty(box, f"crash launch kernel=copy once={box.folder}/once")
    assert rows[0]["status"] == "crashed" and "passed alone" in rows[0]["detail"]


def test_a_crash_on_the_drivers_own_cache_is_cured(box):
    box.env["XDG_CACHE_HOME"] = str(box.folder / "cache")
    box.add_faulty("bad", "crash build cache=damaged", own_cache=True)
    box.listing()
    cache, = box.folder.glob("cache/clarena/drivers/*/cache")
    (cache / "damaged").touch()
    row, = box.rows("--bench", "latency.launch")
    assert row["status"] == "ok" and "its own cache" in row["detail"]
    assert not (cache / "damaged").exists()


@pytest.mark.large
def test_a_context_that_keeps_hanging_is_given_up(box):
    box.add_faulty("bad", "hang build")
    rows = box.rows("--bench", "vector", "--size", 10, "--timeout", 2, status=1)
    assert sorted(row["status"] for row in rows) == ["skipped"] * 3 + ["timeout"] * 3
    assert "keeps hanging" in rows[-1]["detail"]


@pytest.mark.large
def test_slow_is_not_hung_but_ends_a_sweep_early(box):
    box.add_faulty("bad", "slow launch")
    rows = box.rows("--bench", "vector.copy")
    assert [row["status"] for row in rows] == ["ok", "skipped", "skipped"]
    assert "Too slow" in rows[1]["detail"]
    rows = box.rows("--bench", "vector.copy", "--size", 1, "--size", "1Mi")
    assert [row["status"] for row in rows] == ["ok", "ok"]


def test_a_kill_from_outside_is_not_the_sdks_fault(box):
    rows = run_faulty(box, "kill launch kernel=copy", status=2)
    assert [row["status"] for row in rows] == ["skipped", "skipped", "ok", "ok"]
    assert "no fault of the SDK" in rows[0]["detail"]


def test_a_lack_of_memory_is_not_the_sdks_fault(box):
    rows = run_faulty(box, "error allocate code=-4", status=0)
    assert {row["status"] for row in rows} == {"skipped"}


def test_a_size_that_does_not_fit_is_never_allocated(box):
    box.add_faulty("bad", "crash allocate")
    rows = box.rows(*(f"--bench={name}" for name in ("vector", "dense", "sparse", "transfer")),
                    "--size", 10**12, "--precision", "fp32")
    assert {row["status"] for row in rows} == {"skipped"}
    assert all("Too large" in row["detail"] or "not symmetric" in row["detail"] for row in rows)
    rows = run_faulty(box, "set max-allocation 5000", status=0)
    assert [row["status"] for row in rows] == ["ok", "skipped"] * 2


@pytest.mark.parametrize("limits, profile", [
    (["set work-group 64"], "small-gpu"),
    (["set work-group 12", "set local-memory 1024"], "conservative")])
def test_a_profile_beyond_the_limits_gives_way(box, limits, profile):
    box.add_faulty("bad", *limits)
    row, = box.rows("--bench", "vector.dot", "--size", 1000, "--profile", "gpu")
    assert (row["status"], row["profile"]) == ("ok", profile) and "fallback" in row["flags"]


def test_dropped_work_is_no_record(box):
    box.add_faulty("bad", "drop launch")
    rows = box.rows("--bench", "peak.int", "--case", "int64", "--bench", "latency", status=1)
    assert [row["status"] for row in rows] == ["wrong"] * 3


@pytest.mark.large
def test_a_compiler_that_shortens_the_loop_is_no_record(box):
    kernel = (box.source / "src/benchmarks/peak/peak.cl").read_text()
    (box.folder / "peak.cl").write_text(kernel.replace("turn = 0;", "turn = turns / 2;"))
    box.env["G_RESOURCE_OVERLAYS"] = f"/io/github/clarena/kernels/peak={box.folder}"
    box.add_pocl()
    rows = box.check_undiagnosed("--bench", "peak.fma,peak.int", "--precision", "fp32")
    assert [(row["case"], row["status"]) for row in rows] == [
        (case, "wrong") for case in ("", "", "int16", "int64", "dot8")]


@pytest.mark.large
def test_a_frozen_device_clock_is_flagged(box):
    box.add_pocl()
    box.add_faulty("bad", "set clock frozen")
    bad, good = box.rows("--bench", "vector.copy", "--size", "64Mi")
    assert "clock-mismatch" in bad["flags"] and "clock-mismatch" not in good["flags"]


def start_hanging(box):
    """Starts a run whose second benchmark hangs for longer than the test will wait."""
    box.add_faulty("bad", f"hang launch kernel=axpy once={box.folder}/hanging")
    process = box.start("run", "--bench", "vector.copy", "--bench", "vector.axpy", "--size", 1000,
                        "--csv", "-")
    wait_for((box.folder / "hanging").exists, "the hang")
    assert box.workers()
    return process


def test_ctrl_c_keeps_what_was_measured(box):
    process = start_hanging(box)
    process.send_signal(signal.SIGINT)
    output, _ = process.communicate(timeout=30)
    assert process.returncode == 130 and box.workers() == []
    assert [row["status"] for row in parse_csv(output)] == ["ok", "cancelled"]
    assert parse_csv(box.cli("export", box.run_file(), "--csv", "-").stdout) == parse_csv(output)


def test_a_worker_dies_with_its_parent(box):
    process = start_hanging(box)
    process.kill()
    process.communicate()
    box.assert_no_workers()
    row, = parse_csv(box.cli("export", box.run_file(), "--csv", "-").stdout)
    assert row["status"] == "ok"
