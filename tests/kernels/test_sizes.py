"""Every kernel, in every shipped shape, at sizes that fit nothing."""

import pytest

from rigging import assert_all_pass, catalogue, check_in_oclgrind, list_jobs, run_rig
from sandbox import SYSTEM_VENDORS, system_library

AWKWARD = [1, 2, 63, 257, 1000]
IN_LANES = "vector.triad", "vector.dot", "dense", "sparse.csr", "sparse.sell"
IN_IMAGES = "vector.axpy", "vector.dot", "dense.gemm"
SHAPES = "1x70x5", "70x1x300", "33x130x1", "16x16x3000", "64x256x128"
# Sums along the depth with a ragged end, and in parts; C turned on the way, or in a second launch;
# operands that end within a vector; and tiles that overhang.
THIN = [
    ("nn", "13x1x37"), ("nt", "1x1x16387"), ("nn", "9x2x4099"), ("nt", "3x45x70"),
    ("tn", "300x3x41"), ("tn", "67x2x5"), ("tt", "3x5x2100"), ("nt", "21x23x3"),
    ("nn", "2x301x35"), ("nt", "11x13x531")]


def list_thin_jobs(precision):
    return [f"dense.gemm {case} {precision} {shape}" for case, shape in THIN]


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
        ("h200", "fp32", "dense.gemm"), ("h200", "fp64", "dense.gemm"),
        ("arc", "fp32", "dense.gemm"), ("cdna", "fp32", "dense.gemm"),
        ("cpu-avx512", "fp32", ("dense.gemm", "sparse.sell"))]),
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


@pytest.mark.parametrize("profile, precision", [
    ("cpu", "fp32"), *(pytest.param(*case, marks=pytest.mark.large) for case in [
        ("cpu", "fp64"), ("cpu-avx512", "fp32"), ("conservative", "fp64")])])
def test_thin_products_stay_within_their_buffers(box, profile, precision):
    trials, complaints = check_in_oclgrind(box, profile, list_thin_jobs(precision))
    assert_all_pass(trials)
    assert complaints == ""


@pytest.mark.parametrize("profile", ["cpu", "lanes"])
def test_a_thin_product_needs_little_more_than_its_operands(box, profile):
    """They take 72 MB, and PoCL then allows 256 MB in a buffer."""
    box.env["POCL_MEMORY_LIMIT"] = "1"
    assert_all_pass(run_rig(box, system_library("pocl"), profile,
                            ["dense.gemm nn fp64 1x1x4500000"])[0])


@pytest.mark.large
def test_no_tile_has_a_race(box):
    """With two compute units, each of these shapes gets another of the tiles of tiling.c."""
    box.env.update(OCLGRIND_COMPUTE_UNITS="2", OCLGRIND_LOCAL_MEM_SIZE=str(48 << 10))
    jobs = [f"dense.gemm nt fp32 {shape}" for shape in (
        "94x250x45", "190x60x5", "94x190x5", "62x250x150", "510x14x150", "13x250x301", "94x14x150",
        "30x60x150", "13x14x5", "13x14x70")]
    jobs += ["dense.gemm tn fp32 20x254x3", "dense.gemm tn fp32 12x16x200",
             "dense.gemm nn fp64 30x28x150"]
    trials, complaints = check_in_oclgrind(box, "nvidia", jobs)
    assert_all_pass(trials)
    assert complaints == ""


@pytest.mark.large
def test_several_work_items_add_up_many_parts_without_a_race(box):
    box.env.update(OCLGRIND_COMPUTE_UNITS="40", OCLGRIND_LOCAL_MEM_SIZE=str(48 << 10))
    trials, complaints = check_in_oclgrind(box, "nvidia", ["dense.gemm nt fp32 17x33x3000"])
    assert_all_pass(trials)
    assert complaints == ""


@pytest.mark.large
def test_only_the_last_tiles_are_cut_into_parts(box):
    """test-tiling.c holds the products to that. The solves add their parts to what is there."""
    box.env["POCL_MAX_PTHREAD_COUNT"] = "2"
    jobs = [f"dense.gemm nn fp32 {shape}"
            for shape in ("381x190x301", "381x188x301", "1917x1917x701", "125x637x1101")]
    assert_all_pass(run_rig(box, system_library("pocl"), "hopper", jobs)[0])
    jobs = [f"dense.trsm - fp32 {size}" for size in (1030, 1032)]
    assert_all_pass(run_rig(box, system_library("pocl"), "gpu", jobs)[0])


@pytest.mark.large
@pytest.mark.parametrize("profile", ["cpu", "gpu"])
def test_scattered_entries_in_panels(box, profile):
    jobs = [f"sparse.{name} powerlaw fp32 5000 PANEL_KIB {size}" for name in ("coo", "hyb")
            for size in (1, 4)]
    assert_all_pass(run_rig(box, system_library("pocl"), profile, jobs)[0])


@pytest.mark.large
def test_passes_keep_no_more_sums_than_a_stack_holds(box):
    jobs = ["sparse.ell fem fp64 20000 GROUP 4096"]
    assert_all_pass(run_rig(box, system_library("pocl"), "cpu", jobs)[0])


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
    long_loops = ["memory.local - - 0", "dense.gemm nn fp32 60000x65x2 ALWAYS_PACK 1",
                  "sparse.ell fem fp32 100000", "sparse.ell fem fp32 100000 ROW_ITEMS 4096"]
    long_loops += [f"dense.gemm {product}" for product in (
        "nn fp32 60000x65x2", "nn fp32 1x1x2000000", "tn fp32 9000x3x700", "nt fp32 70x90x4000")]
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
    jobs += [f"{jobs[-1]} ALWAYS_PACK 1"]
    # Tiles and pieces in one launch, and pieces alone.
    jobs += [f"sparse.csr graph {precision} 300 TILE 256 LONG_ROW {mean}" for mean in (32, 4)]
    jobs += [f"sparse.ell fem {precision} 650"] * (profile == "cpu")  # in passes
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
