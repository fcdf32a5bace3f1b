"""Holding SDKs against each other where a kernel's header expects nothing."""

import pytest

from samples import kernel
from sandbox import parse_csv

SCALE = kernel("out[get_global_id(0)] *= 2 + ERROR;",
               "global_size: 8\narg_in: 0 buffer float[8] repeat 1 -3",
               arguments="global float *out")
PASSED, UNCHECKED, DIFFERS, WRONG = (
    ("ok", ""), ("ok", "unchecked"), ("ok", "unchecked differs"), ("wrong", ""))


def add_sdks(box, **errors):
    for name, error in errors.items():
        box.add_quick(name, f"set prelude #define ERROR {error}")


def verdicts(rows):
    return [(row["status"], row["flags"]) for row in rows]


def test_the_odd_one_out_is_wrong_and_the_tolerance_decides(box):
    add_sdks(box, a="0", b="2e-6f", odd="0.02f")
    path = box.write("scale.cl", SCALE)
    rows = box.check_undiagnosed("--kernel", path)
    assert verdicts(rows) == [PASSED, PASSED, WRONG]
    assert "8 of 8 values differ, by up to 0.06, at float[1]" in rows[2]["detail"]
    assert parse_csv(box.cli("export", box.run_file(), "--csv", "-").stdout) == rows
    assert ": Reproduced" in box.cli("report", box.run_file(), "--out", "out").stderr
    assert verdicts(box.check("--kernel", path, "--tolerance", "2%", status=0)) == [PASSED] * 3


def test_one_sdk_alone_has_only_run_it(box):
    add_sdks(box, a="0")
    output = box.cli("check", "--kernel", box.write("scale.cl", SCALE)).stdout
    assert output.splitlines()[1].split() == ["scale/k", "ran"]
    assert "Nothing could be checked" in output and "passed" not in output


def test_agreeing_to_do_nothing_is_no_pass(box):
    add_sdks(box, a="-1", b="-1")
    rows = box.check("--kernel", box.write("scale.cl", SCALE), status=0)
    assert verdicts(rows) == [UNCHECKED] * 2
    assert "changed no buffer" in rows[0]["detail"]


@pytest.mark.large
def test_a_kernel_with_a_race_blames_no_sdk(box):
    add_sdks(box, a="0", b="0", c="1")
    racing = kernel("*out = get_local_id(0) + ERROR;",
                    "global_size: 8\nlocal_size: 8\narg_in: 0 buffer int[1] -1")
    rows = box.check("--kernel", box.write("race.cl", racing), status=0)
    assert verdicts(rows) == [UNCHECKED] * 3
    assert "the order of the work-items" in rows[2]["detail"]


@pytest.mark.large
def test_a_fault_that_comes_and_goes_is_no_freedom(box):
    for name in "a", "b":
        box.add_quick(name)
    box.add_quick("c", f"lose launch once={box.folder / 'once'}")
    # Oclgrind has to build it too, to rule out a race.
    path = box.write("scale.cl", SCALE)
    rows = box.check_undiagnosed("--kernel", path, "--build-options", "-DERROR=0")
    assert verdicts(rows) == [PASSED, PASSED, WRONG]
    assert "differs from itself" in rows[2]["detail"]


@pytest.mark.large
@pytest.mark.parametrize("fault, extent", [
    ("set prelude #define native_exp native_exp2", "63 of 64 values differ"),
    ("lose launch", "1 of 64 values differs"), ("stray launch", "1 of 64 values differs")])
def test_no_freedom_hides_a_planted_fault(box, fault, extent):
    box.add_quick("sound")
    box.add_quick("wrong", fault)
    text = kernel("int i = get_global_id(0);\nout[i] = i < 63 ? native_exp(out[i] + 2) : FLT_MAX;",
                  "global_size: 64\narg_in: 0 buffer float[64] random",
                  arguments="global float *out")
    rows = box.check("--kernel", box.write("k.cl", text))
    assert verdicts(rows) == [DIFFERS] * 2
    assert extent in rows[1]["detail"]


@pytest.mark.large
@pytest.mark.parametrize("name, freedom", [
    ("legal/round-to-pixel", "is not fused"), ("legal/float-behind-uchar", "is not fused"),
    ("legal/denormal-alpha", "is not fused"), ("legal/atomic-order", "the order of atomics"),
    ("legal/device-ifdef", "cannot ask about the device"),
    ("differ/typedef", "1024 of 4096 values differ, by up to 200"),
    ("differ/sentinel", "48 of 64 values differ")])
def test_rusticl_and_pocl_differ_by_a_named_freedom(box, name, freedom):
    box.add_pocl()
    box.add_system_sdk("rusticl")
    rows = box.check("--kernel", box.source / f"tests/fixtures/{name}.cl", status=0)
    assert set(verdicts(rows)) == {PASSED}
    assert any(freedom in row["detail"] for row in rows)


