"""Measuring a user's kernels."""

import re
import shutil

import pytest

from samples import kernel
from sandbox import SYSTEM_VENDORS, parse_csv, system_library

DOUBLE = "global_size: 64\narg_in: 0 buffer int[64] repeat 1\narg_out: 0 buffer int[64] repeat 2"
BODY = "out[get_global_id(0)] *= 2;"

SUM = "global_size: 64\nlocal_size: 8\narg_in: 0 buffer int[64] repeat 1"
PICTURE = ("arg_out: 0 image float4 repeat 1 type 2d image_width 64 image_height 1 "
           "image_channel_order RGBA image_channel_data_type FLOAT")
KINDS = {
    "fill": kernel("out[get_global_id(0)] = 2;",
                   "global_size: 64\nlocal_size: 8\narg_out: 0 buffer int[64] repeat 2"),
    "in-place": kernel(BODY, DOUBLE),
    "nothing-expected": kernel(BODY, SUM),
    "picture": kernel("write_imagef(out, (int2)(get_global_id(0), 0), (float4)(1));",
                      f"global_size: 64\n{PICTURE}", arguments="write_only image2d_t out"),
}


def time_kinds(box, *names, status=1):
    for name in names:
        box.write(f"kinds/{name}.cl", KINDS[name])
    return box.rows("--kernel", "kinds", "--rounds", 1, status=status)


def statuses(rows):
    assert [bool(row["value"]) for row in rows] == [row["status"] == "ok" for row in rows]
    return [row["status"] for row in rows]


def test_a_kernel_in_place_is_timed_in_the_unit_that_its_header_gives(box):
    box.add_quick("sound")
    box.write("k.cl", kernel(BODY, f"name: rate\noperations: 64\n{DOUBLE}",
                             f"name: bytes\nbytes: 512\n{DOUBLE}", f"name: time\n{DOUBLE}"))
    box.write("bare.cl", "kernel void k(void) {}")
    rate, bandwidth, time, bare = box.rows("--kernel", "k.cl", "--kernel", "bare.cl", "--rounds", 2)
    for row, unit, product in (rate, "GOP/s", 64e-9), (bandwidth, "GB/s", 512e-9):
        assert (row["status"], row["unit"]) == ("ok", unit)
        assert float(row["value"]) * float(row["seconds"]) == pytest.approx(product, rel=1e-4)
    assert time["unit"] == "µs" and time["rounds"] == "2" and time["margin"]
    assert float(time["value"]) == pytest.approx(1e6 * float(time["seconds"]), rel=1e-4)
    assert (bare["status"], bare["value"]) == ("skipped", "")

    box.cli("export", box.run_file(), "--html", "report.html")
    assert "k/rate" in (box.folder / "report.html").read_text()
    box.cli("compare", box.run_file(), box.run_file(), "--fail-on-regression", "10")


def test_launches_that_are_dropped_from_a_queue_give_no_figure_but_a_report(box):
    box.add_faulty("bad", "drop launch pending=1")
    row, = box.rows("--kernel", box.source / "tests/fixtures/timing/timed.cl", status=1)
    assert (row["status"], row["value"]) == ("wrong", "")
    assert row["detail"].startswith("Launches were dropped")
    box.cli("report", box.run_file(), "--out", "reports")
    report, = (box.folder / "reports").glob("*/report.md")
    assert "\nReproduced" in report.read_text()


@pytest.mark.large
def test_a_reproducer_resets_an_image_between_launches(box):
    box.add_faulty("bad", "drop launch after=20")
    assert statuses(time_kinds(box, "picture")) == ["wrong"]
    box.cli("report", box.run_file(), "--out", "reports")
    report, = (box.folder / "reports").glob("*/report.md")
    assert "\nReproduced" in report.read_text()


def test_launches_that_are_dropped_now_and_then(box):
    box.add_faulty("bad", "drop launch kernel=k after=4 each=7")
    assert statuses(time_kinds(box, "fill")) == ["wrong"]


