"""Kernels, .icd files and tunings as editors and Windows save them."""

import json

import pytest

from sandbox import system_library

KERNEL = """#include "step.h"
/*!
[test]
name: adds
kernel_name: add
global_size: 2 0 0
arg_in: 0 buffer int[2] 1 \\
                        -2
arg_out: 0 buffer int[2] 4 1
!*/
kernel void add(global int *a)
{
    a[get_global_id(0)] += STEP - 1;
}
"""
HEADER = "// It’s “four” – no more.\n#define STEP 4\n"

HARMLESS = {
    "mark": lambda text: text.encode("utf-8-sig"),
    "windows": lambda text: text.replace("\n", "\r\n").encode(),
    "mac": lambda text: text.replace("\n", "\r").encode(),
    "spaces": lambda text: text.replace("\n", " \n").encode(),
    "unended": lambda text: text.rstrip().encode(),
}


def test_a_kernel_and_what_it_includes_give_the_clean_result(box):
    box.add_pocl()
    ways = {**HARMLESS, "ansi": lambda text: text.encode("cp1252")}
    for name, save in ways.items():
        box.write(f"kernels/{name}/step.h", "").write_bytes(save(HEADER))
        box.write(f"kernels/{name}/{name}.CL", "").write_bytes(save(KERNEL))
    rows = box.check("--kernel", "kernels", status=0)
    assert {row["case"]: row["status"] for row in rows} == {f"{name}/adds": "ok" for name in ways}


def test_a_no_break_space_reaches_the_compiler_and_is_named_if_that_fails(box):
    box.add_pocl()
    box.write("step.h", HEADER)
    row, = box.check_undiagnosed("--kernel", box.write("k.cl", KERNEL.replace(" ", "\xa0")))
    assert row["status"] == "build-failed" and "no-break space" in row["detail"]


@pytest.mark.parametrize("name, content, words", [
    ("k.cl", KERNEL.encode("utf-16"), "k.cl: this is not text, or it is in UTF-16"),
    ("step.h", HEADER.encode("utf-16"), "step.h: this is not text, or it is in UTF-16"),
    ("k.cl", KERNEL.replace('"step.h"', "“step.h”").encode(), "line 1: the code has the typog"),
    ("k.cl", KERNEL.replace(" - ", " – ").encode(), "line 13: the code has the typographic"),
    ("k.cl", KERNEL.replace("[test]", "[config]\nbuild_options: –DX\n[test]").encode(),
     "line 4: build_options has a typographic")], ids=range(5))
def test_what_spoils_a_kernel_is_named(box, name, content, words):
    box.write("k.cl", KERNEL)
    box.write("step.h", HEADER)
    (box.folder / name).write_bytes(content)
    assert words in box.cli("check", "--kernel", "k.cl", status=2).stderr


@pytest.mark.parametrize("way", HARMLESS)
def test_an_icd_file_names_its_library(box, way):
    (box.folder / "own.ICD").write_bytes(HARMLESS[way](system_library("pocl") + "\n"))
    assert [context["id"] for context in box.listing("--icd", "own.ICD")["contexts"]] == ["own/cpu"]


def test_what_spoils_an_icd_file_is_named(box):
    library = system_library("pocl")
    files = {"wide": (library.encode("utf-16"), "UTF-16"),
             "quoted": (f'"{library}"'.encode(), "quotation marks"),
             "smart": (f"“{library}”".encode(), "quotation marks"),
             "pasted": (f"{library}\xa0".encode(), "no-break space")}
    for name, (content, _) in files.items():
        (box.vendors / f"{name}.icd").write_bytes(content)
    details = {sdk["id"]: sdk["detail"] for sdk in box.listing(status=3)["sdks"]}
    for name, (_, words) in files.items():
        assert words in details[name]


def test_a_tuning_is_read_or_its_encoding_named(box):
    text = (box.source / "tests/fixtures/tuning-format-1.json").read_text()
    path = box.write("config/clarena/tuning.json", text)
    clean = json.loads(box.cli("tune", "--export", "-").stdout)
    for save in HARMLESS.values():
        path.write_bytes(save(text))
        assert json.loads(box.cli("tune", "--export", "-").stdout) == clean
    path.write_bytes(text.encode("utf-16"))
    assert "UTF-16" in box.cli("tune", "--show", status=2).stderr
