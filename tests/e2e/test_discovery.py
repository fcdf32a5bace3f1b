"""Which SDKs are found, what they are called, and what is said of those with no device."""

import shutil

import pytest

from sandbox import OCLGRIND, SYSTEM_VENDORS, system_library


def ids(listing, kind):
    return [item["id"] for item in listing[kind]]


def test_sdks_are_grouped_by_hardware(box):
    box.add_pocl()
    box.add_system_sdk("rusticl")
    box.add_sdk("oclgrind", OCLGRIND)
    listing = box.listing()
    assert [(context["id"], context["hardware"]) for context in listing["contexts"]] == [
        ("pocl/cpu", "cpu"), ("rusticl/cpu", "cpu"), ("oclgrind/simulator", "oclgrind/simulator")]
    assert listing["contexts"][0]["platform"] == "Portable Computing Language"
    assert listing["sdks"][2]["environment"] == ["RUSTICL_ENABLE=llvmpipe"]
    assert "radeonsi" in box.cli("list").stdout


def test_two_names_for_one_library_are_one_sdk(box):
    box.add_faulty("zeta")
    (box.folder / "link.so").symlink_to(box.folder / "libzeta.so")
    shutil.copy(box.folder / "libzeta.so.faults", box.folder / "link.so.faults")
    box.add_sdk("alpha", box.folder / "link.so")
    assert ids(box.listing(), "contexts") == ["alpha/cpu"]


def test_adding_an_sdk_changes_no_id(box):
    box.add_pocl()
    box.add_faulty("other")
    (box.folder / "a").mkdir()
    (box.vendors / "other.icd").rename(box.folder / "a/pocl.icd")
    first, second = box.listing("--icd", "a")["sdks"]
    assert (first["id"], first["library"]) == ("pocl", system_library("pocl"))
    assert second["id"].startswith("pocl-")
    assert second["id"] in ids(box.listing("--icd", OCLGRIND, "--icd", "a/pocl.icd"), "sdks")


def test_devices_that_clash_keep_their_ids_in_any_order(box):
    box.add_pocl()
    found = []
    for order in "pthread basic", "basic pthread":
        box.env["POCL_DEVICES"] = order
        found.append({context["id"]: context["device"] for context in box.listing()["contexts"]})
    assert found[0] == found[1] and len(found[0]) == 2
    chosen = sorted(found[0])[1]
    row, = box.rows("--context", chosen, "--bench", "latency.launch")
    assert (row["context"], row["device"]) == (chosen, found[0][chosen])


def test_the_default_search_has_the_system_and_the_users_own(box):
    del box.env["OCL_ICD_VENDORS"]
    own = box.folder / "config/clarena/vendors"
    own.mkdir(parents=True)
    (own / "mine.icd").write_text(OCLGRIND)
    shutil.copy(SYSTEM_VENDORS / "pocl.icd", own / "again.icd")
    found = ids(box.listing(), "sdks")
    assert {"pocl", "mine"} <= set(found) and "again" not in found


def test_a_chosen_sdk_without_a_device_does_not_speak_for_the_others(box):
    box.add_pocl()
    box.add_sdk("gone", "/nowhere/libgone.so")
    message = box.cli("run", "--context", "gone", status=3).stderr
    assert "under the chosen SDKs" in message and "doctor" not in message


def test_each_unusable_sdk_has_a_reason(box):
    box.add_sdk("absent", "/nowhere/libabsent.so")
    box.add_sdk("empty", "")
    box.add_sdk("maths", "libm.so.6")
    box.env["RUSTICL_ENABLE"] = "nothing"
    box.add_system_sdk("rusticl")
    sdks = {sdk["id"]: sdk for sdk in box.listing(status=3)["sdks"]}
    for name, reason in [("absent", "No such file"), ("empty", "names no library"),
                         ("maths", "not an OpenCL driver"), ("rusticl", "No devices")]:
        assert sdks[name]["status"] == "unsupported" and reason in sdks[name]["detail"]
    assert "clarena-cli doctor finds the cause" in box.cli("run", status=3).stderr


@pytest.mark.parametrize("fault, status, stage", [
    ("crash load", "crashed", "load"), ("exit enumerate", "crashed", "enumerate"),
    ("hang enumerate", "timeout", "enumerate"), ("abort enumerate", "crashed", "enumerate")])
def test_misbehaviour_in_discovery_costs_one_row(box, fault, status, stage):
    box.add_pocl()
    box.add_faulty("bad", fault)
    box.rows("--context", "pocl", "--bench", "latency.launch")
    good, bad = box.rows("--bench", "latency.launch", "--timeout", 4, status=1)
    assert (good["context"], good["status"]) == ("pocl/cpu", "ok")
    assert [bad[key] for key in ("context", "benchmark", "status", "stage")] == [
        "bad", "discover", status, stage]
    assert "last words" in bad["detail"]


def test_a_context_of_a_crashing_sdk_is_not_a_usage_error(box):
    box.add_faulty("bad", "crash load")
    assert box.listing(status=1)["sdks"][0]["status"] == "crashed"
    row, = box.rows("--context", "bad/cpu", status=1)
    assert row["benchmark"] == "discover"


def test_a_kill_in_discovery_spares_the_other_sdks(box):
    box.add_pocl()
    box.add_faulty("victim", "kill enumerate")
    assert [sdk["status"] for sdk in box.listing(status=2)["sdks"]] == ["ok", "skipped"]
    rows = box.rows("--bench", "latency.launch", status=2)
    assert [(row["context"], row["status"]) for row in rows] == [
        ("pocl/cpu", "ok"), ("victim", "skipped")]


def test_an_unusable_cache_folder_costs_no_device(box):
    box.add_pocl()
    (box.folder / "file").touch()
    box.env["XDG_CACHE_HOME"] = str(box.folder / "file")
    assert ids(box.listing(), "contexts") == ["pocl/cpu"]
    assert list((box.folder / "tmp").iterdir()) == []


def test_a_drivers_text_stays_text(box):
    box.add_faulty("odd", 'set name =1+1,"<b>&x</b>";%s\x1b[2J\udcff')
    assert "\x1b" not in box.cli("list").stdout
    row, = box.rows("--bench", "latency.launch")
    assert row["device"].startswith('\'=1+1,"<b>&x</b>";%s') and "\x1b" not in row["device"]
