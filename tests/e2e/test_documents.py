"""Charts, HTML and Markdown."""

import base64
import json
import re
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from runs import FIXTURE, HOSTILE, crash, slow, write_run
from sandbox import parse_csv


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.addresses, self.texts = set(), [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.texts.append(data)


def pdf_text(path):
    return subprocess.check_output(["pdftotext", "-raw", path, "-"], text=True)


def test_several_hosts_make_one_report_that_needs_no_other_file(box):
    runs = (write_run(box, "a", host="ant"), write_run(box, "b", host="bee", change=slow(2)),
            write_run(box, "c", host="cat", change=crash("peak.fma")))
    box.cli("export", *runs, "--html", "r.html", "--csv", "r.csv", "--chart", "r.pdf")
    page = Page((box.folder / "r.html").read_text())
    pictures = [address for address in page.addresses if not address.startswith("#")]
    assert len(pictures) > 3 and not page.tags & {"script", "link"}
    for picture in pictures:
        ElementTree.fromstring(base64.b64decode(picture.removeprefix("data:image/svg+xml;base64,")))
    assert {"The odd hosts out: cat, bee.", "Compatibility", "crashed", "passed",
            "≠ CL_DEVICE_NAME"} <= set(page.texts)
    assert {row["host"] for row in parse_csv((box.folder / "r.csv").read_text())} == {
        "ant", "bee", "cat"}
    text = pdf_text(box.folder / "r.pdf")
    assert "Roofline: AMD EPYC · ant, fp32" in text and "\f" in text.rstrip()


def test_a_chart_takes_its_format_from_its_name_and_can_be_narrowed(box):
    for name in "c.PNG", "c.svg", "c.pdf":
        box.cli("export", FIXTURE, "--chart", name, "--bench", "dense")
    assert (box.folder / "c.PNG").read_bytes().startswith(b"\x89PNG")
    assert ElementTree.parse(box.folder / "c.svg").getroot().tag.endswith("svg")
    text = pdf_text(box.folder / "c.pdf")
    assert "matrix order" in text and "% of peak" in text and "Triad" not in text


def test_shares_are_of_the_best_peak_and_bandwidth_on_the_hardware(box):
    rows = parse_csv(box.cli("export", FIXTURE, "--csv", "-").stdout)
    peak = max(float(row["value"]) for row in rows if row["benchmark"] == "peak.fma")
    bandwidth = max(float(row["value"]) for row in rows
                    if row["benchmark"] == "vector.triad" and "cached" not in row["flags"])
    for row in (row for row in rows if row["value"]):
        expected = (float(row["bandwidth"]) / bandwidth if row["bandwidth"]
                    else float(row["value"]) / peak)
        assert float(row["share"]) == pytest.approx(expected, rel=1e-4)
        assert "implausible" not in row["flags"]


@pytest.mark.parametrize("benchmark, factor", [("dense.gemm", 1 / 4), ("vector.triad", 1 / 500),
                                               ("peak.fma", 1 / 50)])
def test_a_figure_beyond_the_hardware_is_flagged(box, benchmark, factor):
    run = write_run(box, "run", change=slow(factor, benchmark))
    assert {(row["context"], row["benchmark"])
            for row in parse_csv(box.cli("export", run, "--csv", "-").stdout)
            if "implausible" in row["flags"]} == {("pocl/cpu", benchmark)}


def test_a_poorer_sdks_peak_is_no_roof(box):
    run = write_run(box, "run", change=crash("peak.fma"))
    row, = [row for row in parse_csv(box.cli("export", run, "--csv", "-").stdout)
            if row["context"] == "pocl/cpu" and row["benchmark"] == "dense.gemm"
            and row["size"] == "1024"]
    assert row["value"] and not row["share"] and "implausible" not in row["flags"]


def test_charts_name_the_changes_and_the_size_of_a_lead(box):
    box.cli("export", write_run(box, "old"),
            write_run(box, "new", 2, driver="9", change=slow(2, "peak")), "--chart", "r.pdf")
    box.cli("export", FIXTURE, "--chart", "one.pdf")
    assert "→ 9" in pdf_text(box.folder / "r.pdf")
    assert re.search(r"peak\.fma fp32 +PoCL 3\.1 +slower +0\.50×", subprocess.check_output(
        ["pdftotext", "-layout", box.folder / "r.pdf", "-"], text=True))
    assert "against Rusticl 22.3 at 256: " in pdf_text(box.folder / "one.pdf")


def test_no_home_folder_is_named(box):
    box.add_pocl()
    box.add_sdk("gone", "/home/someone/libgone.so")
    for name, value in ("old", "1"), ("new", "/home/someone/x"):
        box.cli("run", "--bench", "latency.launch", "--env", f"MARK={value}", "--output", name)
    markdown = box.cli("export", "old", "new", "--markdown", "-", "--html", "r.html").stdout
    html = (box.folder / "r.html").read_text()
    assert "~/libgone.so" in html and "~/x" in markdown and "someone" not in html + markdown


def test_a_hostile_name_stays_text_everywhere(box):
    name = f"{HOSTILE}\ufffd"
    box.add_pocl()
    box.add_faulty("odd", "set type gpu", f"set name {HOSTILE}\udcff",
                   f"set driver {HOSTILE}\udcff")
    assert name in box.cli("list").stdout
    assert name in box.cli("run", "--bench", "vector.copy", "--size", 64, "--output", "run").stdout
    text = (box.folder / "run").read_text()
    other = box.write("other", text.replace('"driver":"=', '"driver":"'))
    assert f"→ {name}" in box.cli("compare", other, "run").stdout
    assert name in json.dumps(json.loads(box.cli("compare", other, "run", "--json").stdout),
                              ensure_ascii=False).replace('\\"', '"')

    markdown = box.cli("export", other, "run", "--markdown", "-", "--html", "r.html", "--csv",
                       "r.csv", "--chart", "r.pdf").stdout
    box.cli("export", "run", "--chart", "r.svg")
    page = Page((box.folder / "r.html").read_text())
    assert name in page.texts and "b" not in page.tags
    assert not re.search("<|&x", markdown) and "&#60;b&#62;" in markdown
    assert parse_csv((box.folder / "r.csv").read_text())[-1]["device"] == f"'{name}"
    assert HOSTILE in pdf_text(box.folder / "r.pdf")
    ElementTree.parse(box.folder / "r.svg")


def test_german_documents_keep_the_csv_as_it_is(box, german):
    english = box.cli("export", FIXTURE, "--csv", "-").stdout
    box.env.update(german)
    assert box.cli("export", FIXTURE, "--csv", "-", "--html", "r.html").stdout == english
    assert "Kompatibilität" in Page((box.folder / "r.html").read_text()).texts


@pytest.mark.parametrize("arguments, words", [
    ([], "Say what to write"), (["--chart", "c.jpg"], "must end in .png"),
    (["--csv", "-", "--html", "-"], "Only one"), (["--csv", "x", "--html", "./x"], "named twice"),
    (["--html", "/dev/full"], "No space left"), (["--chart", "no/c.png"], "Cannot write no/c.png"),
    (["--chart", "c.png", "--bench", "latency"], "nothing to chart")])
def test_a_refused_export_says_why_and_leaves_nothing(box, arguments, words):
    before = set(box.folder.iterdir())
    assert words in box.cli("export", FIXTURE, *arguments, status=2).stderr
    assert set(box.folder.iterdir()) == before
