"""The check of the built-in functions, on a copy of PoCL in which some are spoilt."""

import pytest


def spoil(box, **bodies):
    header = box.write("spoilt.h", "".join(f"#undef {name}\n#define {name}{body}\n"
                                           for name, body in bodies.items()))
    box.add_faulty("bad", f'set prelude #include "{header}"')


def cases(*names):
    return [f"--case={name}" for name in names]


def kernel_files(box):
    box.cli("report", box.run_file(), "--out", "out")
    return sorted(box.folder.glob("out/*/kernel.cl"))


@pytest.mark.sanitized
def test_a_wrong_function_is_named_and_ranked_and_its_neighbour_passes(box):
    spoil(box, hadd=" rhadd", half_recip="(x) ((x) == 0 ? (x) : 1 / (x))",
          half_sqrt="(x) (1.0008f * sqrt(x))")
    rows = box.check_undiagnosed(*cases("hadd", "clz", "half_recip", "half_sqrt"))
    assert {row["case"]: row["status"] for row in rows} == {
        "hadd": "wrong", "clz": "ok", "half_recip": "wrong", "half_sqrt": "wrong"}
    assert {row["case"]: row["fault_rank"] for row in rows if row["fault_rank"]} == {
        "hadd": "everyday", "half_recip": "edge-case", "half_sqrt": "accuracy"}


@pytest.mark.large
def test_a_wrong_function_ends_as_a_kernel_file_that_fails_only_there(box):
    spoil(box, fdim="(x, y) (-(fmin(x, y) - (x)))", read_imagei="(...) (int4) 1")
    rows = box.check(*cases("fdim", "read_imagei"))
    assert "3 of 3 times" in rows[0]["detail"]
    files = kernel_files(box)
    assert len(files) == 2 and len(files[1].read_text().splitlines()) < 20
    assert all("Reproduced" in (file.parent / "report.md").read_text() for file in files)
    box.add_pocl()
    rows = box.check_undiagnosed(*(f"--kernel={file}" for file in files))
    assert [(row["sdk"], row["status"]) for row in rows] == [("bad", "wrong"), ("pocl", "ok")] * 2


@pytest.mark.large
def test_a_program_that_fails_to_build_is_halved(box):
    spoil(box, isnan="(x) missing(x)")
    rows = box.check_undiagnosed(*cases("isfinite", "isinf", "isnan", "signbit"))
    assert [row["status"] for row in rows] == ["ok", "ok", "build-failed", "ok"]
    file, = kernel_files(box)
    assert file.read_text().startswith("/*!") and "isnan(a[i])" in file.read_text()


@pytest.mark.large
def test_a_wrong_overload_does_not_hide_one_that_fails_to_build(box):
    spoil(box, mul24="(x, y) ((void) sizeof(char[__builtin_types_compatible_p(__typeof__(x + 0), "
                     "uint) ? -1 : 1]), rhadd(x, y))")
    row, = box.check_undiagnosed(*cases("mul24"))
    assert row["status"] == "build-failed" and "many calls" not in row["detail"]


@pytest.mark.large
def test_naming_the_family_takes_all_widths(box):
    spoil(box, **{f"convert_char{width}_rtp": f" convert_char{width}_rtn"
                  for width in ("", 2, 3, 4, 8, 16)})
    few, = box.check_undiagnosed(*cases("convert_char_rtp"))
    every, = box.check_undiagnosed("--bench", "builtin", *cases("convert_char_rtp"))
    assert "Wrong in 4 of " in few["detail"] and "Wrong in 12 of the 60 " in every["detail"]


@pytest.mark.large
def test_an_option_is_named_although_the_function_has_a_lesser_fault_without_it(box):
    spoil(box, half_recip="(x) ((x) == 0 ? (x) : 1 / (x))")
    box.write("spoilt.h", (box.folder / "spoilt.h").read_text() + "#ifdef MINE\n#error\n#endif\n")
    result = box.cli("check", *cases("half_recip"), "--build-options=-DMINE", "--csv", "-",
                     status=2)
    assert "because of “-DMINE” in --build-options, and not so without" in result.stdout