@pytest.mark.large
@pytest.mark.parametrize("fault, expected", [
    ("slow release", "ok ok ok ok"),
    ("drop launch pending=1", "wrong ok ok wrong"),
    ("drop launch pending=70", "wrong ok ok wrong"),
    ("drop launch each=2", "wrong wrong wrong wrong"),
    ("drop launch each=50", "wrong wrong wrong wrong"),
    ("drop launch after=20", "wrong wrong wrong wrong"),
    ("cut launch each=5", "wrong wrong skipped wrong"),
    ("cut launch each=5 keep=all-but-one", "wrong wrong skipped wrong"),
    ("early finish", "wrong wrong wrong wrong"),
])
def test_each_way_of_shirking_with_each_kind_of_kernel(box, fault, expected):
    """Launches in place are never queued, so their figures are true where only a queue loses any.
    Each kind has workers of its own, in which the launches are counted afresh."""
    box.add_faulty("bad", fault)
    for (name, text), status in zip(KINDS.items(), expected.split()):
        rows = box.rows("--kernel", box.write(f"{name}.cl", text), "--rounds", 1,
                        status=int(status == "wrong"))
        assert statuses(rows) == [status], name


@pytest.mark.sanitized
def test_a_launch_in_place_that_is_cut_short(box):
    box.add_faulty("bad", "cut launch each=5")
    assert statuses(time_kinds(box, "in-place", "nothing-expected")) == ["wrong", "skipped"]


@pytest.mark.large
@pytest.mark.parametrize("faults, status", [([], "ok"), (["drop launch each=7"], "wrong")])
def test_a_module_of_spirv_is_guarded_too(box, faults, status):
    if not (SYSTEM_VENDORS / "mesa.icd").exists():
        pytest.skip("this Mesa has no mesa.icd")
    box.add_faulty("bad", *faults, real=system_library("mesa"))
    shutil.copy(box.source / "tests/fixtures/twice.spv", box.folder)
    box.write("k.cl", "/*!\n[config]\nspirv: twice.spv\n[test]\nkernel_name: twice\n"
              "arg_in: 0 buffer int[1] 4\narg_out: 0 buffer int[1] 8\n!*/")
    rows = box.rows("--env", "LP_CL=1", "--kernel", "k.cl", status=len(faults))
    assert statuses(rows) == [status]


@pytest.mark.large
def test_work_that_is_not_shown_wins_nothing(box):
    """The second file's expected values hold even if no launch runs."""
    box.add_pocl()
    box.add_faulty("idle", "drop launch")
    shutil.copy(box.source / "tests/fixtures/timing/doubles.cl", box.folder)
    box.write("same.cl", kernel("out[0] *= 1;", "sweep_local_size: 1, 2\nglobal_size: 2\n"
                                "arg_in: 0 buffer int[1] 1\narg_out: 0 buffer int[1] 1"))
    process = box.start("run", "--kernel", "doubles.cl", "--kernel", "same.cl", "--rounds", 1,
                        "--csv", "rows.csv")
    output = process.communicate()[0]
    rows = parse_csv((box.folder / "rows.csv").read_text())
    assert {(row["case"][:4], row["sdk"]) for row in rows if "unproven" in row["flags"]} == {
        ("doub", "idle"), ("same", "idle"), ("same", "pocl")}
    box.cli("export", box.run_file(), "--markdown", "report.md")
    for text in output, (box.folder / "report.md").read_text():
        assert not re.search(r"fastest|\bwins\b|\bleads\b|Settings|\d×|\*\*\d", text)
    box.cli("compare", box.run_file(), box.run_file(), "--fail-on-regression", 10, status=2)


def test_settings_are_swept_and_ranked(box):
    box.add_quick("sound")
    box.write("k.cl", kernel(
        "out[get_global_id(0)] *= FACTOR + (get_local_size(0) == 64);",
        f"sweep_define: FACTOR 2 3\nsweep_local_size: 8, 32, 48, 64\n{DOUBLE}",
        config="build_options: -D FACTOR=7"))
    output = box.cli("run", "--kernel", "k.cl", "--rounds", 1, "--csv", "rows.csv", status=1).stdout
    rows = parse_csv((box.folder / "rows.csv").read_text())
    assert [row["status"] for row in rows] == (["ok", "wrong"] * 2 + ["skipped"] * 2
                                               + ["wrong"] * 2)
    good = sorted(rows[0:4:2], key=lambda row: float(row["seconds"]))
    ranking = output[output.index("\nSettings\n"):].splitlines()[3:5]
    assert all(row["case"].removeprefix("k/k ") in line for row, line in zip(good, ranking))
