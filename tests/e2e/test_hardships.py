"""A machine that lets Clarena down: no room, no home, no reader, no peace."""

import json
import os
import shutil
import signal
import subprocess
import time

import pytest

from runs import FIXTURE
from sandbox import parse_csv, wait_for

COPY = "run", "--bench", "vector.copy", "--size", 64, "--size", 128


def run_in_shell(box, script, *arguments, prefix=()):
    """The script finds the command in "$@"."""
    return subprocess.run([*prefix, "sh", "-c", script, "sh", box.cli_path, *map(str, arguments)],
                          env=box.env, cwd=box.folder, capture_output=True, text=True)


def run_in_namespace(box, script, *arguments):
    """As root of a private set of mounts."""
    prefix = "unshare", "--map-root-user", "--mount", "--uts"
    if run_in_shell(box, "mount -t tmpfs none tmp", prefix=prefix).returncode != 0:
        pytest.skip("this machine allows no private mounts")
    return run_in_shell(box, script, *arguments, prefix=prefix)


def stored_statuses(box):
    path, = box.folder.glob("tmp/clarena-*.jsonl")
    return [row["status"] for row in parse_csv(box.cli("export", path, "--csv", "-").stdout)]


@pytest.mark.large
@pytest.mark.parametrize("options, words", [("ro", "Read-only file system"),
                                            ("size=28k", "No space left on device")])
def test_without_a_home_to_write_in_the_run_moves_to_a_temporary_file(box, options, words):
    box.add_pocl()
    (box.folder / "home").mkdir()
    box.env.update({f"XDG_{kind}_HOME": str(box.folder / "home") for kind in ("CACHE", "DATA")})
    result = run_in_namespace(box, f'mount -t tmpfs -o {options} none home && "$@"', *COPY)
    assert result.returncode == 2 and words in result.stderr and "vector.copy" in result.stdout
    assert f"The run is stored in {box.folder}/tmp/clarena-" in result.stderr
    assert stored_statuses(box) == ["ok", "ok"]


def test_a_disk_that_fills_up_under_the_compiler_is_not_the_fault_of_the_sdk(box):
    box.add_faulty("sdk", "fill build", own_cache=True)
    (box.folder / "small").mkdir()
    box.env["XDG_CACHE_HOME"] = str(box.folder / "small")
    result = run_in_namespace(box, 'mount -t tmpfs -o size=8m none small && "$@"', *COPY,
                              "--csv", "-")
    assert result.returncode == 2 and "There is no room left in" in result.stderr
    assert [row["status"] for row in parse_csv(result.stdout)] == ["skipped", "ok"]


@pytest.mark.large
@pytest.mark.parametrize("folders, options", [("cache", []), ("tmp", ["--no-cache"]),
                                              ("cache tmp", [])])
def test_a_folder_mounted_noexec_is_left_for_another(box, folders, options):
    box.add_pocl()
    (box.folder / "cache").mkdir()
    box.env["XDG_CACHE_HOME"] = str(box.folder / "cache")
    result = run_in_namespace(
        box, f'for name in {folders}; do mount -t tmpfs -o noexec none $name; done; "$@"', *COPY,
        *options, "--csv", "-")
    assert [(row["status"], row["detail"]) for row in parse_csv(result.stdout)] == [("ok", "")] * 2


def test_with_every_folder_mounted_noexec_it_says_so(box):
    box.add_pocl()
    box.env["XDG_CACHE_HOME"] = str(box.folder / "tmp")
    result = run_in_namespace(
        box, 'for name in /tmp /var/tmp; do mount --rbind $name $name; done; '
        'mount --bind "${1%/src/*}" "${1%/src/*}"; mount -t tmpfs -o noexec none "$TMPDIR"; '
        'for name in /tmp /var/tmp; do mount -o remount,bind,noexec $name; done; "$@"', *COPY)
    assert result.returncode == 2 and "which is mounted noexec" in result.stderr


def test_with_no_room_anywhere_it_says_so(box):
    box.add_pocl()
    result = run_in_shell(box, 'ulimit -f 8 && "$@"', *COPY)
    assert result.returncode == 2 and "File too large" in result.stderr


@pytest.mark.parametrize("script, words", [('"$@" >&-', "Bad file descriptor"),
                                           ('"$@" >/dev/full', "No space left"),
                                           ('{ "$@"; echo "status $?" >&2; } | true; exit 2',
                                            "Broken pipe\nstatus 2"),
                                           ('"$@" >&- 2>&-', "")])
def test_output_that_goes_nowhere_costs_no_measurement(box, script, words):
    box.add_pocl()
    result = run_in_shell(box, script, *COPY)
    assert result.returncode == 2 and words in result.stderr
    assert [row["status"] for row in parse_csv(
        box.cli("export", box.run_file(), "--csv", "-").stdout)] == ["ok", "ok"]


def test_an_export_to_standard_output_by_name_keeps_what_is_there(box):
    box.write("log", "earlier\n")
    run_in_shell(box, '"$@" >>log', "export", FIXTURE, "--csv", "/dev/stdout")
    assert (box.folder / "log").read_text() == "earlier\n" + box.cli(
        "export", FIXTURE, "--csv", "-").stdout


def test_a_file_that_cannot_be_replaced_is_refused_before_the_run(box):
    box.add_pocl()
    for name in "fixed/out.csv", "loose":
        box.write(name, "")
    result = run_in_namespace(box, "mount --bind -o ro fixed fixed && "
                              'mount --bind loose fixed/out.csv && "$@"', *COPY,
                              "--csv", "fixed/out.csv")
    assert result.returncode == 2 and "fixed: Read-only" in result.stderr and not result.stdout


