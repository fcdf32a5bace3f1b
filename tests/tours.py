"""Ways through the window. A tour yields the name of each stop with a function that turns to it,
and goes on from there, so its caller can time the turn or look around after it."""

import collections
import functools
import lzma

PAGES = "Overview", "Results", "Compatibility", "Stress", "Devices", "History"

# The action that opens each, and its title.
DIALOGS = {"help": "Help", "hunt": "Hunt for Compiler Faults", "try": "Try a Program",
           "capture": "Capture a Program", "add-host": "Add Host",
           "shortcuts": "Keyboard Shortcuts"}


def store_fixture(box, name):
    """Puts a real run into the history."""
    text = lzma.decompress((box.source / f"tests/fixtures/{name}.jsonl.xz").read_bytes()).decode()
    return box.write(f"data/clarena/runs/{name}.jsonl", text)


def reopen(box, more="", **paths):
    """Has the window start with these as its last run, check and stress test."""
    box.configure("[window]\n" + more + "".join(f"last-{kind}={path.as_uri()}\n"
                                                for kind, path in paths.items()))


def list_views(window):
    """The tabs within the page on show."""
    switchers = collections.defaultdict(list)
    for name, tab in window.widgets(roles=["page tab"]):
        switchers[tab.parent.path].append((name, tab))
    return next((tabs for tabs in switchers.values() if len(tabs) != len(PAGES)), [])


def tour_view(window, name):
    for label in "Table", "Tuning and Profiles":
        if button := window.look(label, "push button", "toggle button"):
            yield f"{name}, {label}", button.act


def tour_pages(window, pages=PAGES):
    for page in pages:
        yield page, functools.partial(window.keys, f"alt+{PAGES.index(page) + 1}")
        yield from tour_view(window, page)
        for name, tab in [view for view in list_views(window) if not view[1].is_("selected")]:
            yield f"{page}, {name}", tab.act
            yield from tour_view(window, f"{page}, {name}")


def tour_set_up(window):
    yield "Set Up", functools.partial(window.keys, "ctrl+comma")
    for page in "Benchmarks", "Your Files", "Options":
        yield f"Set Up, {page}", window.find(page, "page tab").act
    window.dismiss("Set Up")


def tour_dialogs(window):
    yield from tour_set_up(window)
    for action, title in DIALOGS.items():
        yield title, window.find_action(action)
        window.dismiss(title)
    yield "Failures", window.find("Report…", "push button").act
    window.dismiss("Failures")
