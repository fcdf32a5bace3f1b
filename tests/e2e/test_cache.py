"""The cache of program binaries."""

import os

import pytest

ONE = ["--bench", "latency.launch"]


@pytest.fixture
def programs(box):
    box.env["XDG_CACHE_HOME"] = str(box.folder / "cache")
    return box.folder / "cache/clarena/programs"


def plant(box, *faults):
    """Changes the faults and not the library, whose identity is part of the key."""
    path = box.folder / "libbad.so.faults"
    lines = path.read_text().splitlines()
    path.write_text("\n".join([lines[0], *faults, lines[-1]]) + "\n")


def is_built_from_source(box, *arguments, setting=""):
    mark = box.folder / "mark"
    mark.unlink(missing_ok=True)
    plant(box, f"slow build from=source once={mark}", setting)
    row, = box.rows(*ONE, *arguments)
    assert (row["status"], row["detail"]) == ("ok", "")
    return mark.exists()


@pytest.mark.large
def test_the_key_covers_all_that_a_binary_depends_on(box, programs):
    box.add_faulty("bad")
    assert is_built_from_source(box, "--no-cache") and not programs.exists()
    assert is_built_from_source(box) and not is_built_from_source(box)
    assert is_built_from_source(box, "--no-cache")
    assert is_built_from_source(box, "--build-options=-w")
    assert is_built_from_source(box, "--env", "POCL_AFFINITY=0")
    box.env["AMD_OCL_BUILD_OPTIONS"] = "-O1"
    assert is_built_from_source(box)
    del box.env["AMD_OCL_BUILD_OPTIONS"]
    assert is_built_from_source(box, setting="set driver 2")
    assert is_built_from_source(box, setting="set name Another")
    assert not is_built_from_source(box)
    os.utime(box.folder / "libbad.so", (1, 1))
    assert is_built_from_source(box)


@pytest.mark.parametrize("damage", [
    lambda data: data[:-1], lambda data: b"",
    lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:]
])
def test_a_damaged_entry_never_reaches_the_driver(box, programs, damage):
    box.add_faulty("bad")
    box.rows(*ONE)
    entry, = programs.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert is_built_from_source(box) and not is_built_from_source(box)


@pytest.mark.parametrize(
    "fault", ["crash load-binary", "error build from=binary", "wrong verify from=binary"])
def test_a_driver_that_fails_on_its_own_binary_gets_no_more(box, programs, fault):
    box.add_faulty("bad", fault)
    box.rows(*ONE)
    row, = box.rows(*ONE)
    assert row["status"] == "ok" and row["value"] and "its own cached binary" in row["detail"]
    assert is_built_from_source(box) and is_built_from_source(box)


def test_a_cure_is_still_told_after_later_rounds(box, programs):
    box.add_faulty("bad", "wrong verify from=binary")
    row, = box.rows(*ONE, "--rounds", 4)
    assert row["status"] == "ok" and "its own cached binary" in row["detail"]


@pytest.mark.large
def test_a_hang_by_chance_is_not_put_down_to_the_binary(box, programs):
    box.add_faulty("bad")
    box.rows(*ONE)
    plant(box, f"hang launch once={box.folder}/hung")
    row, = box.rows(*ONE, "--timeout", 3, status=1)
    assert row["status"] == "timeout" and not is_built_from_source(box)


def test_a_driver_that_cannot_give_a_binary_costs_no_row(box, programs):
    box.add_faulty("bad", "crash save-binary")
    rows = box.rows(*ONE, "--bench", "vector.copy", "--size", 10)
    assert [row["status"] for row in rows] == ["ok", "ok"]
    assert [path.suffix for path in programs.iterdir()] == [".barred"]


def test_two_instances_share_it_and_it_stays_bounded(box, programs):
    box.add_faulty("bad")
    programs.mkdir(parents=True)
    for age in range(1, 11):
        with (programs / f"old{age}").open("w") as file:
            file.truncate(30 << 20)
        os.utime(programs / f"old{age}", (1000 - age, 1000 - age))
    assert [process.wait() for process in [box.start("run", *ONE) for _ in range(2)]] == [0, 0]
    assert sorted(path.name[:4]
                  for path in programs.glob("old*")) == [f"old{age}" for age in range(1, 9)]
    assert len(list(programs.iterdir())) == 9 and not is_built_from_source(box)
