"""A user's own kernels."""

import pytest

from samples import COUNT, kernel
from sandbox import OCLGRIND, parse_csv

TYPES = """/* A licence comes first. */
/*! \\brief A comment for Doxygen. */
/*!
[config]
name: types   # a comment
clc_version_min: 10
dimensions: 2
global_size: 2 1 0

[test]
name: vectors of three
kernel_name: threes
arg_in: 0 buffer int3[2] 1 2 3 \\  # goes on
                         0x10 -5 6
arg_in: 1 int3 10 20 30
arg_out: 0 buffer int3[2] 11 22 33 26 15 36

[test]
name: reals
kernel_name: reals
arg_out: 0 buffer float[4] nan -inf 1.0000002 0x1p-3 tolerance 2 ulp
arg_out: 1 buffer double[2] repeat 0.5 tolerance 0.11
arg_out: 2 buffer half[2] 65504 -6e-8
arg_in: 3 buffer float[8] random
arg_in: 4 buffer int[1] NULL
arg_in: 5 int4 NULL

[test]
name: reals
kernel_name: wide
global_offset: 5 0 0
arg_out: 0 buffer ulong[2] 18446744073709551610 18446744073709551609
!*/
kernel void threes(global int3 *data, int3 more) { data[get_global_id(0)] += more; }
kernel void reals(global float *f, global double *d, global half *h, global float *random,
                  global int *null, local int *shared)
{
    shared[3] = 1;
    f[0] = NAN, f[1] = -INFINITY, f[2] = shared[3], f[3] = null ? 0 : 0.125f;
    d[0] = 0.4, d[1] = 0.5 + random[3] / 10;
    vstore_half2((float2) (65504, -0x1p-24f), 0, h);
}
kernel void wide(global ulong *out) { out[get_global_id(0) - 5] = ~get_global_id(0); }
"""


def outline(rows):
    return [(row["case"], row["status"]) for row in rows]


@pytest.mark.sanitized
def test_every_kind_of_argument(box):
    box.add_pocl()
    rows = box.check("--kernel", box.write("types.cl", TYPES), status=0)
    assert outline(rows) == [("types/vectors of three", "ok"), ("types/reals", "ok"),
                             ("types/reals-2", "ok")]
    assert {(row["benchmark"], row["value"], row["unit"]) for row in rows} == {("kernel", "", "")}


def test_what_is_just_wrong_is_wrong(box):
    box.add_quick("sound")
    text = TYPES.replace("15 36", "15 37").replace("2 ulp", "1 ulp").replace("551609", "551608")
    rows = box.check("--kernel", box.write("types.cl", text))
    assert [row["detail"].split(". ")[0] for row in rows] == [
        "In argument 0, int[5] is 36; it should be 37",
        "In argument 0, float[2] is 1; it should be 1.00000024 ± 1.2e-07",
        "In argument 0, ulong[1] is 18446744073709551609; it should be 18446744073709551608"
    ]
    assert "No other SDK ran it" in rows[0]["detail"]


def test_a_folder_of_files_with_every_verdict(box):
    box.add_pocl()
    one = "arg_out: 0 buffer int[1] 1"
    for name, text in {
            "a/plain": '#include "inner/value.h"\nkernel void k(global int *out) { *out = VALUE; }',
            "b/plain": "/* ends\n#include \"missing.h\"\n */ kernel void k(void) {}",
            "broken": kernel("*out = undeclared;", f"name: a\n{one}", f"name: b\n{one}"),
            "meant": kernel("*out = undeclared;", config="expect_build_fail: true"),
            "needs": kernel("", one, config="require_device_extensions: cl_none"),
            "some": kernel("", "name: unwritten\narg_out: 0 buffer int[1] -1",
                           f"name: meant\nexpect_test_fail: true\n{one}",
                           "name: local\narg_in: 0 local int[100000000]",
                           f"name: huge\nglobal_size: 1048576\nlocal_size: 1048576\n{one}",
                           "name: large\narg_out: 0 buffer int16[2000000000] repeat 1"),
    }.items():
        box.write(f"mine/{name}.cl", text)
    box.write("mine/a/inner/value.h", '#pragma once\n#include "value.h"\n#define VALUE 1\n')
    rows = box.check_undiagnosed("--kernel", "mine")
    assert outline(rows) == [("plain", "ok"), ("plain-2", "ok"), ("broken/a", "build-failed"),
                             ("broken/b", "build-failed"), ("meant", "ok"),
                             ("needs/k", "unsupported"), ("some/unwritten", "wrong"),
                             ("some/meant", "ok"), ("some/local", "unsupported"),
                             ("some/huge", "unsupported"), ("some/large", "skipped")]
    assert "undeclared" in rows[2]["detail"]


