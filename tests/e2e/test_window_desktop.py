"""The window among its neighbours: SDKs, screen readers, the session and other languages."""

import contextlib
import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from gi.repository import Gio, GLib

from desktop import Window
from runs import HOSTILE, crash, write_run
from sandbox import system_library, wait_for

BUS = "org.freedesktop.DBus"
FOR_CONTRIBUTORS = {"architecture.md", "adding-a-benchmark.md"}
CONTROLS = {"push button", "toggle button", "check box", "page tab", "spin button", "combo box",
            "entry", "image", "switch"}


def test_devices_are_searched_compared_and_copied(box, launch):
    box.add_pocl()
    box.add_faulty("odd", "set type gpu", f"set name {HOSTILE}\udcff", "set local-memory 2048")
    window = launch()
    window.find(f"{HOSTILE}\ufffd · GPU")
    window.keys("ctrl+f")
    window.find("Properties", "page tab")
    window.desktop.xdotool("type", "local mem")
    wait_for(lambda: window.look("CL_DEVICE_LOCAL_MEM_TYPE")
             and not window.look("CL_DEVICE_VENDOR"), "the search")
    window.press("Differences Only")
    window.press("Copy")
    window.find("Copied")
    heading, _, line = window.clipboard().splitlines()
    assert heading == "| Property | PoCL 3.1 | Faulty 3.1 |"
    assert line.startswith("| ≠ CL_DEVICE_LOCAL_MEM_SIZE |") and "| 2048 (2.0" in line


@pytest.mark.large
def test_an_added_sdk_is_remembered_until_it_is_removed(box, launch):
    window = launch()
    window.activate("add-sdk")
    window.choose_file("Add SDK", box.write("notes.so", "text"), "Open")
    window.find_within("neither an .icd")
    window.press("Close")
    window.activate("add-sdk")
    window.choose_file("Add SDK", box.write("mine.icd", system_library("pocl")), "Open")
    window.find("PoCL", "check box")
    window.close()

    window = launch()
    window.find("PoCL", "check box")
    assert (box.folder / "config/clarena/vendors/mine.icd").exists()
    window.keys("alt+5")
    window.click(window.find("SDKs", "page tab"))
    window.press("Remove SDK")
    window.keys("alt+1")
    window.find("No OpenCL Device")
    assert not list(box.folder.glob("config/clarena/vendors/*"))


def test_a_kernel_can_be_added_during_the_search_for_sdks_and_after_it(box, launch):
    box.add_pocl()
    box.add_faulty("bad", f"hang enumerate once={box.folder}/hanging")
    window = launch()
    wait_for((box.folder / "hanging").exists, "the hang")
    add_kernel = window.find_action("add-kernel")
    add_kernel()
    window.dismiss("Add Kernel")
    for worker in box.workers():
        with contextlib.suppress(OSError):
            if "libbad.so" in Path(f"/proc/{worker}/maps").read_text():
                os.kill(worker, signal.SIGKILL)
    window.find("Ready to Measure")
    add_kernel()
    window.dismiss("Add Kernel")


def unnamed(window):
    return [(name, widget.parent.name) for name, widget in window.widgets(roles=CONTROLS)
            if widget.is_("focusable")
            and (not name or "_" in name or name.startswith(("Gtk", "Adw", "Cla")))]


def test_help_has_the_whole_manual(box, launch):
    """All that the README links to, but for what only contributors need."""
    pages = {path.name for path in box.source.glob("docs/*.md")} - FOR_CONTRIBUTORS
    titles = {(box.source / "docs" / page).read_text().partition("\n")[0][2:] for page in pages}
    window = launch()
    window.keys("F1")
    window.find("Tick the SDKs to try")
    window.click(window.find("Chapter", "combo box"))
    wait_for(lambda: titles <= {name for name, widget in window.widgets()
                                if name in titles and widget.window.name == "Help"}, "the chapters")
    window.desktop.xdotool("key", "Down", "Down", "Return")
    window.find("An SDK is one vendor's OpenCL library")


def test_every_control_has_a_name_in_german_too(box, launch, german):
    box.add_pocl()
    box.env.update(german)
    window = launch(write_run(box, "a"), write_run(box, "b", 2, change=crash("peak.fma")))
    window.find("(2) gegenüber (1): 1 Ergebnis")
    for page, sign in enumerate(("Ergebnisse anzeigen", "Alle Ergebnisse", "Bereit zur Prüfung",
                                 "Bereit zum Stresstest", "Recheneinheiten",
                                 "Öffnen: 2. Jan"), 1):
        window.keys(f"alt+{page}")
        window.find(sign)
        assert unnamed(window) == []
    for page in "Kontexte", "Benchmarks", "Eigene Dateien", "Optionen":
        window.set_up(page)
        assert unnamed(window) == []
    window.dismiss("Einrichten")
    window.keys("ctrl+question")
    window.find("Tastenkürzel")


@pytest.mark.large
def test_every_page_fits_a_narrow_window(box, launch):
    box.add_pocl()
    box.configure("[window]\nwidth=360\nheight=600\n")
    window = launch(write_run(box, "a"))
    window.find("Run Again")
    for page, sign in enumerate(("Show Results", "Chart", "Ready to Check", "Ready for a Stress",
                                 "Compute units", "Open: 1 Jan"), 1):
        window.keys(f"alt+{page}")
        window.find(sign)
        assert "360x600" in window.desktop.xdotool("getwindowgeometry", window.focus("Clarena"))
        assert unnamed(window) == []


