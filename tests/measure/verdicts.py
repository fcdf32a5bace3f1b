"""Holds the doctor's verdicts against what Debian's own darktable, hashcat, FFmpeg, GEGL and
OpenCV do, on each SDK for the CPU and on stand-ins of GPUs. Where a verdict has a cure, that is
applied and both are asked again."""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from machines import add_stand_in
from sandbox import Sandbox

ROOT = Path(__file__).resolve().parents[2]
MOST_CURES = 2
OWN_VENDORS = Path.home() / ".config/clarena/vendors"

# What every real GPU has, and the stand-ins leave out.
BASICS = "cl_khr_global_int32_base_atomics cl_khr_byte_addressable_store"

# hashcat asks for these; and PoCL needs help with darktable's headers and its assembly for NVIDIA.
SETTINGS = ("set warp 32", "set bus 1", "set slot 0", "set time-limit 0",
            "set prelude #undef NVIDIA_SM_20", "set options -I/usr/share/darktable/kernels")

GEGL = """
import ctypes as c
gegl, cl = c.CDLL("libgegl-0.4.so.0"), c.CDLL("libOpenCL.so.1")
gegl.gegl_init(None, None)
gegl.gegl_cl_get_device.restype = c.c_void_p
if c.c_int.in_dll(gegl, "_gegl_cl_is_accelerated"):
    name = c.create_string_buffer(999)
    cl.clGetDeviceInfo(c.c_void_p(gegl.gegl_cl_get_device()), 0x102B, 999, name, None)
    print("Device:", name.value.decode(), flush=True)
"""

OPENCV = """
import cv2
if cv2.ocl.useOpenCL():
    print("Device:", cv2.ocl.Device.getDefault().name(), flush=True)
"""


def add_cpu_sdk(box, name):
    if (OWN_VENDORS / f"{name}.icd").exists():
        shutil.copy(OWN_VENDORS / f"{name}.icd", box.vendors)
    else:
        box.add_system_sdk(name)
    if name == "rusticl":
        box.env["RUSTICL_ENABLE"] = "llvmpipe"


def add_gpu(box, name):
    text = (ROOT / f"tests/stand-ins/{name}.ini").read_text()
    extensions = re.search("^extensions=(.*)", text, re.M)[1]
    add_stand_in(box, name, f"set extensions {extensions} {BASICS}", *SETTINGS)
    if "rusticl" in name:
        box.env["RUSTICL_ENABLE"] = "radeonsi"


MACHINES = {
    **{name: [(add_cpu_sdk, name)]
       for name in ("pocl", "pocl-current", "intel-ocl-cpu", "rusticl")},
    **{name: [(add_gpu, name)] for name in ("rdna3-rocm", "rdna3-rusticl", "arc-a770", "ada")},
    "pocl+rusticl": [(add_cpu_sdk, "pocl"), (add_cpu_sdk, "rusticl")],
    "ada+rusticl": [(add_gpu, "ada"), (add_cpu_sdk, "rusticl")],
}


def watch(box, command, last):
    """What the command prints, up to the first line that matches last."""
    text = ""
    with subprocess.Popen(["stdbuf", "-oL", *command], env=box.env, cwd=box.folder, text=True,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT) as process:
        for line in process.stdout:
            text += line
            if re.search(last, line):
                process.kill()
                break
    return text


def ask_darktable(box, options, whole):
    """Its 36 programs take minutes to build on a CPU, so by default it gets only a small one."""
    data = box.folder / "darktable"
    if not whole and not data.exists():
        shutil.copytree("/usr/share/darktable", data, symlinks=True)
        (data / "kernels/programs.conf").write_text("soften.cl 9\n")
    text = watch(box, ["darktable-cltest", *["--datadir", str(data)] * (not whole)],
                 "initial status")
    usable = "opencl is AVAILABLE" in text and "flag is ON" in text
    return re.findall(r"^\[opencl_init\]\s+\d+\s+'(.*)'", text, re.M) * usable


