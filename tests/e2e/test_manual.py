"""The manual's commands are run, and its links lead somewhere."""

import re
import signal
import subprocess
import tarfile

import pytest

from conftest import ROOT
from manual.walks import WALKS, take_walk
from runs import crash, write_run
from sandbox import SYSTEM_VENDORS

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]

# A synopsis has brackets, or capitals in place of arguments.
EXAMPLE = re.compile(r"^    (?:\$ )?((?:\w+=\S+ )?clarena-cli (?!.*(?:\[|DIR|RUN)).*)$",
                     re.MULTILINE)
EXAMPLES = [pytest.param(command, id=f"{page.stem}-{number}") for page in PAGES
            for number, command in enumerate(dict.fromkeys(EXAMPLE.findall(page.read_text())))]


def plain(text):
    return " ".join(text.split())


@pytest.mark.large
@pytest.mark.parametrize("name", WALKS)
def test_a_walk_goes_as_its_page_says(box, name):
    if "Rusticl 22.3" not in box.cli("list", "--icd", SYSTEM_VENDORS / "rusticl.icd").stdout:
        pytest.skip("the walks show faults of Debian 12's Rusticl")
    for match, step, output in take_walk(box, name, {}):
        assert step.says in plain(output) and step.says in plain(match[2])


def run_until_busy(box, command):
    """Work that takes minutes is interrupted once it has begun."""
    process = subprocess.Popen(f"exec env {command}", shell=True, cwd=box.folder, text=True,
                               env={**box.env, "PATH": f"{box.cli_path.parent}:{box.env['PATH']}"},
                               stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    said = ""
    for line in process.stderr:
        said += line
        if re.match(r"Measuring|Checking|Tuning|\d+ .* left|It passes", line):
            process.send_signal(signal.SIGINT)
    return process.wait(), said


def lay_out_files(box, command):
    """Those that the examples name."""
    box.add_pocl()
    box.add_system_sdk("rusticl")
    write_run(box, "before.jsonl")
    after = write_run(box, "after.jsonl", 2)
    if "pocl7" in command:
        after.write_text(after.read_text().replace("pocl/cpu", "pocl7/cpu"))
    write_run(box, "run.jsonl", change=crash("peak.fma"))
    for host in "ant", "bee", "cat":
        write_run(box, f"runs/{host}.jsonl", host=host)
    box.write("scale.cl", re.search(r"```c\n(.*?)```", (ROOT / "docs/kernels.md").read_text(),
                                    re.DOTALL)[1])
    box.write("filter.cl", "/*!\n[test]\nkernel_name: apply\nglobal_size: 1\n"
              "arg_in: 0 buffer float[1] 2\narg_in: 1 struct float[4] 1 2 3 4\n"
              "arg_out: 0 buffer float[1] 3\n!*/\ntypedef struct { float taps[4]; } Filter;\n"
              "kernel void apply(global float *x, Filter filter)\n"
              "{ for (int i = 0; i < x[0]; i++) x[0] = filter.taps[(int) x[0] / 2 + 1]; }\n")
    with tarfile.open(box.folder / "cage12.tar.gz", "w:gz") as archive:
        archive.add(ROOT / "tests/fixtures/matrices/banner-float.mtx", "cage12/cage12.mtx")
    box.write("profiles/mine.ini", re.search(r"    \[profile\]\n(    .*\n|\n)*",
                                             (ROOT / "docs/profiles.md").read_text())[0])
    (box.folder / "simulate").symlink_to(box.build / "tests/manual/simulate")
    if "stopped.jsonl" in command:
        run_until_busy(box, "clarena-cli run --output stopped.jsonl")
    if "burn-in.jsonl" in command:
        box.write("burn-in.jsonl", subprocess.getoutput(
            f"xz -dc {ROOT}/tests/fixtures/h200-stress-0.2.0.jsonl.xz"))


@pytest.mark.large
@pytest.mark.parametrize("command", EXAMPLES)
def test_an_example_of_the_reference_runs(box, command):
    lay_out_files(box, command)
    status, said = run_until_busy(box, command)
    assert status in (0, 1, 130), said


def list_anchors(page):
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
            for title in re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)}


def test_every_link_has_its_page_and_heading_and_every_page_a_link():
    linked = set()
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = (page.parent / path).resolve() if path else page
            assert target.exists(), f"{page.name}: {path}"
            assert not anchor or anchor in list_anchors(target), f"{page.name}: {path}#{anchor}"
            linked.add(target)
    assert linked >= {*PAGES[1:], *ROOT.glob("docs/images/*")}
