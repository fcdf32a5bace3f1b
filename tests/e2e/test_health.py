"""`health`, and the same shares in other runs. PoCL plays the GPUs, so all of them fall short."""

import json

import pytest

from machines import add_stand_in, put_behind_switch, set_card, set_files, set_hwmon


def checks_of(context):
    return {check["name"]: check for check in context["checks"]}


@pytest.mark.large
def test_an_sdk_at_a_third_of_its_speed_is_low_and_the_other_is_named(box):
    box.add_faulty("fast", "set driver 2.0")
    box.add_faulty("slow", "set driver 1.0", "set slowdown 200")
    process = box.start("health", "--json")
    fast, slow = json.loads(process.communicate()[0])["contexts"]
    assert (slow["id"], slow["hardware"]) == ("slow/cpu", "cpu")
    assert list(checks_of(fast)) == ["fp32", "bandwidth"]
    check = checks_of(slow)["fp32"]
    assert check["share"] == pytest.approx(check["measured"] / check["expected"])
    assert check["unit"] == "GFLOP/s" and "Native C" in check["basis"]
    assert check["expected"] == checks_of(fast)["fp32"]["expected"]
    assert check["measured"] < checks_of(fast)["fp32"]["measured"]
    # Beside other tests, a third may be too little to tell.
    if check["verdict"] == "unknown":
        assert check["doubt"] and slow["verdict"] != "good"
    else:
        assert (check["verdict"], slow["verdict"], process.returncode) == ("low", "low", 1)
        if checks_of(fast)["fp32"]["share"] > (check["share"] + 0.55) / 2:
            assert "Faulty 2.0 is" in check["cause"] or "Other programs" in check["cause"]
    summary = "reaches only" if slow["verdict"] == "low" else "be judged"
    report = box.cli("export", box.run_file(), "--markdown", "-", "--html", "r.html").stdout
    for text in report, (box.folder / "r.html").read_text():
        assert summary in text
        assert f"{check['share']:.0%}" in text or "falls short under every SDK" in text


def test_a_link_of_four_lanes_is_found_behind_the_cards_own_switch(box):
    add_stand_in(box, "rdna3-rocm", "slow write bytes=16000000")
    put_behind_switch(box, 4)
    text = box.cli("run", "--bench", "transfer.write", "--case", "pinned", "--size", "16Mi").stdout
    assert "31.5 GB/s" in text and "PCIe 4.0 ×16, which card and slot allow" in text
    assert "narrower than it should be: it runs as PCIe 4.0 ×4" in text


def test_a_fallen_clock_is_held_against_the_rated_one_and_explained(box):
    add_stand_in(box, "rdna3-rocm")
    set_hwmon(box, freq1_input=900000000, temp2_input=108000, temp2_crit=110000)
    set_card(box, gpu_busy_percent=90, power_dpm_force_performance_level="low")
    text = box.cli("run", "--bench", "peak.fma").stdout
    for words in ("2 × 64 lanes × 96 units × 2526 MHz, the rated clock", "only 900 MHz",
                  "Heat throttles it, at 108 °C", "Other programs", "saves power"):
        assert words in text


@pytest.mark.parametrize("mode, units", [("0", 48), ("1", 96)])
def test_rocm_counts_pairs_of_units_only_in_wgp_mode(box, mode, units):
    add_stand_in(box, "rdna3-rocm")
    box.env["GPU_ENABLE_WGP_MODE"] = mode
    context, = box.listing()["contexts"]
    assert (context["compute_units"], context["hardware_units"]) == (48, units)


@pytest.mark.large
def test_an_xid_is_attached_to_its_failure_and_bears_on_health(box):
    add_stand_in(box, "ada", "crash launch")
    box.env["LD_LIBRARY_PATH"] = str(box.build / "tests/fake-nvml")
    set_files(box, "nvml", Xid=79)
    context, = json.loads(box.cli("health", "--json", status=1).stdout)["contexts"]
    assert (context["verdict"], context["faulty"]) == ("low", True)
    assert context["counters"] == {"xids": 1, "xid": 79, "pcie_replays": 0, "defects": []}
    report = box.cli("export", box.run_file(), "--csv", "-").stdout
    assert report.count("The system counted Xid events: 1 (Xid 79).") == 1


def test_a_crash_is_no_health_and_json_stays_english(box, german):
    box.env.update(german)
    box.add_faulty("bad", "crash launch")
    context, = json.loads(box.cli("health", "--json", status=1).stdout)["contexts"]
    assert context["verdict"] == "unknown"
    assert [check["measured"] for check in context["checks"]] == [None, None]
    assert context["checks"][0]["basis"] == "There is no credible figure."


@pytest.mark.large
def test_a_card_that_tells_nothing_is_unknown(box):
    add_stand_in(box, "clvk")
    text = box.cli("health", status=2).stdout
    assert "fp32 arithmetic: unknown." in text and "be judged" in text
