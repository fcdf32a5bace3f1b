"""The sparse products beside cuSPARSE or MKL, on named matrices and on a sweep of drawn ones."""

import argparse
import collections
import csv
import io
import math
import os
import re
import statistics
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import ModuleType
from typing import Iterator, NamedTuple

import numpy
import scipy.sparse

import cusparse
import matrices
import mkl
from matrices import Recipe
from problem import find_cuda
from timing import median_seconds

# Even half as many entries are well beyond the last cache.
GPU_ENTRIES, CPU_ENTRIES = 32_000_000, 20_000_000

# Each core makes a matrix, and those then share a run of Clarena, which takes seconds to start.
BATCH = min(os.cpu_count(), 16)

REALS = {"fp32": numpy.float32, "fp64": numpy.float64}
FORMATS = "csr", "coo", "sell"


class Ratio(NamedTuple):
    """The best of our formats over the best of their ways."""
    title: str
    ours: tuple[str, ...]
    theirs: tuple[str, ...]


GPU_RATIOS = [Ratio("CSR/CSR", ("csr",), ("csr",)), Ratio("best/CSR", FORMATS, ("csr",)),
              Ratio("best/best", FORMATS, FORMATS), Ratio("COO/CSR", ("coo",), ("csr",)),
              Ratio("COO/COO", ("coo",), ("coo",))]
CPU_RATIOS = [GPU_RATIOS[0], Ratio("best/best", FORMATS, ("csr", "optimised"))]


class Subject(NamedTuple):
    recipe: Recipe
    path: Path
    shape: tuple[int, int]
    entries: int
    converted: object  # for the peer
    x: numpy.ndarray
    product: numpy.ndarray
    lengths: numpy.ndarray


def list_named(on_gpu: bool) -> Iterator[Recipe]:
    entries = GPU_ENTRIES if on_gpu else CPU_ENTRIES
    if on_gpu:
        yield Recipe("Poisson 4096²", matrices.stencil, (5 * 2**24, 2, False, 1), "poisson2d")
        yield Recipe("power law 16Mi", matrices.power_law, (2**24,), "powerlaw")
        yield Recipe("R-MAT 2Mi", matrices.graph, (21, 16, False))
        yield Recipe("mesh 81", matrices.stencil, (entries, 3, True, 3))
    for length in (9, 200, 600) if on_gpu else (7, 33, 90, 500):
        yield Recipe(f"rows of {length}", matrices.rows_of, (entries, length, 0, 10 * length))


def make(recipe: Recipe, seed: int, peer: ModuleType, path: Path) -> Subject:
    matrix = matrices.draw(recipe, seed)
    x = matrices.draw_values(numpy.random.default_rng(seed), matrix.shape[1])
    if not recipe.case:
        scipy.sparse.save_npz(path, matrix, compressed=False)
    return Subject(recipe, path, matrix.shape, matrix.nnz, peer.convert(matrix), x, matrix @ x,
                   numpy.diff(matrix.indptr))


def time_ours(cli: str, context: dict, subjects: list[Subject]) -> Iterator[tuple[tuple, float]]:
    """GFLOP/s for each subject's path, precision and format; 0 if that does not suit the matrix."""
    runs = collections.defaultdict(list)
    for subject in subjects:
        if subject.recipe.case:
            runs[f"--size={subject.shape[0]}",].append(f"--case={subject.recipe.case}")
        else:
            runs[()].append(f"--matrix={subject.path}")
    paths = {subject.recipe.case or subject.path.stem: subject.path for subject in subjects}
    for size, choices in runs.items():
        output = subprocess.run(
            [cli, "run", "--context", context["id"], "--preset", "standard", "--rounds", "1",
             "--no-tuning", "--output", os.devnull, "--csv", "-", *size, *choices,
             *(f"--bench=sparse.{name}" for name in FORMATS)], capture_output=True, text=True)
        assert output.returncode == 0, output.stdout + output.stderr
        for row in csv.DictReader(io.StringIO(output.stdout)):
            assert "fallback" not in row["flags"], row
            yield ((paths[row["case"]], row["precision"], row["benchmark"].split(".")[1]),
                   float(row["value"] or 0))


