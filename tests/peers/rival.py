"""Times one operation of another library as Clarena times its own, and prints GFLOP/s or GB/s.

Usage: rival.py LIBRARY OPERATION fp32|fp64 SIZE BUILT-FOLDER VENDOR-LIBRARY DEVICE-NAME, with only
that vendor visible to the ICD loader. Each library's module has prepare(), which returns a function
to launch the operation and one to wait for it.
"""

import importlib
import sys

import numpy

from problem import Problem
from timing import median_seconds


def main(library: str, operation: str, precision: str, size: str, *setting: str) -> None:
    problem = Problem(operation, {"fp32": numpy.float32, "fp64": numpy.float64}[precision],
                      int(size), *setting)
    seconds = median_seconds(*importlib.import_module(library).prepare(problem))
    print(problem.work() / seconds / 1e9)


if __name__ == "__main__":
    main(*sys.argv[1:])
