"""Kernels in piglit's format, for the tests to check."""


def kernel(body, *tests, config="", arguments="global int *out"):
    """A file with one kernel, named k unless a test says otherwise."""
    sections = "".join(f"[test]\n{test}\n" for test in tests)
    return (f"/*!\n[config]\nkernel_name: k\n{config}\n{sections}!*/\n"
            f"kernel void k({arguments})\n{{\n    {body}\n}}\n")


COUNT = kernel("out[get_global_id(0)] = N + get_global_id(0);",
               "name: count\nglobal_size: 4\nlocal_size: 4\narg_out: 0 buffer int[4] 6 7 8 9",
               config="build_options: -D N=6")

PAIR = """/*!
[test]
kernel_name: first
arg_out: 0 buffer int[1] 1
[test]
kernel_name: between
arg_out: 0 buffer int[1] 2
[test]
kernel_name: second
arg_out: 0 buffer int[1] 3
!*/
kernel void first(global int *out) { *out = 1; }
kernel void between(global int *out) { *out = 2; }
kernel void second(global int *out) { *out = 3; }
"""
