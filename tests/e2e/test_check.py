"""`check` on real SDKs, and on one with planted faults."""

import json

import pytest

from sandbox import SYSTEM_VENDORS, parse_csv, system_library

BAD = {"wrong", "build-failed", "error", "crashed", "timeout"}
BEYOND_POCL = {"probe.fp16", "probe.sub-groups", "probe.spirv"}
SMALL = ["--bench", "vector.copy", "--size", 100, "--precision", "fp32"]


def failures(rows):
    return {(row["benchmark"], row["status"]) for row in rows if row["status"] in BAD}


@pytest.mark.sanitized
@pytest.mark.large
def test_pocl_passes_all_but_the_tests_of_its_compiler(box):
    box.add_pocl()
    rows = box.check_all_but_compiler()
    listing = box.listing()
    assert {row["benchmark"]
            for row in rows if row["status"] == "ok"
            } == {item["name"]
                  for item in listing["benchmarks"] + listing["probes"]
                  if not item["name"].startswith(("builtin.", "generated."))
                  } - {"kernel", "probe.large-private", "dense.gemm-tensor", "peak.tensor",
                       *BEYOND_POCL}
    assert {row["value"] + row["seconds"] + row["samples"] for row in rows} == {""}
    assert parse_csv(box.cli("export", box.run_file(), "--csv", "-").stdout) == rows
    box.check("--bench", "probe.indexing", "--output", "sound", status=0)
    assert "nothing to report" in box.cli("report", "sound", "--out", "out").stderr


@pytest.mark.large
def test_every_probe_notices_a_kernel_that_never_ran(box):
    box.add_faulty("bad", "drop launch")
    rows = box.check_undiagnosed("--bench", "probe", "--case", "multiply")
    assert len(rows) > 40
    assert {row["status"] for row in rows if row["benchmark"] not in BEYOND_POCL} == {"wrong"}


@pytest.mark.large
def test_the_probes_of_fp16_and_spirv_pass_and_notice_faults_on_clover(box):
    if not (SYSTEM_VENDORS / "mesa.icd").exists():
        pytest.skip("this Mesa has no mesa.icd")
    box.add_system_sdk("mesa")
    box.add_faulty("bad", "wrong verify", real=system_library("mesa"))
    rows = box.check("--env", "LP_CL=1", "--bench", "probe.fp16", "--bench", "probe.spirv")
    assert [(row["sdk"], row["status"]) for row in rows] == (
        [("bad", "wrong"), ("mesa", "ok")] * 2)
    assert box.cli("report", box.run_file(), "--out", "out").stderr.count(": Reproduced") == 2


# Sub-groups of one work-item each.
SUB_GROUPS = ("#define get_sub_group_id() get_local_id(0)", "#define get_sub_group_local_id() 0",
              "#define get_sub_group_size() 1", "#define sub_group_reduce_add(x) (x)",
              "#define sub_group_broadcast(x, from) (x)")


@pytest.mark.parametrize("scan, status", [("(x)", "ok"), ("0", "wrong")])
def test_a_scan_that_leaves_its_own_value_out_is_noticed(box, scan, status):
    header = box.write("sub-groups.h", "\n".join(
        [*SUB_GROUPS, f"#define sub_group_scan_inclusive_add(x) {scan}"]))
    box.add_faulty("bad", "set extensions cl_intel_subgroups", f'set prelude #include "{header}"')
    row, = box.check_undiagnosed("--bench", "probe.sub-groups")
    assert row["status"] == status


def test_a_few_units_in_the_last_place_are_noticed(box):
    header = box.write("nudge.h", "#undef sqrt\n#define sqrt(x) (1.0000008f / rsqrt(x))\n")
    box.add_faulty("bad", f'set prelude #include "{header}"')
    rows = box.check_undiagnosed("--bench", "probe.maths", "--precision", "fp32", "--case", "sqrt",
                                 "--case", "pow")
    assert [row["status"] for row in rows] == ["wrong", "ok"]


def test_flushed_denormals_are_noticed(box):
    box.add_faulty("bad", "set options -cl-denorms-are-zero")
    row, = box.check_undiagnosed("--bench", "probe.denormals", "--precision", "fp32")
    assert row["status"] == "wrong" and " is -0; " in row["detail"]


@pytest.mark.large
@pytest.mark.parametrize("sdk, setting, expected",
                         [("rusticl", "RUSTICL_ENABLE=llvmpipe", {("probe.long-loop", "wrong")}),
                          ("mesa", "LP_CL=1", {("probe.long-loop", "wrong"),
                                               ("probe.prefetch", "crashed")})])
def test_the_probes_find_mesas_faults(box, sdk, setting, expected):
    if not (SYSTEM_VENDORS / f"{sdk}.icd").exists():
        pytest.skip(f"this Mesa has no {sdk}.icd")
    box.add_system_sdk(sdk)
    process = box.start("check", "--env", setting, "--bench", "probe.long-loop", "--bench",
                        "probe.prefetch", "--csv", "-")
    rows = parse_csv(process.communicate(timeout=200)[0])
    if not rows[0]["driver"].startswith("22."):
        pytest.skip("these faults are known only of Mesa 22")
    assert failures(rows) == expected
    assert "with TURNS=100000; passes with TURNS=60000" in rows[0]["detail"]
    assert setting in rows[0]["environment"]


