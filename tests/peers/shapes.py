"""Matrix products of many shapes, drawn from a seed."""

import math
import random
from typing import NamedTuple

MOST_SIDE = 32768


class Scope(NamedTuple):
    products: int
    least_side: float  # before it is rounded up
    least_terms: int
    most_terms: int
    most_elements: int
    # What the sides are multiples of, in turn: 64 as in neural networks, 8 as in padded arrays.
    grains: tuple[int, ...]


FOR_GPUS = Scope(24, 16, 256**3, 5000**3, 2**26, (64, 8, 8, 1))
FOR_CPUS = Scope(9, 0.5, 200**3, 1000**3, 2**24, (1, 8, 1))


def draw_sides(source: random.Random, scope: Scope, grain: int) -> list[int]:
    """Every factor between the least and the most is equally likely."""
    least = scope.least_side
    while True:
        sides = [grain * math.ceil(least * (MOST_SIDE / least)**source.random() / grain)
                 for _ in range(3)]
        terms = math.prod(sides)
        if (scope.least_terms <= terms <= scope.most_terms
                and terms / min(sides) <= scope.most_elements):
            return sides


def draw_products(seed: int, scope: Scope) -> list[tuple[str, str]]:
    """Each has its MxNxK and its case."""
    source = random.Random(seed)
    return [("x".join(map(str, draw_sides(source, scope, scope.grains[i % len(scope.grains)]))),
             source.choice(["nn", "nt", "tn", "tt"])) for i in range(scope.products)]
