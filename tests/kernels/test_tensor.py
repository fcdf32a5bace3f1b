"""The kernels for NVIDIA's matrix units, with the one instruction that needs them played in C."""

import pytest

from machines import EXCHANGE, play_matrix_units
from sandbox import OCLGRIND


@pytest.mark.parametrize("spoilt", [False, True])
def test_with_the_instruction_played_by_a_simulator(box, spoilt):
    play_matrix_units(box, EXCHANGE.replace("].y *", "].x *") if spoilt else EXCHANGE)
    box.add_faulty(
        "nv", "set capability 9",
        "set extensions cl_khr_fp64 cl_nv_device_attribute_query cl_nv_compiler_options",
        real=OCLGRIND)
    rows = box.check_undiagnosed("--bench", "dense.gemm-tensor", "--bench", "peak.tensor", "--size",
                                 67)
    assert [row["status"] for row in rows] == ["wrong" if spoilt else "ok"] * 2


def test_elsewhere_it_is_unsupported(box):
    box.add_pocl()
    rows = box.rows("--bench", "dense.gemm-tensor", "--bench", "peak.tensor", "--size", 100)
    assert [(row["precision"], row["status"]) for row in rows] == [("fp64", "unsupported")] * 2
