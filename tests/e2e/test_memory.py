"""The memory family, and the caches that it marks."""

import json
import subprocess

import pytest

from machines import add_stand_in


def test_latency_is_the_time_of_one_load(box):
    box.add_pocl()
    row, = box.rows("--bench", "memory.latency", "--size", "16KiB", "--output", "run.jsonl")
    assert (row["unit"], row["flags"].split()[0]) == ("ns", "cached")
    assert float(row["value"]) == pytest.approx(float(row["seconds"]) * 1e9 / 2**17, rel=1e-4)


def test_the_caches_of_a_cpu_are_those_of_the_system(box):
    box.add_pocl()
    first, *_ = box.listing()["host"]["core_caches"] or pytest.skip("the system names no caches")
    assert first == int(subprocess.check_output(["getconf", "LEVEL1_DCACHE_SIZE"]))
    table = box.cli("run", "--bench", "memory.cache", "--size", "16Ki,4Mi").stdout
    assert f"L1 {first // 1024}Ki" in table


def test_those_of_a_gpu_are_where_its_figures_fall(box):
    add_stand_in(box, "mali")
    rates = {2**15: 900, 2**16: 880, 2**17: 500, 2**18: 300, 2**19: 290, 2**20: 100}
    box.rows("--bench", "memory.cache", *(f"--size={size}" for size in rates))
    records = [json.loads(line) for line in box.run_file().read_text().splitlines()]
    for attempt in records:
        if attempt.get("samples"):
            attempt["samples"] = [attempt["work"] / rates[attempt["size"]] / 1e9] * 5
    edited = box.write("edited", "".join(json.dumps(record) + "\n" for record in records))
    assert "step 64Ki, step 512Ki" in box.cli("export", edited, "--html", "-").stdout
