"""Compiles every kernel for AMD's and Intel's GPUs, with their profiles, and prints its registers
and spills. It fails on an error, and on a spill in a headline benchmark."""

import argparse
import concurrent.futures
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from compilers import CompileError, compile_for_amd, compile_for_intel

COMMON = "cl_khr_fp16 cl_khr_int64_base_atomics cl_khr_int64_extended_atomics"
AMD = f"{COMMON} cl_khr_fp64 cl_khr_subgroups cl_amd_device_attribute_query"
INTEL = f"{COMMON} cl_intel_subgroups"
XMX = f"{INTEL} cl_intel_subgroup_matrix_multiply_accumulate"

# The compiler and its name for the chip; the device's name, its compute units and its extensions.
TARGETS = {
    **{chip: (compile_for_amd, chip, chip, 40, AMD)
       for chip in ("gfx900", "gfx90a", "gfx942", "gfx1030", "gfx1100", "gfx1200")},
    "gen9": (compile_for_intel, "skl", "Intel(R) HD Graphics 530", 24, f"{INTEL} cl_khr_fp64"),
    "xe-lp": (compile_for_intel, "tgllp", "Intel(R) Iris(R) Xe Graphics", 96, INTEL),
    "xe-hpg": (compile_for_intel, "acm-g10", "Intel(R) Arc(TM) A770 Graphics", 512, XMX),
    "xe-hpc": (compile_for_intel, "pvc", "Intel(R) Data Center GPU Max 1100", 448,
               f"{XMX} cl_khr_fp64"),
}

# This chip is here for its sub-groups of 16 on the matrix units. No profile is made for it.
ONLY = {"xe-hpc": ("dense.gemm-tensor", "peak.tensor")}


def list_builds(build, target, prefixes):
    """Each distinct program once, as a headline's if it is one's."""
    _, _, name, units, extensions = TARGETS[target]
    icd = Path("/etc/OpenCL/vendors/pocl.icd")
    pattern = "^" + "".join(f"(?={'|'.join(map(re.escape, names))})"
                            for names in (prefixes, ONLY.get(target, [])))
    with tempfile.TemporaryDirectory() as cache:
        lines = subprocess.check_output(
            [build / "tests/offline/list-builds", icd.read_text().strip(), pattern, name,
             str(units), *extensions.split()], text=True,
            env={**os.environ, "OCL_ICD_VENDORS": str(icd), "POCL_CACHE_DIR": cache})
    programs = {}
    for program in map(json.loads, lines.splitlines()):
        key = program["source"], program["options"]
        if key not in programs or program["headline"]:
            programs[key] = program
    return list(programs.values())


def judge(target, program):
    """Returns the lines to print, and whether the program is acceptable."""
    compiler, chip = TARGETS[target][:2]
    lead = f"{target:8} {program['profile']:8} {program['benchmark']:22} {program['precision']:5}"
    try:
        kernels = compiler(chip, program["source"], program["options"])
    except CompileError as error:
        return [f"{lead} ERROR with {program['options']}\n{error}"], False
    spilling = [kernel for kernel in kernels if kernel.spills and program["headline"]]
    lines = [f"{lead} {kernel.name:14} {kernel.registers:9} {kernel.spills:6}  {kernel.remark}"
             .rstrip() + "  SPILLS" * (kernel in spilling) for kernel in kernels]
    return lines, bool(kernels) and not spilling


def main():
    parser = argparse.ArgumentParser(prog="./dev offline", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--target", action="append", choices=TARGETS, help="only this GPU")
    parser.add_argument("--bench", action="append", metavar="NAME",
                        help="only this benchmark or family")
    options = parser.parse_args()
    jobs = [(target, program) for target in options.target or TARGETS
            for program in list_builds(options.build, target, options.bench or [])]
    if not jobs:
        parser.error("no benchmark has such a name")
    print(f"{'target':8} {'profile':8} {'benchmark':28} {'kernel':14} registers spills")
    failures = 0
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        for lines, acceptable in pool.map(lambda job: judge(*job), jobs):
            print("\n".join(lines), flush=True)
            failures += not acceptable
    print(f"{len(jobs)} programs, {failures} failed")
    return failures > 0


if __name__ == "__main__":
    sys.exit(main())
