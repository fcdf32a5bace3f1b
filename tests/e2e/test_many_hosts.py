"""Tables and charts of a cluster stay readable, and its CSV and exit status whole."""

import json
import subprocess

import pytest

from clusters import ATTEMPTS, spoil, write_files, write_one_run
from sandbox import parse_csv

HOSTS = 12
CARDS = 8 * HOSTS


@pytest.fixture(params=["files", "one run"])
def runs(request, box):
    if request.param == "files":
        return write_files(box.folder, HOSTS, change=spoil)
    return [write_one_run(box.folder / "run", HOSTS, change=spoil)]


def test_the_odd_hosts_lead_and_only_they_stand_beside_a_typical_one(box, runs):
    markdown = box.cli("export", *runs, "--markdown", "-", "--chart", "c.pdf", "--html", "r.html",
                       "--csv", "r.csv", "--summary", "s.csv").stdout
    lines = markdown.splitlines()
    assert lines[0] == "- The odd hosts out: node5, node3."
    assert f"show 3 of the {CARDS} devices" in markdown and f"| {CARDS - 2} devices |" in markdown
    heading, = (line for line in lines if line.startswith("| Benchmark | Unit"))
    assert heading.count("|") == 6 and "node3" in heading and "node5" in heading
    assert max(map(len, lines)) < 200 and len(lines) < 60
    assert (box.folder / "r.html").stat().st_size < 3e6
    chart = subprocess.check_output(["pdftotext", box.folder / "c.pdf", "-"], text=True)
    assert "node3" in chart and "crashed" in chart

    rows = parse_csv((box.folder / "r.csv").read_text())
    assert len({(row["host"], row["context"]) for row in rows}) == CARDS
    assert {row["context"] for row in rows if row["host"] == "node7"} == {
        f"nvidia/gpu-0000:0{number}:00.0" for number in range(1, 9)}
    copy = parse_csv((box.folder / "s.csv").read_text())[0]
    figures = sorted(map(float, list(copy.values())[5:]))
    assert len(figures) == CARDS and figures[0] == pytest.approx(figures[-1] / 2, rel=0.02)


def test_compare_gives_the_answer_on_one_screen_and_all_of_it_as_json(box):
    runs = write_files(box.folder, HOSTS, change=spoil)
    lines = box.cli("compare", *runs).stdout.splitlines()
    assert "! The odd hosts out: node5, node3." in lines and len(lines) < 15
    scores = json.loads(box.cli("compare", *runs, "--json").stdout)["hosts"]
    assert len(scores) == CARDS and [score["odd"] for score in scores[:3]] == [True, True, False]


def test_two_runs_of_one_cluster_are_compared_host_by_host(box):
    before = write_one_run(box.folder / "before", HOSTS)
    after = write_one_run(box.folder / "after", HOSTS, change=spoil)
    result = box.cli("compare", before, after, "--fail-on-regression", 10, status=1)
    assert "node3:gpu-0000:02:00.0 is slower overall" in result.stdout
    assert "node7" not in result.stdout + result.stderr and len(result.stdout.splitlines()) < 50
    assert "Further changes" in result.stdout
    assert len(box.cli("compare", before, after, "--all").stdout.splitlines()) > len(ATTEMPTS) * 50


@pytest.mark.sanitized
def test_a_host_that_lacks_a_card_is_odd_but_one_that_was_cut_off_is_not(box):
    header, *records = map(json.loads, write_one_run(box.folder / "run", 4, 2).read_text()
                           .splitlines()[:-1])
    lost = header["system"]["contexts"].pop()["id"]
    records = [record for record in records
               if record["context"] != lost and not record["context"].startswith("node2:")]
    ends = [{"type": "host-finished", "name": f"node{number}"} for number in (1, 3, 4)]
    box.write("run", "".join(f"{json.dumps(line)}\n"
                             for line in [header, *records, *ends, {"type": "stopped"}]))
    notice, verdict = box.cli("export", "run", "--markdown", "-").stdout.split("\n\n")[:2]
    assert notice.startswith("**This run is unfinished.") and "Nothing ran on node2:" in notice
    assert verdict.splitlines() == ["- The odd host out: node4.",
                                    "- node4, nvidia: The device is missing.",
                                    "- The run is unfinished on node2."]
