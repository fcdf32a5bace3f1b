"""Add Host, through a real sshd."""

import os
import signal

import pytest

from sandbox import parse_csv, wait_for
from servers import find_ssh

ONE_BENCHMARK = "benchmarks-off=latency.build;\nrounds=3\n"


def add_host(window, name):
    window.activate("add-host")
    window.fill("Host", name)
    window.find("Add", "push button")
    next(widget for text, widget in window.widgets("Add", ["push button"])
         if text.replace("_", "") == "Add").act()


@pytest.mark.large
def test_a_host_is_added_equipped_cut_off_and_resumed(box, sshd, launch):
    far = sshd.add_host(box, "cat", installed=False)
    gate = far.write("gate", "")
    far.add_faulty("far", f"hang launch while={gate}", own_cache=True)
    box.add_pocl()
    box.choose_families("latency", more=ONE_BENCHMARK)
    window = launch()
    window.find("PoCL", "check box")
    add_host(window, "cat")
    window.find_within("is not installed there")
    window.press("Copy Clarena")
    window.find("1 context · ")

    window.activate("run")
    window.find("cat: Faulty 3.1 has not answered for")
    os.kill(find_ssh(box, "cat"), signal.SIGKILL)
    window.find("cat: The connection was lost")
    wait_for(lambda: '"stopped"' in box.run_file().read_text(), "the end")
    window.press("Close")
    window.find("The run is unfinished on cat.")
    gate.unlink()
    window.activate("resume")
    window.find("Finished.")
    rows = parse_csv(box.cli("export", box.run_file(), "--csv", "-").stdout)
    assert {(row["host"], row["context"], row["status"], row["rounds"]) for row in rows} == {
        (os.uname().nodename, "pocl/cpu", "ok", "3"), ("cat", "far/cpu", "ok", "3")}

    window.keys("alt+5")
    window.press("Remove Host")
    wait_for(lambda: "hosts=cat" not in (box.folder / "config/clarena/settings.ini").read_text()
             and not far.processes(), "the host to go")


@pytest.mark.large
def test_a_file_cannot_have_the_window_log_in_to_a_host(box, sshd, launch):
    sshd.add_host(box, "cat").add_pocl()
    box.add_pocl()
    box.cli("run", "--host", "cat", "--bench", "latency.launch", "--output", "run.jsonl")
    (box.folder / "cat.pid").unlink()
    window = launch("run.jsonl")
    window.find("cat: ")
    window.press("Run Again")
    window.find("It was made on cat. Add that host under Devices first.")
    window.press("Close")
    add_host(window, "-oProxyCommand=x")
    window.find("“-oProxyCommand=x” is not a host.")
    assert not (box.folder / "cat.pid").exists()