def ask_hashcat(box, options, whole):
    """It lists the devices of a real run before it builds the kernels."""
    text = watch(box, ["hashcat", *options, "-m0", "-a3", "0" * 32, "?d"],
                 "^Status" if whole else "^Minimum password length")
    return re.findall(r"^\* Device #\d+: (.*), \d+/\d+ MB", text, re.M)


def ask_ffmpeg(box, options, whole):
    text = watch(box, ["ffmpeg", "-v", "verbose", *(options or ["-init_hw_device", "opencl"]),
                       "-f", "lavfi", "-i", "nullsrc=s=16x16:d=0.04", "-f", "null", "-"], "^$.")
    return re.findall(r"\] \d+\.\d+: .*? / (.*)", text) * ("Device creation failed" not in text)


def ask_python(script):
    return lambda box, options, whole: re.findall(
        "^Device: (.*)", watch(box, [sys.executable, "-c", script], "^Device:"), re.M)


PROGRAMS = {"darktable": ask_darktable, "hashcat": ask_hashcat, "ffmpeg": ask_ffmpeg,
            "gegl": ask_python(GEGL), "opencv": ask_python(OPENCV)}


def apply(box, cure):
    """Returns the options for the program, if that is what the cure is."""
    if cure.endswith("…"):
        return cure.split()[1:-1]
    script = (cure.replace("clarena-cli", str(box.cli_path)).replace("PROGRAM", "env -0")
              if "PROGRAM" in cure else f"{cure}; env -0")
    shell = subprocess.run(["bash", "-c", script], env=box.env, text=True, capture_output=True,
                           check=True)
    box.env.update(item.split("=", 1) for item in shell.stdout.split("\0") if item)
    return []


def judge(box, programs):
    chosen = [word for name in programs for word in ("--program", name)]
    report = json.loads(box.cli("doctor", "--json", *chosen).stdout)
    return {program["name"]: program for program in report["programs"]}


def compare(title, verdict, names, taken):
    expected = names.get(verdict["context"]) if verdict["verdict"] == "uses" else None
    agrees = verdict["verdict"] != "unknown" and (
        bool(expected & {name.strip() for name in taken}) if expected else not taken)
    print(f"{'✓' if agrees else '✕'} {title:36} {verdict['verdict']:8} {verdict['context']:30} "
          f"{', '.join(taken) or 'none'}", flush=True)
    return agrees


def examine(box, machine, programs, whole):
    for step in range(MOST_CURES + 1):
        names = {context["id"]: {context["device"], context["board"]}
                 for context in box.listing()["contexts"]}
        verdicts = judge(box, programs)
        programs = [name for name, verdict in verdicts.items() if verdict["cure"]]
        for name, verdict in verdicts.items():
            title = f"{machine} {name}" + ", cured" * step
            yield compare(title, verdict, names, PROGRAMS[name](box, [], whole))
        applied = {cure: apply(box, cure) for cure in {verdicts[name]["cure"] for name in programs}}
        for name in list(programs):
            # The doctor cannot know of a program's options, so it is not asked again.
            if options := applied[verdicts[name]["cure"]]:
                programs.remove(name)
                yield compare(f"{machine} {name}, cured", {**verdicts[name], "verdict": "uses"},
                              names, PROGRAMS[name](box, options, whole))
        if not programs:
            return
    print(f"✕ {machine}: the cures do not help {', '.join(programs)}")
    yield False


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--machines", nargs="+", choices=MACHINES, default=MACHINES)
    parser.add_argument("--programs", nargs="+", choices=PROGRAMS, default=PROGRAMS)
    parser.add_argument("--whole", action="store_true",
                        help="have darktable and hashcat build all their kernels")
    arguments = parser.parse_args()
    results = []
    print(f"  {'Machine and program':36} {'Verdict':39} The program took")
    for machine in arguments.machines:
        with tempfile.TemporaryDirectory() as folder:
            box = Sandbox(arguments.build.resolve(), Path(folder), ROOT / "build-cache")
            del box.env["G_DEBUG"]
            for add, name in MACHINES[machine]:
                add(box, name)
            results += examine(box, machine, arguments.programs, arguments.whole)
    print(f"{sum(results)} of {len(results)} verdicts agree.")
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