@pytest.mark.large
def test_a_suspended_job_is_no_hang(box):
    box.add_faulty("sdk")
    box.cli(*COPY)
    box.add_faulty("sdk", f"slow launch every=1:{box.folder}/launches")
    process = box.start(*COPY, "--timeout", 3)
    wait_for((box.folder / "launches").exists, "a launch")
    for action, pause in (signal.SIGSTOP, 2), (signal.SIGCONT, 0.3):
        for pid in process.pid, *box.workers():
            os.kill(pid, action)
            time.sleep(pause)
    assert process.wait() == 0, process.communicate()


def test_a_damaged_run_can_be_salvaged(box):
    lines = FIXTURE.read_text().splitlines(keepends=True)
    box.write("run", "".join([lines[0], "\0\0\0\n", '{"type":"attempt","size":"x"}\n', *lines[1:]]))
    assert "--salvage" in box.cli("export", "run", "--csv", "-", status=2).stderr
    result = box.cli("export", "run", "--csv", "-", "--salvage")
    assert "run: line 2: " in result.stderr
    assert result.stdout == box.cli("export", FIXTURE, "--csv", "-").stdout


@pytest.mark.parametrize("line, words", [
    ('{"a":' + "[" * 10 ** 5, "nested more than 32"),
    ('{"a":[' + "1," * 10 ** 7 + "1]}", "more than 2000000 values"),
    (json.dumps({"type": "run", "format": 1, "plan": {"cases": [""] * 10 ** 5}}), "than 20000"),
    (json.dumps({"type": "run", "format": 1, "system": {"sdks": [{}] * 2000}}), "limit of 1024"),
], ids=["depth", "values", "names", "sdks"])
def test_a_run_file_beyond_the_limits_is_refused(box, line, words):
    assert words in box.cli("export", box.write("run", line + "\n"), "--csv", "-", status=2).stderr


def test_huge_files_are_refused_unread(box):
    for path in box.write("run", FIXTURE.read_text()), box.write("config/clarena/tuning.json", ""):
        os.truncate(path, 1 << 33)
    assert "may have 1024 MiB" in box.cli("export", "run", "--csv", "-", status=2).stderr
    assert "at most 16 MiB" in box.cli("tune", "--show", status=2).stderr


@pytest.mark.large
def test_two_instances_warn_and_never_share_a_run_file(box):
    box.add_pocl()
    endless = *COPY, "--rounds", 10000, "--csv", "-"
    instances = [box.start(*endless, "--output", "shared")]
    try:
        instances[0].stderr.readline()
        assert "still going" in box.cli(*COPY, "--output", "shared", status=2).stderr
        instances.append(box.start(*endless))
        for instance in instances:
            wait_for(lambda: "another Clarena" in instance.stderr.readline(), "the warning")
            # One line is for the round that has just begun, and the next shows that it is over.
            for _ in range(2):
                instance.stderr.readline()
    finally:
        for instance in instances:
            instance.terminate()
        printed = [instance.communicate()[0] for instance in instances]
    assert all("contended" in parse_csv(text)[0]["flags"] for text in printed)
    assert "contended" not in box.cli(*COPY, "--csv", "-").stdout


@pytest.mark.large
def test_hosts_that_share_a_home_share_no_cache(box):
    box.add_pocl()
    box.env["XDG_CACHE_HOME"] = str(box.folder / "cache")
    result = run_in_namespace(
        box, 'for host in ant bee; do hostname $host && "$@" || exit; done', *COPY, "--csv", "-")
    assert result.returncode == 0, result.stderr
    assert ",ant," in result.stdout and ",bee," in result.stdout
    for pattern in "cache/clarena/drivers/*", "cache/clarena/programs/*", "data/clarena/runs/*":
        assert len(list(box.folder.glob(pattern))) == 2


@pytest.mark.parametrize("line, folder, limit", [
    ("0::/job", "job", "memory.max"), ("4:memory:/job", "memory/job", "memory.limit_in_bytes")])
def test_a_memory_limit_of_the_cgroup_skips_what_exceeds_it(box, line, folder, limit):
    box.add_pocl()
    box.write(f"groups/{folder}/{limit}", f"{512 << 20}\n")
    box.write("fake/self/cgroup", f"{line}\n")
    shutil.copy("/proc/cpuinfo", box.folder / "fake")
    (box.folder / "fake/self/exe").symlink_to(box.cli_path)
    result = run_in_namespace(
        box, 'mount --bind groups /sys/fs/cgroup && mount --bind fake /proc && "$@"', "run",
        "--bench", "vector.copy", "--size", 64, "--size", "128Mi", "--csv", "-")
    assert [row["status"] for row in parse_csv(result.stdout)] == ["ok", "skipped"], result.stderr


def test_only_the_allowed_cores_are_counted_and_used(box):
    box.add_pocl()
    listing = json.loads(run_in_shell(box, f'taskset -c {min(os.sched_getaffinity(0))} "$@"',
                                      "list", "--json").stdout)
    assert listing["host"]["cores"] == listing["contexts"][0]["compute_units"] == 1


def test_the_choice_of_gpus_reaches_the_driver_and_the_record(box):
    box.add_faulty("sdk", f"hang launch once={box.folder}/hanging")
    box.env["CUDA_VISIBLE_DEVICES"] = "2,3"
    process = box.start(*COPY, "--csv", "-")
    wait_for((box.folder / "hanging").exists, "the launch")
    with open(f"/proc/{box.workers()[0]}/environ") as environment:
        variables = environment.read().split("\0")
    process.terminate()
    assert "CUDA_VISIBLE_DEVICES=2,3" in variables
    assert "CUDA_VISIBLE_DEVICES=2,3" in parse_csv(process.communicate()[0])[0]["environment"]
