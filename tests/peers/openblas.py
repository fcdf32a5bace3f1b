"""OpenBLAS's GEMM, on all cores."""

import ctypes as c

from problem import Problem, address
from timing import Timed

ROW_MAJOR, NOT_TRANSPOSED = 101, 111


def prepare(problem: Problem) -> Timed:
    gemm = getattr(c.CDLL("libopenblas.so.0"), f"cblas_{'sd'[problem.is_double()]}gemm")
    real, n = c.c_double if problem.is_double() else c.c_float, problem.n
    a, b, product = map(address, problem.operands(3))
    return (lambda: gemm(ROW_MAJOR, NOT_TRANSPOSED, NOT_TRANSPOSED, n, n, n, real(1), a, n, b, n,
                         real(0), product, n)), lambda: None
