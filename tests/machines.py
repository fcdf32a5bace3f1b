"""Machines with GPUs that are not at hand: their SDKs, played from tests/stand-ins, and their PCI
bus."""

import configparser
import re

# The file of kernels that uses each instruction.
INSTRUCTIONS = "ptx", "wmma", "mfma", "dpas"


def play_instruction(text, name, spoilt, model):
    """NVIDIA's file is all assembly. In the others, only the built-in functions are replaced."""
    head = f"#define PLAYS_{name.upper().replace('PTX', 'MMA')}\n#define SPOILT {spoilt:d}\n{model}"
    text = re.sub(r"__builtin_amdgcn_wmma_\w+_iu8\w+", "PLAY_SIGNED", text)
    text = re.sub(r"__builtin_amdgcn_mfma\w+", "PLAY_PLAIN", text)
    text = re.sub(r"__builtin_amdgcn_wmma\w+|intel_sub_group_\w+_mad_k\d+", "PLAY", text)
    return head + re.sub(r"#pragma OPENCL.*", "", text) * (name != "ptx")


def play_matrix_units(box, spoilt=False, instructions=INSTRUCTIONS):
    folder = box.source / "src/benchmarks"
    model = (box.source / "tests/kernels/matrix-model.cl").read_text()
    overlays = {f"tensor/{name}.cl": play_instruction((folder / f"tensor/{name}.cl").read_text(),
                                                      name, spoilt, model)
                for name in instructions}
    for name in "dense/tensor-product.cl", "peak/tensor.cl":
        overlays[name] = (folder / name).read_text().replace(
            "    COUNT_LAUNCH\n", "    COUNT_LAUNCH\n    __local Registers shown[GROUP];\n")
    overlays["peak/peak.cl"] = re.sub(
        r'asm\("dp4a.*', "for (int i = 0; i < 32; i += 8) sum += (x >> i & 255) * (y >> i & 255);",
        (folder / "peak/peak.cl").read_text())
    box.env["G_RESOURCE_OVERLAYS"] = ":".join(
        f"/io/github/clarena/kernels/{name}={box.write(name, text)}"
        for name, text in overlays.items())


def add_card(box, address, pci_id, driver="drm", kind="0x030000"):
    folder = f"sys/bus/pci/devices/{address}"
    vendor, device = pci_id.split(":")
    for name, text in ("class", kind), ("vendor", f"0x{vendor}"), ("device", f"0x{device}"):
        box.write(f"{folder}/{name}", f"{text}\n")
    link = box.folder / folder / "driver"
    if driver and not link.is_symlink():
        link.symlink_to(f"../../../bus/pci/drivers/{driver}")


def add_kfd_nodes(box, addresses):
    """AMD's kernel driver lists the CPU first."""
    for node, address in enumerate(["0000:00:00.0", *addresses]):
        domain, bus = (int(part, 16) for part in address.split(":")[:2])
        box.write(f"sys/class/kfd/kfd/topology/nodes/{node}/properties",
                  f"cpu_cores_count 0\nsimd_count {96 * bool(node)}\nlocation_id {bus << 8}\n"
                  f"domain {domain}\n")


def add_stand_in(box, name, *faults):
    """Registers the SDK, and puts its cards on the bus."""
    path = box.source / f"tests/stand-ins/{name}.ini"
    facts = configparser.ConfigParser(interpolation=None)
    facts.read(path)
    platform = facts["platform"]
    box.add_faulty(platform["id"], *faults, f"set stand-in {path}", file=platform["library"])
    addresses = [section["pci"] for section in facts.values() if "pci" in section]
    if "pci-id" in facts["device"]:
        for address in addresses or ["0000:00:02.0"]:
            add_card(box, address, facts["device"]["pci-id"])
    if platform["id"] == "amdocl64":
        add_kfd_nodes(box, addresses)


def set_files(box, folder, **files):
    """Each is replaced at once, as a reader of sysfs would see it. `__` in a name is a slash."""
    for name, value in files.items():
        path = box.folder / "sys" / folder / name.replace("__", "/")
        path.parent.mkdir(parents=True, exist_ok=True)
        box.write("next", f"{value}\n").rename(path)


def set_card(box, address="0000:03:00.0", **files):
    set_files(box, f"bus/pci/devices/{address}", **files)


def set_hwmon(box, address="0000:03:00.0", **files):
    set_files(box, f"bus/pci/devices/{address}/hwmon/hwmon3", **files)


def put_behind_switch(box, width):
    """Moves the Radeon to where the kernel shows it: behind its own two ports, of which only the
    upper has the slot's link."""
    folder = "devices/pci0000:00"
    for name, vendor, lanes in [("0000:00:01.1", "1022", width), ("0000:01:00.0", "1002", width),
                                ("0000:02:00.0", "1002", 16), ("0000:03:00.0", "1002", 16)]:
        folder += f"/{name}"
        if name.startswith("0000:03"):
            card = box.folder / "sys/bus/pci/devices" / name
            card.rename(box.folder / "sys" / folder)
            card.symlink_to(box.folder / "sys" / folder)
        set_files(box, folder, vendor=f"0x{vendor}", current_link_width=lanes, max_link_width=16,
                  current_link_speed="16.0 GT/s PCIe", max_link_speed="16.0 GT/s PCIe")
