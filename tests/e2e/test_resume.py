"""run --resume."""

import fcntl
import json
import shlex
import shutil
import signal
from collections import Counter

import pytest

from samples import kernel
from sandbox import parse_csv, records, wait_for

PLAN = ["--bench", "vector.copy", "--size", "64,1k", "--rounds", 3]
MATRIX = "%%MatrixMarket matrix coordinate real general\n2 2 2\n1 1 {}\n2 2 3\n"


def measured(path):
    return [record for record in records(path) if record.get("status") == "ok"]


def outline(rows):
    return [[row[key] for key in ("context", "benchmark", "case", "size", "status", "rounds")]
            for row in rows]


def cut(box, attempts=0, change=lambda header: None):
    """Makes the file "run" what a kill after so many attempts would have left."""
    header, *rest = records(box.folder / "run")
    change(header)
    return box.write("run", "".join(f"{json.dumps(line)}\n" for line in [header, *rest[:attempts]]))


@pytest.mark.parametrize("ending, after", [(signal.SIGKILL, 1), (signal.SIGINT, 3)])
def test_a_resumed_run_has_what_an_uninterrupted_one_has(box, ending, after):
    box.add_pocl()
    box.add_faulty("dead", "crash load")
    path = box.folder / "my  run"
    process = box.start("run", *PLAN, "--output", path.name)
    wait_for(lambda: len(measured(path)) >= after or process.poll(), "a result")
    process.send_signal(ending)
    said = process.communicate()[1]
    box.assert_no_workers()
    before = records(path)
    assert before[-1]["type"] != "finished"
    command = ["clarena-cli", "run", "--resume", path.name]
    if ending == signal.SIGINT:
        assert shlex.split(said.split("To finish it: ")[1]) == command
    else:
        path.write_text(path.read_text() + '{"type":"attem')

    rows = box.rows(*command[2:], status=1)
    assert sorted(outline(rows)) == [["dead", "discover", "", "", "crashed", ""], *(
        ["pocl/cpu", "vector.copy", "", size, "ok", "3"] for size in ("1000", "64"))]
    assert parse_csv(box.cli("export", path, "--csv", "-").stdout) == rows
    assert records(path)[:len(before)] == before and records(path)[-1] == {"type": "finished"}
    assert [record.get("context") for record in records(path)].count("dead") == 1
    assert Counter(record["size"] for record in measured(path)) == {64: 3, 1000: 3}
    assert "already finished" in box.cli(*command[1:], status=2).stderr


def test_the_plan_is_the_runs_own_and_its_matrices_are_named_again(box):
    box.add_faulty("given")
    (box.vendors / "given.icd").unlink()
    first, second = box.write("a.mtx", MATRIX.format(1)), box.write("b.mtx", MATRIX.format(2))
    whole = box.rows("--icd", "./libgiven.so", "--bench", "sparse.csr", "--matrix", first,
                     "--matrix", second, "--env", "POCL_MARK=a  b", "--output", "run")
    cut(box, 1)
    box.add_pocl()
    changed = box.write("new/b.mtx", MATRIX.format(5))
    for given, words in (([first], "needs the matrix b"),
                         ([first, changed], "matrix b has changed"),
                         ([first, second, box.write("c.mtx", MATRIX.format(7))], "more matrices")):
        options = [word for path in given for word in ("--matrix", path)]
        assert words in box.cli("run", "--resume", "run", *options, status=2).stderr
    rows = box.rows("--resume", "run", "--matrix", second, "--matrix", first)
    assert outline(rows) == outline(whole) and rows[0]["value"] == whole[0]["value"]
    assert "POCL_MARK=a  b" in rows[1]["environment"]


def test_a_run_that_cannot_go_on_says_why_and_is_left_alone(box):
    def refused(words, *options):
        before = path.read_bytes()
        assert words in box.cli("run", "--resume", "run", *options, status=2).stderr
        assert path.read_bytes() == before

    box.add_faulty("sdk")
    box.cli("run", "--bench", "vector.copy", "--size", 1, "--output", "run")
    path = cut(box)
    original = path.read_text()
    for change, words in (
            (lambda header: header["plan"].update(aim="check"), "only the command run makes"),
            (lambda header: header.update(version="0.0.1"), "begun by Clarena 0.0.1"),
            (lambda header: header["system"]["host"].update(name="ant"), "on the host ant"),
            (lambda header: header["system"]["host"].update(cores=999), "cores has changed")):
        cut(box, change=change)
        refused(words)
        path.write_text(original)
    for option in (["--rounds", 2], ["--size", 2], ["--no-cache"], ["--output", "other"],
                   ["--env", "A=1"]):
        refused(f"{option[0]} does not go with --resume", *option)
    refused("named twice", "--csv", "run")
    with path.open() as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        refused("still in progress")

    box.env["POCL_MARK"] = "1"
    refused("it now has POCL_MARK=1")
    del box.env["POCL_MARK"]
    box.add_faulty("sdk", "set driver 99")
    refused("the driver of sdk/cpu has changed")
    box.add_faulty("sdk", "set name Other")
    refused("the device of sdk/cpu has changed")
    box.add_pocl()
    shutil.move(box.vendors / "pocl.icd", box.vendors / "sdk.icd")
    refused("the library of sdk has changed")
    (box.vendors / "sdk.icd").unlink()
    refused("the context sdk/cpu is gone")


def test_a_strangers_run_gets_only_what_the_user_names(box):
    box.add_faulty("given", f"slow load once={box.folder}/loaded")
    (box.vendors / "given.icd").unlink()
    box.write("far/in.bin", "1234")
    path = box.write("far/k.cl", kernel("", "arg_in: 0 buffer int[] file in.bin"))
    box.cli("run", "--icd", "./libgiven.so", "--kernel", path, "--env", "MARK=1", "--rounds", 1,
            "--output", "run")
    (box.folder / "loaded").unlink()
    before = cut(box, change=lambda header: header["plan"].update(timeout=99)).read_text()
    consent = []
    for words, option in (("variables MARK=1", ["--env", "MARK=1"]), ("--trust", ["--trust"]),
                          ("far/in.bin", ["--allow-read", "far"]),
                          ("--icd", ["--icd", "./libgiven.so"])):
        assert words in box.cli("run", "--resume", "run", *consent, status=2).stderr
        consent += option
    assert (box.folder / "run").read_text() == before and not (box.folder / "loaded").exists()

    box.env["CLARENA_SSH"] = "touch logged-in; false"
    for words, change in (("logs in to ant", {"hosts": ["ant"]}), ("--slurm", {"slurm": True})):
        cut(box, change=lambda header: header["plan"].update(change))
        assert words in box.cli("run", "--resume", "run", *consent, status=2).stderr
        box.write("run", before)
    assert not (box.folder / "logged-in").exists()
    assert [row["status"] for row in box.rows("--resume", "run", *consent)] == ["ok"]
