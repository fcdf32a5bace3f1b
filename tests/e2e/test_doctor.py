"""The doctor: one cause and one cure for each broken set-up, and a verdict for each program."""

import pytest

from machines import add_stand_in, set_files
from set_ups import ADDRESS, NODE, POCL, SET_UPS, Machine

ORDINARY = "crlf", "stale_vendors", "rusticl_off_for_a_radeon", "no_linker", "dropped_by_rocm"
LAUNCH = "--bench latency.launch"


@pytest.fixture
def machine(box):
    return Machine(box)


def install(box, name, said):
    """A program that only tells its version."""
    box.write(f"bin/{name}", f"#!/bin/sh\necho '{said}'\n").chmod(0o755)
    box.env["PATH"] = f"{box.folder}/bin:{box.env['PATH']}"


@pytest.mark.parametrize("name", [
    pytest.param(name, marks=[] if name in ORDINARY else pytest.mark.large) for name in SET_UPS])
def test_a_broken_set_up_gets_one_cause_and_its_cure(machine, name):
    expected = SET_UPS[name](machine)
    status, report = machine.doctor()
    found = [finding for finding in report["findings"][:-1] if finding["severity"] == "problem"
             or finding["severity"] == expected.severity]
    assert [finding["severity"] for finding in found] == [expected.severity], report
    assert status == (expected.severity == "problem")
    cause, cure = found[0]["text"], found[0]["cure"]
    assert expected.cause in cause and expected.cure in cure and bool(cure) == bool(expected.cure)
    assert ("~/.profile and log in again" in cause) == cure.startswith("export ")
    assert ("sets the variable and log in again" in cause) == cure.startswith("unset ")
    if expected.device:
        assert expected.device not in machine.clinfo()
        assert expected.device in machine.clinfo(cure)


@pytest.mark.sanitized
def test_a_sound_machine_has_no_problem(machine):
    for name in "pocl", "rusticl", "mesa":
        machine.box.add_system_sdk(name)
    install(machine.box, "ffmpeg", "ffmpeg version 5.1.9\nopencl")
    status, report = machine.doctor("--program FFmpeg")
    assert status == 0
    assert [(finding["severity"], finding["context"]) for finding in report["findings"]] == [
        ("good", "pocl/cpu"), ("note", "rusticl/cpu"), ("good", "pocl/cpu")]
    program, = report["programs"]
    assert program.pop("reason") and program == {
        "name": "ffmpeg", "version": "5.1.9", "verdict": "uses", "context": "pocl/cpu", "cure": ""}
    assert list((machine.box.folder / "tmp").iterdir()) == []


@pytest.mark.large
def test_of_two_causes_the_graver_is_the_problem(machine):
    machine.box.add_system_sdk("rusticl")
    machine.box.add_sdk("zebra", f"{POCL}\r")
    causes = [(finding["severity"], finding["context"])
              for finding in machine.doctor()[1]["findings"] if "do not see" in finding["text"]]
    assert causes == [("note", "rusticl/cpu"), ("problem", "zebra/cpu")]


def test_a_programs_own_settings_count_and_the_cure_changes_them(machine):
    box = machine.box
    add_stand_in(box, "arc-a770")
    install(box, "darktable", "this is darktable 4.2.1")
    box.write("config/darktable/darktablerc",
              "cldevice_v4_intelrarctma770graphics=0 250 0 16 16 128 0 1 0.0\n")
    text = box.cli("doctor", "--program", "darktable").stdout
    assert "! darktable 4.2.1 will not use Intel(R) Arc(TM) A770 Graphics under Intel 23.35" in text
    assert machine.shell(text.split("→ ")[1]).returncode == 0
    assert machine.doctor("--program darktable")[1]["programs"][0]["verdict"] == "uses"
    assert "choose from boinc, " in box.cli("doctor", "--program", "nothing", status=2).stderr


@pytest.mark.large
def test_a_service_is_judged_as_its_own_user(machine):
    box = machine.box
    add_stand_in(box, "arc-a770")
    set_files(box, f"bus/pci/devices/{ADDRESS}", drm__renderD128__dev="226:128")
    install(box, "boinc", "7.20.5 x86_64-pc-linux-gnu")
    machine.replace("/etc/passwd", "root:x:0:0::/:/bin/sh\nboinc:x:120:120::/:/bin/false\n")
    machine.replace("/etc/group", "root:x:0:\nrender:x:109:\n")
    machine.make_devices(NODE, mode="660", group=109)

    def judge():
        program, = machine.doctor("--program boinc")[1]["programs"]
        return program["verdict"], program["cure"]

    assert judge() == ("refuses", "usermod -aG render boinc")
    box.write("group", "root:x:0:\nrender:x:109:boinc\n")
    assert judge() == ("unknown", "systemctl edit boinc-client")
    machine.register()
    assert judge() == ("uses", "")


def test_a_listing_and_a_run_say_what_programs_do_not_see(box):
    box.add_pocl()
    assert box.cli("list").stderr == ""
    box.add_sdk("pocl", f"{POCL}\r")
    for command in ["list"], ["run", *LAUNCH.split(), "--rounds", 1]:
        assert "Other programs do not see pocl/cpu; clarena-cli doctor" in box.cli(*command).stderr


def test_it_says_what_has_changed_since_a_device_worked(box):
    box.add_pocl()
    box.rows(*LAUNCH.split(), "--rounds", 1)
    box.env["POCL_DEVICES"] = "cuda"
    text = box.cli("doctor", "--program", "resolve", status=1).stdout
    assert " last worked on " in text and "Since then: POCL_DEVICES=cuda was set.\n" in text


@pytest.mark.parametrize("name, status", [
    ("no_linker", 2), pytest.param("no_headers_of_clang", 2, marks=pytest.mark.large),
    pytest.param("no_libclc", 3, marks=pytest.mark.large)])
def test_a_missing_tool_is_the_machines_in_a_run_and_a_check(machine, name, status):
    expected = SET_UPS[name](machine)
    for command in "run", "check":
        result = machine.shell(f"clarena-cli {command} {LAUNCH} --output {command}")
        assert result.returncode == status and expected.cause in result.stderr, result.stderr
        assert "clarena-cli report" not in result.stdout
    assert machine.shell("clarena-cli report check --out reports").returncode != 1
    assert not list(machine.box.folder.glob("reports/*"))
