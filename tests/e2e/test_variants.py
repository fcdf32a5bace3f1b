"""Each SDK gets the kernels that suit it. The faulty library makes one variant the slower."""

import pytest

TRIAD = "--bench", "vector.triad", "--precision", "fp32", "--size", "1Mi"
SLOW_THREADS = "slow launch unless=IN_LANES"
SLOW_LANES = "slow launch options=IN_LANES"


def variants(box, *options):
    return {row["sdk"]: row["variant"] for row in box.rows(*TRIAD, *options)}


@pytest.mark.large
def test_each_sdk_gets_its_faster_variant_unless_told_otherwise(box):
    box.add_faulty("threads", SLOW_LANES)
    box.add_faulty("vectors", SLOW_THREADS)
    assert variants(box) == {"threads": "cpu", "vectors": "lanes"}
    assert " · lanes\n" in box.cli("run", *TRIAD, "--verbose").stdout
    assert variants(box, "--same-kernels") == {"threads": "cpu", "vectors": "cpu"}
    assert variants(box, "--profile", "cpu", "--context", "vectors") == {"vectors": "cpu"}


@pytest.mark.large
def test_the_choice_is_remembered_until_the_driver_changes(box):
    box.add_faulty("sdk", SLOW_THREADS)
    assert variants(box) == {"sdk": "lanes"}
    faults = box.folder / "libsdk.so.faults"
    faults.write_text(faults.read_text().replace(SLOW_THREADS, SLOW_LANES))
    assert variants(box) == {"sdk": "lanes"}
    assert variants(box, "--no-cache") == {"sdk": "cpu"}
    faults.write_text(faults.read_text() + "set driver 99\n")
    assert variants(box) == {"sdk": "cpu"}


@pytest.mark.large
def test_images_are_tried_only_after_lanes_have_won(box):
    box.add_faulty("threads", SLOW_LANES, "crash build options=IMAGES=1")
    box.add_faulty("buffers", SLOW_THREADS, "slow launch options=IMAGES=1")
    box.add_faulty("images", SLOW_THREADS, "slow launch unless=IMAGES=1")
    in_lanes = [row for row in box.rows(*TRIAD) if row["variant"] == "lanes"]
    assert {row["sdk"]: row["profile"] for row in in_lanes} == {
        "buffers": "lanes", "images": "lanes-images"}


@pytest.mark.large
def test_a_small_matrix_gets_the_variant_of_a_large_one_that_follows(box):
    box.add_faulty("sdk", SLOW_THREADS)
    rows = box.rows("--bench", "dense.gemm", "--precision", "fp32", "--case", "nn", "--shape",
                    "9x8x7", "--shape", "200x201x202")
    assert [row["variant"] for row in rows] == ["lanes", "lanes"]


def test_a_variant_that_is_wrong_is_shown_and_not_chosen(box):
    box.add_faulty("sdk", SLOW_THREADS, "drop launch options=IN_LANES")
    small, tried = box.rows(*TRIAD, "--size", 1000, status=1)
    assert (small["status"], small["variant"]) == ("ok", "cpu")
    assert (tried["status"], tried["variant"]) == ("wrong", "lanes")


def test_a_failure_that_the_sweep_shows_gets_no_second_row(box):
    box.add_faulty("sdk", "crash launch")
    assert [row["status"] for row in box.rows(*TRIAD, "--size", 1000, status=1)] == [
        "crashed", "skipped"]
