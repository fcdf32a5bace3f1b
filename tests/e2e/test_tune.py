"""Profiles and the tuner. The faults make one candidate far slower than another, so nothing here
depends on the machine's speed."""

import json

import pytest

COPY = ["--bench", "vector.copy", "--precision", "fp32", "--size", 100]
SLOW = "slow launch options=-DITEMS=2048"


def tuning_file(box):
    path = box.folder / "config/clarena/tuning.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def is_tuned(box, *arguments):
    row, = box.rows(*COPY, *arguments)
    assert row["status"] == "ok"
    return "tuned" in row["flags"]


def test_the_listing_explains_only_when_asked(box):
    box.add_faulty("card", "set type gpu", "set name gfx1031")
    assert "rofile" not in box.cli("list").stdout
    output = box.cli("list", "--verbose").stdout
    assert "AMD RDNA 2" in output
    assert "fp32: rdna2, an untested default. It is for this arch" in output
    assert "fp64: gcn5, an untested default. It is for GCN 5, the nearest older" in output
    rows = box.check("--bench", "dense.gemm", "--case", "nn", "--size", 67, status=0)
    assert [(row["profile"], row["status"]) for row in rows] == [("rdna2", "ok"), ("gcn5", "ok")]


@pytest.mark.large
def test_a_tiny_device_runs_the_whole_suite(box):
    box.add_faulty("tiny", "set type gpu", "set work-group 12", "set local-memory 1024")
    rows = box.rows("--size", 300, "--preset", "standard", "--rounds", 1, "--precision", "fp32")
    assert list(dict.fromkeys(row["benchmark"] for row in rows)) == [
        benchmark["name"] for benchmark in box.listing()["benchmarks"]
        if not benchmark["needs_matrix_units"]]
    assert len(rows) >= 29 and [(row["benchmark"], row["status"]) for row in rows
                                if row["status"] != "ok"] == [("memory.local", "unsupported")]
    assert {row["profile"] for row in rows if row["precision"]} == {"conservative"}
    assert all("fallback" in row["flags"] for row in rows if row["precision"])


@pytest.mark.large
def test_a_winner_is_kept_shown_exported_bypassed_and_reset(box):
    box.add_quick("bad", SLOW, "crash launch options=-DITEMS=512", "drop launch local=2")
    output = box.cli("tune", *COPY, "--budget", 100).stdout
    assert "that misbehaved. It found no other to try. Kept one" in output
    assert "ITEMS=8192" in output and "GROUP=2" not in output
    assert is_tuned(box) and not is_tuned(box, "--no-tuning") and not is_tuned(
        box, "--profile", "cpu")
    assert "ITEMS=8192" in box.cli("tune", "--show").stdout
    assert "vector.copy fp32: Tuned from" in box.cli("list", "--verbose").stdout
    assert box.cli("tune", "--export", "-").stdout == tuning_file(box).read_text()

    box.add_quick("bad", "set name Another")
    assert not is_tuned(box)
    assert "Forgot 0" in box.cli("tune", "--reset", "--bench", "dense").stderr
    assert "Forgot 1" in box.cli("tune", "--reset", "--context", "bad").stderr
    assert json.loads(tuning_file(box).read_text())["tunings"] == []


def test_what_is_wrong_at_another_size_is_not_kept(box):
    box.add_quick("bad", SLOW, "wrong verify options=-DITEMS=512 items=2",
                  "error build options=-DITEMS=8192", "error build unless=-DGROUP=1",
                  "error build unless=-DWIDTH=16")
    assert "None is surely faster" in box.cli("tune", *COPY, "--profile", "cpu", "--budget",
                                              100).stdout
    assert not tuning_file(box).exists()


def test_an_sdk_that_fails_on_its_own_profile_is_reported(box):
    box.add_faulty("bad", "crash launch")
    assert "crashed. The SDK crashed with SIGSEGV" in box.cli("tune", *COPY, status=1).stdout


def test_a_stored_tuning_applies_and_gives_way_if_it_does_not_fit(box):
    box.add_pocl()
    stored = box.store_tuning()
    gemm = ["--bench", "dense.gemm", "--case", "nn", "--size", 64, "--output", "run"]
    assert "tuned" in box.rows(*gemm)[0]["flags"] and "BLOCK_K=512" in (box.folder /
                                                                        "run").read_text()

    stored["tunings"][0]["job"].update(profile="gpu", parameters=["OWN_N=16", "BAND=8"])
    tuning_file(box).write_text(json.dumps(stored))
    row, = box.rows(*gemm)
    assert row["status"] == "ok" and row["profile"].startswith(
        "cpu") and "tuned" not in row["flags"]


def test_a_damaged_file_is_named_and_not_lost(box):
    box.add_pocl()
    tuning_file(box).write_text("{nonsense")
    assert "is damaged" in box.cli("run", *COPY, status=2).stderr
    assert not is_tuned(box, "--no-tuning")
    box.cli("tune", "--reset")
    assert tuning_file(box).with_suffix(".json.damaged").read_text() == "{nonsense"
    tuning_file(box).write_text('{"format": 2}')
    assert "newer Clarena" in box.cli("tune", "--reset",
                                      status=2).stderr and tuning_file(box).exists()


@pytest.mark.parametrize("arguments, words", [(["--budget", "0"], "--budget takes seconds"),
                                              (["--bench", "latency"], "parameters to tune"),
                                              (["--profile", "none"], "Unknown profile")])
def test_bad_usage(box, arguments, words):
    box.add_pocl()
    assert words in box.cli("tune", *arguments, status=2).stderr
