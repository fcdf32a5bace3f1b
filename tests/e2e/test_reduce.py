"""Reducing a kernel with cvise. The faulty SDK's compiler goes wrong on one built-in function."""

import shutil
import signal
import struct
import sys
from pathlib import Path

import pytest

from samples import COUNT, PAIR, kernel
from sandbox import OCLGRIND, wait_for


CRASHES = "set prelude #define clz(x) (*(volatile global int *) 16 = 1)"
MISCOMPILES = "set prelude #define clz(x) 77"
REFUSES = "set prelude #define clz(x) lost"

BODY = "out[1] = spare(out[1]);\n    out[0] = clz(out[0]);"
SPARE = "int spare(int x)\n{\n    return x + 1;\n}\n"
TEST = "arg_in: 0 buffer int[2] 1 1\narg_out: 0 buffer int[2] 31 2"


def prepare(box, fault, text=SPARE + kernel(BODY, TEST)):
    """Returns the arguments that reduce it."""
    box.add_quick("good")
    # Oclgrind would catch the wild write.
    (box.add_faulty if fault == CRASHES else box.add_quick)("bad", fault)
    return "reduce", "--kernel", box.write("k.cl", text), "--context", "bad", "--out", "out"


def statuses(box, path, *options):
    return {row["sdk"]: row["status"] for row in box.check_undiagnosed("--kernel", path, *options)}


def processes(box):
    """The ids of all that were started in the sandbox."""
    mark = f"CLARENA_TEST_SANDBOX={box.folder}".encode()
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            found += [process.name] * (mark in (process / "environ").read_bytes().split(b"\0"))
        except OSError:
            continue
    return found


def hide_programs(box, *kept):
    """Leaves only these on the PATH."""
    folder = box.folder / "bin"
    folder.mkdir()
    for program in kept:
        (folder / program).symlink_to(shutil.which(program))
    box.env["PATH"] = str(folder)


@pytest.mark.large
def test_a_failed_build_keeps_its_error_and_its_options_and_loses_its_tests(box):
    box.write("spare.h", SPARE)
    text = '#include "spare.h"\n' + kernel("*out = F(*out);", "arg_out: 0 buffer int[1] 1",
                                           config="build_options: -DF=clz")
    result = box.cli(*prepare(box, REFUSES, text))
    assert "It passes on good/cpu" in result.stderr
    reduced = (box.folder / "out/reduced.cl").read_text()
    assert reduced.startswith("/*!\n[config]\nbuild_options: -DF=clz\n!*/\n")
    assert "F(" in reduced and "spare" not in reduced and "#line" not in reduced
    assert statuses(box, "out/reduced.cl") == {"bad": "build-failed", "good": "ok"}
    folder = box.folder / result.stdout.strip()
    assert folder.parent == box.folder / "out" and (folder / "kernel.cl").read_text() == reduced
    assert "\nReproduced" in (folder / "report.md").read_text()
    assert "'lost'" in (folder / "build.log").read_text()


@pytest.mark.large
def test_a_crash_keeps_its_own_test_and_data_wherever_the_files_are(box):
    awkward = box.folder / "it's \"here\" $(touch oops)"
    awkward.mkdir()
    box.env["TMPDIR"] = str(awkward)
    for layer, program in [("cli", "clarena-cli"), ("benchmarks", "clarena-worker")]:
        shutil.copy(box.build / "src" / layer / program, awkward)
    box.cli_path = awkward / "clarena-cli"
    data = struct.pack("2i", 1, 1)
    (awkward / "my data.bin").write_bytes(data)
    text = SPARE + "kernel void fine(global int *out) { *out = 5; }\n" + kernel(
        BODY, "kernel_name: fine\narg_out: 0 buffer int[1] 5",
        'arg_in: 0 buffer int \\\n file "my data.bin" # two ones\narg_out: 1 buffer int[1] 9',
        arguments="global int *out, global int *unused")
    prepare(box, CRASHES)
    path, out = box.write(awkward / "a 'k'.cl", text), awkward / "the out"
    box.cli("reduce", "--kernel", path, "--context", "bad/cpu", "--out", out)
    (awkward / "my data.bin").unlink()
    reduced = (out / "reduced.cl").read_text()
    assert "clz" in reduced and "spare" not in reduced and "fine" not in reduced
    assert [path.read_bytes() for path in out.glob("input-*")] == [data]
    assert statuses(box, out / "reduced.cl") == {"bad": "crashed", "good": "ok"}
    assert not list(box.folder.rglob("oops"))


@pytest.mark.large
def test_a_wrong_answer_stays_free_of_undefined_behaviour(box):
    text = kernel("int x;\n    x = *out;\n    out[1] = 2;\n    *out = clz(x);", TEST)
    assert "under Oclgrind" in box.cli(*prepare(box, MISCOMPILES, text)).stderr
    reduced = (box.folder / "out/reduced.cl").read_text()
    assert "x = *out;" in reduced and "out[1]" not in reduced
    assert statuses(box, "out/reduced.cl", "--icd", OCLGRIND)["bad"] == "wrong"


@pytest.mark.large
def test_a_hang_and_the_end_of_the_budget(box):
    arguments = prepare(box, "hang build", "kernel void k(void) {}")
    hide_programs(box, "cvise")  # With a compiler, the reproducer would wait for 20 s.
    result = box.cli(*arguments, "--timeout", 4, "--budget", 1)
    assert "The budget ran out" in result.stderr
    assert "| Status | timeout |" in (box.folder / result.stdout.strip() / "report.md").read_text()


