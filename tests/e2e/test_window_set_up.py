"""Choosing what the real window runs."""

import re
import shlex
import shutil

import pytest

from sandbox import parse_csv, wait_for


def jobs(rows):
    return [[row[column] for column in ("context", "benchmark", "case", "precision", "size",
                                        "status")] for row in rows]


def copy_command(window):
    window.press("Copy Command")
    window.find("Copied as a command")
    return window.clipboard()


@pytest.mark.sanitized
@pytest.mark.large
def test_the_copied_command_does_what_the_window_does(box, launch):
    box.add_faulty("bad", "error build unless=MINE")
    box.add_pocl()
    window = launch()
    window.find("Ready to Measure")
    window.untick("PoCL")
    window.set_up("Benchmarks")
    window.press("None")
    window.find("Choose at least one benchmark")
    window.tick("Vector")
    window.fill("Sizes", "many")
    window.find("“Sizes”")
    window.fill("Sizes", "100, 1Ki")
    window.find("Options", "page tab").act()
    window.fill("Build options", "-DMINE -DYOURS='a'")
    window.fill("Rounds", "2")
    program, command, *options = shlex.split(copy_command(window))
    assert (program, command) == ("clarena-cli", "run") and "--rounds 2" in shlex.join(options)
    window.press("Run")
    window.find("Finished", seconds=200)
    rows = parse_csv(box.cli("export", box.run_file(), "--csv", "-").stdout)
    assert {(row["sdk"], row["size"], row["status"]) for row in rows} == {
        ("bad", "100", "ok"), ("bad", "1024", "ok")}
    assert jobs(rows) == jobs(box.rows(*options))


@pytest.mark.large
def test_a_set_up_is_saved_by_name_and_loaded_at_another_start(box, launch):
    box.add_pocl()
    box.choose_families("dense", more="shapes=8x4x2\nvariables=A='b c'\n")
    window = launch()
    window.set_up("Contexts")
    saved = copy_command(window)
    assert saved == "clarena-cli run --family dense --shape 8x4x2 --env 'A=b c'"
    window.press("Save As")
    window.fill("Name", "[<b>mine] & more")
    window.press("Save")
    window.find("Load: [<b>mine] & more")
    window.find("Benchmarks", "page tab").act()
    window.fill("Shapes", "")
    window.press("As in the Preset")
    wait_for(lambda: "--family" not in copy_command(window), "the change")
    window.close()

    window = launch()
    window.set_up("Contexts")
    window.press("Load: [<b>mine] & more")
    assert copy_command(window) == saved
    window.press("Delete: [<b>mine]")
    window.await_absence("Load: ")


def test_one_context_is_run_from_the_menu(box, launch):
    box.add_pocl()
    box.add_faulty("other")
    box.choose_families("vector", more="sizes=64\n")
    window = launch()
    window.untick("Faulty", "PoCL")
    window.find("Choose at least one SDK")
    window.tick("Faulty")
    window.press("Presets and Contexts")
    window.find("Run Only on PoCL").act()
    window.find("Finished")
    rows = parse_csv(box.cli("export", box.run_file(), "--csv", "-").stdout)
    assert {row["sdk"] for row in rows} == {"pocl"}


@pytest.mark.large
def test_settings_of_format_1_open_and_choices_persist(box, launch):
    def ticked(*names):
        return [name for name in names if window.find(name, "check box").is_("checked")]

    box.add_pocl()
    box.add_faulty("other")
    shutil.copy(box.source / "tests/fixtures/settings-format-1.ini", box.configure(""))
    window = launch()
    window.find("Standard preset")
    window.set_up("Benchmarks")
    window.untick("Dense")
    window.close()

    window = launch()
    window.find("Standard preset")
    window.set_up("Benchmarks")
    assert ticked("Vector", "Dense", "Latency") == ["Vector"]
    window.find("Contexts", "page tab").act()
    assert ticked("Faulty", "PoCL", "fp32", "fp64") == ["PoCL", "fp64"]


def test_the_settings_that_0_2_0_wrote_open_whole(box, launch):
    box.add_pocl()
    shutil.copy(box.source / "tests/fixtures/settings-0.2.0.ini", box.configure(""))
    window = launch()
    window.set_up("Contexts")
    assert copy_command(window) == (
        "clarena-cli run --family dense --case nn --size '64, 1Ki' --rounds 2 "
        "--build-options='-w -DMINE' --timeout '10 min' --same-kernels")
    window.press("Load: Products")
    wait_for(lambda: copy_command(window) == "clarena-cli run --family dense --shape 8x4x2",
             "the saved set-up")


def test_damaged_settings_are_set_aside(box, launch):
    box.add_pocl()
    path = box.configure("not a key file")
    launch().find("Quick preset")
    assert path.with_name("settings.ini.damaged").read_text() == "not a key file"


def test_two_windows_keep_each_others_choices(box, launch):
    box.add_pocl()
    windows = launch(), launch()
    windows[0].find("Quick preset")
    for window, family in (windows[1], "Sparse"), (windows[0], "Dense"):
        window.set_up("Benchmarks")
        window.untick(family)
        window.close()
    assert "families-off=sparse;dense;" in (box.folder / "config/clarena/settings.ini").read_text()


def test_a_family_that_the_preset_lacks_is_no_choice(box, launch):
    box.add_pocl()
    box.choose_families()
    launch().find("Choose at least one benchmark")


def test_a_stress_test_is_set_up_with_ticks_of_its_own(box, launch):
    box.add_faulty("first", "set driver 1.0")
    box.add_system_sdk("rusticl")
    window = launch()
    window.keys("alt+4")
    window.press("1 Minute")
    assert re.fullmatch(r"Stress test · 1 min on .* \(Faulty 1.0\)",
                        window.find("Stress test · 1 min").name)
    assert not window.find("Rusticl", "check box").is_("checked")
    window.set_up("Contexts")
    window.tick("Rusticl")
    window.find("Stress test · 1 min on each of ")
    assert copy_command(window) == (
        "clarena-cli stress --context first/cpu --context rusticl/cpu --duration '1 min'")
    assert window.find("Start", "push button").window.name == "Set Up"
    assert not window.look("Benchmarks", "page tab")


@pytest.mark.large
def test_the_history_names_only_the_sdk_that_was_stressed(box, launch):
    box.add_faulty("first", "set memory 40000000")
    box.add_system_sdk("rusticl")
    box.start("stress", "--bench", "stress.memory", "--duration", 1).communicate()
    window = launch()
    window.keys("alt+6")
    window.find_within("Faulty 3.1")
    assert not any("Rusticl" in name for name in window.names())


@pytest.mark.large
def test_a_typed_secret_is_remembered_but_not_stored(box, launch):
    box.add_pocl()
    path = box.configure("")
    window = launch()
    window.keys("alt+3")
    for opener, verb, end in (("Try a Program", "Start", "There is no program"),
                              ("Capture", "Capture", "No kernel was kept")):
        for typed in "no-such-program --password hunter2", None:
            window.press(opener)
            field = window.find("Command", "text", "entry")
            if typed:
                field.set_text(typed)
            window.press(verb)
            window.find(end)
            window.press("Close")
            window.await_absence(end)
    window.set_up("Options")
    window.fill("Variables", "N=1 HF_TOKEN=hunter2")
    window.dismiss("Set Up")
    wait_for(lambda: "N=1" in path.read_text(), "the variables")
    assert "hunter2" not in path.read_text()
    window.close()
    launch().find_within("HF_TOKEN needs its value")
