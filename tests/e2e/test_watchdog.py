"""Long operations on a GPU that is reset if one submission takes 0.45 s."""

import pytest

from machines import add_stand_in

GEMM = "--bench", "dense.gemm", "--case", "nn", "--precision", "fp32"


def add_slow_gpu(box, microseconds, *faults):
    add_stand_in(box, "mali", f"set group-time {microseconds}", "set watchdog 450", *faults)


def test_the_watchdog_strikes_at_what_is_too_little_work_to_be_cut(box):
    add_slow_gpu(box, 20000)
    assert [row["status"] for row in box.check_undiagnosed(*GEMM, "--size", 320)] == ["crashed"]


def test_a_long_launch_is_cut_from_the_first_on_and_timed_as_a_whole(box):
    add_slow_gpu(box, 8000)
    row, = box.rows(*GEMM, "--size", 512, "--rounds", 1)
    assert row["status"] == "ok" and float(row["seconds"]) >= 64 * 0.008


@pytest.mark.large
@pytest.mark.parametrize("arguments, microseconds", [
    (["dense.trsm", "--size", 512], 1500),
    (["sparse.cg", "--case", "poisson2d", "--size", 150000], 55)])
def test_many_short_launches_are_not_submitted_as_one(box, arguments, microseconds):
    add_slow_gpu(box, microseconds)
    row, = box.rows("--bench", *arguments, "--precision", "fp32", "--rounds", 1)
    assert row["status"] == "ok" and float(row["seconds"]) > 0.45


@pytest.mark.large
def test_a_reproducer_keeps_to_the_pieces(box):
    add_slow_gpu(box, 8000, "error release-buffer")
    box.rows(*GEMM, "--size", 512, "--rounds", 1, status=1)
    box.cli("report", box.run_file(), "--out", "reports")
    report, = box.folder.glob("reports/*/report.md")
    assert "\nReproduced" in report.read_text()
