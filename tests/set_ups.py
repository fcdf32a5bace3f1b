"""Broken set-ups, played in a sandbox and a private mount namespace. Each function breaks
something, and returns what the doctor has to make of it."""

import dataclasses
import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from machines import add_card, add_stand_in, set_files
from sandbox import SYSTEM_VENDORS, system_library

POCL = system_library("pocl")
LIBRARIES = next(Path("/usr/lib").glob("*/libOpenCL.so.1")).parent
CPU = "pthread"
ADDRESS = "0000:03:00.0"
NODE = "/dev/dri/renderD128"
SET_UPS = {}


@dataclasses.dataclass
class Expected:
    cause: str
    cure: str = ""  # a part of it
    device: str = None  # a part of what clinfo lists once it has been applied
    severity: str = "problem"


class Machine:
    """A sandbox whose commands run after some that only they see the effects of."""

    def __init__(self, box):
        self.box = box
        self.mounts = []
        self.prefix = ""
        box.env["XDG_CACHE_HOME"] = str(box.folder / "cache")
        box.env["PATH"] = f"{box.cli_path.parent}:{box.env['PATH']}"

    def hide(self, path):
        self.mounts.append(f"mount -t tmpfs none {path}" if Path(path).is_dir()
                           else f"mount --bind /dev/null {path}")

    def replace(self, path, text):
        self.mounts.append(f"mount --bind {self.box.write(Path(path).name, text)} {path}")

    def register(self, **libraries):
        """Has the system's own folder hold only these."""
        for name, library in libraries.items():
            self.box.add_sdk(name, library)
        self.mounts.append(f"mount --bind {self.box.vendors} {SYSTEM_VENDORS}")
        del self.box.env["OCL_ICD_VENDORS"]

    def make_devices(self, *paths, mode="666", group=None):
        """A /dev with only these, for a root who may not open everything."""
        if os.geteuid() != 0:
            pytest.skip("only root can give files away")
        null = self.box.write("null", "")
        self.mounts += [f"mount --bind /dev/null {null}", "mount -t tmpfs none /dev",
                        "mkdir /dev/dri", "touch /dev/null", f"mount --bind {null} /dev/null"]
        for path in paths:
            self.mounts.append(f"install -m {mode} -o 1 -g {group or 1} /dev/null {path}")
        self.prefix = "setpriv --clear-groups --bounding-set=-all --inh-caps=-all"

    def shell(self, script):
        command = ["bash", "-c", script]
        if self.mounts:
            if subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode:
                pytest.skip("there are no user namespaces")
            inner = " && ".join([*self.mounts, f"exec {self.prefix} {shlex.join(command)}"])
            command = ["unshare", "-m" if os.geteuid() == 0 else "-rm", "sh", "-c", inner]
        return subprocess.run(command, env=self.box.env, cwd=self.box.folder, timeout=300,
                              stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")

    def doctor(self, programs="--program resolve"):
        """The exit status and the JSON. To ask about a program that is not there saves time."""
        result = self.shell(f"clarena-cli doctor --json --timeout 20 {programs}")
        assert result.returncode in (0, 1), result.stderr
        return result.returncode, json.loads(result.stdout)

    def clinfo(self, cure="true"):
        listing = cure.replace("PROGRAM", "clinfo -l") if "PROGRAM" in cure else (
            f"{cure} >/dev/null && clinfo -l")
        return self.shell(listing).stdout


def set_up(function):
    SET_UPS[function.__name__] = function
    return function


def write_icd(machine, data, name="pocl.icd"):
    (machine.box.vendors / name).write_bytes(data)


def add_radeon(machine, pci_id="1002:744c"):
    """A card whose SDK is installed, and lists nothing."""
    machine.box.add_faulty("amdocl64", "error enumerate code=-1")
    add_card(machine.box, ADDRESS, pci_id, "amdgpu")
    set_files(machine.box, f"bus/pci/devices/{ADDRESS}", drm__renderD128__dev="226:128")


def add_geforce(machine, library="550.54.14", module="550.54.14"):
    box = machine.box
    box.add_faulty("nvidia", "error enumerate code=-1", file=f"libnvidia-opencl.so.{library}")
    add_card(box, ADDRESS, "10de:2684", "nvidia")
    set_files(box, "module/nvidia", version=module)


def add_own_sdk(machine, name):
    icd = Path.home() / f".config/clarena/vendors/{name}.icd"
    if not icd.exists():
        pytest.skip("./dev sdks has not been run")
    shutil.copy(icd, machine.box.vendors)


def need_helper(machine, folder):
    """A PoCL that needs a library in that folder, as Intel's CPU runtime needs TBB."""
    box = machine.box
    (box.folder / "oneapi/compiler/lib").mkdir(parents=True)
    box.add_faulty("intel64", file="oneapi/compiler/lib/libintelocl.so")
    subprocess.run(["patchelf", "--add-needed", "libhelper.so.12",
                    box.folder / "oneapi/compiler/lib/libintelocl.so"], check=True)
    shutil.copy(LIBRARIES / "libdl.so.2", box.write(f"{folder}/libhelper.so.12", ""))
    box.write("oneapi/setvars.sh", "")


@set_up
def crlf(machine):
    write_icd(machine, f"{POCL}\r\n".encode())
    return Expected("Windows line endings", "tee", CPU)


@set_up
def byte_order_mark(machine):
    write_icd(machine, POCL.encode("utf-8-sig"))
    return Expected("byte order mark", "tee", CPU)


@set_up
def trailing_space(machine):
    write_icd(machine, f"{POCL} \n".encode())
    return Expected("spaces or further lines", "tee", CPU)


@set_up
def capital_extension(machine):
    write_icd(machine, POCL.encode(), "pocl.ICD")
    return Expected("must end in “.icd”", "pocl.icd", CPU)


@set_up
def utf16(machine):
    write_icd(machine, POCL.encode("utf-16"))
    return Expected("UTF-16", "tee", CPU)


@set_up
def quotation_marks(machine):
    write_icd(machine, f'"{POCL}"\n'.encode())
    return Expected("quotation marks", "tee", CPU)


@set_up
def leftover_file(machine):
    machine.box.add_pocl()
    machine.box.add_sdk("old", "/nowhere/libold.so")
    return Expected("libold.so, which is not there", "old.icd.off", severity="warning")


@set_up
def library_of_a_card_has_gone(machine):
    machine.box.add_pocl()
    machine.box.add_sdk("amdocl64", "libamdocl64.so")
    add_card(machine.box, ADDRESS, "1002:744c", "amdgpu")
    return Expected("libamdocl64.so, which is not there", "amdocl64.icd.off")


@set_up
def not_a_driver(machine):
    machine.box.add_sdk("maths", "libm.so.6")
    return Expected("not an OpenCL driver", "maths.icd.off")


@set_up
def filenames_under_ocl_icd(machine):
    machine.box.env["OCL_ICD_FILENAMES"] = POCL
    return Expected("OCL_ICD_FILENAMES, which this loader does not read", "tee", CPU)


@set_up
def unregistered(machine):
    add_stand_in(machine.box, "ada")
    (machine.box.vendors / "nvidia.icd").unlink()
    machine.register()
    machine.box.env["LD_LIBRARY_PATH"] = str(machine.box.folder)
    return Expected("libnvidia-opencl.so.1, is not registered", "nvidia.icd", "RTX 4090")


@set_up
def only_in_conda(machine):
    add_stand_in(machine.box, "arc-a770")
    icd = machine.box.write("conda/etc/OpenCL/vendors/intel.icd", "")
    (machine.box.vendors / "intel.icd").rename(icd)
    machine.register()
    machine.box.env["CONDA_PREFIX"] = str(machine.box.folder / "conda")
    return Expected("does not look where its file is", "intel.icd", "A770")


@set_up
def stale_vendors(machine):
    machine.register(pocl=POCL)
    machine.box.env["OCL_ICD_VENDORS"] = "/nowhere"
    return Expected("OCL_ICD_VENDORS sends programs to /nowhere", "unset OCL_ICD_VENDORS", CPU)


@set_up
def stale_vendor_path(machine):
    machine.register(pocl=POCL)
    machine.box.env["OPENCL_VENDOR_PATH"] = str(machine.box.folder / "tmp")
    return Expected("OPENCL_VENDOR_PATH sends", "unset OPENCL_VENDOR_PATH", CPU)


@set_up
def rusticl_off(machine):
    machine.box.add_system_sdk("rusticl")
    return Expected("it needs RUSTICL_ENABLE", "export RUSTICL_ENABLE=llvmpipe", "llvmpipe")


@set_up
def rusticl_off_for_a_radeon(machine):
    add_stand_in(machine.box, "rdna3-rusticl")
    return Expected("it needs RUSTICL_ENABLE=radeonsi,", "export RUSTICL_ENABLE=radeonsi", "7900")


@set_up
def rusticl_with_another_driver(machine):
    add_stand_in(machine.box, "rdna2-rusticl")
    machine.box.env["RUSTICL_ENABLE"] = "iris"
    return Expected("The value of RUSTICL_ENABLE", "radeonsi", "6700")


@set_up
def devices_switched_off(machine):
    machine.box.add_pocl()
    machine.box.env["POCL_DEVICES"] = "cuda"
    return Expected("The value of POCL_DEVICES", "unset POCL_DEVICES", CPU)


@set_up
def bad_build_flags(machine):
    machine.box.add_pocl()
    machine.box.env["POCL_EXTRA_BUILD_FLAGS"] = "-cl-nonsense"
    return Expected("because of POCL_EXTRA_BUILD_FLAGS", "unset POCL_EXTRA_BUILD_FLAGS")


@set_up
def unwritable_cache(machine):
    machine.box.add_pocl()
    machine.box.env["XDG_CACHE_HOME"] = str(machine.box.write("file", ""))
    return Expected("cannot write its cache", "POCL_CACHE_DIR", CPU)


@set_up
def cache_mounted_noexec(machine):
    machine.box.add_pocl()
    machine.mounts += ["mkdir -p cache", "mount -t tmpfs -o noexec none cache"]
    return Expected("mounted noexec", "POCL_CACHE_DIR")


@set_up
def setvars_not_read(machine):
    need_helper(machine, "oneapi/tbb/latest/lib")
    return Expected("oneapi/setvars.sh", "oneapi/tbb/latest/lib", CPU)


@set_up
def missing_dependency(machine):
    need_helper(machine, "elsewhere")
    return Expected("libhelper.so.12 is not installed")


@set_up
def crash_alone(machine):
    machine.box.add_system_sdk("rusticl")
    machine.box.env["RUSTICL_ENABLE"] = "llvmpipe"
    machine.box.add_faulty("bad", "crash load")
    return Expected("takes every program with it", "bad.icd.off", "llvmpipe")


def add_pair(machine, fault):
    machine.box.add_system_sdk("rusticl")
    machine.box.add_system_sdk("mesa")
    machine.box.env["RUSTICL_ENABLE"] = "llvmpipe"
    add_stand_in(machine.box, "arc-a770", f"{fault} beside={system_library('rusticl')}")


@set_up
def pair_that_crashes(machine):
    add_pair(machine, "crash enumerate")
    return Expected("(rusticl)", "rusticl.icd.off", "A770")


@set_up
def pair_that_clashes(machine):
    add_pair(machine, "error enumerate code=-1")
    return Expected("loses its device in one process with Rusticl", "with --context intel/", "A770")


@set_up
def condas_pocl_beside_debians(machine):
    machine.box.add_pocl()
    add_own_sdk(machine, "pocl-current")
    return Expected("loses its device in one process with PoCL", "with --context pocl")


@set_up
def intel_beside_an_old_cxx_library(machine):
    add_own_sdk(machine, "intel-ocl-cpu")
    return Expected("the system’s C++ library", "with --context intel-ocl-cpu", severity="warning")


@set_up
def condas_loader(machine):
    """The system's loader, made to look elsewhere."""
    machine.register(pocl=POCL)
    loader = (LIBRARIES / "libOpenCL.so.1").read_bytes().replace(b"/etc/OpenCL", b"/etc/Absent")
    machine.box.write("conda/lib/libOpenCL.so.1", "").write_bytes(loader)
    machine.box.env["CONDA_PREFIX"] = str(machine.box.folder / "conda")
    return Expected("have a loader of their own", "export OCL_ICD_VENDORS=/etc/OpenCL/vendors")


@set_up
def two_loaders(machine):
    """As with CUDA: libOpenCL.so.1 takes libraries from a variable, and libOpenCL.so does not."""
    box = machine.box
    add_stand_in(box, "ada")
    library = (box.vendors / "nvidia.icd").read_text().strip()
    (box.vendors / "nvidia.icd").unlink()
    loader = (LIBRARIES / "libOpenCL.so.1").read_bytes().replace(b"ICD_VENDORS", b"ICD_LIBRARY")
    box.write("cuda/libOpenCL.so.1", "").write_bytes(loader)
    box.env.update(LD_LIBRARY_PATH=str(box.folder / "cuda"), OCL_ICD_FILENAMES=library,
                   OCL_ICD_LIBRARY=library)
    return Expected("libOpenCL.so, as OpenCV does: it is another loader", "nvidia.icd")


@set_up
def no_loader(machine):
    machine.box.add_pocl()
    machine.hide(LIBRARIES / "libOpenCL.so.1")
    return Expected("no OpenCL loader", "ocl-icd-libopencl1")


@set_up
def no_link_to_the_loader(machine):
    machine.box.add_pocl()
    machine.box.write("upper/libOpenCL.so", "").unlink()
    (machine.box.folder / "upper/libOpenCL.so").symlink_to("nowhere")
    machine.mounts.append(f"mount -t overlay none -o lowerdir=upper:{LIBRARIES} {LIBRARIES}")
    return Expected("no libOpenCL.so.", "ocl-icd-opencl-dev", severity="note")


@set_up
def no_sdk(machine):
    machine.hide(SYSTEM_VENDORS)
    return Expected("No OpenCL SDK is installed", "install pocl-opencl-icd")


@set_up
def no_linker(machine):
    machine.box.add_pocl()
    machine.hide("/usr/bin/ld")
    return Expected("lacks the linker", "binutils")


@set_up
def no_libgcc(machine):
    machine.box.add_pocl()
    machine.hide("/usr/lib/gcc")
    return Expected("lacks GCC’s libraries", "gcc")


@set_up
def no_headers_of_pocl(machine):
    machine.box.add_pocl()
    machine.hide("/usr/share/pocl/include")
    return Expected("lacks PoCL’s own headers", "libpocl2-common")


@set_up
def no_libclc(machine):
    machine.box.add_system_sdk("rusticl")
    machine.hide("/usr/lib/clc")
    return Expected("lacks libclc", "libclc-1")


@set_up
def no_headers_of_clang(machine):
    machine.box.add_system_sdk("rusticl")
    machine.box.env["RUSTICL_ENABLE"] = "llvmpipe"
    for folder in {path.resolve() for path in Path("/usr/lib").glob("llvm-*/lib/clang/*/include")}:
        machine.hide(folder)
    return Expected("lacks clang’s OpenCL headers", "libclang-common-1")


@set_up
def kernels_crash(machine):
    machine.box.add_faulty("bad", "crash launch")
    return Expected("cannot run the smallest kernel", "clarena-cli check --context bad/cpu")


@set_up
def no_kernel_driver(machine):
    machine.hide(SYSTEM_VENDORS)
    add_card(machine.box, ADDRESS, "1002:744c", None)
    return Expected("no kernel driver", "modprobe amdgpu")


def play_distribution(machine, lines, pci_id, driver):
    machine.hide(SYSTEM_VENDORS)
    machine.replace("/etc/os-release", lines.replace(" ", "\n") + "\n")
    add_card(machine.box, ADDRESS, pci_id, driver)


@set_up
def no_sdk_in_fedora(machine):
    play_distribution(machine, "ID=fedora", "1002:744c", "amdgpu")
    return Expected("No SDK for it is installed.", "dnf install rocm-opencl")


@set_up
def no_sdk_in_debian_13(machine):
    play_distribution(machine, "ID=debian VERSION_CODENAME=trixie", "8086:56a0", "i915")
    return Expected("No SDK for it is installed.", "apt install mesa-opencl-icd")


@set_up
def no_sdk_in_mint(machine):
    play_distribution(machine, "ID=linuxmint UBUNTU_CODENAME=noble", "10de:2684", "nvidia")
    set_files(machine.box, "module/nvidia", version="550.54.14")
    return Expected("No SDK for it is installed.", "apt install libnvidia-compute-550")


@set_up
def no_sdk_in_alpine(machine):
    play_distribution(machine, "ID=alpine", "1002:744c", "amdgpu")
    return Expected("its maker has one")


@set_up
def dropped_by_intel(machine):
    play_distribution(machine, "ID=ubuntu UBUNTU_CODENAME=questing", "8086:9bca", "i915")
    machine.box.add_faulty("intel", "error enumerate code=-1", file="libigdrcl.so")
    return Expected("dropped this generation", "intel-opencl-icd-legacy")


@set_up
def dropped_by_rocm(machine):
    add_radeon(machine, "1002:67df")
    return Expected("dropped this generation", "mesa-opencl-icd")


@set_up
def nvidia_updated_without_a_restart(machine):
    add_geforce(machine, module="535.183.01")
    return Expected("version 550.54.14 and its kernel module 535.183.01")


@set_up
def no_nvidia_uvm(machine):
    add_geforce(machine)
    machine.make_devices("/dev/nvidiactl")
    if any(map(os.path.exists, ["/.dockerenv", "/run/.containerenv"])):
        return Expected("without /dev/nvidia-uvm", "--gpus all")
    return Expected("needs /dev/nvidia-uvm", "nvidia-modprobe")


@set_up
def not_in_the_group(machine):
    add_radeon(machine)
    machine.replace("/etc/group", "root:x:0:\nrender:x:109:\n")
    machine.make_devices(NODE, "/dev/kfd", mode="660", group=109)
    return Expected("Join the group “render”", "usermod -aG render root")


@set_up
def not_logged_in_again(machine):
    add_radeon(machine)
    machine.replace("/etc/group", "root:x:0:\nrender:x:109:root\n")
    machine.make_devices(NODE, "/dev/kfd", mode="660", group=109)
    return Expected("only from your next login", "newgrp render")


@set_up
def container_without_devices(machine):
    add_radeon(machine)
    machine.make_devices(NODE)
    machine.box.env["container"] = "docker"
    return Expected("container was started without /dev/kfd", f"--device {NODE} --device /dev/kfd")


@set_up
def container_on_a_host_with_a_card(machine):
    machine.box.add_pocl()
    add_card(machine.box, ADDRESS, "10de:2684", "nvidia")
    machine.make_devices()
    machine.box.env["container"] = "docker"
    return Expected("this container needs its files", severity="note")


@set_up
def flatpak_without_devices(machine):
    add_radeon(machine)
    machine.make_devices(NODE)
    machine.box.env["FLATPAK_ID"] = "org.example.App"
    return Expected("Flatpak is not given /dev/kfd", "--device=all org.example.App")


@set_up
def wsl(machine):
    machine.box.add_pocl()
    machine.box.env["WSL_DISTRO_NAME"] = "Debian"
    return Expected("This is WSL", severity="warning")
