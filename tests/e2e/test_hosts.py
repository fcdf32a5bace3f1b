"""--host, through a real sshd."""

import json
import os
import pty
import shlex
import signal
import subprocess
from collections import Counter

import numpy
import pytest

from sandbox import OCLGRIND, parse_csv, records, wait_for
from servers import find_ssh

COPY = ["--bench", "vector.copy", "--size", 64]
LONG = ["--bench", "vector.copy", "--size", "64,1k", "--rounds", 3]


def measured(path, host):
    return [record for record in records(path)
            if record.get("status") == "ok" and record["context"].startswith(f"{host}:")]


@pytest.fixture
def hosts(box, sshd):
    """Two hosts with PoCL. Nothing may be left on either."""
    both = [sshd.add_host(box, name) for name in ("ant", "elk")]
    for far in both:
        far.add_pocl()
    yield both
    for far in both:
        wait_for(lambda: not far.processes(), "the host's processes to end", seconds=15)
        assert not list((far.folder / "tmp").glob("clarena-??????"))
        assert not (far.folder / "data").exists()


def test_hosts_are_listed_with_their_own_sdks(box, hosts):
    hosts[1].add_faulty("extra")
    box.add_system_sdk("rusticl")
    listing = box.listing("--host", "elk", "--host", "ant")
    assert [(context["host"], context["id"]) for context in listing["contexts"]] == [
        ("ant", "pocl/cpu"), ("elk", "extra/cpu"), ("elk", "pocl/cpu")]
    assert [remote["name"] for remote in listing["remotes"]] == ["ant", "elk"]
    text = box.cli("list", "--host", "ant,elk", "--local").stdout
    assert text.index("rusticl/cpu") < text.index("ant · ") < text.index("elk · ") < text.index(
        "extra/cpu")


@pytest.mark.sanitized
@pytest.mark.parametrize("cut", [signal.SIGKILL,
                                 pytest.param(signal.SIGSTOP, marks=pytest.mark.large)])
def test_a_host_that_is_cut_off_is_resumed_into_one_whole_run(box, hosts, cut):
    gate = hosts[1].folder / "gate"
    hosts[1].add_faulty("pocl", f"slow launch while={gate}")
    path = box.folder / "run"
    process = box.start("run", "--host", "ant,elk", *LONG, "--timeout", 8, "--output", "run")
    wait_for(lambda: measured(path, "elk") or process.poll(), "a result")
    gate.touch()
    os.kill(find_ssh(box, "elk"), cut)
    text, said = process.communicate(timeout=120)
    assert process.returncode == 2 and "elk: The connection was lost" in said
    assert "The run is unfinished on elk." in text
    assert shlex.split(said.split("To finish it: ")[1]) == ["clarena-cli", "run", "--resume", "run"]
    before = records(path)
    assert {record["status"] for record in before if "status" in record} == {"ok"}
    assert len(measured(path, "ant")) == 6 > len(measured(path, "elk"))
    wait_for(lambda: not hosts[1].processes(), "the lost host to end its work", seconds=15)

    gate.unlink()
    (box.folder / "ant.pid").unlink()
    rows = box.rows("--resume", "run")
    assert not (box.folder / "ant.pid").exists()
    assert [(row["host"], row["context"], row["size"], row["rounds"]) for row in rows] == [
        (host, "pocl/cpu", size, "3") for size in ("64", "1000") for host in ("ant", "elk")]
    assert records(path)[:len(before)] == before and records(path)[-1] == {"type": "finished"}
    assert Counter(record["size"] for record in measured(path, "elk")) == {64: 3, 1000: 3}
    box.cli("export", "run", "--chart", "chart.pdf")
    chart = subprocess.check_output(["pdftotext", box.folder / "chart.pdf", "-"], text=True)
    assert "ant: " in chart and "elk: " in chart and "unfinished" not in chart


