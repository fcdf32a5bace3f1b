"""OpenBLAS's GEMM, on all cores."""

import ctypes as c

from problem import Problem, address
from timing import Timed

ROW_MAJOR, NOT_TRANSPOSED = 101, 111


def prepare(problem: Problem) -> Timed:
    gemm = getattr(c.CDLL("libopenblas.so.0"), f"cblas_{'sd'[problem.is_double()]}gemm")
    real = c.c_double if problem.is_double() else c.c_float
    m, n, k = problem.m, problem.n, problem.k
    a, b, product = (address(problem.draw(count)) for count in (m * k, k * n, m * n))
    a_turned, b_turned = (side == "t" for side in problem.case or "nn")
    return (lambda: gemm(ROW_MAJOR, NOT_TRANSPOSED + a_turned, NOT_TRANSPOSED + b_turned, m, n, k,
                         real(1), a, m if a_turned else k, b, k if b_turned else n, real(0),
                         product, n)), lambda: None
