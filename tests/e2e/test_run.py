"""What `run` measures and prints on real SDKs."""

import os
import pty
import re
import shutil
import subprocess

import pytest

from sandbox import OCLGRIND, parse_csv


def list_quick_benchmarks(box):
    return {benchmark["name"] for benchmark in box.listing()["benchmarks"]
            if benchmark["rank"] != "standard"}


@pytest.mark.large
def test_the_quick_preset_has_a_figure_for_every_family(box):
    box.add_pocl()
    screen = box.cli("run", "--csv", "out.csv", "--output", "run.jsonl").stdout
    text = (box.folder / "out.csv").read_bytes().decode()
    figures = [row for row in parse_csv(text) if row["status"] == "ok"]
    assert text.endswith("\r\n")
    assert {row["status"] for row in parse_csv(text)} <= {"ok", "skipped"}
    families = {row["benchmark"].split(".")[0] for row in figures}
    assert families >= {"vector", "dense", "sparse", "transfer", "peak", "latency"}
    assert families == {name.split(".")[0] for name in list_quick_benchmarks(box)}
    assert all(float(row["value"]) > 0 and int(row["samples"]) >= 3 for row in figures)
    assert "cached" in figures[0]["flags"]
    assert {row["case"] for row in figures if row["benchmark"] == "transfer.read"} == {
        "pageable", "pinned"}
    # On a busy machine, warnings take the room of the table that the card sums up.
    assert re.search(r"^Matrix multiplication +[\d.]+ [GT]FLOP/s .*nn, fp32$", screen, re.M)
    assert len(screen.splitlines()) < 40
    assert re.search(r"^dense\.gemm nn fp32 ", box.cli("show", "--verbose", "run.jsonl").stdout,
                     re.M)


@pytest.mark.large
def test_a_simulator_finishes_at_small_sizes(box):
    box.add_sdk("oclgrind", OCLGRIND)
    rows = box.rows()
    passed = {row["benchmark"] for row in rows if row["status"] == "ok"}
    assert passed == list_quick_benchmarks(box) and len(passed) >= 17
    assert max(int(row["size"] or 0) for row in rows) <= 65536


@pytest.mark.sanitized
def test_work_is_counted_as_documented(box):
    box.add_pocl()
    n, entries = 100, 5 * 100 - 4 * 10
    work = {"vector.copy": 16 * n, "vector.scale": 16 * n, "vector.add": 24 * n,
            "vector.triad": 24 * n, "vector.axpy": 24 * n, "vector.dot": 16 * n,
            "dense.gemm": 2 * n**3, "dense.gemv": 2 * n**2, "dense.trsm": n**3,
            "sparse.csr": 2 * entries, "sparse.ell": 2 * entries,
            "sparse.cg": 10 * (2 * entries + 10 * n), "transfer.read": n,
            "transfer.both": 2 * n, "transfer.copy": 2 * n}
    rows = box.rows(*(f"--bench={name}" for name in work), "--size", n, "--precision", "fp64",
                    "--case", "nn", "--case", "poisson2d", "--case", "pinned")
    assert {row["benchmark"]: float(row["value"]) * float(row["seconds"]) * 1e9
            for row in rows} == pytest.approx(work, rel=1e-4)


def test_what_is_named_runs_whole(box):
    box.add_pocl()
    rows = box.rows("--bench", "sparse.coo", "--size", 257, "--precision", "fp64")
    assert [(row["case"], row["size"], row["precision"]) for row in rows] == [
        ("poisson2d", "256", "fp64"), ("poisson3d", "256", "fp64"), ("powerlaw", "257", "fp64"),
        ("fem", "270", "fp64"), ("graph", "257", "fp64")]


@pytest.mark.parametrize("preset, precisions", [
    ("quick", ["fp32"]), ("standard", ["fp32", "fp64"])])
def test_presets_choose_the_precisions(box, preset, precisions):
    box.add_pocl()
    rows = box.rows("--preset", preset, "--bench", "vector.copy", "--size", 5)
    assert [row["precision"] for row in rows] == precisions


def test_a_missing_precision_is_unsupported(box):
    box.add_system_sdk("rusticl")
    rows = box.rows("--bench", "vector.dot", "--size", 1000, "--precision", "fp32", "--precision",
                    "fp64")
    assert [row["status"] for row in rows] == ["ok", "unsupported"]


def test_a_terminal_gets_a_bar_and_the_advice_in_bold(box):
    box.add_pocl()
    box.add_system_sdk("rusticl")
    ours, theirs = pty.openpty()
    process = box.start("run", "--bench", "vector.copy", "--size", "1Mi", "--same-kernels",
                        stdout=theirs, stderr=theirs)
    os.close(theirs)
    with open(ours, "rb", buffering=0) as terminal:
        shown = b""
        with pytest.raises(OSError):
            while True:
                shown += terminal.read(4096)
    assert process.wait() == 0
    assert re.search(r"░+ \d+ s left · PoCL", shown.decode())
    advice = re.findall(r"\x1b\[1m(Use PoCL|Overall, .* too close)", shown.decode())
    assert len(advice) == 1