@pytest.mark.parametrize("fault, status, stage", [("crash context", "crashed", "context"),
                                                  ("abort build", "crashed", "build"),
                                                  ("error build code=-11", "build-failed", "build"),
                                                  ("error allocate", "error", "allocate"),
                                                  ("exit launch", "crashed", "launch"),
                                                  ("error finish kernel=copy", "error", "launch"),
                                                  ("hang finish kernel=copy", "timeout", "launch"),
                                                  ("nan verify", "wrong", "verify"),
                                                  ("crash release", "crashed", "release"),
                                                  ("crash load", "crashed", "load"),
                                                  ("abort enumerate", "crashed", "enumerate")])
def test_each_stage_is_named_and_the_healthy_sdk_keeps_its_rows(box, fault, status, stage):
    box.add_pocl()
    if status == "timeout":
        box.add_quick("bad")
        box.check(*SMALL, status=0)
    box.add_quick("bad", fault + f" once={box.folder}/once" * (status == "timeout"))
    rows = box.check(*SMALL, *["--timeout", 2] * (status == "timeout"))
    assert [(row["status"], row["stage"]) for row in rows
            if row["status"] in BAD] == [(status, stage)]
    assert [row["status"] for row in rows if row["sdk"] == "pocl"] == ["ok"]


def test_a_hang_in_the_drivers_destructor_is_never_reached(box):
    box.add_faulty("bad", "hang unload")
    assert [row["status"] for row in box.check(*SMALL, status=0)] == ["ok"]


def test_the_verdict_names_a_crash_beside_a_wrong_answer_and_padding_shows(box):
    box.add_faulty("bad", "crash launch kernel=copy", "drop launch")
    output = box.cli("check", *SMALL, "--bench", "probe.printf", status=1).stdout
    assert "Faulty 3.1 misbehaves in 3 results: crashed, wrong answer." in output
    assert "-42␣␣␣␣42" in output


def test_what_a_launch_leaves_behind_is_not_in_the_users_folder(box):
    box.add_faulty("bad", "slow launch once=dump", "slow build once=included")
    box.check(*SMALL, status=0)
    assert (box.folder / "included").exists() and not (box.folder / "dump").exists()


def test_a_report_begins_with_the_kernel_that_failed(box):
    box.add_faulty("bad", "crash launch")
    row, = box.check_undiagnosed(*SMALL)
    assert row["fault_rank"] == "everyday"
    folder = box.cli("report", box.run_file(), "--out", "out", "--no-run").stdout.strip()
    start = (box.folder / folder / "report.md").read_text().split("## Where it fails")[0]
    assert "KERNEL name(" in start and "(copy, " in start and len(start.splitlines()) < 40


def test_repeating_counts_a_flaky_fault(box):
    box.add_quick("bad", f"crash launch every=4:{box.folder}/count")
    output = box.cli("check", *SMALL, "--repeat", 8, status=1).stdout
    assert "vector.copy  crashed 2 of 8" in output and "Failed 2 of 8 times." in output


def test_options_and_variables_reach_the_driver_and_are_recorded(box):
    box.add_faulty("bad", "error build unless=-DMARK=7")
    for command in "check", "run":
        row, = parse_csv(
            box.cli(command, *SMALL, "--build-options=-w -DMARK=7", "--env", "POCL_DEVICES=basic",
                    "--output", "run", "--csv", "-").stdout)
        assert row["device"].startswith("basic") and row["environment"] == "POCL_DEVICES=basic"
        assert row["build_options"] == "'-w -DMARK=7"
        plan = json.loads((box.folder / "run").read_text().splitlines()[0])["plan"]
        assert (plan["build_options"], plan["environment"]) == ("-w -DMARK=7",
                                                                ["POCL_DEVICES=basic"])


@pytest.mark.parametrize(
    "arguments, words", [(["check", "--repeat", "0"], "--repeat takes"),
                         (["check", "--env", "X"], "NAME=VALUE"),
                         (["check", "--case", "mad_sta"], "mad_sat, "),
                         (["run", "--env", "OCL_ICD_VENDORS=/"], "keep SDKs apart"),
                         (["run", "--env", "X=a\nb"], "one line"),
                         (["run", "--bench", "probe"], "Unknown benchmark"),
                         (["check", "--kernel", "none.cl"], "none.cl: cannot be read"),
                         (["check", "--kernel", "vendors"], "no .cl file"),
                         (["check", "--kernel", ".", "--bench", "vector"], "replaces the built-in"),
                         (["report", "none"], "--out DIR"),
                         (["report", "none", "--out", "x"], "cannot be read")])
def test_bad_usage(box, arguments, words):
    box.add_pocl()
    assert words in box.cli(*arguments, status=2).stderr


def test_a_probe_in_a_precision_that_the_device_lacks(box):
    box.add_system_sdk("rusticl")
    row, = box.check("--bench", "probe.maths", "--case", "rsqrt", "--precision", "fp64", status=0)
    assert row["status"] == "unsupported"
