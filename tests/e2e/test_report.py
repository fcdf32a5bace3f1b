"""Bug reports, whose reproducers are built and run."""

import getpass
import os
import re
import signal
import socket
import subprocess

import pytest

from samples import COUNT, PAIR, kernel
from sandbox import SYSTEM_VENDORS, parse_csv, system_library


def report(box, run=None, *options):
    """The folders."""
    output = box.cli("report", run or box.run_file(), "--out", "reports", *options).stdout
    return [box.folder / line for line in output.splitlines()]


def trial(box, run=None, *options):
    """What the one report says of trying its reproducer."""
    folder, = report(box, run, *options)
    return re.search(r"^(Reproduced|Did not reproduce|Not tried).*",
                     (folder / "report.md").read_text(), re.MULTILINE)[0]


def reproduce(box, folder, library):
    """The reproducer's exit status, where that SDK is the only one."""
    if not (folder / "a.out").exists():
        subprocess.run("cc -Wall -Wextra -Werror repro.c -lOpenCL".split(), cwd=folder, check=True)
    vendors = box.write("only/sdk.icd", f"{library}\n").parent
    env = {**box.env, "OCL_ICD_VENDORS": f"{vendors}/", "POCL_CACHE_DIR": str(box.compiled)}
    return subprocess.run("./a.out", cwd=folder, env=env, timeout=200).returncode


def assert_tells_apart(box, folder, status, library=None):
    assert "\nReproduced" in (folder / "report.md").read_text(), folder
    assert reproduce(box, folder, library or box.folder / "libbad.so") == status, folder
    assert reproduce(box, folder, system_library("pocl")) == 0, folder


@pytest.mark.large
@pytest.mark.parametrize("fault, status", [("crash load", -signal.SIGSEGV), ("error context", 1),
                                           ("abort build", -signal.SIGABRT),
                                           ("error build code=-11", 1), ("exit launch", 1),
                                           ("drop launch", 1),
                                           ("crash release-buffer", -signal.SIGSEGV),
                                           ("abort release", -signal.SIGABRT),
                                           ("crash launch after=20", -signal.SIGSEGV)])
def test_a_fault_in_a_benchmark_run(box, fault, status):
    box.add_faulty("bad", fault)
    box.rows("--bench", "vector.axpy", "--size", 300000, status=1)
    folder, = report(box)
    assert_tells_apart(box, folder, status)


@pytest.mark.large
def test_a_wrong_answer_in_every_kind_of_benchmark(box):
    box.add_faulty("bad", "wrong verify", "drop launch kernel=stamp")
    names = [
        "dense.trsm", "sparse.cg", "transfer.write", "transfer.read", "transfer.both",
        "transfer.copy", "memory.image", "peak.int", "latency.launch"
    ]
    box.rows(*(f"--bench={name}" for name in names), "--size", 67, "--case", "poisson2d", "--case",
             "pinned", "--case", "int64", status=1)
    folders = report(box)
    assert len(folders) == len(names)
    for folder in folders:
        assert_tells_apart(box, folder, 1)


@pytest.mark.large
@pytest.mark.parametrize("probe, fault", [(["probe.printf", "--case", "scalars"], "drop launch"),
                                          (["probe.binary"], "error load-binary"),
                                          (["probe.indexing", "--case", "3d"], "wrong verify"),
                                          (["probe.images", "--case", "linear"], "drop launch"),
                                          (["probe.images", "--case", "store"], "drop launch"),
                                          (["probe.sub-buffers"], "drop launch"),
                                          (["probe.link"], "drop launch")])
def test_a_probe(box, probe, fault):
    box.add_faulty("bad", fault)
    box.check_undiagnosed("--bench", *probe)
    assert_tells_apart(box, *report(box), 1)


@pytest.mark.large
def test_each_rectangular_copy(box):
    box.add_faulty("bad", "drop launch")
    box.check_undiagnosed("--bench", "probe.rectangles")
    folders = report(box)
    assert len(folders) == 3
    for folder in folders:
        assert_tells_apart(box, folder, 1)


def test_a_fault_that_needs_the_kernel_before(box):
    box.add_quick("bad", "crash launch kernel=second previous=between")
    box.check("--kernel", box.write("pair.cl", PAIR))
    folder, = report(box)
    assert_tells_apart(box, folder, -signal.SIGSEGV)
    assert "libbad.so" in (folder / "backtrace.log").read_text()
    assert "last words before the crash" in (folder / "driver.log").read_text()


@pytest.mark.large
@pytest.mark.parametrize("kind, place, shape", [
    ("3d", "(int4) (0, 0, 1, 0)", "image_depth 2"),
    ("1d_array", "(int2) (0, 1)", "image_array_size 2"),
    ("2d_array", "(int4) (0, 0, 1, 0)", "image_array_size 2")])
