"""Every kernel, in every shipped shape, at sizes that fit nothing."""

import pytest

from rigging import assert_all_pass, catalogue, check_in_oclgrind, list_jobs, run_rig
from sandbox import SYSTEM_VENDORS, system_library

AWKWARD = [1, 2, 63, 257, 1000]
IN_LANES = "vector.triad", "vector.dot", "dense", "sparse.csr", "sparse.sell"
IN_IMAGES = "vector.axpy", "vector.dot", "dense.gemm"
SHAPES = "1x70x5", "70x1x300", "33x130x1", "16x16x3000", "64x256x128"


@pytest.mark.parametrize("profile, precision, names", [
    ("cpu", "fp32", ""),
    *(pytest.param(*case, marks=pytest.mark.large) for case in [
        ("cpu", "fp64", ""), ("gpu", "fp32", ""), ("gpu", "fp64", ""),
        ("lanes", "fp32", IN_LANES), ("lanes", "fp64", IN_LANES),
        ("lanes-images", "fp64", IN_IMAGES),
        # These differ from their parents only in parameters.
        ("conservative", "fp64", ("vector.dot", "dense.gemm", "sparse.sell")),
        ("small-gpu", "fp32", ("vector.dot", "dense.gemm", "sparse.coo")),
        ("nvidia", "fp32", ("dense.gemm", "sparse.csr")), ("nvidia", "fp64", "dense.gemm"),
        ("h200", "fp64", "dense.gemm"), ("arc", "fp32", "dense.gemm"),
        ("cdna", "fp32", "dense.gemm"), ("cpu-avx512", "fp32", ("dense.gemm", "sparse.sell"))]),
])
def test_awkward_sizes(box, profile, precision, names):
    # The larger size has rows that are cut into several pieces, and more than one work-group.
    jobs = [job for name, benchmark in catalogue(box).items() if name.startswith(names)
            for job in list_jobs(benchmark, precision,
                                 AWKWARD + [150001] * (benchmark["family"] != "dense"))]
    assert_all_pass(run_rig(box, system_library("pocl"), profile, jobs)[0])


@pytest.mark.large
@pytest.mark.parametrize("profile", ["cpu", "lanes", "gpu"])
def test_products_that_are_not_square(box, profile):
    jobs = list_jobs(catalogue(box)["dense.gemm"], "fp32", SHAPES)
    jobs += [f"{job} ALWAYS_PACK 1" for job in jobs]
    assert_all_pass(run_rig(box, system_library("pocl"), profile, jobs)[0])


@pytest.mark.large
def test_no_tile_has_a_race(box):
    """With two compute units, each of these shapes gets another of the tiles of tiling.c."""
    box.env.update(OCLGRIND_COMPUTE_UNITS="2", OCLGRIND_LOCAL_MEM_SIZE=str(48 << 10))
    jobs = [f"dense.gemm nt fp32 {shape}" for shape in (
        "62x250x5", "94x250x45", "190x60x5", "190x190x70", "125x60x21", "250x14x150", "13x250x301",
        "94x14x150", "13x60x150", "13x14x5", "13x14x70")]
    jobs += ["dense.gemm tn fp32 20x254x3", "dense.gemm tn fp32 12x16x200",
             "dense.gemm nn fp64 30x28x150"]
    trials, complaints = check_in_oclgrind(box, "nvidia", jobs)
    assert_all_pass(trials)
    assert complaints == ""


@pytest.mark.large
@pytest.mark.parametrize("profile", ["cpu", "gpu"])
def test_scattered_entries_in_panels(box, profile):
    jobs = [f"sparse.{name} powerlaw fp32 5000 PANEL_KIB {size}" for name in ("coo", "hyb")
            for size in (1, 4)]
    assert_all_pass(run_rig(box, system_library("pocl"), profile, jobs)[0])


