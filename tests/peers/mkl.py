"""MKL's sparse product in CSR on all cores, as it is given and after MKL has optimised it."""

import ctypes as c
import glob
from typing import Callable, Iterator

import numpy
import scipy.sparse

from problem import address
from timing import Timed

NOT_TRANSPOSED, GENERAL, EXPECTED_CALLS = 10, 20, 1000000


class Description(c.Structure):
    _fields_ = [(name, c.c_int) for name in ("type", "mode", "diagonal")]


def find(built: str) -> str:
    """The library that ./dev peers installs, or ""."""
    return next(iter(glob.glob(f"{built}/mkl/lib/libmkl_rt.so*")), "")


def require(status: int) -> None:
    assert status == 0, f"MKL failed with {status}"


def convert(matrix: scipy.sparse.csr_matrix) -> scipy.sparse.csr_matrix:
    return matrix


def list_ways(built: str, matrix: scipy.sparse.csr_matrix, x: numpy.ndarray,
              y: numpy.ndarray) -> Iterator[tuple[str, Timed, Callable[[], object]]]:
    """As cusparse.list_ways()."""
    library, handle = c.CDLL(find(built)), c.c_void_p()
    letter, real = ("d", c.c_double) if x.itemsize == 8 else ("s", c.c_float)
    values = matrix.data.astype(x.dtype)
    require(getattr(library, f"mkl_sparse_{letter}_create_csr")(
        c.byref(handle), 0, *matrix.shape,
        *map(address, (matrix.indptr, matrix.indptr[1:], matrix.indices, values))))
    multiply = getattr(library, f"mkl_sparse_{letter}_mv")
    arguments = (NOT_TRANSPOSED, real(1), handle, Description(GENERAL), address(x), real(0),
                 address(y))
    product = (lambda: require(multiply(*arguments))), (lambda: None)
    yield "csr", product, lambda: None
    require(library.mkl_sparse_set_mv_hint(handle, NOT_TRANSPOSED, Description(GENERAL),
                                           EXPECTED_CALLS))
    require(library.mkl_sparse_optimize(handle))
    yield "optimised", product, lambda: None
    require(library.mkl_sparse_destroy(handle))