@pytest.mark.large
def test_a_kernel_that_fails_everywhere_is_blamed_and_oclgrind_says_why(box):
    box.add_pocl()
    box.add_faulty("other")
    box.add_sdk("oclgrind", OCLGRIND)
    box.write("overrun.cl", kernel("out[1] = 1;", "arg_out: 0 buffer int[1] 1"))
    box.write("count.cl", COUNT)
    result = box.cli("check", "--kernel", "overrun.cl", "--kernel", "count.cl", status=1)
    assert result.stdout.count("It fails on every SDK, so the kernel is probably at fault") == 3
    assert result.stdout.count("Oclgrind reports “Invalid write of size 4") == 3
    assert "” at line 10." in result.stdout and "misbehaves" not in result.stdout


@pytest.mark.parametrize("header, line, words", [
    ("name: x", 2, "must come first"),
    ("[tests]", 2, "neither [config] nor [test]"),
    ("[config]\n\ncolour: red", 4, "no key “colour”"),
    ("[config]\nnonsense", 3, "key: value"),
    ("[config]\narg_in: 0 int 1", 3, "belongs under [test]"),
    ("[config]\ndimensions: 4", 3, "from 1 to 3"),
    ("[config]\ndevice_regex: (", 3, "regular"),
    ("[config]\n[test]\nname: x\n[test]", 3, "no kernel_name"),
    ("[test]\nkernel_name: k\ndimensions: 2", 2, "global_size is 0 in dimension 2"),
    ("[test]\nkernel_name: k\narg_in: 1 int 1", 2, "leaves out argument 0"),
    ("[test]\narg_in: 0 buffer int[3] 1 \\\n 2", 3, "takes 3 values, and 2 are given"),
    ("[test]\narg_in: 0 int 1\narg_in: 0 int 1", 4, "given twice"),
    ("[test]\narg_in: 0 int5 1", 3, "not a type"),
    ("[test]\narg_in: 0 int 1.5", 3, "no value of"),
    ("[test]\narg_in: 0 buffer int[0] repeat 1", 3, "needs a length"),
    ("[test]\narg_out: 0 int 1", 3, "must be a buffer"),
    ("[test]\narg_out: 0 buffer int[1] random", 3, "expected values"),
    ("[test]\narg_out: 0 buffer int[1] 1 tolerance", 3, "takes a number"),
    ("[test]\narg_in: 0 buffer int[1] 1\narg_out: 0 buffer int[2] 1 2", 4, "same size"),
    ("[test]\narg_in: 0 struct int 1 { char 2", 3, "for each"),
    ("[test]\narg_in: 0 struct int2 1", 3, "lacks values"),
    ("[test]\narg_in: 0 bytes 123", 3, "pairs"),
    ("[test]\narg_in: 0 same 0", 3, "earlier argument"),
    ("[test]\narg_in: 0 image float4 random type 4d", 3, "one of 2d"),
    ("[test]\narg_in: 0 sampler filter_mode", 3, "has no value"),
    ("[test]\nsweep_define: TILE", 3, "its values"),
    ("[test]\nkernel_name: k\nsweep_local_size: 8 16", 2, "with commas"),
    ("[test]\nkernel_name: k" + "\nsweep_define: A 1 2" * 40, 2, "at most 2000"),
    ("[test]\noperations: 2n", 3, "above 0"),
    ("[test]\n*/", 1, "must end in !*/"),
])
def test_a_malformed_header_is_the_users_error(box, header, line, words):
    error = box.cli("check", "--kernel", box.write("bad.cl", f"/*!\n{header}\n!*/\n"),
                    status=2).stderr
    assert f"bad.cl: line {line}: " in error and words in error


def test_a_missing_kernel_spares_the_other_tests_in_every_round(box):
    box.add_quick("sound")
    source = box.write("two.cl", """/*!
[test]
name: absent
kernel_name: absent
arg_out: 0 buffer int[1] 1

[test]
name: present
kernel_name: present
arg_out: 0 buffer int[1] 1
!*/
kernel void present(global int *out) { out[0] = 1; }
""")
    rows = parse_csv(
        box.cli("check", "--kernel", source, "--repeat", 2, "--csv", "-", status=1).stdout)
    assert [(row["case"], row["status"] == "ok") for row in rows] == [("two/absent", False),
                                                                      ("two/present", True)]
