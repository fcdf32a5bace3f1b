"""Machines with GPUs that are not at hand: their SDKs, played from tests/stand-ins, and their PCI
bus."""

import configparser

# NVIDIA's matrix instruction, in C.
EXCHANGE = """
#define MMA(upper, lower, a, b) \\
    exchange[get_local_id(0)] = (double4) (a, b, 0); \\
    play(exchange + get_local_id(0) / 32 * 32, upper, lower)

__attribute__((noinline)) void play(__local double4 *warp, double *upper, double *lower)
{
    uint g = get_local_id(0) % 32 / 4, t = get_local_id(0) % 4;

    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint j = 0; j < 2; j++) {
        for (uint k = 0; k < 4; k++) {
            upper[j] += warp[4 * g + k].x * warp[4 * (2 * t + j) + k].z;
            lower[j] += warp[4 * g + k].y * warp[4 * (2 * t + j) + k].z;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}
"""


def play_matrix_units(box, instruction=EXCHANGE):
    overlays = {"common/mma.cl": instruction}
    for name in "dense/product-tensor.cl", "peak/tensor.cl":
        overlays[name] = (box.source / "src/benchmarks" / name).read_text().replace(
            "    double sums[", "    __local double4 exchange[GROUP];\n    double sums[")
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