@pytest.mark.large
def test_a_rough_native_function_is_allowed(box):
    box.add_quick("sound")
    box.add_quick("rough", "set prelude #define native_sin(x) (sin(x) + 1e-3f)")
    rows = box.check("--kernel", box.source / "tests/fixtures/legal/native.cl", status=0)
    assert set(verdicts(rows)) == {PASSED}
    assert "precise functions stand in" in rows[1]["detail"]


@pytest.mark.large
def test_what_mul24_makes_of_long_factors_is_free(box):
    box.add_system_sdk("rusticl")
    box.add_vendor("short", "set prelude #define mul24(a, b) (((a) & 0xffffff) * (b))")
    text = kernel("*out = mul24(out[0], out[1]);", "arg_in: 0 buffer uint[2] 0x1000003 5",
                  arguments="global uint *out")
    rows = box.check("--kernel", box.write("k.cl", text), status=0)
    assert any("more than 24 bits" in row["detail"] for row in rows)


@pytest.mark.sanitized
def test_what_is_printed_is_compared(box):
    box.add_pocl()
    box.add_system_sdk("rusticl")
    result = box.cli("check", "--kernel", box.source / "tests/fixtures/differ/printed.cl", "--csv",
                     "rows.csv", status=1)
    assert "Outputs that differ" in result.stdout
    assert "nothing shows which is right" in result.stdout.splitlines()[-1]
    rows = parse_csv((box.folder / "rows.csv").read_text())
    assert verdicts(rows) == [DIFFERS] * 2
    assert "“100%% done” in place of “100% done”" in rows[1]["detail"]


@pytest.mark.sanitized
def test_the_padding_of_a_struct_is_not_compared(box):
    add_sdks(box, a="0", b="7")
    text = "typedef struct { char tag; int count; } item;\n" + kernel(
        "out->tag = 1;\n((global char *) out)[2] = ERROR;", "arg_in: 0 buffer byte[8] repeat 0",
        arguments="global item *out")
    assert verdicts(box.check("--kernel", box.write("k.cl", text), status=0)) == [PASSED] * 2


@pytest.mark.large
def test_what_lies_outside_an_image_is_free_without_an_addressing_mode(box):
    box.add_pocl()
    box.add_system_sdk("rusticl")
    text = "const sampler_t plain = CLK_FILTER_NEAREST;\n" + kernel(
        "*out = read_imagef(in, plain, (int2) (5, 1));",
        "arg_in: 0 buffer float4[1] repeat 9\n"
        "arg_in: 1 image float4 random type 2d image_width 4 image_height 4",
        arguments="global float4 *out, read_only image2d_t in")
    rows = box.check("--kernel", box.write("k.cl", text), status=0)
    assert verdicts(rows) == [PASSED] * 2
    assert "no addressing mode" in rows[1]["detail"]


@pytest.mark.large
def test_no_sdk_is_judged_on_a_kernel_that_reaches_a_trap(box):
    box.add_pocl()
    box.add_vendor("other")
    text = kernel("if (*out < 0)\n__builtin_trap();\n*out = 3;",
                  "name: trapped\narg_in: 0 buffer int[1] -1",
                  "name: clear\narg_in: 0 buffer int[1] 1")
    rows = box.check("--kernel", box.write("k.cl", text), status=0)
    assert [row["status"] for row in rows] == ["skipped", "skipped", "ok", "ok"]


def test_a_mistake_in_the_source_gets_no_bug_report(box):
    add_sdks(box, a="0", b="0")
    output = box.cli("check", "--kernel", box.write("k.cl", kernel("lost();")), status=1).stdout
    assert output.endswith("In 2 failures the kernel is probably at fault itself.\n")
    assert "misbehaves" not in output
    report = "report", box.run_file(), "--out", "out", "--no-run"
    assert "2 failures get no report" in box.cli(*report).stderr
    assert not list(box.folder.glob("out/*"))
    box.cli(*report, "--all")
    assert len(list(box.folder.glob("out/*"))) == 2


@pytest.mark.large
def test_rusticl_is_outvoted_on_a_long_loop(box):
    box.add_pocl()
    box.add_faulty("other")
    box.add_system_sdk("rusticl")
    rows = box.check("--kernel", box.source / "tests/fixtures/kernels/nothing-expected.cl")
    assert [row["status"] for row in rows] == ["ok", "ok", "wrong"]
    assert "in place of 106110764" in rows[2]["detail"]


@pytest.mark.parametrize("value", ["0", "1", "tight", "1e-3x"])
def test_a_tolerance_is_a_share(box, value):
    path = box.write("scale.cl", SCALE)
    assert "between 0 and 1" in box.cli("check", "--kernel", path, "--tolerance", value,
                                        status=2).stderr
