"""Starting another program on one context alone."""

import json
import shlex
import subprocess
from pathlib import Path

import pytest

from runs import slow, write_run

INTEL = Path.home() / ".config/clarena/vendors/intel-ocl-cpu.icd"


@pytest.fixture
def application(box):
    box.compiled.mkdir(parents=True, exist_ok=True)
    box.env["POCL_CACHE_DIR"] = str(box.compiled)
    return box.build / "tests/application/application"


def seen(box, application, *options):
    return box.cli("with", *options, "--", application, "devices").stdout.splitlines()


def test_the_program_sees_only_the_chosen_device(box, application):
    box.add_pocl()
    box.add_vendor("other")
    box.env["POCL_DEVICES"] = "basic pthread pthread"
    contexts = [context for context in box.listing()["contexts"] if context["sdk"] == "pocl"]
    everything = box.cli("with", "--context", contexts[0]["id"], "--", "env", "-u", "OPENCL_LAYERS",
                         application, "devices").stdout.splitlines()
    alone = [seen(box, application, "--context", context["id"]) for context in contexts]
    assert len(everything) == 4 and all(len(lines) == 2 for lines in alone)
    assert all(lines[0] == lines[1].replace("default", "listed") for lines in alone)
    assert all(context["device"] in lines[0] for context, lines in zip(contexts, alone))
    assert sorted(context["namesakes"] for context in contexts) == [0, 0, 1]
    assert "only one of these: pocl/" in box.cli("with", "--context", "pocl", "--", "true",
                                                 status=2).stderr


def test_an_sdk_gets_the_variable_that_it_needs(box, application):
    box.add_system_sdk("rusticl")
    assert "llvmpipe" in seen(box, application, "--context", "rusticl/cpu")[0]


@pytest.mark.skipif(not INTEL.exists(), reason="Intel's CPU runtime is not installed")
def test_an_sdk_gets_its_own_newer_runtime_under_a_cxx_program(box, application):
    """A library that is loaded first stands for the program's own."""
    source = box.source / "tests/application/application.c"
    subprocess.run(["cc", "-w", source, "-o", "cxx", "-lOpenCL", "-Wl,--no-as-needed",
                    "-l:libstdc++.so.6"], cwd=box.folder, check=True)
    options = "--icd", INTEL, "--context", "intel-ocl-cpu"
    assert "Intel" in seen(box, "./cxx", *options)[0]
    box.cli("with", *options, "--", "env", "-u", "LD_PRELOAD", "./cxx", "devices", status=9)


def test_it_exits_as_the_program_does_and_leaves_the_rest_alone(box):
    box.add_pocl()
    box.env["LC_ALL"] = "C.UTF-8"
    start = "with", "--context", "pocl", "--"
    result = box.cli(*start, "sh", "-c", "echo $LC_ALL $POCL_CACHE_DIR; exit 7", status=7)
    assert (result.stdout, result.stderr) == ("C.UTF-8\n", "")
    assert "signal 11" in box.cli(*start, "sh", "-c", "kill -SEGV $$", status=139).stderr
    box.cli(*start, "./missing", status=127)
    assert "--context ID is missing" in box.cli("with", "--", "true", status=2).stderr
    assert "pocl/cpu" in box.cli("with", "--context", "nothing", "--", "true", status=2).stderr
    box.add_sdk("broken", "libnothing.so")
    box.cli("with", "--context", "broken", "--", "true", status=3)


def test_a_recommendation_says_how_to_follow_it(box, application):
    box.add_system_sdk("rusticl")
    path = write_run(box, "run", change=slow(8, "dense"))
    advice = [finding for finding in json.loads(box.cli("show", path, "--json").stdout)["findings"]
              if finding["text"].startswith("Use ")]
    _, *words, program = shlex.split(advice[0]["cure"])
    assert program == "PROGRAM" and words[:3] == ["with", "--context", advice[0]["context"]]
    box.add_pocl()
    assert box.cli(*words, application, "repeats").stdout == "100 101 102 103\n"
