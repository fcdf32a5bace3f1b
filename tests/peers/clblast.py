"""CLBlast's GEMM, triangular solve, axpy and dot product."""

import ctypes as c

from problem import Problem, address
from timing import Timed

ALL_DEVICES, DEVICE_NAME, READ_WRITE_COPY = 0xFFFFFFFF, 0x102B, 1 | 32
ROW_MAJOR, NOT_TRANSPOSED, LOWER, NON_UNIT, LEFT = 101, 111, 122, 131, 141


def find_device(cl: c.CDLL, wanted: str) -> c.c_void_p:
    platform, devices, count = c.c_void_p(), (c.c_void_p * 64)(), c.c_uint()
    assert cl.clGetPlatformIDs(1, c.byref(platform), None) == 0
    assert cl.clGetDeviceIDs(platform, c.c_uint64(ALL_DEVICES), 64, devices, c.byref(count)) == 0
    for device in map(c.c_void_p, devices[:count.value]):
        name = c.create_string_buffer(1024)
        cl.clGetDeviceInfo(device, DEVICE_NAME, c.c_size_t(1024), name, None)
        if name.value.decode().split() == wanted.split():
            return device
    raise SystemExit(f"no device is called {wanted}")


def prepare(problem: Problem) -> Timed:
    blast, cl = problem.load("libclblast.so.1"), c.CDLL("libOpenCL.so.1")
    for function in cl.clCreateContext, cl.clCreateCommandQueue, cl.clCreateBuffer:
        function.restype = c.c_void_p
    device = find_device(cl, problem.device)
    context = c.c_void_p(cl.clCreateContext(None, 1, c.byref(device), None, None, None))
    queue = c.c_void_p(cl.clCreateCommandQueue(context, device, c.c_uint64(0), None))
    operands = problem.operands(3)
    x, y, z = (c.c_void_p(
        cl.clCreateBuffer(context, c.c_uint64(READ_WRITE_COPY), c.c_size_t(values.nbytes),
                          address(values), None)) for values in operands)
    real = c.c_double if problem.is_double() else c.c_float
    n, zero, one = c.c_size_t(problem.n), c.c_size_t(0), c.c_size_t(1)
    arguments = {
        "gemm": (ROW_MAJOR, NOT_TRANSPOSED, NOT_TRANSPOSED, n, n, n, real(1), x, zero, n, y, zero,
                 n, real(0), z, zero, n),
        "trsm": (ROW_MAJOR, LEFT, LOWER, NOT_TRANSPOSED, NON_UNIT, n, n, real(1), x, zero, n, z,
                 zero, n),
        "axpy": (n, real(0.7), x, zero, one, z, zero, one),
        "dot": (n, z, zero, x, zero, one, y, zero, one),
    }[problem.operation]
    routine = getattr(blast, f"CLBlast{'SD'[problem.is_double()]}{problem.operation}")

    def launch() -> None:
        # As in Clarena, each solve starts from a copy of the right-hand sides.
        if problem.operation == "trsm":
            cl.clEnqueueCopyBuffer(queue, y, z, zero, zero, c.c_size_t(operands[1].nbytes), 0, None,
                                   None)
        assert routine(*arguments, c.byref(queue), None) == 0

    if problem.operation == "gemm":
        corner = real()
        launch()
        cl.clEnqueueReadBuffer(queue, z, 1, zero, c.c_size_t(c.sizeof(real)), c.byref(corner), 0,
                               None, None)
        assert abs(corner.value - operands[0][:problem.n] @ operands[1][::problem.n]) < 0.01
    return launch, lambda: cl.clFinish(queue)
