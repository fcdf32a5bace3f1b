"""cuSPARSE on the first CUDA device, through cusparse.c."""

import ctypes as c
from typing import Callable, Iterator, Optional

import numpy
import scipy.sparse

from problem import address, load_cuda
from timing import Repeater, Timed

# The formats in the order of cusparse.c, each with the numbers of its algorithms.
ALGORITHMS = {"csr": (2, 3), "coo": (1, 4), "sell": (5,)}
SLICE = 32
MAX_PADDING = 2


class Operands(c.Structure):
    _fields_ = [(name, c.c_int64) for name in
                "format is_double rows width entries stored index_count".split()]
    _fields_ += [(name, c.c_void_p) for name in ("index", "columns", "values", "x")]


def in_slices(matrix: scipy.sparse.csr_matrix) -> Optional[tuple[numpy.ndarray, ...]]:
    lengths = numpy.diff(matrix.indptr)
    sizes = SLICE * numpy.maximum.reduceat(lengths, range(0, len(lengths), SLICE)).astype(int)
    starts = numpy.concatenate([[0], sizes.cumsum()])
    if starts[-1] > MAX_PADDING * matrix.nnz:
        return None
    rows = numpy.arange(len(lengths))
    places = (starts[rows // SLICE] + rows % SLICE - SLICE * matrix.indptr[:-1].astype(int))
    places = places.repeat(lengths) + numpy.arange(0, SLICE * matrix.nnz, SLICE)
    columns, values = numpy.full(starts[-1], -1, numpy.int32), numpy.zeros(starts[-1])
    columns[places], values[places] = matrix.indices, matrix.data
    return starts.astype(numpy.int32), columns, values


def convert(matrix: scipy.sparse.csr_matrix) -> dict[str, tuple[numpy.ndarray, ...]]:
    """The index, columns and values in each format that suits the matrix."""
    formats = {"csr": (matrix.indptr, matrix.indices, matrix.data),
               "coo": (matrix.tocoo(copy=False).row, matrix.indices, matrix.data),
               "sell": in_slices(matrix)}
    return {name: arrays for name, arrays in formats.items() if arrays}


def list_ways(built: str, formats: dict[str, tuple[numpy.ndarray, ...]], x: numpy.ndarray,
              y: numpy.ndarray) -> Iterator[tuple[str, Timed, Callable[[], object]]]:
    """Each algorithm's format, its product, and a function that then fetches y."""
    load_cuda("cudart")
    load_cuda("cusparse")
    library = c.CDLL(f"{built}/libcalls-cusparse.so")
    for name, (index, columns, values) in formats.items():
        values = values.astype(x.dtype, copy=False)
        library.upload(c.byref(Operands(
            list(ALGORITHMS).index(name), x.itemsize == 8, len(y), len(x), len(formats["csr"][1]),
            len(columns), len(index), *map(address, (index, columns, values, x)))))
        for algorithm in ALGORITHMS[name]:
            library.choose(algorithm)
            yield (name, (Repeater(library.repeat), library.finish),
                   lambda: library.download(address(y)))
