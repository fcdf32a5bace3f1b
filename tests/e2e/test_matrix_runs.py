"""The sparse benchmarks on users' matrices."""

import os
import random
import re

import numpy
import pytest

from sandbox import parse_csv, records

PRODUCTS = ["sparse.csr", "sparse.coo", "sparse.ell", "sparse.sell", "sparse.hyb"]


def format_matrix(rows, columns, entries, symmetry="general"):
    lines = "".join(f"{row + 1} {column + 1} {value!r}\n" for row, column, value in entries)
    return (f"%%MatrixMarket matrix coordinate real {symmetry}\n"
            f"{rows} {columns} {len(entries)}\n{lines}")


def chain(n, diagonal, scale=lambda row: 1):
    """A symmetric tridiagonal matrix, scaled on both sides."""
    entries = [(i, i, diagonal * scale(i) ** 2) for i in range(n)]
    entries += [(i, i - 1, -1.0 * scale(i) * scale(i - 1)) for i in range(1, n)]
    return format_matrix(n, n, entries, "symmetric")


def run(box, text, *arguments):
    box.add_pocl()
    (box.folder / "mine.mtx").write_text(text)
    return box.rows("--matrix", "mine.mtx", *arguments)


BOTH = ["--precision", "fp32", "--precision", "fp64"]


@pytest.mark.large
@pytest.mark.parametrize("profile", ["cpu", "gpu"])
def test_a_badly_scaled_rectangle_with_empty_and_long_rows(box, profile):
    draw = random.Random(2)
    entries = [(row, column, draw.uniform(-1, 1) * 10.0 ** draw.randint(-40, 30))
               for row in range(3, 5000, 2)
               for column in draw.sample(range(9000), 9000 if row == 77 else draw.randrange(9))]
    rows = run(box, format_matrix(5010, 9000, entries), "--bench", "sparse", "--profile", profile,
               *BOTH)
    assert {(row["case"], row["size"]) for row in rows} == {("mine", "5010")}
    assert {(row["benchmark"], row["status"]) for row in rows} == {
        ("sparse.csr", "ok"), ("sparse.coo", "ok"), ("sparse.hyb", "ok"), ("sparse.ell", "skipped"),
        ("sparse.sell", "skipped"), ("sparse.cg", "skipped")}
    assert "too uneven" in rows[4]["detail"] and "not square" in rows[-1]["detail"]


@pytest.mark.large
@pytest.mark.parametrize("profile", ["cpu", "gpu"])
def test_few_long_rows_with_near_and_far_columns(box, profile):
    """Every format cuts them, and only some slices can have narrow columns."""
    draw = random.Random(3)
    entries = [(row, column, draw.uniform(0.5, 1)) for row in range(70) if row != 5
               for column in draw.sample(range(9000 if row < 40 else 300000),
                                         draw.randrange(300, 900) + 600 * (row < 40))]
    rows = run(box, format_matrix(70, 300000, entries), *(f"--bench={name}" for name in PRODUCTS),
               "--profile", profile, "--precision", "fp32", "--rounds", 1)
    assert [(row["status"], row["profile"]) for row in rows] == [("ok", profile)] * len(PRODUCTS)


@pytest.mark.large
def test_a_cpu_narrows_the_columns_only_of_a_large_matrix(box):
    """In this band, columns lie on both sides of a slice's lead."""
    box.add_pocl()
    for name, count in ("small", 1000), ("large", 500000):
        columns = (numpy.arange(count)[:, None] + 100 * numpy.arange(9)
                   + numpy.random.default_rng(4).integers(100, size=(count, 9))).ravel()
        numpy.savez(box.folder / name, format=b"csr", shape=[count, count + 900], indices=columns,
                    indptr=9 * numpy.arange(count + 1), data=numpy.ones(9 * count))
    rows = box.rows("--matrix", "small.npz", "--matrix", "large.npz", "--bench", "sparse.sell",
                    "--profile", "cpu", "--rounds", 1, *BOTH)
    assert [(row["status"], row["profile"]) for row in rows] == [("ok", "cpu")] * 4
    assert {(record["job"]["case"], record.get("narrow_share", 0))
            for record in records(box.run_file()) if record["type"] == "attempt"} == {
                ("small", 0), ("large", 1)}


def test_a_single_row_is_not_called_uneven(box):
    row, = run(box, format_matrix(1, 9000, [(0, column, 1.0) for column in range(9000)]),
               "--bench", "sparse.sell", "--precision", "fp32")
    assert row["status"] == "skipped" and "too few" in row["detail"]


