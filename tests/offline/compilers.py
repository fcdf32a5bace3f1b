"""AMD's and Intel's compilers, run without their GPUs."""

import collections
import glob
import re
import subprocess
import tempfile
from pathlib import Path

Kernel = collections.namedtuple("Kernel", "name registers spills remark")


class CompileError(Exception):
    """Holds what the compiler printed."""


def call(command, folder):
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if result.returncode != 0:
        raise CompileError(result.stdout + result.stderr)
    return result.stdout + result.stderr


def device_libraries(chip):
    """ROCm's built-in functions. Debian's predate the newest chips, which get their elders'."""
    folder = Path(glob.glob("/usr/lib/*/amdgcn/bitcode")[0])
    narrow = len(chip) == len("gfx1030")
    version = chip.removeprefix("gfx")
    if not (folder / f"oclc_isa_version_{version}.bc").exists():
        version = "1030" if narrow else "940"
    settings = ["abi_version_400", "correctly_rounded_sqrt_off", "daz_opt_off", "finite_only_off",
                "unsafe_math_off", f"wavefrontsize64_{'off' if narrow else 'on'}",
                f"isa_version_{version}"]
    return [word for name in ["opencl", "ocml", "ockl", *(f"oclc_{name}" for name in settings)]
            for word in ("-Xclang", "-mlink-builtin-bitcode", "-Xclang", folder / f"{name}.bc")]


def compile_for_amd(chip, source, options):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "kernel.cl").write_text(source)
        call(["clang-19", "-cl-std=CL1.2", "-O3", "-S", "-target", "amdgcn-amd-amdhsa",
              f"-mcpu={chip}", "-nogpulib", "-mcode-object-version=4", *device_libraries(chip),
              *options.split(), "kernel.cl"], folder)
        listing = Path(folder, "kernel.s").read_text()
    kernels = []
    for entry in re.split(r"^  - ", listing[listing.index("amdhsa.kernels:"):], flags=re.M):
        facts = dict(re.findall(r"^    \.(\w+): +(\w+)$", entry, re.M))
        if "name" not in facts:
            continue
        code = re.search(rf"^{facts['name']}:.*?^\.Lfunc_end", listing, re.M | re.S)[0]
        paired, single = code.count("v_dual_fmac_f32"), len(re.findall(r"\bv_fmac?_f32", code))
        remark = f"{paired} of {paired + single} multiply-adds in pairs" if paired else ""
        kernels.append(Kernel(facts["name"], int(facts["vgpr_count"]),
                              int(facts["vgpr_spill_count"]), remark))
    return kernels


def compile_for_intel(chip, source, options):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "kernel.cl").write_text(source)
        # Without a device, this ocloc does not declare the extension's functions.
        options += " -Dcl_intel_subgroup_matrix_multiply_accumulate" * ("_matrix_mad_" in source)
        log = call(["ocloc", "compile", "-file", "kernel.cl", "-device", chip, "--format", "zebin",
                    "-output_no_suffix", "-output", "kernel.bin", "-options", options], folder)
        binary = Path(folder, "kernel.bin").read_bytes().decode(errors="replace")
    spills = dict(re.findall(r"kernel (\w+) .*spilled around (\d+)", log))
    return [Kernel(name, int(registers), int(spills.get(name, 0)), f"SIMD{width}")
            for name, registers, width in re.findall(
                r"^  - name: +(\w+)$.*?grf_count: +(\d+).*?simd_size: +(\d+)", binary,
                re.M | re.S)]