def test_a_host_whose_driver_has_changed_does_not_go_on(box, hosts):
    hosts[0].add_faulty("pocl")
    box.cli("run", "--host", "ant", *COPY, "--output", "run")
    header = box.write("run", json.dumps(records(box.folder / "run")[0]) + "\n").read_text()
    hosts[0].add_faulty("pocl", "set driver 99")
    said = box.cli("run", "--resume", "run", status=2).stderr
    assert "ant: It cannot go on with the run: the driver of pocl/cpu has changed" in said
    assert (box.folder / "run").read_text() == header + '{"type":"stopped"}\n'


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_ending_the_command_ends_the_work_on_the_host(box, hosts, ending):
    hosts[0].add_faulty("pocl", "hang launch")
    process = box.start("run", "--host", "ant", *COPY, "--output", "run")
    assert process.stderr.readline().startswith("Measuring ant:pocl/cpu")
    wait_for(hosts[0].workers, "a worker")
    process.send_signal(ending)
    process.communicate(timeout=20)
    if ending == signal.SIGINT:
        assert process.returncode == 130 and not hosts[0].processes()
        assert [record.get("status", record["type"]) for record in records(box.folder / "run")] == [
            "run", "cancelled", "stopped"]


@pytest.mark.sanitized
def test_matrices_and_kernels_with_their_data_are_sent_along(box, hosts):
    order = 30000
    matrix = box.write("big.mtx", "%%MatrixMarket matrix coordinate real general\n"
                       f"{order} {order} {order}\n"
                       + "".join(f"{i} {i} {i}\n" for i in range(1, order + 1)))
    rows = box.rows("--host", "ant,elk", "--matrix", matrix, "--bench", "sparse.csr")
    assert [(row["host"], row["case"], row["status"]) for row in rows] == [
        ("ant", "big", "ok"), ("elk", "big", "ok")]

    path = box.write("mine/kernels/add.cl", '/*!\n[test]\nkernel_name: add\nglobal_size: 4\n'
                     'arg_in: 0 buffer int[] file ../in.npy\n'
                     f'arg_out: 0 buffer int[] file {box.folder}/mine/out.npy\n!*/\n'
                     'kernel void add(global int *x) { x[get_global_id(0)]++; }\n')
    numpy.save(box.folder / "mine/in.npy", numpy.arange(4, dtype="int32"))
    numpy.save(box.folder / "mine/out.npy", numpy.arange(1, 5, dtype="int32"))
    # The hosts share this disk, so the files go once they have been read here.
    process = box.start("check", "--host", "ant", "--kernel", path, "--csv", "-", "--repeat", 2,
                        "--allow-read", "mine/in.npy", "--allow-read", "mine/out.npy")
    process.stderr.readline()
    (box.folder / "mine/in.npy").unlink()
    (box.folder / "mine/out.npy").unlink()
    row, = parse_csv(process.communicate()[0])
    assert (row["host"], row["status"], row["flags"]) == ("ant", "ok", "")


def test_a_crash_is_laid_at_the_door_of_its_own_host(box, hosts):
    box.add_pocl()
    hosts[1].add_faulty("pocl", "crash launch kernel=copy")
    text = box.cli("run", "--host", "ant,elk", "--local", *COPY, "--output", "run", status=1).stdout
    assert "The odd host out: elk." in text
    assert " on elk misbehaves in vector.copy" in text
    rows = parse_csv(box.cli("export", "run", "--csv", "-").stdout)
    assert [(row["host"], row["status"]) for row in rows] == [
        (os.uname().nodename, "ok"), ("ant", "ok"), ("elk", "crashed")]
    folder = box.folder / box.cli("report", "run", "--out", "out", "--no-run").stdout.strip()
    assert "elk" not in folder.name + (folder / "report.md").read_text()


@pytest.mark.large
def test_a_context_is_chosen_on_every_host_or_on_one(box, hosts):
    for far in hosts:
        far.add_faulty("extra")
    rows = box.rows("--host", "ant,elk", *COPY, "--context", "Extra", "--context", "elk:pocl/cpu")
    assert [(row["host"], row["sdk"]) for row in rows] == [
        ("ant", "extra"), ("elk", "extra"), ("elk", "pocl")]
    assert "Unknown context “cat:pocl”. Valid here: extra/cpu" in box.cli(
        "run", "--host", "ant,elk", "--context", "cat:pocl", status=2).stderr


