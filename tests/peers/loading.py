"""Loading Matrix Market files, beside SciPy."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SCIPY = ("import sys, time, scipy.io; start = time.perf_counter(); scipy.io.mmread(sys.argv[1]); "
         "print(time.perf_counter() - start)")


def write_matrix(path: Path, entries: int) -> None:
    """Unsorted, with full-precision values: the hardest case for a reader that assembles rows."""
    rows, draw = entries // 10, random.Random(1).random
    with path.open("w") as file:
        file.write(f"%%MatrixMarket matrix coordinate real general\n{rows} {rows} {entries}\n")
        file.writelines(f"{int(draw() * rows) + 1} {int(draw() * rows) + 1} {draw() - 0.5!r}\n"
                        for _ in range(entries))


def load(cli: str, path: Path) -> tuple[float, int]:
    """The seconds and the peak bytes of a whole process."""
    start = time.perf_counter()
    process = subprocess.Popen([cli, "matrix", path], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss * 1024


def report(cli: str, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.mtx"), Path(folder, "large.mtx")
        write_matrix(small, 10**6)
        write_matrix(large, 10**7)
        results = [(load(cli, small)[0], *load(cli, large),
                    float(subprocess.check_output([sys.executable, "-c", SCIPY, large])))
                   for _ in range(rounds)]
    small_time, large_time, peak, scipy = map(statistics.median, zip(*results))
    print(f"Loading 10 million entries: {large_time:.2f} s, {scipy / large_time:.1f}× as fast as "
          f"scipy.io.mmread ({scipy:.1f} s), in {peak / 1e7:.1f} bytes an entry and "
          f"{large_time / small_time:.1f}× the time of 1 million")
