"""Times operations of another library as Clarena times its own, and prints GFLOP/s or GB/s.

Usage: rival.py LIBRARY BUILT-FOLDER VENDOR-LIBRARY DEVICE-NAME, with only that vendor visible to
the ICD loader. Each line of input is "OPERATION PRECISION SIZE CASE", and gets a line in answer.
Each library's module has prepare(), which returns a function to launch the operation and one to
wait for it.
"""

import importlib
import sys

from problem import Problem
from timing import median_seconds


def main(library: str, *setting: str) -> None:
    for line in sys.stdin:
        problem = Problem(*line.rstrip("\n").split(" "), *setting)
        seconds = median_seconds(*importlib.import_module(library).prepare(problem))
        print(problem.work() / seconds / 1e9, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