@pytest.mark.large
def test_a_hunt_on_other_hosts_brings_its_kernel_back(box, hosts):
    hosts[0].add_faulty("pocl", real=OCLGRIND)
    hosts[1].add_faulty("pocl", "set options -Dcontinue=break", real=OCLGRIND)
    rows = parse_csv(box.cli("hunt", "--host", "ant,elk", "--duration", 0.001, "--seed", 1, "--out",
                             "out", "--csv", "-", status=1).stdout)
    assert {row["host"] for row in rows if row["status"] == "wrong"} == {"elk"}
    assert "ant" in {row["host"] for row in rows if row["case"] == "passed"}
    reduced, = box.folder.glob("out/*/reduced.cl")
    assert "continue;" in reduced.read_text()


@pytest.mark.large
def test_health_and_stress_name_their_hosts(box, hosts):
    hosts[1].add_faulty("pocl", "set memory 64000000", "flip launch after=3")
    hosts[0].add_faulty("pocl", "set memory 64000000")
    series = parse_csv(box.cli("stress", "--host", "ant,elk", "--bench", "stress.memory",
                               "--duration", 2, "--csv", "-", status=1).stdout)
    assert {row["host"] for row in series if row["value"]} == {"ant", "elk"}
    assert {(row["host"], row["context"]) for row in series if row["errors"] != "0"} == {
        ("elk", "pocl/cpu")}
    hosts[1].add_faulty("pocl", "crash launch")
    context, = json.loads(box.cli("health", "--host", "elk", "--json", status=1).stdout)["contexts"]
    assert (context["host"], context["id"], context["verdict"]) == ("elk", "pocl/cpu", "unknown")


@pytest.mark.parametrize("keys, words", [
    ({"host_key": "stranger"}, "Host key verification failed"),
    ({"host_key": None}, "Host key verification failed"),
    ({"user_key": "stranger"}, "Permission denied")], ids=["changed", "unknown", "refused"])
def test_a_host_that_ssh_refuses_costs_only_itself(box, sshd, hosts, keys, words):
    sshd.add_host(box, "cat", **keys).add_pocl()
    result = box.cli("run", "--host", "ant,cat", *COPY, "--csv", "r.csv", status=2)
    assert "cat: Cannot log in." in result.stderr and words in result.stderr
    assert "Nothing could be run on cat." in result.stdout
    assert [row["host"] for row in parse_csv((box.folder / "r.csv").read_text())] == ["ant"]


def test_ssh_asks_about_an_unknown_key_on_the_terminal(box, sshd):
    sshd.add_host(box, "cat", host_key=None).add_pocl()
    pid, terminal = pty.fork()
    if pid == 0:
        os.execve(box.cli_path, [box.cli_path, "list", "--host", "cat"], box.env)
    seen = b""
    for expected, answer in (b"(yes/no", b"yes\n"), (b"pocl/cpu", b""):
        while expected not in seen:
            seen += os.read(terminal, 4096)
        os.write(terminal, answer)
    assert os.waitpid(pid, 0)[1] == 0 and "ssh-ed25519" in (box.folder / "cat.known").read_text()
    os.close(terminal)