@pytest.mark.parametrize("sdk, variable, value", [
    ("rusticl", "RUSTICL_ENABLE", "llvmpipe"), ("mesa", "LP_CL", "1")])
@pytest.mark.large
def test_the_kernels_avoid_what_mesa_breaks_on(box, sdk, variable, value):
    if not (SYSTEM_VENDORS / f"{sdk}.icd").exists():
        pytest.skip(f"this Mesa has no {sdk}.icd")
    box.env[variable] = value
    jobs = [job for benchmark in catalogue(box).values()
            if sdk == "rusticl" or benchmark["name"] not in ("memory.image", "memory.atomics")
            for job in list_jobs(benchmark, "fp32", [257], benchmark["cases"][:1])]
    assert_all_pass(run_rig(box, system_library(sdk), "cpu", jobs)[0])
    jobs = [job for job in jobs if job.startswith(IN_LANES)]
    assert_all_pass(run_rig(box, system_library(sdk), "lanes", jobs)[0])
    long_loops = ["memory.local - - 0", "dense.gemm nn fp32 60000x65x2"]
    assert_all_pass(run_rig(box, system_library(sdk), "conservative", long_loops)[0])


@pytest.mark.large
def test_rusticl_reads_through_images(box):
    if not (SYSTEM_VENDORS / "rusticl.icd").exists():
        pytest.skip("this Mesa has no rusticl.icd")
    box.env["RUSTICL_ENABLE"] = "llvmpipe"
    jobs = [f"vector.{name} - fp32 {size}" for name in ("triad", "axpy", "dot")
            for size in AWKWARD + [150001]]
    jobs += [f"dense.gemm nt fp32 {shape}" for shape in SHAPES] + ["dense.trsm - fp32 67 IMAGES 1"]
    assert_all_pass(run_rig(box, system_library("rusticl"), "lanes-images", jobs)[0])


@pytest.mark.parametrize("profile", [pytest.param("cpu", marks=pytest.mark.large), "gpu",
                                     pytest.param("lanes", marks=pytest.mark.large)])
@pytest.mark.parametrize("precision", ["fp32", pytest.param("fp64", marks=pytest.mark.large)])
def test_oclgrind_finds_no_race_or_invalid_access(box, profile, precision):
    sizes = {"dense": [1, 67], "sparse": [1, 63, 1000]}
    jobs = [job for benchmark in catalogue(box).values()
            for job in list_jobs(benchmark, precision, sizes.get(benchmark["family"], AWKWARD),
                                 {"dense.gemm": ["nn", "tt"],
                                  "sparse.cg": ["poisson2d"]}.get(benchmark["name"]))]
    jobs = [job for job in jobs if profile != "lanes" or job.startswith(IN_LANES)]
    jobs += [f"dense.gemm nn {precision} 35 ALWAYS_PACK 1", f"dense.gemm tt {precision} 3x5x700"]
    # Tiles and pieces in one launch, and pieces alone.
    jobs += [f"sparse.csr graph {precision} 300 TILE 256 LONG_ROW {mean}" for mean in (32, 4)]
    trials, complaints = check_in_oclgrind(box, profile, jobs)
    assert_all_pass(trials)
    assert complaints == ""


def test_oclgrind_would_find_a_missing_barrier(box):
    box.env["OCLGRIND_BUILD_OPTIONS"] = "-Dbarrier=mem_fence"
    assert "data race" in check_in_oclgrind(box, "gpu", ["vector.dot - fp32 63"])[1]


@pytest.mark.parametrize("profile", ["cpu", pytest.param("gpu", marks=pytest.mark.large)])
def test_every_kernel_can_be_launched_in_pieces(box, profile):
    box.env["RIG_PIECE"] = "3"
    jobs = [job for benchmark in catalogue(box).values()
            for job in list_jobs(benchmark, "fp32",
                                 [257 if benchmark["family"] == "dense" else 150001])]
    assert_all_pass(run_rig(box, system_library("pocl"), profile, jobs)[0])
