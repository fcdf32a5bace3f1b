"""Times CLBlast's fp32 GEMM as Clarena times its own, and prints GFLOP/s.

Usage: clblast.py VENDOR-LIBRARY DEVICE-NAME ORDER, with only that vendor visible to the ICD loader.
"""

import array
import ctypes as c
import random
import sys

from timing import median_seconds

ALL_DEVICES, DEVICE_NAME, READ_WRITE_COPY = 0xFFFFFFFF, 0x102B, 1 | 32
ROW_MAJOR, NOT_TRANSPOSED = 101, 111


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


def main(library: str, device_name: str, n: int) -> None:
    # The driver goes first, so that CLBlast gets its C++ library rather than the other way round.
    c.CDLL(library)
    cl, blast = c.CDLL("libOpenCL.so.1"), c.CDLL("libclblast.so.1")
    for function in cl.clCreateContext, cl.clCreateCommandQueue, cl.clCreateBuffer:
        function.restype = c.c_void_p
    device = find_device(cl, device_name)
    context = c.c_void_p(cl.clCreateContext(None, 1, c.byref(device), None, None, None))
    queue = c.c_void_p(cl.clCreateCommandQueue(context, device, c.c_uint64(0), None))

    period = array.array("f", (random.uniform(-1, 1) for _ in range(1000003)))
    values = (period * (n * n // len(period) + 1))[:n * n]
    a, b, product = (
        c.c_void_p(cl.clCreateBuffer(context, c.c_uint64(READ_WRITE_COPY), c.c_size_t(4 * n * n),
                                     c.c_void_p(values.buffer_info()[0]), None)) for _ in range(3))
    order, zero = c.c_size_t(n), c.c_size_t(0)

    def launch() -> None:
        assert blast.CLBlastSgemm(
            ROW_MAJOR, NOT_TRANSPOSED, NOT_TRANSPOSED, order, order, order, c.c_float(1), a, zero,
            order, b, zero, order, c.c_float(0), product, zero, order, c.byref(queue), None) == 0

    seconds = median_seconds(launch, lambda: cl.clFinish(queue))
    corner = c.c_float()
    cl.clEnqueueReadBuffer(queue, product, 1, zero, c.c_size_t(4), c.byref(corner), 0, None, None)
    assert abs(corner.value - sum(values[k] * values[k * n] for k in range(n))) < 0.01
    print(2 * n**3 / seconds / 1e9)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
