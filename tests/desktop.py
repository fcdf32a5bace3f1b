"""Drives the real window on a display and an accessibility bus of the tests' own."""

import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from sandbox import wait_for


class Desktop:
    """There can be one in a process, because pyatspi connects only once."""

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
        import pyatspi
        self.atspi = pyatspi

    def start(self, *command):
        """Starts a server, and returns the line in which it says where it listens."""
        self.processes.append(subprocess.Popen(
            command, env={"PATH": os.environ["PATH"], "HOME": self.runtime.name, **self.env},
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, start_new_session=True))
        return self.processes[-1].stdout.readline().strip()

    def close(self):
        self.atspi.Atspi.exit()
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
    def __init__(self, desktop, box, *arguments):
        self.desktop, self.atspi = desktop, desktop.atspi
        self.folder, self.helpers = box.folder, []
        self.log = box.folder / "window.log"
        self.env = window_environment(desktop, box)
        with self.log.open("w") as log:
            self.process = subprocess.Popen([box.build / "src/app/clarena", *arguments],
                                            env=self.env, cwd=box.folder, stderr=log)
        self.root = wait_for(self.find_application, "the application")

    def find_application(self):
        self.assert_alive()
        return next((application for application in self.atspi.Registry.getDesktop(0)
                     if application and application.get_process_id() == self.process.pid), None)

    def assert_alive(self):
        assert self.process.poll() is None, self.log.read_text()

    def close(self):
        for helper in self.helpers:
            helper.terminate()
            helper.wait()
        if self.process.poll() is None:
            self.process.terminate()
        assert self.process.wait(timeout=20) == 0, self.log.read_text()

    def widgets(self, node=None):
        """Every visible widget with its name, the newest window's first. One that goes meanwhile
        is left out. Each question is a round trip to the window, so there are as few as can be."""
        parent = self.root if node is None else node
        try:
            places = range(parent.get_child_count())
        except Exception:
            return
        for place in reversed(places) if node is None else places:
            try:
                child = parent.get_child_at_index(place)
                child.clear_cache()
                if not child.getState().contains(self.atspi.STATE_VISIBLE):
                    continue
                name = child.name
            except Exception:
                continue
            yield name, child
            yield from self.widgets(child)

    def role(self, widget):
        """None if the widget has gone."""
        try:
            return widget.getRoleName()
        except Exception:
            return None

    def look(self, text, *roles):
        """The first widget whose name starts with the text, or None."""
        self.assert_alive()
        return next((widget for name, widget in self.widgets()
                     if name.replace("_", "").startswith(text.replace("_", ""))
                     and (not roles or self.role(widget) in roles)), None)

    def find(self, text, *roles, seconds=60):
        return wait_for(lambda: self.look(text, *roles), f"“{text}”", seconds)

    def names(self):
        return [name for name, _ in self.widgets()]

    def is_(self, widget, state):
        widget.clear_cache()
        return widget.getState().contains(getattr(self.atspi, f"STATE_{state.upper()}"))

    def press(self, text):
        button = self.find(text, "push button", "toggle button")
        wait_for(lambda: self.is_(button, "sensitive"), f"“{text}” to be sensitive")
        button.queryAction().doAction(0)

    def activate(self, name):
        """Does what a menu item for the window's action of that name would."""
        action = self.find("Clarena", "frame").queryAction()
        names = wait_for(lambda: f"win.{name}" in (
            listed := [action.getName(index) for index in range(action.nActions)]) and listed, name)
        action.doAction(names.index(f"win.{name}"))

    def extents(self, widget):
        return wait_for(lambda: (area := widget.queryComponent().getExtents(
            self.atspi.WINDOW_COORDS)).width and area, "a layout")

    def point(self, widget, x=None, y=None):
        """Moves the pointer to a widget of the main window; by default to its middle."""
        area = self.extents(widget)
        self.desktop.xdotool(
            "mousemove", "--window", self.focus("Clarena"),
            area.x + (area.width // 2 if x is None else x),
            area.y + (area.height // 2 if y is None else y))

    def click(self, widget, x=None, y=None):
        self.point(widget, x, y)
        self.desktop.xdotool("click", 1)

    def untick(self, *names):
        for name in names:
            check = self.find(name, "check box")
            self.click(check)
            wait_for(lambda: not self.is_(check, "checked"), f"“{name}” to be unticked")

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
            (widget for _, widget in self.widgets()
             if self.role(widget) == "text" and self.is_(widget, "focused")), None), "a field")
        field.queryEditableText().setTextContents(str(path))
        self.press(button)

    def keys(self, *keys):
        self.focus("Clarena")
        self.desktop.xdotool("key", *keys)

    def tab_to(self, widget):
        wait_for(lambda: self.is_(widget, "focused") or self.keys("shift+Tab", "sleep", 0.1),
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
