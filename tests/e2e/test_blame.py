"""An SDK is blamed, or excused, only on the evidence of a control."""

import os
import resource

import pytest

from sandbox import parse_csv, system_library, wait_for

COPY = "--bench", "vector.copy", "--size", 1000
ONE = *COPY, "--precision", "fp32"
PAGES = "--bench", "vector.copy", "--size", 10000, "--precision", "fp32"


def outline(rows):
    return [(row["benchmark"], row["status"]) for row in rows]


def run_limited(box, kind, limit, *arguments, status=2):
    """The output and the messages."""
    process = box.start(*arguments, preexec_fn=lambda: resource.setrlimit(kind, (limit, limit)))
    output, messages = process.communicate(timeout=200)
    assert process.returncode == status, output + messages
    return output, messages


@pytest.mark.parametrize("command, faults, given, culprit", [
    ("run", [], ["--build-options=-w -cl-fast-relaxd-math"], "“-cl-fast-relaxd-math” in --build"),
    ("check", [], ["--build-options=-D realv=+ -w"], "“-D realv=+” in --build-options"),
    ("run", [], ["--env", "A=1", "--env", "POCL_EXTRA_BUILD_FLAGS=-x"],
     "“POCL_EXTRA_BUILD_FLAGS=-x” in --env"),
    ("check", ["wrong verify options=relaxed"], ["--build-options=-cl-fast-relaxed-math"],
     "“-cl-fast-relaxed-math”"),
    ("check", ["crash launch options=-Dcopy"], ["--build-options=-Dcopy=copy"], "“-Dcopy=copy”"),
])
def test_a_bad_setting_is_the_users_fault(box, command, faults, given, culprit):
    box.add_faulty("sdk", *faults)
    result = box.cli(command, *ONE, "--size", 2000, *given, "--csv", "-", status=2)
    assert f"It fails because of {culprit}" in result.stderr
    assert outline(parse_csv(result.stdout)) == [("vector.copy", "skipped")] * 2


def test_an_exported_variable_gets_a_control_too(box):
    box.add_pocl()
    box.env["POCL_EXTRA_BUILD_FLAGS"] = "-x"
    row, = box.rows(*COPY, status=2)
    assert row["status"] == "skipped" and "“POCL_EXTRA_BUILD_FLAGS=-x”" in row["detail"]


def test_a_variable_that_breaks_discovery_is_the_users_fault(box):
    box.add_faulty("sdk", "crash enumerate cache=mark", own_cache=True)
    setting = f"POCL_CACHE_DIR={box.write('elsewhere/mark', '').parent}"
    row, = box.rows(*COPY, "--env", "A=1", "--env", setting, status=2)
    assert outline([row]) == [("discover", "skipped")] and f"“{setting}” in" in row["detail"]


@pytest.mark.parametrize("fault, option, status", [
    ("crash build", "-cl-mad-enable", "crashed"), ("crash launch", "-DUNUSED=1", "crashed"),
    ("wrong verify", "-cl-opt-disable", "wrong")])
def test_failing_on_a_valid_option_is_the_sdks_fault(box, fault, option, status):
    box.add_quick("bad", f"{fault} options={option}")
    row, = box.rows(*COPY, f"--build-options={option}", status=1)
    assert row["status"] == status and f"only with “{option}” in" in row["detail"]


@pytest.mark.parametrize("when", ["", "once={}/once", "every=2:{}/count"])
def test_a_setting_is_not_blamed_for_what_fails_without_it(box, when):
    box.add_quick("bad", f"error build code=-11 {when.format(box.folder)}".strip())
    row, = box.rows(*COPY, "--build-options=-cl-mad-enable", "--env", "A=1", "--no-cache", status=1)
    assert row["status"] == "build-failed" and "without" not in row["detail"]


@pytest.mark.parametrize("kind, mebibytes, command, words", [
    (resource.RLIMIT_AS, 120, ["list"], "122880 KiB of virtual memory (ulimit -v)"),
    (resource.RLIMIT_AS, 250, ["check", *ONE], "(ulimit -v)"),
    (resource.RLIMIT_AS, 400, ["run", *COPY, "--no-cache"], "(ulimit -v)"),
    (resource.RLIMIT_DATA, 60, ["run", *COPY], "(ulimit -d)")])
def test_a_low_limit_is_named(box, kind, mebibytes, command, words):
    box.add_pocl()
    output, messages = run_limited(box, kind, mebibytes << 20, *command)
    assert words in messages and "leaves the SDK too little room" in messages


