"""Kernels as they are really written: their arguments, data files and includes."""

import re
import shutil

import numpy
import pytest

from samples import kernel
from sandbox import SYSTEM_VENDORS


@pytest.fixture
def cases(box):
    return shutil.copytree(box.source / "tests/fixtures/kernels", box.folder / "cases")


def verdicts(rows):
    return {row["case"]: (row["status"], row["flags"]) for row in rows}


@pytest.mark.large
def test_a_folder_of_kernels_from_bug_reports(box, cases):
    box.add_pocl()
    box.add_system_sdk("rusticl")
    (cases / "nothing-expected.cl").unlink()
    result = box.cli("check", "--kernel", cases)
    assert "empty.cl is empty, so it is passed over" in result.stderr
    assert re.findall(r"^(\S+) +built +built$", result.stdout, re.M) == [
        "no-header", "struct-by-value"]
    assert "6 checks passed" in result.stdout and "4 were only built" in result.stdout
    assert "is empty" in box.cli("check", "--kernel", cases / "empty.cl", status=2).stderr


def test_a_skeleton_runs_once_it_is_filled_in(box, cases):
    box.add_pocl()
    path = cases / "struct-by-value.cl"
    output = box.cli("check", "--kernel", path).stdout
    assert "passed" not in output
    header = output[output.index("/*!"):output.index("!*/")]
    header = header.replace("TYPE VALUE TYPE VALUE", "char 3 float 0.5 long 10")
    header = header.replace("random", "repeat 2 4 6 8")
    path.write_text(f"{header}arg_out: 0 buffer float[64] repeat 14 15 16 17\n!*/\n"
                    + path.read_text())
    assert verdicts(box.check("--kernel", path, status=0)) == {"struct-by-value/apply": ("ok", "")}


def test_a_file_with_no_test_is_compiled_to_the_end(box):
    box.add_faulty("lazy", "crash save-binary")
    row, = box.check_undiagnosed("--kernel", box.write("bare.cl", "kernel void k(void) {}"))
    assert (row["status"], row["stage"]) == ("crashed", "build")


KINDS = """/*!
[test]
kernel_name: structs
arg_out: 0 buffer long[6] 1 2 5 6 8 513
arg_in: 1 struct char 1 { short 2 int3 3 4 5 } uchar[2] 6 7 double 8
arg_in: 2 bytes 01 02

[test]
kernel_name: twins
global_size: 2
local_size: 2
arg_in: 0 buffer int[2] 1 2
arg_in: 1 same 0
arg_in: 2 local int[2]
arg_out: 0 buffer int[2] 2 1

[test]
kernel_name: paint
global_size: 2
arg_out: 0 image uchar4 0 255 0 255 255 255 0 255 image_width 2 image_channel_data_type UNORM_INT8
arg_in: 1 image float 0 1 type 3d image_depth 2
arg_in: 2 sampler addressing_mode CLAMP_TO_EDGE
!*/
typedef struct { char a; struct { short b; int3 c; } inner; uchar d[2]; double e; } Outer;
kernel void structs(global long *out, Outer s, ushort raw)
{
    out[0] = s.a, out[1] = s.inner.b, out[2] = s.inner.c.z, out[3] = s.d[0], out[4] = s.e;
    out[5] = raw;
}
kernel void twins(global int *out, global int *in, local int *scratch)
{
    scratch[get_local_id(0)] = in[get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    out[get_local_id(0)] = scratch[1 - get_local_id(0)];
}
kernel void paint(write_only image2d_t out, read_only image3d_t in, sampler_t sampler)
{
    int i = get_global_id(0);
    float red = read_imagef(in, sampler, (int4) (0, 0, 9 * i, 0)).x;

    write_imagef(out, (int2) (i, 0), (float4) (red, 1, 0, 1));
}
"""


@pytest.mark.parametrize("faults, status", [((), "ok"), (("drop launch",), "wrong")])
def test_structs_shared_buffers_and_images(box, faults, status):
    box.add_faulty("sdk", *faults)
    rows = box.check_undiagnosed("--kernel", box.write("kinds.cl", KINDS))
    assert [row["status"] for row in rows] == [status] * 3


@pytest.mark.sanitized
def test_data_comes_from_files_and_outputs_are_saved(box):
    box.add_pocl()
    values = numpy.arange(6).reshape(2, 3)
    path = box.write("mine/add.cl", kernel(
        "out[get_global_id(0)] += in[get_global_id(0)];",
        "global_size: 6\narg_in: 0 buffer float[] file \"two words.npy\"\n"
        "arg_in: 1 buffer short[6] file raw.bin\narg_out: 0 buffer float[] file sum.npy",
        arguments="global float *out, global short *in"))
    numpy.save(path.with_name("two words.npy"), values.astype(">f8"))
    values.astype("int16").tofile(path.with_name("raw.bin"))
    numpy.save(path.with_name("sum.npy"), 2 * values)
    box.cli("check", "--kernel", path, "--save-outputs", "saved")
    saved, = box.folder.glob("saved/*/*")
    assert saved.name == "pocl-cpu-0.npy" and numpy.load(saved).dtype == "float32"
    assert list(numpy.load(saved)) == [0, 2, 4, 6, 8, 10]
    assert not list((box.folder / "tmp").iterdir())

    numpy.save(path.with_name("sum.npy"), 3 * values)
    row, = box.check_undiagnosed("--kernel", path)
    assert row["detail"].startswith("In argument 0, float[1] is 2; it should be 3")


