"""The kernels for NVIDIA's matrix units, with the one instruction that needs them played in C."""

import pytest

from sandbox import OCLGRIND

EXCHANGE = """
#define MMA(upper, lower, a, b) \\
    exchange[get_local_id(0)] = (double4) (a, b, 0); \\
    play(exchange + get_local_id(0) / 32 * 32, upper, lower)

__attribute__((noinline)) void play(__local double4 *warp, double *upper, double *lower)
{
    uint g = get_local_id(0) % 32 / 4, t = get_local_id(0) % 4;

    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint j = 0; j < 2; j++) {
        for (uint k = 0; k < 4; k++) {
            upper[j] += warp[4 * g + k].x * warp[4 * (2 * t + j) + k].z;
            lower[j] += warp[4 * g + k].y * warp[4 * (2 * t + j) + k].z;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}
"""


@pytest.mark.parametrize("spoilt", [False, True])
def test_with_the_instruction_played_by_a_simulator(box, spoilt):
    overlays = {"common/mma.cl": EXCHANGE.replace("].y *", "].x *") if spoilt else EXCHANGE}
    for name in "dense/product-tensor.cl", "peak/tensor.cl":
        overlays[name] = (box.source / "src/benchmarks" / name).read_text().replace(
            "    double sums[", "    __local double4 exchange[GROUP];\n    double sums[")
    box.env["G_RESOURCE_OVERLAYS"] = ":".join(
        f"/io/github/clarena/kernels/{name}={box.write(name, text)}"
        for name, text in overlays.items())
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