class Session:
    """Plays the session manager and the notification server, and notes what they are asked."""

    SERVICES = {
        "org.gnome.SessionManager": {"Inhibit": ("u", (7,)), "Uninhibit": ("", ())},
        "org.freedesktop.Notifications": {"Notify": ("u", (1,))},
    }

    def __init__(self, desktop):
        self.calls = []
        self.bus = Gio.DBusConnection.new_for_address_sync(
            desktop.env["DBUS_SESSION_BUS_ADDRESS"], Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT
            | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION)
        self.bus.add_filter(self.answer)
        for name in self.SERVICES:
            self.bus.call_sync(BUS, "/org/freedesktop/DBus", BUS, "RequestName",
                               GLib.Variant("(su)", (name, 0)), None, 0, -1)

    def answer(self, bus, message, incoming):
        method = self.SERVICES.get(message.get_interface(), {}).get(message.get_member())
        if not incoming or not method:
            return message
        reply = Gio.DBusMessage.new_method_reply(message)
        reply.set_body(GLib.Variant(f"({method[0]})", method[1]))
        bus.send_message(reply, 0)
        self.calls.append((message.get_member(), message.get_body().unpack()))
        return None

    def await_call(self, name):
        return wait_for(lambda: dict(self.calls).get(name), name)

    def close(self):
        """A reply that was still queued would be lost, which GLib warns of."""
        self.bus.flush_sync()
        self.bus.close_sync()


@pytest.mark.large
def test_a_long_run_holds_off_suspend_and_tells_of_its_end(box, desktop, launch):
    box.add_faulty("bad", f"hang launch once={box.folder}/hanging")
    box.choose_families("latency")
    session = Session(desktop)
    try:
        window = launch()
        window.press("Run")
        suspend = 4
        assert session.await_call("Inhibit")[3] & suspend
        long_enough = time.monotonic() + 11
        wait_for((box.folder / "hanging").exists, "the hang")
        desktop.xdotool("mousemove", 1279, 859, "search", "--maxdepth", 0, "", "windowfocus")
        wait_for(lambda: time.monotonic() > long_enough, "the run to be a long one")
        os.kill(*box.workers(), signal.SIGABRT)
        assert "Faulty 3.1 misbehaves in latency" in session.await_call("Notify")[4]
        assert session.await_call("Uninhibit") == (7,)
    finally:
        session.close()


@pytest.mark.large
def test_closing_during_a_run_asks_first_and_keeps_the_run(box, launch):
    box.add_faulty("bad", f"hang launch kernel=gemm once={box.folder}/hanging")
    window = launch()
    window.press("Run")
    wait_for((box.folder / "hanging").exists, "the hang")
    window.keys("ctrl+q")
    window.press("Cancel")
    window.await_absence("Stop the Run")
    window.keys("alt+6")
    window.find("running")
    assert not window.find("Delete: ", "push button").is_("sensitive")
    window.desktop.xdotool("windowsize", "--sync", window.focus("Clarena"), 1100, 700)
    window.keys("ctrl+q")
    window.press("Quit")
    assert window.process.wait(timeout=20) == 0
    records = [json.loads(line) for line in box.run_file().read_text().splitlines()]
    assert (records[1]["status"], records[-1]["type"]) == ("ok", "stopped")
    window = launch()
    assert "1100x700" in window.desktop.xdotool("getwindowgeometry", window.focus("Clarena"))


def test_tab_leads_into_a_table_and_the_keys_scroll_it(box, launch):
    box.add_pocl()
    window = launch()
    window.find("Ready to Measure")
    window.keys("ctrl+f")
    window.find("CL_DEVICE_NAME")
    window.keys("Tab", "Tab", "Tab")
    last = max(box.listing()["contexts"][0]["extensions"])

    def reads_last_line():
        window.keys("End")
        return any(widget.is_("focused") for name, widget in window.widgets(f"{last}; PoCL"))

    wait_for(reads_last_line, "the focus on the last line")


@pytest.mark.large
def test_an_sdk_removed_during_a_run_goes_after_it(box, launch):
    box.add_faulty("bad", f"hang launch once={box.folder}/hanging")
    (box.vendors / "bad.icd").unlink()
    window = launch()
    window.find("No OpenCL Device")
    window.drop("libbad.so")
    window.find("Ready to Measure")
    window.keys("alt+3", "ctrl+r")
    wait_for((box.folder / "hanging").exists, "the hang")
    window.keys("alt+5")
    window.click(window.find("SDKs", "page tab"))
    window.press("Remove SDK")
    window.press("Stop")
    window.keys("alt+4")
    window.find("No OpenCL Device")


@pytest.mark.large
def test_it_runs_and_shows_every_page_under_wayland(box, desktop):
    socket = Path(desktop.runtime.name, "wayland-test")
    weston = subprocess.Popen(["weston", "--backend=headless-backend.so", "--use-pixman",
                               "--no-config", f"--socket={socket.name}"], stderr=subprocess.DEVNULL,
                              env={"PATH": box.env["PATH"], "XDG_RUNTIME_DIR": socket.parent})
    try:
        wait_for(socket.exists, "the compositor")
        box.add_pocl()
        box.choose_families("latency")
        window = Window(desktop, box, GDK_BACKEND="wayland", WAYLAND_DISPLAY=socket.name,
                        DISPLAY="")
        window.press("Run Now")
        window.find("Finished.")
        for page, sign in (("Results", "Launch latency"), ("Compatibility", "Ready to Check"),
                           ("Stress", "Ready for a Stress Test"), ("Devices", "Compute units"),
                           ("History", "Quick preset")):
            window.find(page, "page tab").act()
            window.find(sign)
        window.set_up("Options")
        window.find("Build options")
        window.close()
        assert "WARNING" not in window.log.read_text()
    finally:
        weston.terminate()
        weston.wait()
