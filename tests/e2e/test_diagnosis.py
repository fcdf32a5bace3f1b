"""The diagnosis finds what a planted fault depends on, and says nothing more."""

import pytest

from samples import COUNT, PAIR


def diagnose(box, fault, *arguments, quick=True):
    """The detail of the first row that fails."""
    (box.add_quick if quick else box.add_faulty)("bad", fault)
    return next(row["detail"] for row in box.check(*arguments) if row["stage"])


@pytest.mark.large
def test_local_size_and_precision(box):
    box.add_pocl()
    detail = diagnose(box, "crash launch local=1x16 options=-DPRECISION=64", "--bench",
                      "probe.private-array", "--case", "1x16", quick=False)
    assert ("Crashes 3 of 3 times with local size 1×16 and in fp64; passes with local size 1×1 or "
            "1×8, in fp32, and under PoCL") in detail
    assert ("It also crashes with the optimiser off, with no cached binaries, "
            "and with POINTS=4 or 8.") in detail


def test_a_benchmarks_local_size_stays_valid(box):
    detail = diagnose(box, "wrong verify local=1", "--bench", "vector.copy", "--size", 100,
                      "--precision", "fp32")
    assert "answer 3 of 3 times with local size 1; passes with local size 2." in detail


@pytest.mark.large
def test_a_define_of_ours_the_size_and_the_optimiser(box):
    detail = diagnose(box, "error launch options=-DITEMS=2048 unless=-cl-opt-disable items=2",
                      "--bench", "vector.copy", "--size", 40000, "--precision", "fp32",
                      "--profile", "cpu")
    assert ("Returns an error 3 of 3 times at size 40000 and with ITEMS=2048" in detail
            and "; passes at size 32768 or 1, with the optimiser off, and with ITEMS=512 or 8192"
            in detail)


def test_after_a_change_to_a_users_define_only_crashing_counts(box):
    path = box.write("count.cl", COUNT)
    detail = diagnose(box, "crash launch options=N=6", "--kernel", path)
    assert "Crashes 3 of 3 times with -DN=6; does not crash with -DN=5 or 3 or 1." in detail
    assert "-DN" not in diagnose(box, "wrong verify options=N=6", "--kernel", path)


def test_the_previous_kernel(box):
    detail = diagnose(box, "crash launch kernel=second previous=between", "--kernel",
                      box.write("pair.cl", PAIR))
    assert "Crashes 3 of 3 times after kernel pair/between; passes 3 of 3 times alone." in detail


def test_several_kernels_before(box):
    detail = diagnose(box, "crash launch after=2", "--kernel", box.write("pair.cl", PAIR))
    assert "after the 2 kernels from kernel pair/first on; passes 3 of 3 times alone." in detail


def test_chance(box):
    path = box.write("count.cl", COUNT)
    detail = diagnose(box, f"crash launch every=4:{box.folder}/count", "--kernel", path)
    assert "Crashes 2 of 8 times with nothing changed, so chance plays a part." in detail
    detail = diagnose(box, f"crash launch once={box.folder}/once", "--kernel", path)
    assert "it passes 8 of 8 times" in detail


@pytest.mark.large
def test_the_drivers_own_cache(box):
    box.env["XDG_CACHE_HOME"] = str(box.folder / "cache")
    box.add_faulty("bad", "crash build cache=damaged", own_cache=True)
    box.listing()
    (next(box.folder.glob("cache/clarena/drivers/*/cache")) / "damaged").touch()
    row, = box.check("--kernel", box.write("plain.cl", "kernel void k(void) {}"))
    assert "passes with no cached binaries." in row["detail"]


@pytest.mark.large
def test_group_ids_that_wrap_are_noticed_and_the_threshold_found(box):
    detail = diagnose(box, "set prelude #define get_group_id(d) (get_group_id(d) % 65535)",
                      "--bench", "probe.many-groups", "--case", "y", quick=False)
    assert "The threshold is between the sizes 65535 and 65536." in detail


def test_a_fault_of_odd_sizes_has_no_threshold(box):
    detail = diagnose(
        box, "set prelude #define get_global_id(d) (get_global_id(d) + get_num_groups(0) % 2)",
        "--bench", "probe.many-groups", "--case", "x", "--size", 21)
    assert "at size 21; passes at size 16" in detail and "threshold" not in detail


@pytest.mark.large
def test_a_benchmark_is_built_for_a_local_size_of_one(box):
    detail = diagnose(box, "crash launch local=256", "--bench", "vector.copy", "--size", 100,
                      "--precision", "fp32", "--profile", "gpu")
    assert "with local size 256; passes with local size 1 or 128 or 512" in detail
