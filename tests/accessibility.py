"""A window's widgets, as the accessibility bus shows them. Each question is a round trip to the
window, which takes cores from what it measures, so there are as few as can be."""

import collections

import dbus
import dbus.lowlevel

ROOT = "/org/a11y/atspi/accessible/root"
ATSPI = "org.a11y.atspi."
PROPERTIES = "org.freedesktop.DBus.Properties"
WINDOW_COORDINATES = 1

# From AtspiRole and AtspiStateType.
ROLES = {"check box": 7, "combo box": 11, "frame": 23, "image": 27, "label": 29, "page tab": 37,
         "push button": 43, "spin button": 52, "text": 61, "toggle button": 62, "tree table": 66,
         "entry": 79, "switch": 130}
STATES = {"checked": 4, "focusable": 11, "focused": 12, "selected": 23, "sensitive": 24}

Area = collections.namedtuple("Area", "x y width height")


def connect(session):
    """The accessibility bus that belongs to this session bus."""
    return dbus.bus.BusConnection(session.call_blocking(
        "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", "", ()))


def find_owner(bus, owners, pid):
    """The name, among these, under which that process is on the bus, or None."""
    for owner in owners:
        try:
            if bus.call_blocking(dbus.BUS_DAEMON_NAME, dbus.BUS_DAEMON_PATH, dbus.BUS_DAEMON_IFACE,
                                 "GetConnectionUnixProcessID", "s", [owner]) == pid:
                return owner
        except dbus.DBusException:
            continue
    return None


def find_application(bus, pid):
    """None until it has registered."""
    registered = Widget(bus, ATSPI + "Registry", ROOT).call("Accessible", "GetChildren")
    owner = find_owner(bus, [owner for owner, _ in registered], pid)
    return owner and Application(bus, owner, ROOT)


class Widget:
    def __init__(self, bus, owner, path):
        self.bus, self.owner, self.path = bus, owner, path

    def call(self, interface, method, signature="", *arguments):
        return self.bus.call_blocking(self.owner, self.path, ATSPI + interface, method, signature,
                                      arguments)

    def get(self, name):
        return self.bus.call_blocking(self.owner, self.path, PROPERTIES, "Get", "ss",
                                      [ATSPI + "Accessible", name])

    @property
    def name(self):
        return str(self.get("Name"))

    @property
    def parent(self):
        return Widget(self.bus, *self.get("Parent"))

    @property
    def window(self):
        parent = self.parent
        return self if parent.path == ROOT else parent.window

    def is_(self, state):
        return bool(self.call("Accessible", "GetState")[0] >> STATES[state] & 1)

    def area(self):
        return Area(*map(int, self.call("Component", "GetExtents", "u", WINDOW_COORDINATES)))

    def act(self):
        self.call("Action", "DoAction", "i", 0)

    def set_text(self, text):
        self.call("EditableText", "SetTextContents", "s", text)

    def text(self):
        return str(self.call("Text", "GetText", "ii", 0, -1))

    def line_at_caret(self):
        caret = self.bus.call_blocking(self.owner, self.path, PROPERTIES, "Get", "ss",
                                       [ATSPI + "Text", "CaretOffset"])
        return str(self.call("Text", "GetText", "ii", caret, -1)).partition("\n")[0]


class Application(Widget):
    def ask_all(self, paths, method):
        """Asks them all at once. A widget that has gone is left out."""
        answers = {}

        def ask(path):
            def note(reply):
                if isinstance(reply, dbus.lowlevel.MethodReturnMessage):
                    answers[path] = reply.get_args_list()[0]
            message = dbus.lowlevel.MethodCallMessage(self.owner, path, ATSPI + "Accessible",
                                                      method)
            return self.bus.send_message_with_reply(message, note, require_main_loop=False)

        for pending in [ask(path) for path in paths]:
            pending.block()
        return answers

    def list_children(self, paths):
        return {path: [child for _, child in children]
                for path, children in self.ask_all(paths, "GetChildren").items()}

    def select(self, paths, state):
        """Those of the paths whose widgets are in that state."""
        return [path for path, bits in self.ask_all(paths, "GetState").items()
                if bits[0] >> STATES[state] & 1]

    def list_items(self):
        """The name, role and number of children of each widget that has been asked for so far."""
        try:
            items = Widget(self.bus, self.owner, "/org/a11y/atspi/cache").call("Cache", "GetItems")
        except dbus.DBusException:
            return {}
        return {item[0][1]: (str(item[6]), int(item[7]), item[4]) for item in items}

    def walk(self, newest=False):
        """Every visible widget with its name and the number of its role, the newest window's
        first, or only those."""
        items, children, level = self.list_items(), {}, [ROOT]
        while level:
            children.update(found := self.list_children(level))
            level = [child for paths in found.values() for child in paths
                     if child not in items or items[child][2] > 0]
        if any(child not in items for paths in children.values() for child in paths):
            items = self.list_items()

        def descend(paths):
            for path in paths:
                if path in items:
                    yield *items[path][:2], Widget(self.bus, self.owner, path)
                yield from descend(children.get(path, []))
        return descend(children.get(ROOT, [])[::-1][:1 if newest else None])
