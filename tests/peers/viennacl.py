"""ViennaCL, through viennacl.cpp."""

import ctypes as c

from problem import Problem, address
from timing import Timed


def prepare(problem: Problem) -> Timed:
    library = problem.load(f"{problem.built}/libviennacl.so")
    matrix = map(address, problem.poisson()) if problem.operation == "poisson2d" else [None] * 3
    library.prepare(problem.device.encode(), problem.operation.encode(), problem.is_double(),
                    c.c_size_t(problem.n), *map(address, problem.operands(2)), *matrix)
    return library.launch, library.finish
