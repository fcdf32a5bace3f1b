"""Variants of a real run file, as other days, drivers and hosts would have written it."""

import json
from pathlib import Path

# PoCL and Rusticl on one CPU, in four rounds.
FIXTURE = Path(__file__).parent / "fixtures/run-format-1-rounds.jsonl"

HOSTILE = '=1+1,"<b>&x</b>";%s'


def write_run(box, name, day=1, host="here", driver=None, change=lambda attempt: None):
    """change() may alter each attempt of PoCL's, whose driver can be replaced too."""
    header, *records = map(json.loads, FIXTURE.read_text().splitlines())
    header["id"], header["time"] = f"202601{day:02}-{host}", f"2026-01-{day:02}T12:00:00Z"
    header["system"]["host"]["name"] = host
    for context in header["system"]["contexts"]:
        if driver and context["sdk"] == "pocl":
            context["driver"] = driver
    for record in records:
        if record.get("context") == "pocl/cpu":
            change(record)
    return box.write(name, "".join(json.dumps(record, separators=(",", ":")) + "\n"
                                   for record in [header, *records] if record["type"] != "name"))


def slow(factor, benchmark=""):
    """Makes every benchmark whose name starts so take that many times as long."""
    def change(attempt):
        if attempt["job"]["benchmark"].startswith(benchmark):
            attempt["samples"] = [factor * sample for sample in attempt["samples"]]
    return change


def crash(benchmark):
    def change(attempt):
        if attempt["job"]["benchmark"] == benchmark:
            attempt.update(status="crashed", stage="launch", samples=[], detail="The SDK crashed.")
    return change
