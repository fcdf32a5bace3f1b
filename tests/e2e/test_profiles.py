"""Profiles and tunings that users have edited."""

import json

import pytest

FOLDER = "/io/github/clarena/profiles"
COPY = "--bench", "vector.copy", "--size", 100


def overlay(box, name, old="", new="", save=str.encode):
    text = (box.source / f"data/profiles/{name}.ini").read_text()
    assert old in text
    (box.folder / "mine.ini").write_bytes(save(text.replace(old, new, 1)))
    box.env["G_RESOURCE_OVERLAYS"] = f"{FOLDER}/{name}.ini={box.folder}/mine.ini"


@pytest.mark.parametrize("name, old, new, words", [
    ("gpu", "GROUP=256", "GROUP=96", "“gpu”, under [all]: GROUP takes a power of two"),
    ("gpu", "GROUP=256", "GRUOP=256", "Unknown key “GRUOP”"),
    ("gpu", "GROUP=256", "GROUP=256 # wide", "not “256 # wide”"),
    ("gpu", "GROUP=256", "GROUP 256", "GROUP 256"),
    ("gpu", "GROUP=256", "GROUP=2", "TILE=1024 is more than 128 times GROUP=2"),
    ("cpu", "GROUP=1", "GROUP=8", "“cpu”, for vector.dot fp32: with variant=cpu, GROUP must be 1"),
    ("cpu", "VECTOR_BYTES=32", "VECTOR_BYTES=12", "VECTOR_BYTES takes a power of two"),
    ("cpu", "variant=cpu", "variant=“cpu”", "variant takes one of cpu, gpu"),
    ("cpu", "ITEMS=2048", "ITEMS=-1", "ITEMS takes a whole number from 1"),
    ("cpu", "DIAGONAL=32", "DIAGONAL=1000000", "DIAGONAL takes a whole number from 1 to 64"),
    ("gpu", "BAND=8", "", "“gpu”, for dense.gemm fp32: BAND is not set"),
    ("gpu", "OWN_M=4", "OWN_M=12", "TILE_M=64 is no multiple of OWN_M=12"),
    ("gpu", "[dense fp64]", "[dense fp46]", "under [dense fp46]: a section is"),
    ("cpu", "[vector.axpy]", "[vector.saxpy]", "under [vector.saxpy]: a section is"),
    ("cpu", "next=", "nxt=", "Unknown key “nxt”"),
    ("cpu", "next=conservative", "next=careful", "next cannot be “careful”"),
    ("cpu", "next=", "parent=", "leads back to it"),
    ("gpu", "gpu;accelerator", "gpu,accelerator", "device-types cannot be “gpu,accelerator”"),
    ("hopper", "=hopper", "=Hopper", "architectures cannot be “Hopper”")])
def test_a_bad_profile_is_refused_by_name(box, name, old, new, words):
    overlay(box, name, old, new)
    assert words in box.cli("run", *COPY, status=2).stderr


@pytest.mark.parametrize("save", [
    lambda text: text.replace("\n", " \r\n").rstrip().encode("utf-8-sig"),
    lambda text: text.replace("=", "\xa0=\xa0").replace(";", "; ").replace("\n", "\r").encode()],
    ids=["windows", "pasted"])
def test_a_profile_that_was_saved_again_gives_the_same_kernels(box, save):
    box.add_pocl()
    overlay(box, "cpu", "ITEMS=2048", "ITEMS=010", save)
    assert box.rows(*COPY, "--profile", "cpu")[0]["status"] == "ok"
    assert ('"ITEMS=10","STREAMING=1","SUM_ITEMS=2048","VECTOR_BYTES=64"]'
            in box.run_file().read_text())


def test_a_profile_in_utf_16_is_named(box):
    overlay(box, "cpu", save=lambda text: text.encode("utf-16"))
    assert "“cpu”: this is not text, or it is in UTF-16" in box.cli("list", status=2).stderr


def test_a_folder_adds_profiles_and_may_hold_other_files(box):
    box.add_pocl()
    box.write("own/mine.ini", "[profile]\nparent=cpu\n[vector.copy]\nGROUP=2\n")
    box.write("own/README", "Not a profile.")
    box.write("own/mine.ini~", "Nor this.")
    box.env["G_RESOURCE_OVERLAYS"] = f"{FOLDER}={box.folder}/own"
    row, = box.rows(*COPY, "--profile", "mine")
    assert (row["status"], row["profile"]) == ("ok", "mine")


def test_hardware_that_no_profile_is_for_gets_the_last_resort(box):
    box.add_faulty("card", "set type gpu", "set name Unheard-of")
    overlay(box, "gpu", "default=true", "")
    assert box.rows(*COPY)[0]["profile"] == "conservative"


@pytest.mark.parametrize("parameter, words", [
    ("VECTOR_BYTES=12", "VECTOR_BYTES takes a power of two"), ("BLOCKK=1", "Unknown key “BLOCKK”"),
    ("BAND=8 -Dx", "not “8 -Dx”"), ("BLOCK_K", "BLOCK_K takes a whole number")])
def test_a_bad_tuning_is_refused_by_name(box, parameter, words):
    stored = json.loads((box.source / "tests/fixtures/tuning-format-1.json").read_text())
    stored["tunings"][0]["job"]["parameters"].append(parameter)
    box.write("config/clarena/tuning.json", json.dumps(stored))
    message = box.cli("run", *COPY, status=2).stderr
    assert words in message and "tuning.json, for dense.gemm fp32" in message
