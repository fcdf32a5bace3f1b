"""Machines with GPUs that are not at hand get the right identity, profile and advice, and no
blame."""

import collections
import json

import pytest

from machines import add_stand_in, play_matrix_units
from sandbox import parse_csv

Machine = collections.namedtuple("Machine", "sdks places name architecture profile advice")

RUSTICL, INTEL = "RUSTICL_FEATURES=fp64", "IGC_EnableDPEmulation=1"
MACHINES = {
    "rdna2": Machine("rdna2-rocm rdna2-rusticl", "0000:2b:00.0", "AMD Radeon RX 6700 XT", "rdna2",
                     "rdna2", {RUSTICL}),
    "rdna3": Machine("rdna3-rocm rdna3-rusticl", "0000:03:00.0", "AMD Radeon RX 7900 XTX", "rdna3",
                     "rdna3", {RUSTICL}),
    "rdna4": Machine("rdna4-rocm rdna4-rusticl", "0000:03:00.0", "AMD Radeon RX 9070 XT", "rdna4",
                     "rdna4", {RUSTICL}),
    "apu": Machine("apu-rocm apu-rusticl", "0000:c5:00.0", "AMD Radeon 890M Graphics", "rdna3.5",
                   "rdna3", {RUSTICL}),
    "instinct": Machine("mi-rocm", "0001:00:00.0 0002:00:00.0", "AMD Instinct MI210", "cdna2",
                        "cdna", set()),
    "arc-a": Machine("arc-a770", "0000:03:00.0", "Intel(R) Arc(TM) A770 Graphics", "xe-hpg", "arc",
                     {INTEL}),
    "arc-b": Machine("arc-b580", "0000:03:00.0", "Intel(R) Arc(TM) B580 Graphics", "xe2", "arc",
                     set()),
    "iris-xe": Machine("iris-xe iris-xe-rusticl", "0000:00:02.0", "Intel(R) Iris(R) Xe Graphics",
                       "xe-lp", "iris-xe", {INTEL, RUSTICL}),
    "gen9": Machine("gen9", "0000:00:02.0", "Intel(R) UHD Graphics [0x9bca]", "gen9", "intel",
                    set()),
    "pascal": Machine("pascal", "0000:01:00.0", "NVIDIA GeForce GTX 1080 Ti", "pascal", "nvidia",
                      set()),
    "gtx-16": Machine("gtx-16", "0000:01:00.0", "NVIDIA GeForce GTX 1660 SUPER", "turing", "nvidia",
                      set()),
    "ada": Machine("ada", "0000:01:00.0", "NVIDIA GeForce RTX 4090", "ada", "nvidia", set()),
    "zink": Machine("zink", "0000:01:00.0", "NVIDIA GeForce RTX 3050 Laptop GPU", "ampere",
                    "nvidia", {RUSTICL}),
    "clvk": Machine("clvk", "86801204060000000002000000000000", "Intel(R) HD Graphics 4600", "",
                    "intel", set()),
    "mali": Machine("mali", "000067a8010000000000000000000000", "Mali-G610 MC6 r0p0", "", "gpu",
                    set()),
    "adreno": Machine("adreno", "", "QUALCOMM Adreno(TM) 750", "", "gpu", set()),
}
GEMM_AND_PEAK = "--bench", "dense.gemm", "--case", "nn", "--bench", "peak.fma", "--size", 67


def set_up(box, name):
    for sdk in MACHINES[name].sdks.split():
        add_stand_in(box, sdk)
    return MACHINES[name]


@pytest.mark.parametrize("name", MACHINES)
def test_identity_profile_and_advice(box, name):
    machine = set_up(box, name)
    listing = box.listing()
    hardware = {f"gpu-{place}" for place in machine.places.split()} or {"adreno/gpu"}
    assert len(listing["contexts"]) == len(hardware) * len(machine.sdks.split())
    assert {(context["hardware"], context["hardware_name"], context["architecture"])
            for context in listing["contexts"]} == {
                (place, machine.name, machine.architecture) for place in hardware}
    assert listing["unserved"] == []
    text = box.cli("list", "--verbose").stdout
    assert text.count(f"Profile for fp32: {machine.profile}, ") == len(listing["contexts"])
    assert {advice for advice in (RUSTICL, INTEL) if advice in text} == machine.advice


