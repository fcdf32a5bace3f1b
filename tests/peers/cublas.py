"""cuBLAS on the first CUDA device, which cublas.c calls. Its results are checked in a sample."""

import ctypes as c
import functools

import numpy

from problem import Problem, address, load_cuda
from timing import Repeater, Timed

TO_DEVICE, TO_HOST = 1, 2

# The results have at least 32 bits, as Clarena's do. The numbers are CUDA's for the types of the
# operands and of the results, and cuBLAS's for the way to compute.
TYPES = {
    "fp16": (numpy.float32, 2, 0, 68),
    "bf16": (numpy.float32, 14, 0, 68),
    "tf32": (numpy.float32, 0, 0, 77),
    "fp32": (numpy.float32, 0, 0, 68),
    "fp64": (numpy.float64, 1, 1, 70),
    "int8": (numpy.int32, 3, 10, 72),
}

# What NVIDIA recommends for Hopper.
WORKSPACE_BYTES = 32 << 20

runtime, cublas = load_cuda("cudart"), load_cuda("cublas")
held: list[c.c_void_p] = []


class Call(c.Structure):
    _fields_ = [(name, c.c_void_p) for name in "cublas a b c one zero".split()] + [
        (name, c.c_int)
        for name in "m n k a_transposed b_transposed operand_type result_type compute_type".split()]


def require(status: int) -> None:
    assert status == 0, f"CUDA or cuBLAS failed with {status}"


def allocate(size: int) -> c.c_void_p:
    memory = c.c_void_p()
    require(runtime.cudaMalloc(c.byref(memory), c.c_size_t(size)))
    return memory


@functools.cache
def open_cublas() -> c.c_void_p:
    handle = c.c_void_p()
    require(cublas.cublasCreate_v2(c.byref(handle)))
    require(cublas.cublasSetWorkspace_v2(handle, allocate(WORKSPACE_BYTES),
                                         c.c_size_t(WORKSPACE_BYTES)))
    return handle


def upload(values: numpy.ndarray) -> c.c_void_p:
    held.append(allocate(values.nbytes))
    require(runtime.cudaMemcpy(held[-1], address(values), c.c_size_t(values.nbytes), TO_DEVICE))
    return held[-1]


def draw(problem: Problem, count: int) -> numpy.ndarray:
    """In the operands' format. NumPy takes seconds over many values, so these repeat."""
    values = problem.draw(min(count, 1000003))
    if problem.precision == "bf16":
        values = (values.view(numpy.uint32) >> 16).astype(numpy.uint16)
    elif problem.precision == "tf32":
        values = (values.view(numpy.uint32) >> 13 << 13).view(numpy.float32)
    elif problem.precision == "fp16":
        values = values.astype(numpy.float16)
    elif problem.precision == "int8":
        values = (values * 127).astype(numpy.int8)
    return numpy.resize(values, count)


def widen(values: numpy.ndarray) -> numpy.ndarray:
    if values.dtype == numpy.uint16:
        values = (values.astype(numpy.uint32) << 16).view(numpy.float32)
    return values.astype(numpy.float64)


def make_operands(problem: Problem) -> list[numpy.ndarray]:
    m, n, k = problem.m, problem.n, problem.k
    if problem.operation == "trsm":
        return problem.operands(2)
    counts = (m * k, k * n) if problem.operation == "gemm" else (n, n)
    return [draw(problem, count) for count in counts]


def check(problem: Problem, call: Call, a: numpy.ndarray, b: numpy.ndarray,
          result: numpy.ndarray) -> None:
    """The last element, of a product or of L·X."""
    require(runtime.cudaMemcpy(address(result), c.c_void_p(call.c), c.c_size_t(result.nbytes),
                               TO_HOST))
    m, n, k = call.m, call.n, call.k
    if problem.operation == "trsm":
        b, result = result, b
    row = widen(a[m - 1::m] if call.a_transposed else a[-k:])
    column = widen(b[-k:] if call.b_transposed else b[n - 1::n])
    assert abs(result[-1] - row @ column) < 0.01 * numpy.linalg.norm(row * column)


def prepare(problem: Problem) -> Timed:
    while held:
        require(runtime.cudaFree(held.pop()))
    kind, *types = TYPES[problem.precision]
    is_vector = problem.operation in ("axpy", "dot")
    a, b = make_operands(problem)
    result = numpy.zeros(problem.n * (1 if is_vector else problem.m), kind)
    scalars = numpy.array([1, 0], kind)
    call = Call(open_cublas(), upload(a), upload(b), upload(result), address(scalars),
                address(scalars[1:]), problem.m, problem.n, problem.k,
                *(side == "t" for side in problem.case or "nn"), *types)
    call.scalars = scalars
    # The dot product stays on the device.
    require(cublas.cublasSetPointerMode_v2(open_cublas(), int(problem.operation == "dot")))
    calls = c.CDLL(f"{problem.built}/libcalls-cublas.so")
    operation = getattr(calls, problem.operation)
    if not is_vector:
        require(operation(c.byref(call)))
        check(problem, call, a, b, result)
    return (Repeater(lambda count: require(calls.repeat(operation, c.byref(call), count))),
            lambda: require(runtime.cudaDeviceSynchronize()))