@pytest.mark.parametrize("value, statuses", [
    (1e39, ["skipped", "ok"]), (1e-60, ["skipped", "ok"]), (1.7e308, ["skipped", "skipped"])])
def test_values_beyond_a_precision_skip_it(box, value, statuses):
    rows = run(box, format_matrix(1, 2, [(0, 0, value), (0, 1, value)]), "--bench", "sparse.csr",
               *BOTH)
    assert [row["status"] for row in rows] == statuses and "range of fp32" in rows[0]["detail"]


@pytest.mark.parametrize("text", [
    chain(1, 2), chain(3, 2), chain(300, 2.001), chain(40, 2.5, lambda row: 1e12),
    chain(40, 2.5, lambda row: 1.3 ** row)], ids=range(5))
def test_conjugate_gradients_verify_on_definite_matrices(box, text):
    assert [row["status"] for row in run(box, text, "--bench", "sparse.cg", *BOTH)] == ["ok"] * 2


@pytest.mark.parametrize("text, words", [
    (format_matrix(2, 2, [(0, 0, 2), (1, 1, 2), (0, 1, 1)]), "not symmetric"),
    (chain(9, -2), "-2 on the diagonal"), (chain(9, 0.5), "outweighs"),
    (chain(200, 1.99), "indefinite"), (format_matrix(3, 3, []), "no entries")], ids=range(5))
def test_conjugate_gradients_skip_other_matrices(box, text, words):
    row, = run(box, text, "--bench", "sparse.cg")
    assert row["status"] == "skipped" and words in row["detail"]


@pytest.mark.large
def test_the_formats_are_ranked_and_the_file_is_read_once(box):
    box.add_pocl()
    box.add_faulty("other")
    os.mkfifo(box.folder / "piped.mtx")
    process = box.start("run", "--matrix", "piped.mtx", "--bench", "sparse", "--csv", "out.csv")
    (box.folder / "piped.mtx").write_text(chain(500, 3))
    table, _ = process.communicate(timeout=200)
    rows = parse_csv((box.folder / "out.csv").read_text())
    for context, label in ("pocl/cpu", "PoCL"), ("other/cpu", "Faulty"):
        products = [row for row in rows if row["context"] == context and row["conversion_seconds"]]
        best = max(products, key=lambda row: float(row["value"]))
        assert [row["benchmark"] for row in products] == PRODUCTS
        winner = best["benchmark"].removeprefix("sparse.").upper()
        assert re.search(rf"piped fp32 500 +{label} \S+ +{winner} (wins|leads)", table)
        assert float(best["bandwidth"]) * float(best["seconds"]) * 1e9 == pytest.approx(
            1498 * 8 + 501 * 4 + 1000 * 4, rel=1e-4)
    best = max((row for row in rows if row["conversion_seconds"]),
               key=lambda row: float(row["value"]))["benchmark"].removeprefix("sparse.").upper()
    markdown = box.cli("export", box.run_file(), "--markdown", "-").stdout
    for text in table, markdown:
        assert re.search(rf"For piped in fp32, the (fastest format is|format) {best} ", text)
        assert "mean length is 3.00, and the greatest 3." in " ".join(text.split())
    assert "### Sparse formats" in markdown


def test_every_matrix_gets_its_advice(box):
    box.add_quick("quick")
    for name in "abcd":
        box.write(f"{name}.mtx", chain(9, 3))
    formats = "--bench", "sparse.csr", "--bench", "sparse.ell", "--precision", "fp32"
    own = box.cli("run", *formats, *(f"--matrix={name}.mtx" for name in "abcd")).stdout
    assert sorted(re.findall(r"For (\w+) in fp32", own)) == list("abcd")
    assert "Sparse matrices" not in own
    both = box.cli("run", *formats, "--precision", "fp64", "--case", "fem", "--size", 81).stdout
    assert re.findall(r"For fem in (\w+)", both) == ["fp32", "fp64"]


def test_two_files_with_one_stem_stay_apart(box):
    (box.folder / "mine.mtx.gz").write_text(chain(7, 3))
    rows = run(box, chain(5, 3), "--matrix", "mine.mtx.gz", "--bench", "sparse.csr")
    assert [(row["case"], row["size"]) for row in rows] == [("mine", "5"), ("mine-2", "7")]


def test_indices_reach_a_card_in_several_pieces(box):
    box.add_faulty("card", "set type gpu", "set unified no")
    rows = box.rows("--bench", "sparse.csr", "--bench", "sparse.sell", "--case", "poisson2d",
                    "--precision", "fp32", "--size", 2000000, "--rounds", 1)
    assert [row["status"] for row in rows] == ["ok"] * 2
