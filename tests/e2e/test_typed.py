"""Options as people type them, and text that has to arrive as it was typed."""

import shutil

import pytest

from runs import FIXTURE
from samples import kernel
from sandbox import parse_csv

COPY = ["--bench", "vector.copy"]


@pytest.mark.large
def test_lists_and_letter_case_choose_what_the_plain_names_do(box):
    box.add_pocl()
    box.add_faulty("Other")
    box.add_faulty("unasked", "crash load")
    rows = box.rows("--context", "POCL/CPU,other", "--bench", "Vector.Copy, LATENCY.launch",
                    "--precision", "FP32,fp64", "--size", "1e2,0.2k", "--preset", "Quick",
                    "--timeout", "90,5")
    work = [("latency.launch", "", ""), *(("vector.copy", precision, size)
            for precision in ("fp32", "fp64") for size in ("100", "200"))]
    assert sorted((row["context"], row["benchmark"], row["precision"], row["size"])
                  for row in rows) == [(context, *job) for context in ("Other/cpu", "pocl/cpu")
                                       for job in work]
    assert '"timeout":90.5' in box.run_file().read_text()


def test_a_case_may_have_a_comma_in_its_name(box):
    box.add_pocl()
    arguments = [word for name in ("a,b", "c", "d", "e") for word in ("--matrix", box.write(
        f"{name}.mtx", "%%MatrixMarket matrix coordinate real general\n1 1 1\n1 1 2\n"))]
    rows = box.rows("--bench", "sparse.csr", *arguments, "--case", "a,b", "--case", "C,d")
    assert [row["case"] for row in rows] == ["a,b", "c", "d"]


def test_export_and_stored_tuning_take_lists_too(box):
    def export(*names):
        return box.cli("export", FIXTURE, "--csv", "-", *names).stdout

    assert export("--bench", "Dense,PEAK.fma") == export("--bench", "dense", "--bench", "peak.fma")
    box.add_pocl()
    names = ",".join(tuning["job"]["benchmark"].upper() for tuning in box.store_tuning()["tunings"])
    assert box.cli("tune", "--show", "--bench", names).stdout == box.cli("tune", "--show").stdout


def test_a_size_in_bytes_is_not_taken_for_elements(box):
    box.add_pocl()
    assert "is its elements" in box.cli("run", *COPY, "--size", "4KiB", status=2).stderr
    rows = box.rows("--bench", "transfer.map", "--size", "4KiB")
    assert {row["size"] for row in rows} == {"4096"}


@pytest.mark.parametrize("arguments, words", [
    (["list", "--timeout", "1,500"], "write 1500 or 1.500"),
    (["tune", "--budget", "1,500"], "--budget “1,500”: the comma"),
    (["run", "--size", "128,256"], "write 128256 for one, or '128, 256' for a list"),
    (["run", "--precision", "fp32,fp8"], "not “fp8”"),
    (["run", "--bench", "vector,dnese"], "Unknown benchmark “dnese”"),
    (["run", "--env", "A=1\n2"], "one line"),
    (["run", "--build-options", "-I/j\udcf6rg"], "takes UTF-8")])
def test_what_is_unclear_is_named(box, arguments, words):
    box.add_pocl()
    assert words in box.cli(*arguments, status=2).stderr


def move_sdk(box, name, folder):
    (box.folder / folder).mkdir()
    for path in box.folder.glob(f"lib{name}.so*"):
        shutil.move(path, box.folder / folder)
    (box.vendors / f"{name}.icd").unlink()
    return box.folder / folder / f"lib{name}.so"


@pytest.mark.large
def test_spaces_reach_the_driver_the_run_file_and_the_reproducer(box):
    options, setting = "-DX=a  -DY=b", "MARK=a  b "
    box.add_faulty("sdk")
    library = move_sdk(box, "sdk", "two  spaces")
    box.write("k.cl", kernel("*out = 1;", "arg_out: 0 buffer int[1] 2"))
    result = box.cli("check", "--kernel", "k.cl", "--icd", library, "--build-options", options,
                     "--env", setting, "--output", "a  run", "--csv", "-", status=1)
    assert "stored in a  run" in result.stderr
    assert box.cli("export", "a  run", "--csv", "-").stdout == result.stdout
    row, = parse_csv(result.stdout)
    assert (row["status"], row["build_options"]) == ("wrong", f"'{options}")
    assert row["environment"].endswith(setting)
    assert f'"library":"{library}"' in (box.folder / "a  run").read_text()
    box.cli("report", "a  run", "--out", "out")
    source = "".join(path.read_text() for path in box.folder.glob("out/*/*.c"))
    assert options in source and '"a  b "' in source


@pytest.mark.large
def test_spaces_in_a_headers_build_options_reach_the_compiler(box):
    box.add_pocl()
    box.write("k.cl", """/*!
[ config ]
build_options:  -DX=a  -DY=b
[test]
kernel_name:   k
arg_out:  0  buffer  int[1]  2
!*/
kernel void k(global int *out) { *out = 1; }
""")
    box.cli("check", "--kernel", "k.cl", "--output", "run", status=1)
    assert "-DX=a  -DY=b" in (box.folder / "run").read_text().partition("\n")[2]


def test_a_path_of_any_bytes_loads_and_is_shown_as_text(box):
    box.add_faulty("sdk")
    library = move_sdk(box, "sdk", "j\udcf6rg\033[2J")
    box.env["POCL_MARK"] = "\033[2J"
    row, = box.rows("--icd", library, *COPY, "--size", 1)
    assert row["status"] == "ok"
    shown = library.with_name("lib\033[2J.so")
    shutil.copy(library, shown)
    shutil.copy(f"{library}.faults", f"{shown}.faults")
    assert "\033" not in box.cli("list", "--verbose", "--icd", shown).stdout
