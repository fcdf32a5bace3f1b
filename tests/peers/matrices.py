"""Sparse matrices of many structures. Each is drawn by a recipe, which is cheap to list."""

import itertools
import math
from typing import Callable, Iterator, NamedTuple

import numpy
import scipy.sparse

Random = numpy.random.Generator

# The row starts and the columns of CSR, and the width.
Pattern = tuple[numpy.ndarray, numpy.ndarray, int]

LONGEST_MEAN_ROW = 10000


class Recipe(NamedTuple):
    title: str
    make: Callable[..., Pattern]
    arguments: tuple
    case: str = ""  # of Clarena's, if that makes a matrix by the same law


def count_up(lengths: numpy.ndarray) -> numpy.ndarray:
    return numpy.concatenate([[0], lengths.cumsum()])


def scatter(random: Random, lengths: numpy.ndarray, width: int, band: int) -> Pattern:
    """Each row's columns lie at random in a band around the diagonal."""
    lengths = lengths.clip(max=width).astype(numpy.int64)
    starts = count_up(lengths)
    bands = numpy.maximum(lengths, min(band, width))
    lefts = (numpy.arange(len(lengths)) * width // len(lengths) - bands // 2).clip(0, width - bands)
    # Sums of exponential gaps are spread as sorted uniform numbers are.
    walk = count_up(random.standard_exponential(starts[-1]))
    spans = numpy.diff(walk[starts]) + random.standard_exponential(len(lengths)) + 1e-3
    free = (walk[1:] - walk[starts[:-1]].repeat(lengths)) * ((bands - lengths + 1) /
                                                             spans).repeat(lengths)
    taken = numpy.arange(starts[-1]) + (lefts - starts[:-1]).repeat(lengths)
    return starts, taken + free.astype(int), width


def rows_of(random: Random, entries: int, length: float, spread: float, band: int,
            aspect: float = 1) -> Pattern:
    """Lengths are log-normal. A band of 0 is the whole width, and few rows are made wider."""
    rows = round(entries / length)
    lengths = (length * random.lognormal(-spread**2 / 2, spread, rows)).round()
    width = round(max(rows * aspect, 4 * length))
    return scatter(random, lengths, width, band or width)


def power_law(random: Random, rows: int) -> Pattern:
    """By the law of Clarena's case: a column from each equal stretch of a row."""
    lengths = (3 * (1 - random.random(rows))**(-1 / 1.5)).clip(max=min(rows, 32768)).astype(int)
    starts = count_up(lengths)
    places = numpy.arange(starts[-1]) - starts[:-1].repeat(lengths) + random.random(starts[-1])
    return starts, (places * (rows / lengths).repeat(lengths)).clip(max=rows - 1), rows


def in_blocks(pattern: Pattern, block: int) -> Pattern:
    """Each entry becomes a dense square."""
    starts, columns, width = pattern
    if block == 1:
        return pattern
    matrix = scipy.sparse.bsr_matrix(
        (numpy.ones((len(columns), block, block), numpy.int8), columns, starts),
        ((len(starts) - 1) * block, width * block)).tocsr()
    return matrix.indptr, matrix.indices, width * block


def blocks(random: Random, entries: int, length: int, block: int) -> Pattern:
    """Like an unstructured mesh, numbered for a narrow band."""
    nodes = entries / block**2 / length
    return in_blocks(rows_of(random, entries // block**2, length, 0.25, round(4 * nodes**(2 / 3))),
                     block)


def stencil(_: Random, entries: int, axes: int, corners: bool, block: int) -> Pattern:
    """On a square or cubic grid, with `block` unknowns at each point."""
    steps = [step for step in itertools.product((-1, 0, 1), repeat=axes)
             if corners or sum(map(abs, step)) <= 1]
    side = round((entries / block**2 / len(steps))**(1 / axes))
    points = numpy.arange(side**axes, dtype=numpy.int32).reshape([side] * axes)
    framed = numpy.pad(points, 1, constant_values=-1)
    columns = numpy.stack([framed[tuple(slice(1 + d, 1 + d + side) for d in step)].ravel()
                           for step in steps], 1)
    return in_blocks((count_up((columns >= 0).sum(1)), columns[columns >= 0], side**axes), block)


def graph(random: Random, scale: int, degree: int, shuffled: bool) -> Pattern:
    """R-MAT with Graph 500's odds. A table of many descents settles up to 7 levels at a draw."""
    rows, columns = numpy.zeros((2, degree << scale), numpy.int32)
    for level in range(0, scale, 7):
        depth = min(7, scale - level)
        quarters = random.choice(4, (1 << 18, depth), p=[0.57, 0.19, 0.19, 0.05])
        picks = random.integers(len(quarters), size=len(rows), dtype=numpy.int32)
        for nodes, bits in (rows, quarters >> 1), (columns, quarters & 1):
            nodes |= (bits @ (1 << numpy.arange(level, level + depth))).astype(numpy.int32)[picks]
    if shuffled:
        names = random.permutation(1 << scale).astype(numpy.int32)
        rows, columns = names[rows], names[columns]
    edges = numpy.sort(rows.astype(numpy.int64) << scale | columns)
    edges = edges[numpy.diff(edges, prepend=-1) > 0]
    return (count_up(numpy.bincount(edges >> scale, minlength=1 << scale)),
            edges & ((1 << scale) - 1), 1 << scale)


def list_sweep(seed: int, entries: int) -> Iterator[Recipe]:
    """24 matrices, of half to all of so many entries."""
    random = numpy.random.default_rng(seed)

    def between(low: float, high: float) -> int:
        return round(low * (high / low)**random.random())

    def size() -> int:
        return between(entries / 2, entries)

    def lengths(count: int) -> list[int]:
        """One from each equal part of the logarithm's range."""
        return [round(LONGEST_MEAN_ROW**((part + random.random()) / count))
                for part in range(count)]

    for name, spread, banded, count in [("even band", 0, True, 5), ("uneven band", 1, True, 4),
                                        ("even scattered", 0, False, 2),
                                        ("uneven scattered", 1.5, False, 3)]:
        for length in lengths(count):
            yield Recipe(f"{name} {length}", rows_of,
                         (size(), length, spread, banded * length * between(2, 200)))
    for axes, corners, block in [(2, random.random() < 0.5, between(1, 3)), (3, False, 1),
                                 (3, True, between(1, 6))]:
        points = 3**axes if corners else 2 * axes + 1
        yield Recipe(f"stencil {points}×{block}", stencil, (size(), axes, corners, block))
    for block in between(2, 4), between(5, 16):
        length = between(6, 30)
        yield Recipe(f"blocks {length}×{block}", blocks, (size(), length, block))
    for name, shuffled in ("graph", False), ("shuffled graph", True):
        scale = math.ceil(math.log2(size() / between(6, 48)))
        degree = round(size() / 2**scale)
        yield Recipe(f"{name} {degree}", graph, (scale, degree, shuffled))
    for name, length, aspect in [("wide", between(100, LONGEST_MEAN_ROW), between(10, 100)),
                                 ("tall", between(2, 10), 1 / between(10, 1000)),
                                 ("tall", between(10, 100), 1 / between(10, 1000))]:
        yield Recipe(f"{name} {length}", rows_of, (size(), length, 0.5, 0, aspect))


def draw_values(random: Random, count: int) -> numpy.ndarray:
    """Of either sign, and from 0.5 to 1 in size, as Clarena's are."""
    values = random.random(count) - 0.5
    return values + numpy.copysign(0.5, values)


def draw(recipe: Recipe, seed: int) -> scipy.sparse.csr_matrix:
    random = numpy.random.default_rng([seed, *recipe.title.encode()])
    starts, columns, width = recipe.make(random, *recipe.arguments)
    return scipy.sparse.csr_matrix(
        (draw_values(random, len(columns)), columns.astype(numpy.int32),
         starts.astype(numpy.int32)), (len(starts) - 1, width))