def time_theirs(peer: ModuleType, built: str, subject: Subject, precision: str) -> dict[str, float]:
    """GFLOP/s for each way, by its best algorithm. Every result is checked."""
    x, y = subject.x.astype(REALS[precision]), numpy.empty(subject.shape[0], REALS[precision])
    some = slice(None, None, len(y) // 100000 | 1)
    figures = collections.defaultdict(float)
    for way, product, fetch in peer.list_ways(built, subject.converted, x, y):
        y[some] = math.nan
        figures[way] = max(figures[way], 2e-9 * subject.entries / median_seconds(*product))
        fetch()
        errors = abs(y[some] - subject.product[some])
        assert (errors <= 16 * numpy.finfo(y.dtype).eps * subject.lengths[some]).all(), way
    return figures


def measure(options: argparse.Namespace, context: dict, peer: ModuleType, ratios: list[Ratio],
            recipes: list[Recipe]) -> Iterator[tuple[Recipe, list[float]]]:
    """Prints a line for each matrix and precision, and gives its ratios."""
    precisions = list(REALS)[:1 + context["fp64"]]
    ours, theirs = collections.defaultdict(list), collections.defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(BATCH) as pool:
        subjects = list(pool.map(
            lambda at: make(recipes[at], options.seed, peer, Path(folder, f"m{at}.npz")),
            range(len(recipes))))
        for _ in range(options.rounds):
            for key, figure in time_ours(options.cli, context, subjects):
                ours[key].append(figure)
            for subject, precision in ((s, p) for s in subjects for p in precisions):
                for way, figure in time_theirs(peer, options.built, subject, precision).items():
                    theirs[subject.path, precision, way].append(figure)
    for subject, precision in ((s, p) for s in subjects for p in precisions):
        def best(side: dict, names: tuple[str, ...]) -> float:
            return max(statistics.median(side[subject.path, precision, name] or [0])
                       for name in names)

        values = [best(ours, ratio.ours) / best(theirs, ratio.theirs) for ratio in ratios]
        print(f"  {subject.recipe.title:23}{precision}{subject.shape[0]:9}{subject.shape[1]:9}",
              *(f"{best(ours, (name,)):7.1f}" for name in FORMATS),
              f"{best(theirs, ('csr',)):9.1f}", *(f"{value:9.2f}" for value in values), flush=True)
        yield subject.recipe, values


def hold(options: argparse.Namespace, context: dict) -> None:
    on_gpu = context["device_type"] == "gpu"
    if on_gpu and context["maker"] == "nvidia" and find_cuda("cusparse"):
        title, peer, ratios = "cuSPARSE", cusparse, GPU_RATIOS
    elif not on_gpu and "llvmpipe" not in context["device"] and mkl.find(options.built):
        title, peer, ratios = "MKL", mkl, CPU_RATIOS
    else:
        return
    sweep = list(matrices.list_sweep(options.seed, GPU_ENTRIES if on_gpu else CPU_ENTRIES))
    recipes = [recipe for recipe in [*list_named(on_gpu), *sweep]
               if re.search(options.match, recipe.title)]
    print(f"{context['id']}: sparse products in GFLOP/s, and over {title}'s\n"
          f"{'Rows':>38}{'Columns':>9}", *(f"{name:>7}" for name in FORMATS), "Their CSR",
          *(f"{ratio.title:>9}" for ratio in ratios))
    swept = [values for first in range(0, len(recipes), BATCH) for recipe, values
             in measure(options, context, peer, ratios, recipes[first:first + BATCH])
             if recipe in sweep]
    for ratio, values in zip(ratios, zip(*swept)):
        mean = statistics.geometric_mean(values) if all(values) else 0
        print(f"  The sweep's {len(values)} figures, {ratio.title}: the geometric mean is "
              f"{mean:.2f}×, and the worst {min(values):.2f}×")
