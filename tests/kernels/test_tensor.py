"""The kernels for matrix units, with the instructions that need them played in C."""

import pytest

from machines import add_stand_in, play_matrix_units
from sandbox import OCLGRIND

NVIDIA = "set extensions cl_khr_fp64 cl_nv_device_attribute_query cl_nv_compiler_options"
AMD = "set extensions cl_khr_fp64 cl_amd_device_attribute_query"
INTEL = ("set extensions cl_intel_required_subgroup_size "
         "cl_intel_subgroup_matrix_multiply_accumulate")

# How to make each, its instruction, and its precisions.
UNITS = {
    "turing": ((NVIDIA, "set capability 7.5"), "mma.sync", "fp16 int8"),
    "ampere": ((NVIDIA, "set capability 8.0"), "mma.sync", "fp16 bf16 tf32 fp64 int8"),
    "rdna3": ((AMD, "set name gfx1100"), "wmma", "fp16 bf16 int8"),
    "rdna4": ((AMD, "set name gfx1201"), "wmma", "fp16 bf16 int8"),
    "cdna2": ((AMD, "set name gfx90a:xnack-"), "mfma", "fp16 bf16 fp64 int8"),
    "cdna3": ((AMD, "set name gfx942"), "mfma", "fp16 bf16 tf32 fp64 int8"),
    "cdna4": ((AMD, "set name gfx950"), "mfma", "fp16 bf16 fp64 int8"),
    "alchemist": ((INTEL, "set sub-group 8"), "dpas", "fp16 bf16 int8"),
    "battlemage": ((INTEL, "set sub-group 16"), "dpas", "fp16 bf16 int8"),
}
GEMM = "--bench", "dense.gemm-tensor"


def add_units(box, name, spoilt=False):
    play_matrix_units(box, spoilt)
    box.env["OCLGRIND_DATA_RACES"] = "1"
    box.add_faulty("gpu", *UNITS[name][0], real=OCLGRIND)


@pytest.mark.parametrize("name, precision", [("ampere", "fp64"), ("rdna3", "int8"),
                                             ("cdna3", "fp16"), ("alchemist", "bf16")])
def test_one_precision_of_each_instruction(box, name, precision):
    add_units(box, name)
    row, = box.check_undiagnosed(*GEMM, "--case", "nn", "--precision", precision, "--size", 19)
    assert (row["status"], row["variant"]) == ("ok", UNITS[name][1])
    assert ("untested on hardware" in row["detail"]) == (name != "ampere")


@pytest.mark.large
@pytest.mark.parametrize("name", UNITS)
def test_every_precision_of_every_instruction(box, name):
    add_units(box, name)
    box.env["OCLGRIND_LOCAL_MEM_SIZE"] = "65536" if name == "cdna4" else "32768"
    rows = box.check_undiagnosed(*GEMM, "--case", "tn", "--shape", "37x48x35",
                                 *["--profile", "cdna4"] * (name == "cdna4"))
    assert [(row["precision"], row["status"]) for row in rows] == [
        (precision, "ok") for precision in UNITS[name][2].split()]


@pytest.mark.large
@pytest.mark.parametrize("name", ["ampere", "rdna4", "cdna2", "cdna4", "battlemage"])
def test_the_peak_of_each_instruction(box, name):
    add_units(box, name)
    row, = box.check_undiagnosed("--bench", "peak.tensor", "--precision", "bf16")
    assert row["status"] == "ok"


@pytest.mark.large
@pytest.mark.parametrize("name", ["turing", "ampere"])
def test_operands_as_they_are_stored_over_several_slabs(box, name):
    add_units(box, name)
    row, = box.check_undiagnosed(*GEMM, "--case", "nt", "--precision", "fp16", "--shape", "5x70x96")
    assert row["status"] == "ok"


@pytest.mark.large
def test_a_deep_product_of_few_tiles_in_parts(box):
    add_units(box, "cdna2")
    row, = box.check_undiagnosed(*GEMM, "--case", "nn", "--precision", "fp64",
                                 "--shape", "3x35x515")
    assert row["status"] == "ok"


@pytest.mark.parametrize("name, precision, status", [
    ("ampere", "tf32", "wrong"), pytest.param("ampere", "int8", "wrong", marks=pytest.mark.large),
    ("rdna4", "fp16", "unsupported")])
def test_a_wrong_result_blames_the_sdk_only_where_the_kernels_are_proven(box, name, precision,
                                                                         status):
    add_units(box, name, spoilt=True)
    row, = box.check_undiagnosed(*GEMM, "--case", "nn", "--precision", precision, "--size", 5)
    assert row["status"] == status and "C[0] is " in row["detail"]


def test_wgmma_gives_way_where_the_sdk_does_not_take_it(box):
    play_matrix_units(box)
    box.add_faulty("gpu", NVIDIA, "set capability 9.0", real=OCLGRIND)
    row, = box.check_undiagnosed(*GEMM, "--case", "nn", "--precision", "tf32", "--size", 5,
                                 "--profile", "hopper")
    assert (row["status"], row["variant"]) == ("ok", "mma.sync") and row["profile"] != "hopper"


@pytest.mark.parametrize("sdk, precisions", [
    ("pascal", ""), ("gtx-16", ""), ("ada", "fp16 bf16 tf32 fp64 int8"), ("rdna2-rocm", ""),
    ("rdna3-rocm", "fp16 bf16 int8"), ("rdna3-rusticl", ""), ("arc-b580", "fp16 bf16 int8")])
def test_which_gpus_have_them(box, sdk, precisions):
    add_stand_in(box, sdk)
    assert box.listing()["contexts"][0]["matrix_precisions"] == precisions.split()


def test_elsewhere_it_is_unsupported(box):
    box.add_pocl()
    rows = box.rows(*GEMM, "--bench", "peak.tensor", "--size", 100)
    assert [(row["precision"], row["status"]) for row in rows] == [("fp64", "unsupported")] * 2