def test_a_users_image(box, kind, place, shape):
    box.add_faulty("bad", "drop launch")
    image = f"type {kind} {shape} image_channel_order RGBA"
    text = kernel(f"write_imageui(out, {place}, read_imageui(in, {place}) + 1);",
                  f"arg_in: 0 image uint4 0 0 0 0 1 2 3 4 {image}\n"
                  f"arg_in: 1 image uint4 repeat 0 {image}\n"
                  f"arg_out: 1 image uint4 0 0 0 0 2 3 4 5 {image}",
                  arguments=f"read_only image{kind}_t in, write_only image{kind}_t out")
    box.check_undiagnosed("--kernel", box.write("image.cl", text))
    assert_tells_apart(box, *report(box), 1)


@pytest.mark.large
def test_an_image_of_a_buffer(box):
    box.add_faulty("bad", "drop launch")
    box.check_undiagnosed("--bench", "vector.triad", "--precision", "fp32", "--size", 100,
                          "--profile", "lanes-images")
    assert_tells_apart(box, *report(box), 1)


def test_a_crash_that_needs_the_binary_to_be_asked_for(box):
    box.add_faulty("bad", "crash save-binary")
    box.check_undiagnosed("--kernel", box.write("plain.cl", "kernel void k(void) {}"))
    assert_tells_apart(box, *report(box), -signal.SIGSEGV)


@pytest.mark.large
def test_rusticls_own_faults(box):
    if not (SYSTEM_VENDORS / "rusticl.icd").exists():
        pytest.skip("this Mesa has no rusticl.icd")
    box.add_system_sdk("rusticl")
    if not box.listing()["contexts"][0]["driver"].startswith("22."):
        pytest.skip("these faults are known only of Mesa 22")
    box.check_undiagnosed("--bench", "probe.long-loop", "--bench", "probe.struct")
    wrong, crash = report(box)
    assert_tells_apart(box, wrong, 1, system_library("rusticl"))
    assert_tells_apart(box, crash, -signal.SIGSEGV, system_library("rusticl"))


def use_own_cache(box):
    """Returns where large inputs then go. The faulty SDK still shares what it compiles."""
    box.env["XDG_CACHE_HOME"] = str(box.folder / "cache")
    return box.folder / "cache/clarena/inputs"


@pytest.mark.large
def test_a_large_input_is_kept_outside_the_run_file_and_missed_elsewhere(box):
    store = use_own_cache(box)
    box.add_faulty("bad", "wrong verify")
    box.rows("--bench", "sparse.csr", "--case", "poisson2d", "--size", "512Ki", "--rounds", 1,
             status=1)
    assert box.run_file().stat().st_size < 200_000
    folder, = report(box)
    assert sum(path.stat().st_size for path in folder.glob("data-*")) > 16 << 20
    assert "zeros" not in (folder / "report.md").read_text()
    assert_tells_apart(box, folder, 1)

    max(store.iterdir(), key=lambda path: path.stat().st_size).write_text("damaged")
    folder, = report(box, None, "--no-run")
    assert "The input is missing, so it runs on zeros" in (folder / "report.md").read_text()
    assert not list(folder.glob("data-*"))


LARGE = kernel("*out = in[4999999];",
               "arg_in: 0 buffer int[5000000] repeat 7\narg_out: 1 buffer int[1] 7",
               arguments="global int *in, global int *out")


def test_a_users_large_input_is_kept_only_after_a_failure_and_old_ones_make_room(box):
    store = use_own_cache(box)
    path = box.write("large.cl", LARGE)
    box.add_quick("bad")
    box.check("--kernel", path, "--output", "passed.jsonl", status=0)
    assert not store.exists()

    old = box.write(store / "old", "")
    os.truncate(old, 2 << 30)
    os.utime(old, (0, 0))
    box.add_quick("bad", f"crash launch once={box.folder}/once")
    box.check_undiagnosed("--kernel", path)
    folder, = report(box, None, "--no-run")
    assert b"\7\0\0\0" * 5_000_000 in [path.read_bytes() for path in folder.glob("data-*")]
    assert not old.exists()


def test_nothing_names_the_user_and_all_text_stays_text(box):
    user, host = getpass.getuser(), socket.gethostname()
    box.add_quick("bad", "crash launch", 'set name ");exit(7);/*??/ <b>|@x')
    text = kernel(f"int {user} = 1; *out = {user}; /* by {user}@{host} in {box.folder}/x */",
                  f"name: ../{user} `*x*`\narg_out: 0 buffer int[1] 1",
                  config=f"build_options: -I {box.folder}")
    box.check("--kernel", box.write("k.cl", text), "--env", f"NOTE=/home/someone/{host}")
    folder, = report(box)
    assert folder.parent == box.folder / "reports" and user not in folder.name
    for path in folder.iterdir():
        contents = path.read_text(errors="replace").replace(f"int {user} = 1; *out = {user};", "")
        assert not [word
                    for word in (user, host, str(box.folder), "someone") if word in contents], path
    assert '| ");exit(7);/\\*??/ &#60;b&#62;\\|&#64;x |' in (folder / "report.md").read_text()
    assert_tells_apart(box, folder, -signal.SIGSEGV)
    assert report(box) == [folder.with_name(folder.name + "-2")]


