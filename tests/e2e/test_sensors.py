"""What each driver's sensors show reaches the rows, and one that fails costs nothing else."""

import json
import os
import threading
import time

import pytest

from machines import add_stand_in, set_card, set_files, set_hwmon


def measure(box, *arguments):
    """The row of a small copy, and its attempt's readings that are known."""
    row, = box.rows("--bench", "vector.copy", "--size", 1024, *arguments)
    assert row["status"] == "ok"
    readings = json.loads(box.run_file().read_text().splitlines()[1])["readings"]
    return row, {name: value for name, value in readings.items() if value != []}


def test_amdgpu_gives_rows_their_clock_power_and_work_per_watt(box):
    add_stand_in(box, "rdna3-rocm")
    set_hwmon(box, temp1_input=60000, temp2_input=81000, temp2_crit=110000, temp3_input=511000,
              freq1_input=2400000000, power1_average=300000000, power1_cap=303000000)
    box.write("sys/class/kfd/kfd/topology/nodes/1/mem_banks/0/properties",
              "heap_type 1\nwidth 384\nmem_clk_max 1249\n")
    row, readings = measure(box)
    assert readings == {"temperature": 81, "clock": 2400, "power": 300, "limits": ["power"],
                        "power_limit": 303, "bus_width": 384, "memory_clock": 1249}
    assert (row["clock"], row["power"]) == ("2400", "300")
    assert float(row["per_watt"]) == pytest.approx(float(row["value"]) / 300, rel=1e-4)
    assert "| 2400 MHz | 300 W |" in box.cli("export", box.run_file(), "--markdown", "-").stdout


def test_a_short_load_gets_no_power_since_that_would_be_an_earlier_one(box):
    add_stand_in(box, "rdna3-rocm")
    set_hwmon(box, freq1_input=2400000000, power1_input=20000000)
    row, _ = measure(box, "--rounds", 1)
    assert (row["power"], row["per_watt"]) == ("", "")


@pytest.mark.large
@pytest.mark.parametrize("files, limit", [
    ({"drm__card1__gt_act_freq_mhz": 2400, "drm__card1__gt__gt0__throttle_reason_pl1": 1}, "power"),
    ({"tile0__gt0__freq0__act_freq": 2400, "tile0__gt0__freq0__throttle__reason_thermal": 1},
     "heat")], ids=["i915", "xe"])
def test_intels_power_comes_from_an_energy_counter(box, files, limit):
    def count_energy():
        while not done.wait(0.002):
            set_hwmon(box, energy1_input=round(150e6 * time.monotonic()))

    add_stand_in(box, "arc-b580")
    set_card(box, **files)
    done = threading.Event()
    counter = threading.Thread(target=count_energy)
    counter.start()
    try:
        _, readings = measure(box)
    finally:
        done.set()
        counter.join()
    assert readings == {"clock": 2400, "power": pytest.approx(150, rel=0.5), "limits": [limit]}


def test_nvidia_is_asked_through_its_library(box):
    add_stand_in(box, "ada")
    box.env["LD_LIBRARY_PATH"] = str(box.build / "tests/fake-nvml")
    assert measure(box)[1] == {
        "temperature": 84, "clock": 2400, "power": 300, "link_speed": 8, "link_width": 16,
        "card_link_speed": 16, "slot_link_speed": 8, "slot_link_width": 16, "bus_width": 384,
        "memory_clock": 10501, "power_limit": 400, "rated_power": 450, "bar_bytes": 256 << 20,
        "limits": ["heat", "others"]}


@pytest.mark.parametrize("driver, scope, limits", [
    ("acpi-cpufreq", "System", ["saving", "battery"]), ("intel_pstate", "Device", None)])
def test_a_cpus_governor_and_battery_count_only_where_they_slow_it(box, driver, scope, limits):
    box.add_pocl()
    for core in range(os.cpu_count()):
        set_files(box, f"devices/system/cpu/cpu{core}/cpufreq", scaling_cur_freq=800000,
                  scaling_driver=driver, scaling_governor="powersave")
    set_files(box, "class/power_supply/BAT0", type="Battery", status="Discharging", scope=scope)
    _, readings = measure(box)
    assert (readings["clock"], readings.get("limits")) == (800, limits)


def test_a_sensor_that_hangs_or_is_stuck_costs_only_its_readings(box):
    add_stand_in(box, "rdna3-rocm")
    set_hwmon(box, freq1_input=2400000000, energy1_input=12345)
    set_card(box, max_link_speed="Unknown", current_link_width="\xff")
    os.mkfifo(box.folder / "sys/bus/pci/devices/0000:03:00.0/hwmon/hwmon3/temp1_input")
    assert measure(box)[1] == {"clock": 2400}
