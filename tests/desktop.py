"""Drives the real window on a display and an accessibility bus of the tests' own."""

import functools
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import dbus

import accessibility
from sandbox import wait_for

WINDOW_PATH = "/io/github/clarena/Clarena/window/1"


class Desktop:
    def __init__(self, size="1280x860"):
        self.processes = []
        self.runtime = tempfile.TemporaryDirectory()
        self.env = {"XDG_RUNTIME_DIR": self.runtime.name}
        number = self.start("Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-noreset")
        self.env["DISPLAY"] = f":{number}"
        self.env["DBUS_SESSION_BUS_ADDRESS"] = self.start(
            "dbus-daemon", "--session", "--nofork", "--print-address")
        for name in "AT_SPI_BUS_ADDRESS", "WAYLAND_DISPLAY":
            os.environ.pop(name, None)
        os.environ.update(self.env)
        self.session = dbus.bus.BusConnection(self.env["DBUS_SESSION_BUS_ADDRESS"])
        self.bus = accessibility.connect(self.session)

    def start(self, *command):
        """Starts a server, and returns the line in which it says where it listens."""
        self.processes.append(subprocess.Popen(
            command, env={"PATH": os.environ["PATH"], "HOME": self.runtime.name, **self.env},
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, start_new_session=True))
        return self.processes[-1].stdout.readline().strip()

    def close(self):
        self.bus.close()
        self.session.close()
        for process in reversed(self.processes):
            os.killpg(process.pid, signal.SIGTERM)
            process.wait()
        self.runtime.cleanup()

    def xdotool(self, *arguments):
        return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True,
                              text=True).stdout


def window_environment(desktop, box):
    return {**box.env, **desktop.env, "GDK_BACKEND": "x11",
            "GSETTINGS_BACKEND": "memory", "GIO_USE_VFS": "local", "ADW_DISABLE_PORTAL": "1"}


