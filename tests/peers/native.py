"""The plain threaded loops of native.c."""

import ctypes as c

from problem import Problem, address
from timing import Timed


def prepare(problem: Problem) -> Timed:
    loop = getattr(c.CDLL(f"{problem.built}/libnative.so"),
                   f"{problem.operation}_{'double' if problem.is_double() else 'float'}")
    x, y = map(address, problem.operands(2))
    return lambda: loop(c.c_size_t(problem.n), x, y), lambda: None