def test_a_failed_build_comes_with_its_log_source_and_options(box):
    box.add_faulty("bad", "set options -Dget_global_id=+")
    box.check("--kernel", box.write("count.cl", COUNT))
    folder, = report(box)
    assert (folder / "kernel.cl").read_text() == COUNT and "error" in (folder /
                                                                       "build.log").read_text()
    assert "    -D N=6" in (folder / "report.md").read_text()


def test_a_report_shows_each_kernel_of_a_failed_operation(box):
    box.add_quick("bad", "crash launch kernel=dot_parts")
    box.cli("run", "--bench", "vector.dot", "--precision", "fp32", "--size", 64, status=1)
    folder, = report(box)
    head = (folder / "report.md").read_text().partition("## Where it fails")[0]
    assert re.findall(r"KERNEL (\w+)", head) == ["dot_parts", "dot_total"]


def test_a_card_whose_device_name_is_a_code_is_named(box):
    run = (box.source / "tests/fixtures/check-format-1.jsonl").read_text()
    named = box.write("run.jsonl", run.replace('"board":""', '"board":"Radeon RX 9070 XT"'))
    text = (report(box, named, "--no-run")[0] / "report.md").read_text()
    assert "| Card | Radeon RX 9070 XT |" in text


def test_stored_runs_of_each_kind(box):
    fixtures = box.source / "tests/fixtures"
    assert "holds no record" in (report(box, fixtures / "run-format-1.jsonl")[0] /
                                 "report.md").read_text()
    assert reproduce(box,
                     report(box, fixtures / "check-format-1.jsonl")[0], system_library("pocl")) == 0
    row, = parse_csv(
        box.cli("export", fixtures / "check-format-1.jsonl", "--bench", "probe", "--csv",
                "-").stdout)
    assert "passes with -DTURNS=60000" in row["detail"]


COPY = "--bench", "vector.copy", "--size", 1000


@pytest.mark.parametrize("later, words", [([], "and passed"), (["error launch"], "another way")])
def test_a_reproducer_that_does_not_show_the_fault_is_not_said_to(box, later, words):
    box.add_faulty("bad", "crash launch")
    box.rows(*COPY, status=1)
    box.add_faulty("bad", *later)
    assert re.match(f"Did not reproduce.*{words}", trial(box))


def test_a_reproducer_needs_the_same_sdk_and_a_compiler(box):
    box.add_faulty("bad", "crash launch")
    box.rows(*COPY, status=1)
    assert "request" in trial(box, None, "--no-run")
    icd = (box.vendors / "bad.icd").rename(box.folder / "bad.icd")
    assert "SDK was not found here" in trial(box)
    assert trial(box, None, "--icd", icd).startswith("Reproduced")
    box.add_faulty("bad", "crash launch", "set driver 99")
    assert "another version" in trial(box)
    box.add_faulty("bad", "crash launch")
    box.env["PATH"] = str(box.folder)
    assert "no C compiler" in trial(box)


def test_a_run_from_elsewhere_is_run_only_on_request_and_sets_no_variable(box):
    box.add_faulty("bad", "crash launch")
    box.rows(*COPY, "--env", "POCL_EXTRA_BUILD_FLAGS=-w", status=1)
    forged = box.write("forged", box.run_file().read_text().replace("FLAGS=-w", "FLAGS=-x"))
    assert "not known to have been recorded by this user" in trial(box, forged)
    assert trial(box, forged, "--run").startswith("Reproduced")


def test_a_hang_on_a_gpu_is_not_run_again_unasked(box):
    box.add_faulty("bad", "set type gpu", f"hang context once={box.folder}/once")
    box.rows(*COPY, "--timeout", 2, status=1)
    assert "can freeze the desktop" in trial(box)
    assert trial(box, None, "--run").startswith("Did not reproduce")


def test_a_leak_is_reproduced(box):
    box.add_faulty("bad", "leak release-buffer", "set memory 3000000")
    box.rows("--bench", "vector.copy", "--size", 200000, "--size", 200001, status=1)
    assert trial(box).startswith("Reproduced")


@pytest.mark.large
@pytest.mark.parametrize("header", [True, False])
def test_a_crash_in_creating_a_kernel_is_reproduced(box, header):
    box.add_system_sdk("rusticl")
    if "Rusticl 22.3" not in box.cli("list").stdout:
        pytest.skip("the fault is one of Debian 12's Rusticl")
    source = (box.source / "src/benchmarks/generated/union-of-vector.cl").read_text()
    box.check("--kernel", box.write("union.cl", source if header else source.split("!*/")[1]))
    assert trial(box).startswith("Reproduced")