@pytest.mark.large
def test_the_table_explains_each_flag_once(box):
    box.add_pocl()
    box.add_system_sdk("rusticl")
    table = box.cli("run", "--bench", "vector.copy", "--size", 1000, "--precision", "fp32",
                    "--precision", "fp64", "--profile", "conservative").stdout
    assert re.search(r"^Copy, fp32 +GB/s at 1000 +[\d.]+ ±\d+% · cached", table, re.M)
    assert re.search(r"^Copy, fp64 +GB/s at 1000 .* unsupported$", table, re.M)
    assert table.count("cached: The data fits a cache") == 1
    assert table.count("3 of 3 figures are marked “fallback”") == 1


@pytest.mark.large
def test_a_flag_of_few_figures_stands_beside_them(box):
    box.add_pocl()
    box.store_tuning()
    table = box.cli("run", "--bench", "dense.gemm", "--case", "nn", "--bench", "vector.copy",
                    "--size", 64, "--verbose").stdout
    copy, gemm = re.findall(r"^(?:vector\.copy|dense\.gemm) .*", table, re.M)
    assert "tuned" in gemm and "tuned" not in copy and "1 of 2 figures is marked “tuned”" in table


@pytest.mark.parametrize("arguments, words", [
    ("run --context nope/cpu", "Valid here: pocl/cpu"), ("run --context pocl/gpu", "pocl/cpu"),
    ("run --bench gemm", "dense.gemm"), ("run --bench dense.gemm --case xx", "nn, nt, tn, tt"),
    ("run --size 0", "“0”"), ("run --size -5", "“-5”"), ("run --size 1.5", "“1.5”"),
    ("run --size 99999999999999999999", "--size"), ("run --precision fp8", "fp8"),
    ("run --preset slow", "thorough"), ("run --profile ../cpu", "conservative"),
    ("run --timeout 0", "above 0"), ("run --timeout nan", "above 0"), ("run extra", "“extra”"),
    ("run --bench vector --precision fp16", "precision"), ("run --icd nowhere", "nowhere"),
    ("run --csv no/such.csv", "no/such.csv"), ("run --output .", "not a file"),
    ("run --csv same --output same", "named twice"), ("run --colour", "--colour"),
    ("export --csv -", "RUN… is missing"), ("matrix", "FILE is missing"), ("walk", "“walk”"),
])
def test_bad_usage_is_named(box, arguments, words):
    box.add_pocl()
    result = box.cli(*arguments.split(), status=2)
    assert words in result.stderr and result.stdout == ""
    assert not (box.folder / "data").exists()


def test_a_full_disk_is_our_fault(box):
    box.add_pocl()
    result = box.cli("run", "--bench", "latency.launch", "--output", "/dev/full", status=2)
    assert "No space left" in result.stderr
    result = box.cli("run", "--bench", "latency.launch", "--csv", "/dev/full", status=2)
    assert "No space left" in result.stderr and str(box.run_file()) in result.stderr


def test_a_missing_worker_is_our_fault(box):
    box.cli_path = shutil.copy(box.cli_path, box.folder)
    assert "clarena-worker is missing" in box.cli("list", status=2).stderr


def test_the_worker_brings_no_cxx_library_along(build):
    linked = subprocess.check_output(["ldd", build / "src/benchmarks/clarena-worker"], text=True)
    assert "libOpenCL" in linked and not re.search(r"libstdc\+\+|LLVM", linked)


@pytest.mark.large
def test_a_bundle_runs_wherever_it_is_moved(box):
    box.add_pocl()
    subprocess.run([box.source / "dev", "bundle", box.folder / "made"], check=True,
                   capture_output=True)
    moved = (box.folder / "made").rename(box.folder / "moved here")
    box.cli_path = moved / "clarena-cli"
    assert box.rows("--bench", "latency.launch")[0]["status"] == "ok"
    linked = subprocess.check_output(["ldd", box.cli_path, moved / "clarena-worker"], text=True)
    outside = re.findall(r"^\t(lib\w+)\S* => (?!.*moved here)", linked, re.M)
    assert set(outside) <= {"libc", "libm"}


@pytest.mark.large
def test_a_family_and_a_range_narrow_the_preset(box):
    box.add_pocl()
    rows = box.rows("--family", "vector", "--range", "vector=1Ki..4Ki")
    assert len(rows) == 12 and {row["size"] for row in rows} == {"1024", "4096"}


@pytest.mark.parametrize("arguments, words", [
    (["--family", "sparce"], "Unknown family"),
    (["--family", "dense", "--bench", "peak"], "does not go with --family"),
    (["--range", "dense=1Ki..64"], "the smaller size first"),
    (["--range", "64..128"], "a family and two sizes"),
    (["--range", "dens=64..128"], "Unknown family")])
def test_a_bad_family_or_range_is_refused(box, arguments, words):
    box.add_pocl()
    assert words in box.cli("run", *arguments, status=2).stderr