@pytest.mark.large
def test_a_host_with_another_version_is_offered_a_bundle(box, sshd):
    far = sshd.add_host(box, "cat", installed=False)
    far.add_pocl()
    said = box.cli("list", "--host", "cat", status=2).stderr
    assert "is not installed there" in said and "--copy-bundle" in said
    far.write(".local/bin/clarena-cli", "#!/bin/sh\necho clarena-cli 0.1.0\n").chmod(0o755)
    assert "says “clarena-cli 0.1.0”" in box.cli("run", "--host", "cat", status=2).stderr
    assert not (far.folder / "cache").exists()

    # To Clarena these are two hosts, which share a home.
    said = box.cli("list", "--host", "cat,ssh://cat", "--copy-bundle").stderr
    assert said.count("Copying Clarena to cat") == 2
    bundle, = (far.folder / "cache/clarena/bundles").iterdir()
    assert f"{bundle}/lib/libglib" in subprocess.check_output(["ldd", bundle / "clarena-worker"],
                                                              text=True)
    assert [row["status"] for row in box.rows("--host", "cat", "--bench", "transfer.read",
                                              "--case", "pinned", "--size", 4096)] == ["ok"]

    # A bundle that does not run here may be running on another host.
    (bundle / "clarena-cli").write_text("#!/bin/sh\necho GLIBC_2.99 not found\n")
    assert "pocl/cpu" in box.cli("list", "--host", "cat", "--copy-bundle").stdout
    assert "GLIBC" in (bundle / "clarena-cli").read_text()


@pytest.mark.parametrize("name", [
    "-oProxyCommand=touch ran", "-V", "me@-V", "ssh://-V", "a;touch ran", "$(touch ran)", "a b",
    "`id`", "a\nb", "a'b", "", "a,,b", "a/b", "\udcff"])
def test_a_name_that_could_be_an_option_or_a_command_reaches_no_program(box, name):
    box.env["CLARENA_SSH"] = "touch ran; :"
    assert "is not a host" in box.cli("list", f"--host={name}", status=2).stderr
    assert not (box.folder / "ran").exists()


def test_destinations_reach_the_replacement_for_ssh_as_they_are(box):
    box.env["CLARENA_SSH"] = "f() { echo \"$1\" >>seen; }; f"
    names = ["me@node1", "you@node1", "ssh://me@[::1]:2222", "nöde.example.org"]
    listing = box.listing(*(f"--host={name}" for name in names), status=2)
    assert sorted((box.folder / "seen").read_text().split()) == sorted(names)
    assert {remote["name"] for remote in listing["remotes"]} == {
        "node1", "you@node1", "[::1]:2222", "nöde.example.org"}


LIAR = """
import re, subprocess, sys
host = subprocess.Popen(["sh", "-c", sys.argv[-1]], stdout=subprocess.PIPE, text=True)
for line in host.stdout:
    print(re.sub(sys.argv[1], sys.argv[2], line) if sys.argv[3] == "bad" else line, end="",
          flush=True)
"""


@pytest.mark.large
@pytest.mark.parametrize("old, new, words", [
    ('"attempt","context":"pocl', '"attempt","context":"good:pocl', "no context “good:pocl/cpu”"),
    ('"progress","context":"pocl', '"progress","context":"x', "no context “x/cpu”"),
    ('"attempt",', '"attempt",,', "not valid JSON"),
    ('"attempt","context":"pocl/cpu"', '"attempt","context":5', "context"),
    ('"id":"pocl"', '"id":"2222:pocl"', "cannot be used"),
    ('"sdk":"pocl"', '"sdk":"other"', "cannot be used")])
def test_a_host_that_talks_nonsense_is_dropped_and_no_sdk_is_blamed(box, old, new, words):
    box.add_pocl()
    box.env["CLARENA_SSH"] = shlex.join(["python3", str(box.write("liar", LIAR)), old, new])
    result = box.cli("run", "--host", "good,bad", *COPY, "--csv", "-", status=2)
    assert "bad: It sent something that makes no sense" in result.stderr and words in result.stderr
    assert [(row["host"], row["status"]) for row in parse_csv(result.stdout)] == [("good", "ok")]


def test_what_a_host_says_cannot_steer_the_terminal(box):
    box.env["CLARENA_SSH"] = r"printf 'cla:1=1\ncla:1?\033[2Jarm \033]0;x\007\n'; sleep 1; :"
    assert "\033" not in (said := box.cli("list", "--host", "a", status=2).stderr)
    assert "Install clarena-cli for" in said