@pytest.mark.sanitized
def test_ctrl_c_keeps_the_best_so_far_and_leaves_nothing_behind(box):
    text = "/* A remark by José, which goes first. */\n" + SPARE + kernel(BODY, TEST)
    arguments = prepare(box, REFUSES)
    (box.folder / "k.cl").write_bytes(text.encode("latin-1"))
    process = box.start(*arguments)
    reduced = box.folder / "out/reduced.cl"
    wait_for(lambda: reduced.exists() and "remark" not in reduced.read_text(), "a smaller kernel")
    process.send_signal(signal.SIGINT)
    process.communicate(timeout=60)
    assert process.returncode == 130
    wait_for(lambda: not processes(box), "the processes to end", seconds=10)
    assert statuses(box, reduced) == {"bad": "build-failed", "good": "ok"}
    assert not list((box.folder / "tmp").iterdir())


@pytest.mark.large
@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM, signal.SIGHUP])
def test_a_killed_reduction_leaves_no_process_and_spares_an_earlier_result(box, ending):
    arguments = prepare(box, REFUSES, "/* A remark. */\n" + SPARE + kernel(BODY, TEST))
    reduced = box.write("out/reduced.cl", "earlier")
    process = box.start(*arguments)
    wait_for(lambda: (box.folder / "out/reduced-1.cl").exists() and reduced.exists(), "a result")
    process.send_signal(ending)
    process.communicate(timeout=60)
    wait_for(lambda: not processes(box), "the processes to end", seconds=10)
    assert (box.folder / "out/reduced-1.cl").read_text() == "earlier"
    assert "remark" not in reduced.read_text()


@pytest.mark.large
@pytest.mark.parametrize("trial, words", [
    ("echo >kernel.cl; ./experiment.sh", "did not come again"), ("echo No module", "No module")])
def test_a_cvise_that_exits_with_1_is_understood(box, trial, words):
    """Those after 2.12 do so if their first trial fails."""
    arguments = prepare(box, REFUSES)
    hide_programs(box)
    box.write("bin/cvise", f"#!/bin/sh\n{trial}\nexit 1\n").chmod(0o700)
    reduced = box.write("out/reduced.cl", "earlier")
    assert words in box.cli(*arguments, status=2).stderr
    assert reduced.read_text() == "earlier"


def assert_refused(box, arguments, words):
    assert words in box.cli(*arguments, status=2).stderr
    assert not (box.folder / "out/reduced.cl").exists()


@pytest.mark.parametrize("fault, text, words", [
    (REFUSES, COUNT, "is not seen to fail on bad/cpu"),
    (REFUSES, kernel("*out = unknown;"), "the kernel itself may be at fault. good/cpu: "),
    ("crash context", COUNT, "fails before it comes to any kernel"),
    pytest.param("crash launch kernel=second previous=between", PAIR, "needs other tests",
                 marks=pytest.mark.large),
    pytest.param(MISCOMPILES, kernel("out[0] = clz(out[0]); out[1] = out[2];", TEST),
                 "Oclgrind reports", marks=pytest.mark.large)],
    ids=["passes", "invalid", "context", "series", "undefined"])
def test_what_is_not_one_sdks_failure_on_this_kernel_is_refused(box, fault, text, words):
    assert_refused(box, prepare(box, fault, text), words)


def test_what_is_missing_is_named(box):
    arguments = prepare(box, MISCOMPILES)
    hide_programs(box)
    assert_refused(box, arguments, "apt install cvise")
    (box.folder / "bin/cvise").symlink_to(shutil.which("cvise"))
    assert_refused(box, arguments, "apt install oclgrind")
    box.add_quick("bad", REFUSES)
    (box.vendors / "good.icd").unlink()
    assert_refused(box, arguments, "needs another SDK")


def test_bad_usage(box):
    _, _, path, *rest = prepare(box, REFUSES)
    (box.folder / "k.spv").write_bytes((0x07230203).to_bytes(4, sys.byteorder))
    for arguments, words in [(rest, "--kernel FILE"), (["--kernel", path], "--context ID"),
                             (["--kernel", path, *rest[:2]], "--out DIR"),
                             (["--kernel", path, *rest, "--budget", "soon"], "--budget"),
                             (["--kernel", ".", *rest], "is a folder"),
                             (["--kernel", "k.spv", *rest], "SPIR-V"),
                             (["--kernel", path, "--context", "none", *rest[2:]], "good")]:
        assert_refused(box, ["reduce", *arguments], words)
    own = box.write("out/reduced.cl", COUNT)
    assert "would destroy" in box.cli("reduce", "--kernel", own, *rest, status=2).stderr
    assert own.read_text() == COUNT


@pytest.mark.large
def test_the_options_and_the_tolerance_of_a_failure_are_kept(box):
    text = kernel("*out = F(*out);",
                  "arg_in: 0 buffer float[1] 3\narg_out: 0 buffer float[1] 3 tolerance 2 ulp",
                  arguments="global float *out")
    arguments = prepare(box, "set prelude #define fabs(x) (x * 1.00001f)", text)
    box.cli(*arguments, "--build-options", "-DF=fabs", "--tolerance", "0.5%", "--budget", 1)
    header = (box.folder / "out/reduced.cl").read_text().split("!*/")[0]
    assert "build_options: -DF=fabs\n" in header and "\ntolerance: 0.005\n" in header
    assert "arg_in: 0 buffer float[1] 3 tolerance 2 ulp\n" in header
    assert statuses(box, "out/reduced.cl", "--icd", OCLGRIND)["bad"] == "wrong"