@pytest.mark.parametrize("array, words", [
    (None, "No such file"),
    (numpy.zeros(5, "int32"), "it has 5 values, and the type takes 4"),
    (numpy.zeros(4), "it holds reals"),
    (numpy.zeros((2, 2), "int32", order="F"), "Fortran"),
    (b"1.0\n2.0\n3.0\n4.0\n", "it is text"),
    (numpy.array([1, 2, 5 * 10**9, 4]), "index 2 is 5000000000, which does not fit the type int"),
])
def test_data_that_does_not_fit_is_refused(box, array, words):
    if isinstance(array, bytes):
        (box.folder / "data.npy").write_bytes(array)
    elif array is not None:
        numpy.save(box.folder / "data.npy", array)
    path = box.write("k.cl", kernel("", "arg_in: 0 buffer int[4] file data.npy"))
    error = box.cli("check", "--kernel", path, status=2).stderr
    assert "k.cl: line 6: data.npy: " in error and words in error


def test_data_must_have_the_type_that_the_kernel_declares(box):
    box.add_pocl()
    given = {"int": "0 buffer int[8] repeat 1\narg_in: 1 float 1",
             "double": "0 buffer double[8] repeat 1\narg_in: 1 float 1",
             "value": "0 buffer float[8] repeat 1\narg_in: 1 int 1",
             "right": "0 buffer float4[2] repeat 1\narg_in: 1 float 1",
             "bytes": "0 buffer byte[32] repeat 1\narg_in: 1 bytes 00 00 80 3f"}
    puns = ("arg_in: 2 buffer int[1] 1\narg_in: 3 buffer float[1] 1\n"
            "arg_in: 4 buffer ushort[1] 1\narg_in: 5 buffer uchar[4] repeat 1")
    path = box.write("k.cl", "typedef float real;\n" + kernel(
        "a[0] += b;", *[f"name: {name}\narg_in: {text}\n{puns}" for name, text in given.items()],
        arguments="global float *a, real b, global uint *c, global uchar *d, global half *e, "
                  "global uint *f"))
    rows = {row["case"]: row for row in box.check("--kernel", path, status=2)}
    assert [row["status"] for row in rows.values()] == ["skipped"] * 3 + ["ok"] * 2
    assert "gives argument 0 as int, but the kernel declares float*" in rows["k/int"]["detail"]
    assert "gives argument 1 as int, but the kernel declares real." in rows["k/value"]["detail"]


def test_includes_follow_conditions_and_keep_the_lines(box):
    box.add_pocl()
    box.write("guarded.h", "#ifndef G\n#define G\nint one(void) { return 1; }\n#endif\n")
    box.write("once.h", "#pragma once\nint two(void) { return 2; }\n")
    box.write("term.h", '#ifdef NEVER\n#define T "once.h"\n#else\n#define T "ten.h" /*\n*/\n'
              "#endif\n#include T\n")
    box.write("ten.h", "+ 10\n")
    includes = ('#ifdef NEVER\n#include "guarded.h"\n#include "once.h"\n#endif\n'
                + '#include <guarded.h>\n#include "once.h"\n' * 2)
    text = includes + kernel('*out = one() + two()\n#include "term.h"\n#include "term.h"\n'
                             "+ 100 * __LINE__;", "arg_out: 0 buffer int[1] 2123")
    assert text.splitlines()[20] == "+ 100 * __LINE__;"
    box.cli("check", "--kernel", box.write("k.cl", text))


def test_a_module_of_spirv(box):
    """twice.spv is clang's and llvm-spirv's for a kernel that doubles its ints."""
    if not (SYSTEM_VENDORS / "mesa.icd").exists():
        pytest.skip("this Mesa has no mesa.icd")
    box.add_system_sdk("mesa")
    box.add_pocl()
    shutil.copy(box.source / "tests/fixtures/twice.spv", box.folder)
    box.write("tested.cl", "/*!\n[config]\nspirv: twice.spv\n[test]\nkernel_name: twice\n"
              "arg_in: 0 buffer int[1] 4\narg_out: 0 buffer int[1] 8\n!*/")
    rows = box.check("--env", "LP_CL=1", "--kernel", "tested.cl", "--kernel", "twice.spv", status=0)
    assert [(row["sdk"], row["status"], row["flags"]) for row in rows] == [
        ("mesa", "ok", ""), ("pocl", "unsupported", ""),
        ("mesa", "ok", "unchecked"), ("pocl", "unsupported", "")]
    box.write("twice.spv", "; SPIR-V\n; Version: 1.0\n")
    assert "binary module" in box.cli("check", "--kernel", "twice.spv", status=2).stderr


def test_a_missing_extension_is_no_fault_and_prose_no_typo(box):
    box.add_system_sdk("rusticl")
    box.write("wide.cl", "#if 0\nIt’s off.\n#endif\nkernel void k(global double *a) { *a = 1; }")
    row, = box.check("--kernel", "wide.cl", status=0)
    assert (row["status"], row["detail"]) == ("unsupported", "It needs the extension cl_khr_fp64.")