def test_a_low_limit_on_open_files_is_named(box):
    box.add_faulty("sdk", "error build code=-11")
    assert "30 open files" in run_limited(box, resource.RLIMIT_NOFILE, 30, "run", *COPY)[1]


def test_a_generous_limit_excuses_nothing(box):
    box.add_faulty("bad", "crash launch")
    output, _ = run_limited(box, resource.RLIMIT_AS, (4 + os.cpu_count()) << 30, "run", *COPY,
                            "--csv", "-", status=1)
    assert outline(parse_csv(output)) == [("vector.copy", "crashed")]


def test_a_crash_in_our_own_code_has_no_known_cause_without_another_sdk(box):
    box.add_faulty("bad", "trap read")
    for command in "run", "check":
        row, = parse_csv(box.cli(command, *PAGES, "--csv", "-", status=2).stdout)
        assert row["status"] == "skipped" and "cause of this crash is not known" in row["detail"]


def test_a_crash_in_our_own_code_under_one_sdk_only_is_its_fault(box):
    box.add_faulty("bad", "trap read")
    box.add_faulty("good")
    row, = box.rows(*PAGES, "--context", "bad", status=1)
    assert row["status"] == "crashed" and "The SDK damages the memory" in row["detail"]


def test_a_crash_in_our_own_code_under_two_sdks_is_neithers_fault(box):
    for name in "one", "two":
        box.add_faulty(name, "trap read")
    row, = box.rows(*PAGES, "--context", "one", status=2)
    assert row["status"] == "skipped" and "probably a fault of Clarena" in row["detail"]


@pytest.mark.parametrize("command", ["run", "check"])
def test_a_leak_on_the_device_is_named_and_costs_no_figure(box, command):
    box.add_faulty("bad", "leak release-buffer", "set memory 3000000")
    sizes = [f"--size={size}" for size in (200000, 200001, 200002)]
    *figures, leak = parse_csv(
        box.cli(command, "--bench", "vector.copy", "--precision", "fp32", *sizes, "--csv", "-",
                status=1).stdout)
    assert outline(figures) == [("vector.copy", "ok")] * 3
    assert outline([leak]) == [("release", "error")] and "The SDK leaks memory" in leak["detail"]


def test_memory_that_was_short_for_a_moment_is_no_leak(box):
    box.add_faulty("sdk", f"error allocate code=-4 bytes=8000 kernel=copy once={box.folder}/once")
    assert outline(box.rows(*COPY, "--size", 2000)) == [("vector.copy", "ok")] * 2


@pytest.mark.parametrize("faults, expected", [(["leak release-buffer"], [("release", "error")]),
                                              ([], [])])
def test_a_kill_late_in_a_workers_life_is_a_leak_if_the_worker_grows(box, faults, expected):
    box.add_faulty("sdk", f"kill allocate bytes=16000000 kernel=copy once={box.folder}/once",
                   *faults)
    rows = box.check(*ONE, "--size", "4Mi", status=len(expected))
    assert outline(rows) == [("vector.copy", "ok")] * 2 + expected
    assert all("Its process grows by" in row["detail"] for row in rows[2:])


def test_a_leak_that_makes_a_size_too_large_is_named(box):
    box.add_faulty("bad", "leak release-buffer")
    box.env["POCL_MAX_PTHREAD_COUNT"] = "2"
    sizes = [f"--size={(16 << 20) + i}" for i in range(6)]
    output, _ = run_limited(box, resource.RLIMIT_AS, 1000 << 20, "check", *ONE, *sizes, "--csv",
                            "-", status=1)
    assert outline(parse_csv(output)) == [("vector.copy", "ok")] * 7 + [("release", "error")]


@pytest.mark.parametrize("fault", ["set name another", "crash load", "error context",
                                   "vanish launch"])
def test_a_device_that_goes_keeps_its_rounds(box, fault):
    box.add_faulty("sdk")
    process = box.start("run", *COPY, "--rounds", 1000, "--output", "run", "--csv", "-")
    run = box.folder / "run"
    wait_for(lambda: run.exists() and '"samples"' in run.read_text(), "a round")
    box.write("changed", f"{system_library('pocl')}\n{fault}\n").replace(
        box.folder / "libsdk.so.faults")
    figure, loss = parse_csv(process.communicate(timeout=200)[0])
    assert process.returncode == 1 and figure["status"] == "ok" and figure["value"]
    assert loss["benchmark"] == "discover" and "opened earlier in this run" in loss["detail"]
