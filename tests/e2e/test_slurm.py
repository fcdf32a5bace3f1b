"""--slurm, on a real cluster."""

import json
import os
import signal
import subprocess

import pytest

from sandbox import parse_csv, wait_for
from servers import Slurm

pytestmark = [pytest.mark.large,
              pytest.mark.skipif(os.geteuid() != 0, reason="a network namespace needs root")]
COPY = ["--bench", "vector.copy", "--size", 64]


@pytest.fixture(scope="module")
def cluster():
    cores = os.sched_getaffinity(0)
    servers = Slurm()
    servers.cores = len(cores)
    yield servers
    servers.close()


@pytest.fixture
def slurm(cluster, box):
    cluster.serve(box)
    yield cluster
    wait_for(lambda: not cluster.jobs() and not box.processes(), "the job to end")


def single_out(box, node, *faults):
    """Gives that node an SDK of the same name with faults, and returns the options for that."""
    box.add_faulty("pocl", *faults)
    (box.folder / "odd").mkdir()
    (box.vendors / "pocl.icd").rename(box.folder / "odd/pocl.icd")
    box.add_pocl()
    prolog = box.write("prolog", f'#!/bin/sh\n[ "$SLURMD_NODENAME" != {node} ] || '
                       f'echo export OCL_ICD_VENDORS={box.folder}/odd\n')
    prolog.chmod(0o755)
    return f"--task-prolog={prolog}"


def test_each_node_runs_with_all_its_cores_and_the_odd_one_leads(box, slurm):
    odd = single_out(box, "n2", "crash launch kernel=copy")
    matrix = box.write("m.mtx", "%%MatrixMarket matrix coordinate real general\n9999 9999 9999\n"
                       + "".join(f"{i} {i} 2\n" for i in range(1, 10000)))
    text = box.cli("run", "--slurm", f"--nodes 3 {odd}", *COPY, "--bench", "sparse.csr", "--matrix",
                   matrix, "--output", "run", "--csv", "r.csv", status=1).stdout
    assert "The odd host out: n2." in text
    assert [(row["host"], row["status"]) for row in parse_csv((box.folder / "r.csv").read_text())
            ] == [("n1", "ok"), ("n2", "crashed"), ("n3", "ok"), *((n, "ok") for n in Slurm.NODES)]
    header = json.loads((box.folder / "run").read_text().partition("\n")[0])
    assert [remote["host"]["cores"] for remote in header["system"]["remotes"]] == [
        slurm.cores] * 3


@pytest.mark.parametrize("options, given", [
    ("", "0,1"), ("--cpus-per-task 1", "0,1"), ("--gpus 4", "0,1"), ("--gpus-per-node 1", "0"),
    ("--gres none", "")])
def test_a_node_gets_all_its_gpus_unless_the_options_choose(box, slurm, options, given):
    box.add_pocl()
    result = box.cli("check", "--slurm", f"--nodes 2 --exclude n3 {options}", *COPY, "--output",
                     "run")
    system = json.loads((box.folder / "run").read_text().partition("\n")[0])["system"]
    assert [dict(setting.split("=", 1) for setting in sdk.get("environment", [])).get(
        "CUDA_VISIBLE_DEVICES", "") for sdk in system["sdks"]] == [given] * 2
    assert {remote["host"]["cores"] for remote in system["remotes"]} == {
        1 if "cpus" in options else slurm.cores}
    assert "No GPU was tested on n1, n2:" in result.stdout


def test_a_node_that_slurm_gives_up_costs_only_itself(box, slurm):
    gate = box.write("gate", "")
    box.add_faulty("pocl", *[f"slow finish while={gate}"] * 5)
    process = box.start("run", "--slurm", "-N3", *COPY, "--csv", "-", "--timeout", 5)
    assert any(line.startswith("Measuring n3") for line in process.stderr)
    slurm.run("scontrol", "update", "nodename=n3", "state=down", "reason=frozen")
    try:
        wait_for(lambda: "n3" not in slurm.run("squeue", "-h", "-o", "%N"), "n3 to go")
        gate.unlink()
        table = process.communicate(timeout=60)[0]
    finally:
        slurm.run("scontrol", "update", "nodename=n3", "state=resume")
    assert process.returncode == 2
    assert [row["host"] for row in parse_csv(table) if row["status"] == "ok"] == ["n1", "n2"]


def test_the_other_nodes_idle_if_one_is_chosen(box, slurm):
    box.add_faulty("pocl", *["slow context"] * 15)
    rows = box.rows("--slurm", "-N2", "--context", "n2:pocl", *COPY)
    assert [(row["host"], row["status"]) for row in rows] == [("n2", "ok")]


def test_the_wait_in_the_queue_is_shown_and_is_no_timeout(box, slurm):
    box.add_pocl()
    process = box.start("list", "--slurm", "--nodes 2 --hold", "--timeout", 3, "--json")
    assert any("Waiting in Slurm’s queue, for 8 s" in line for line in process.stderr)
    slurm.run("scontrol", "release", "name=clarena")
    listing = json.loads(process.communicate(timeout=60)[0])
    assert [context["host"] for context in listing["contexts"]] == ["n1", "n2"]


@pytest.mark.parametrize("options, state", [("--hold", "PENDING"), ("--nodes 2", "RUNNING")])
def test_ctrl_c_cancels_the_job(box, slurm, options, state):
    box.add_faulty("pocl", "hang launch")
    process = box.start("run", "--slurm", options, *COPY, start_new_session=True)
    assert any(line.startswith(("Waiting", "Measuring")) for line in process.stderr)
    assert slurm.jobs() == [state]
    os.killpg(process.pid, signal.SIGINT)
    process.communicate(timeout=20)
    assert process.returncode == 130
    wait_for(lambda: not slurm.jobs(), "the job to go", seconds=10)


def test_a_node_that_dies_is_resumed_alone(box, slurm):
    gate = box.write("gate", "")
    odd = single_out(box, "n3", f"hang launch while={gate}")
    process = box.start("run", "--slurm", f"-N3 {odd}", *COPY, "--output", "run")
    assert any(line.startswith("Measuring n3") for line in process.stderr)
    for pid in box.processes():
        if subprocess.getoutput(f"ps -o args= {pid}").endswith("serve --task 3"):
            os.kill(pid, signal.SIGKILL)
    said = process.communicate(timeout=25)[1]
    assert process.returncode == 2 and "n3: The connection was lost" in said
    gate.unlink()
    result = box.cli("run", "--resume", "run", "--csv", "-")
    assert "Measuring n3" in result.stderr and "n1" not in result.stderr
    assert [(row["host"], row["status"]) for row in parse_csv(result.stdout)] == [
        (node, "ok") for node in Slurm.NODES]


@pytest.mark.parametrize("options, words", [
    ("--partition none", "No job was started. srun: error"), ("--nodes '2", "as one argument"),
    ("hostname", "as one argument")])
def test_options_that_give_no_job_are_explained(box, slurm, options, words):
    assert words in box.cli("run", "--slurm", options, status=2).stderr
