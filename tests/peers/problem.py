"""The peers' inputs, which are drawn as Clarena's are, and the work that each operation counts."""

import ctypes
import dataclasses
import glob
import math
import sys

import numpy


@dataclasses.dataclass
class Problem:
    operation: str
    precision: str
    size: str  # a number, or a product's MxNxK
    case: str
    built: str  # the folder of the peers that are compiled
    vendor: str
    device: str
    nnz: int = 0

    def __post_init__(self) -> None:
        sides = [int(side) for side in self.size.split("x")]
        self.m, self.n, self.k = sides * (3 // len(sides))
        self.real = numpy.float64 if self.is_double() else numpy.float32

    def is_double(self) -> bool:
        return self.precision == "fp64"

    def work(self) -> float:
        n, size = self.n, numpy.dtype(self.real).itemsize
        return {
            "gemm": 2 * self.m * n * self.k,
            "trsm": n**3,
            "axpy": 3 * n * size,
            "dot": 2 * n * size
        }.get(self.operation, 2 * self.nnz)

    def draw(self, count: int) -> numpy.ndarray:
        """Values of either sign, from 0.5 to 1 in size."""
        values = numpy.random.default_rng().random(count, self.real) - self.real(0.5)
        return values + numpy.copysign(self.real(0.5), values)

    def operands(self, count: int) -> list[numpy.ndarray]:
        """Vectors, or square matrices; a triangular solve's first is well conditioned."""
        n = self.n
        drawn = [
            self.draw(n * n if self.operation in ("gemm", "trsm") else n) for _ in range(count)
        ]
        if self.operation == "trsm":
            drawn[0] /= math.sqrt(n)
            drawn[0][::n + 1] = 1.5
        return drawn

    def poisson(self) -> tuple[numpy.ndarray, numpy.ndarray, numpy.ndarray]:
        """The 5-point stencil on a square grid, as CSR's row starts, columns and values."""
        side = math.isqrt(self.n)
        rows = numpy.arange(self.n, dtype=numpy.int32)
        columns = rows[:, None] + numpy.array([-side, -1, 0, 1, side], numpy.int32)
        present = (columns >= 0) & (columns < self.n)
        present[::side, 1] = present[side - 1::side, 3] = False
        starts = numpy.concatenate([[0], present.sum(1).cumsum()]).astype(numpy.int32)
        self.nnz = int(starts[-1])
        return starts, columns[present], self.draw(self.nnz)

    def load(self, name: str) -> ctypes.CDLL:
        """The driver goes first, so that a library gets its C++ runtime and not the reverse."""
        ctypes.CDLL(self.vendor)
        return ctypes.CDLL(name)


def find_cuda(name: str) -> str:
    """One of CUDA's libraries, from its toolkit or NVIDIA's Python packages; or ""."""
    folders = ["/usr/local/cuda/lib64", "/usr/lib/*", *(f"{at}/nvidia/*/lib" for at in sys.path)]
    return next((path for at in folders for path in glob.glob(f"{at}/lib{name}.so.*")), "")


def load_cuda(name: str) -> ctypes.CDLL:
    """The compiled peers that are loaded later get their functions from it."""
    return ctypes.CDLL(find_cuda(name), ctypes.RTLD_GLOBAL)


def address(array: numpy.ndarray) -> ctypes.c_void_p:
    return array.ctypes.data_as(ctypes.c_void_p)
