"""Matrix products of many shapes, drawn from a seed."""

import math
import random

COUNT = 24
LEAST_SIDE, MOST_SIDE = 16, 32768
LEAST_TERMS, MOST_TERMS = 256**3, 5000**3
MOST_ELEMENTS = 2**26

# What the sides are multiples of, in turn: as in neural networks, as in padded arrays, and none.
GRAINS = 64, 8, 8, 1


def draw_sides(source: random.Random, grain: int) -> list[int]:
    """Every factor between the least and the most is equally likely."""
    while True:
        sides = [grain * math.ceil(LEAST_SIDE * (MOST_SIDE / LEAST_SIDE)**source.random() / grain)
                 for _ in range(3)]
        terms = math.prod(sides)
        if LEAST_TERMS <= terms <= MOST_TERMS and terms / min(sides) <= MOST_ELEMENTS:
            return sides


def draw_products(seed: int) -> list[tuple[str, str]]:
    """Each has its MxNxK and its case."""
    source = random.Random(seed)
    return [("x".join(map(str, draw_sides(source, GRAINS[i % len(GRAINS)]))),
             source.choice(["nn", "nt", "tn", "tt"])) for i in range(COUNT)]