@pytest.mark.large
@pytest.mark.parametrize("name", MACHINES)
def test_a_run_and_a_check_blame_nothing(box, name):
    machine = set_up(box, name)
    play_matrix_units(box, instructions=["ptx"])
    rows = box.rows(*GEMM_AND_PEAK, "--bench", "vector.triad", "--rounds", 1)
    assert {(row["status"], row["profile"]) for row in rows} == {("ok", machine.profile)}
    assert not {"implausible", "fallback"} & {flag for row in rows for flag in row["flags"].split()}

    rows = box.check_all_but_compiler("--size", 67)
    assert {row["status"] for row in rows if row["precision"] == "fp32"
            and row["case"] not in ("powerlaw", "graph")
            and row["benchmark"] != "probe.denormals"} == {"ok"}
    assert {advice for advice in (RUSTICL, INTEL) for row in rows
            if advice in row["detail"]} == machine.advice


def test_advice_that_has_been_taken_is_not_given(box):
    add_stand_in(box, "arc-a770")
    row, = box.rows("--bench", "vector.copy", "--precision", "fp64", "--size", 1, "--env", INTEL)
    assert row["status"] == "unsupported" and row["detail"].endswith("no fp64 under this SDK.")


@pytest.mark.large
def test_the_embedded_profile_is_held_to_its_own_limits(box):
    probe = "--bench", "probe.maths", "--precision", "fp32", "--case", "rsqrt"
    nudge = ("#undef rsqrt\n"
             "#define rsqrt(x) as_float(as_uint((float) (1 / sqrt((double) (x)))) + {})\n")
    for sdk, units, status in [("rdna3-rusticl", 3, "wrong"), ("rdna2-rusticl", 3, "ok"),
                               ("rdna2-rusticl", 5, "wrong")]:
        header = box.write(f"nudge-{units}.h", nudge.format(units))
        add_stand_in(box, sdk, f'set prelude #include "{header}"')
        assert [row["status"] for row in box.check_undiagnosed(*probe)] == [status]


@pytest.mark.parametrize("sdk, status, exit_status", [("rdna3-rusticl", "skipped", 0),
                                                      ("rdna3-rocm", "error", 1)])
def test_only_rusticl_means_a_lack_of_memory_by_out_of_resources(box, sdk, status, exit_status):
    add_stand_in(box, sdk, "set true-memory 1000000", "set no-memory -5")
    row, = box.rows("--bench", "vector.copy", "--size", "1Mi", status=exit_status)
    assert row["status"] == status and "CL_OUT_OF_RESOURCES" in row["detail"]


def test_an_apu_gets_more_memory_than_it_reports(box):
    add_stand_in(box, "apu-rusticl", "set memory 1000000")
    assert [row["status"] for row in box.check("--bench", "vector.copy", "--size", "1Mi",
                                               "--precision", "fp32", status=0)] == ["ok"]


@pytest.mark.parametrize("limit, status", [(4 * 256 * 256 - 1, "ok"), (4 * 256 * 86, "ok"),
                                           (4 * 256 * 63, "skipped")])
def test_a_matrix_beyond_the_buffer_limit_is_held_in_bands(box, limit, status):
    add_stand_in(box, "rdna3-rusticl", f"set max-allocation {limit}")
    row, = box.rows("--bench", "dense.gemv", "--size", 256, "--rounds", 1)
    assert row["status"] == status


def flag_gemm(box, run, ratio, peak):
    """Its flags, if it had been that many times as fast as a peak of so many GFLOP/s."""
    records = [json.loads(line) for line in run.read_text().splitlines()]
    for attempt in records:
        if attempt.get("samples"):
            rate = 1e9 * peak * (ratio if attempt["job"]["benchmark"] == "dense.gemm" else 1)
            attempt.update(samples=[attempt["work"] / rate] * 5, flags=[], disturbance=0)
    edited = box.write("edited", "".join(json.dumps(record) + "\n" for record in records))
    return parse_csv(box.cli("export", edited, "--csv", "-").stdout)[0]["flags"]


@pytest.mark.large
@pytest.mark.parametrize("sdk, verdicts", [
    ("rdna3-rocm", [(1.9, 25000, ""), (3.5, 10000, "implausible")]),
    ("zink", [(0.8, 9000, ""), (1.9, 1000, "implausible"), (0.8, 9e6, "implausible")])])
def test_what_a_gpu_can_do_is_not_implausible(box, sdk, verdicts):
    add_stand_in(box, sdk)
    box.rows(*GEMM_AND_PEAK, "--rounds", 1)
    for ratio, peak, flags in verdicts:
        assert flag_gemm(box, box.run_file(), ratio, peak) == flags
