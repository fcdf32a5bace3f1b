"""Files that 0.3.0 wrote. Every later release has to open them whole."""

import json
import lzma
import shutil

import pytest

from conftest import ROOT
from sandbox import parse_csv, records, wait_for

RELEASED = ROOT / "tests/fixtures/0.3.0"


def unpack(name):
    return lzma.decompress((RELEASED / f"{name}.xz").read_bytes()).decode()


def assert_holds(printed, name):
    for old, new in zip(parse_csv(unpack(f"{name}.csv")), parse_csv(printed), strict=True):
        # An interval is an estimate, whose method may improve.
        assert bool(new.get("margin")) == bool(old.pop("margin", None))
        assert old.items() <= new.items()


@pytest.mark.parametrize("name, status, words", [
    ("hunt", 1, ["--seed 1", "for (uint i = 0; i < 2u; i++)", "2 kernels passed"]),
    ("builtin", 1, ["mad_sat(long, long, long)", "tanpi(float)", "struct-parameter"]),
    ("try", 0, ["./application repeats", "Kernel add", "16.6 ms"]),
    ("launches", 0, ["add-2", "14.2"]),
    ("stress", 2, ["stress.pulse", "71 products"])])
def test_a_run_opens_whole(box, name, status, words):
    box.write("run", unpack(f"{name}.jsonl"))
    assert_holds(box.cli("export", "run", "--csv", "-").stdout, name)
    shown = " ".join(box.cli("show", "run", "--verbose", status=status).stdout.split())
    assert [word for word in words if word not in shown] == []
    box.cli("export", "run", "--html", "run.html", "--markdown", "run.md")


def test_a_stress_test_keeps_its_series(box):
    box.write("run", unpack("stress.jsonl"))
    assert_holds(box.cli("export", "run", "--series", "-").stdout, "series")


@pytest.mark.parametrize("name, causes", [("hunt", 1), ("builtin", 3)])
def test_stored_failures_can_be_reported(box, name, causes):
    box.write("run", unpack(f"{name}.jsonl"))
    box.cli("report", "run", "--out", "out", "--no-run")
    for file in "report.md", "kernel.cl", "repro.c":
        assert len(list(box.folder.glob(f"out/*/{file}"))) == causes


@pytest.mark.parametrize("name", ["hunt", "builtin"])
def test_known_failures_excuse_the_run_that_wrote_them(box, name):
    """The SDK that failed need not be here, so what --expect has read goes into the stored run."""
    box.add_quick("sound")
    box.cli("check", "--case", "struct-parameter", "--expect", RELEASED / f"{name}-known.txt")
    header, *rest = unpack(f"{name}.jsonl").splitlines(keepends=True)
    header = json.loads(header)
    header["plan"]["known_failures"] = records(box.run_file())[0]["plan"]["known_failures"]
    box.write("run", "".join([json.dumps(header, separators=(",", ":")), "\n", *rest]))
    box.cli("show", "run")


def test_a_capture_replays_with_its_counts_of_launches(box):
    box.add_quick("sound")
    shutil.copytree(RELEASED.with_name("capture-0.3.0"), box.folder / "out")
    rows = box.check("--kernel", "out", status=0)
    assert [(row["status"], row["flags"]) for row in rows] == [("ok", ""), ("ok", "unchecked")]
    file, = records(box.run_file())[0]["plan"]["kernel_files"]
    assert file["launch_counts"] == [100, 1]


@pytest.mark.large
def test_the_settings_open_whole(box, launch):
    box.add_pocl()
    box.add_system_sdk("rusticl")
    shutil.copy(RELEASED / "settings.ini", box.configure(""))
    window = launch()
    window.keys("alt+4")
    assert "Rusticl" in window.find("Stress test · 1 min").name
    assert not window.find("PoCL", "check box").is_("checked")
    window.keys("alt+3")
    window.press("Hunt")
    window.find("Duration", "text", "entry")
    window.press("Start")
    header = wait_for(lambda: [record for path in box.folder.glob("data/clarena/runs/*.jsonl")
                               for record in records(path)], "the hunt")[0]
    assert header["plan"]["duration"] == 0.01
