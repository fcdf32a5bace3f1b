"""Finding a GPU, saying what it lacks, and knowing it again."""

import json
import shutil

import pytest

from machines import add_card, add_stand_in
from sandbox import OCLGRIND

LAUNCH = "--bench", "latency.launch", "--rounds", 1
RADEON = "AMD Radeon RX 6700 XT"


def contexts(box, key="id"):
    return [context[key] for context in box.listing()["contexts"]]


def test_rusticl_gets_its_gpu_and_its_cpu_when_that_is_asked_for(box):
    add_stand_in(box, "rdna3-rusticl")
    gpu = "rusticl/gpu-0000:03:00.0"
    assert contexts(box) == [gpu]
    row, = box.rows(*LAUNCH, "--context", "rusticl/cpu")
    assert (row["context"], row["environment"]) == ("rusticl/cpu", "RUSTICL_ENABLE=llvmpipe")
    rows = box.rows(*LAUNCH, "--context", "rusticl/cpu", "--context", gpu)
    assert [(row["context"], row["status"]) for row in rows] == [("rusticl/cpu", "ok"), (gpu, "ok")]
    box.env["RUSTICL_ENABLE"] = "llvmpipe"
    assert contexts(box) == ["rusticl/cpu"]


def test_sdks_are_found_where_the_loaders_look(box):
    box.add_sdk("mine", OCLGRIND)
    box.env.update(OPENCL_VENDOR_PATH=str(box.vendors), OCL_ICD_VENDORS="mine.icd")
    assert contexts(box, "sdk") == ["mine"]
    box.env["OCL_ICD_FILENAMES"] = "libpocl.so.2"
    assert contexts(box, "sdk") == ["pocl", "mine"]
    del box.env["OCL_ICD_VENDORS"]
    assert "mine" in contexts(box, "sdk")


@pytest.mark.parametrize("pci_id, driver, words", [
    ("1002:73df", "amdgpu", ["AMD Navi 22 [Radeon RX 6700", "Install mesa-opencl-icd."]),
    ("8086:9bca", "i915", ["Install intel-opencl-icd."]),
    ("10de:1b06", "nvidia", ["GeForce GTX 1080 Ti", "Install nvidia-opencl-icd."]),
    ("10de:1b06", "nouveau", ["Install mesa-opencl-icd."]),
    ("1002:fffe", None, ["AMD GPU [1002:fffe]", "no kernel driver"])])
def test_a_card_with_no_sdk_is_named_with_its_package(box, pci_id, driver, words):
    add_card(box, "0000:03:00.0", pci_id, driver)
    alone = box.cli("list", status=3).stderr
    box.add_pocl()
    for text in alone, box.cli("list").stdout, box.cli("run", *LAUNCH).stderr:
        assert [word for word in [*words, " at 0000:03:00.0."] if word not in text] == []


def test_an_installed_sdk_is_not_recommended(box):
    add_card(box, "0000:03:00.0", "1002:73df")
    box.add_system_sdk("rusticl")
    text = box.cli("list").stdout
    assert "“rusticl” is installed, but does not list it" in text and "mesa-opencl" not in text


def test_only_gpus_that_lack_an_sdk_are_named(box):
    add_stand_in(box, "pascal")
    add_card(box, "0000:02:00.0", "10de:1b06")  # one that this job may not use
    add_card(box, "0000:04:00.0", "1a03:2000")  # a server's console
    add_card(box, "0000:05:00.0", "1002:73df", "vfio-pci")
    add_card(box, "0000:00:0b.0", "8086:7d1d", kind="0x120000")  # a neural unit
    add_card(box, "0000:06:00.0", "1002:74a1", kind="0x120000")
    add_card(box, "0000:07:00.0", "10de:2684")
    assert [gpu["address"] for gpu in box.listing()["unserved"]] == ["0000:06:00.0", "0000:07:00.0"]


def test_cards_in_two_domains_stay_apart_without_the_kernels_topology(box):
    add_stand_in(box, "mi-rocm")
    shutil.rmtree(box.folder / "sys/class")
    assert len(set(contexts(box, "hardware"))) == 2


def stored_context(box, *arguments):
    box.rows(*LAUNCH, "--output", "run", *arguments)
    header = json.loads((box.folder / "run").read_text().splitlines()[0])
    (box.folder / "run").unlink()
    context, = header["system"]["contexts"]
    return context


def test_the_hardwares_name_does_not_depend_on_the_chosen_context(box):
    add_stand_in(box, "iris-xe", "set name Intel(R) Graphics [0xa7a0]")
    add_stand_in(box, "iris-xe-rusticl")
    box.add_faulty("bad", "crash load")
    for sdk in "intel", "rusticl":
        context = stored_context(box, "--context", sdk)
        assert (context["hardware_name"], context["hardware_units"]) == (
            "Intel(R) Iris(R) Xe Graphics", 96)


OLD_NAME = f"{RADEON} (navi22, LLVM 15.0.6, DRM 3.47, 5.19.0-2-amd64)"


@pytest.mark.large
@pytest.mark.parametrize("sdk, device, hardware_name, tuned", [
    ("rusticl", OLD_NAME, OLD_NAME, True),
    ("rusticl", OLD_NAME, "gfx1031", True),
    ("amdocl64", "gfx1031", OLD_NAME, True),
    ("amdocl64", "gfx1031", "AMD Radeon RX 6750 XT", False),
    ("rusticl", OLD_NAME.replace("6700", "6750"), RADEON, False)])
def test_a_tuning_under_a_long_name_outlasts_an_update(box, sdk, device, hardware_name, tuned):
    add_stand_in(box, "rdna2-rocm")
    add_stand_in(box, "rdna2-rusticl")
    stored = json.loads((box.source / "tests/fixtures/tuning-format-1.json").read_text())
    for tuning in stored["tunings"]:
        tuning.update(sdk=sdk, device=device, hardware_name=hardware_name)
    box.write("config/clarena/tuning.json", json.dumps(stored))
    row, = box.rows("--context", sdk, "--bench", "dense.gemm", "--case", "nn", "--size", 16,
                    "--rounds", 1)
    assert ("tuned" in row["flags"]) == tuned


def test_a_run_under_a_long_name_pairs_after_an_update(box):
    add_stand_in(box, "rdna2-rusticl")
    box.rows(*LAUNCH, "--output", "old")
    header, rest = (box.folder / "old").read_text().split("\n", 1)
    header = json.loads(header)
    header["system"]["contexts"][0].update(device=OLD_NAME, hardware_name=OLD_NAME)
    box.write("old", json.dumps(header) + "\n" + rest)
    # The new Mesa also gives an address, and so another id.
    add_stand_in(box, "rdna2-rusticl", "set extensions cl_khr_pci_bus_info")
    box.rows(*LAUNCH, "--output", "new")
    text = box.cli("compare", "old", "new", "--require-all").stdout
    assert "rusticl/gpu-0000:2b:00.0" in text and "LLVM" not in text


def test_the_variables_that_steer_amd_and_intel_are_recorded(box):
    box.add_pocl()
    steering = {"AMD_OCL_BUILD_OPTIONS_APPEND": "-O1", "GPU_ENABLE_WAVE32_MODE": "0",
                "GPU_DEVICE_ORDINAL": "1", "IGC_ForceOCLSIMDWidth": "8", "NEO_FP64_EMULATION": "1"}
    box.env.update(steering, NEO_CACHE_DIR="/nowhere", NEOVIM="1")
    recorded = {setting.split("=")[0] for setting in box.listing()["sdks"][0]["environment"]}
    assert recorded - {"POCL_MAX_PTHREAD_COUNT"} == set(steering)