class Window:
    def __init__(self, desktop, box, *arguments, **variables):
        self.desktop = desktop
        self.box, self.folder, self.helpers = box, box.folder, []
        self.log = box.folder / "window.log"
        self.env = {**window_environment(desktop, box), **variables}
        with self.log.open("w") as log:
            self.process = subprocess.Popen([box.build / "src/app/clarena", *arguments],
                                            env=self.env, cwd=box.folder, stderr=log)
        self.root = wait_for(self.find_application, "the application")

    def find_application(self):
        self.assert_alive()
        return accessibility.find_application(self.desktop.bus, self.process.pid)

    def assert_alive(self):
        assert self.process.poll() is None, self.log.read_text()

    def close(self):
        for helper in self.helpers:
            helper.terminate()
            helper.wait()
        if self.process.poll() is None:
            self.process.terminate()
        assert self.process.wait(timeout=20) == 0, self.log.read_text()

    def widgets(self, text="", roles=()):
        """The visible widgets whose names start with the text, with those names."""
        self.assert_alive()
        numbers = {accessibility.ROLES[role] for role in roles}
        return ((name, widget) for name, role, widget in self.root.walk()
                if name.replace("_", "").startswith(text.replace("_", ""))
                and (not roles or role in numbers))

    def look(self, text, *roles):
        """The first widget whose name starts with the text, or None."""
        return next((widget for _, widget in self.widgets(text, roles)), None)

    def spare_workers(self):
        """A look disturbs a measurement, which then waits for quiet. So looks are then rare."""
        deadline, idle = time.monotonic() + 2, 0
        while time.monotonic() < deadline and idle < 2:
            idle = 0 if self.box.workers() else idle + 1
            time.sleep(0.1 if idle == 0 else 0.03)

    def find(self, text, *roles, seconds=60):
        return wait_for(lambda: self.look(text, *roles) or self.spare_workers(), f"“{text}”",
                        seconds)

    def find_within(self, text, seconds=60):
        """Waits for a name that has the text anywhere."""
        wait_for(lambda: any(text in name for name in self.names()) or self.spare_workers(),
                 f"“{text}”", seconds)

    def await_absence(self, text, *roles):
        wait_for(lambda: not self.look(text, *roles), f"“{text}” to go")

    def names(self):
        return [name for name, _ in self.widgets()]

    def press(self, text):
        button = self.find(text, "push button", "toggle button")
        wait_for(lambda: button.is_("sensitive"), f"“{text}” to be sensitive")
        button.act()

    def find_action(self, name):
        """A function that does what a menu item for the window's action of that name would.
        It goes by the session bus, which takes names. The accessibility bus takes a place among
        the enabled actions, and that shifts whenever another is enabled."""
        self.find("Clarena", "frame")
        session = self.desktop.session
        owner = accessibility.find_owner(session, session.list_names(), self.process.pid)
        call = functools.partial(session.call_blocking, owner, WINDOW_PATH, "org.gtk.Actions")
        wait_for(lambda: call("Describe", "s", [name])[0], f"“{name}” to be enabled")
        return lambda: call("Activate", "sava{sv}", [name, [], {}])

    def activate(self, name):
        self.find_action(name)()

    def extents(self, widget):
        return wait_for(lambda: (area := widget.area()).width and area, "a layout")

    def point(self, widget, x=None, y=None):
        """Moves the pointer to a widget; by default to its middle."""
        area = self.extents(widget)
        self.desktop.xdotool(
            "mousemove", "--window", self.focus(widget.window.name),
            area.x + (area.width // 2 if x is None else x),
            area.y + (area.height // 2 if y is None else y))

    def click(self, widget, x=None, y=None):
        self.point(widget, x, y)
        self.desktop.xdotool("click", 1)

    def tick(self, *names, ticked=True):
        """The keyboard reaches a box that is scrolled out of view too."""
        for name in names:
            check = self.find(name, "check box")
            self.focus(check.window.name)
            wait_for(lambda: check.is_("focused") or self.desktop.xdotool("key", "Tab"), name)
            self.desktop.xdotool("key", "space")
            wait_for(lambda: check.is_("checked") == ticked, f"“{name}” to change")

    def untick(self, *names):
        self.tick(*names, ticked=False)

    def set_up(self, page):
        self.activate("set-up")
        self.find(page, "page tab").act()

    def fill(self, name, text):
        self.find(name, "text", "entry").set_text(text)

    def dismiss(self, title):
        self.focus(title)
        self.desktop.xdotool("key", "Escape")
        self.await_absence(title, "frame")

    def focus(self, title):
        identifier = wait_for(lambda: self.desktop.xdotool(
            "search", "--all", "--onlyvisible", "--pid", self.process.pid, "--name",
            f"^{title}$").split(), title)[0]
        self.desktop.xdotool("windowfocus", "--sync", identifier)
        return identifier

    def choose_file(self, title, path, button):
        """Answers the file dialog that has this title."""
        self.focus(title)
        if button != "Save":
            self.desktop.xdotool("key", "ctrl+l")
        field = wait_for(lambda: next(
            (widget for _, widget in self.widgets(roles=["text"]) if widget.is_("focused")),
            None), "a field")
        field.set_text(str(path))
        self.press(button)

    def keys(self, *keys):
        self.focus("Clarena")
        self.desktop.xdotool("key", *keys)

    def tab_to(self, widget):
        wait_for(lambda: widget.is_("focused") or self.keys("shift+Tab", "sleep", 0.1),
                 "the focus")

    def export(self, action, title, name):
        """Returns the file's path."""
        self.activate(action)
        self.choose_file(title, self.folder / name, "Save")
        self.find(f"Exported to {name}")
        return self.folder / name

    def clipboard(self):
        return subprocess.check_output(["xclip", "-o", "-selection", "clipboard"], text=True)

    def drop(self, *names):
        """Drags files of the sandbox into the window."""
        script = Path(__file__).parent / "drag_source.py"
        source = subprocess.Popen([sys.executable, script, *names], env=self.env, cwd=self.folder)
        self.helpers.append(source)
        self.drag_from(source.pid)

    def drag_from(self, pid):
        """Drags from the window of tests/drag_source.py into this one."""
        xdotool = self.desktop.xdotool
        source = wait_for(lambda: xdotool("search", "--all", "--onlyvisible", "--pid", pid,
                                          "--name", "^Files$").split(), "the drag source")[0]
        xdotool("mousemove", "--window", source, 10, 10, "sleep", 0.3, "mousedown", 1)
        # A drag is recognised by its pace, and the two programs then negotiate as it moves.
        for step in range(1, 16):
            xdotool("sleep", 0.1, "mousemove", 10 + 40 * step, 10 + 20 * step)
        xdotool("mouseup", 1)
