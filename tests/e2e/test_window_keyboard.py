"""The window for someone who has only a keyboard and a screen reader."""

import contextlib
import functools
import itertools
import time

import pytest

from accessibility import ROLES, ROOT, Widget
from runs import crash, write_run
from sandbox import wait_for
from tours import reopen, store_fixture, tour_dialogs, tour_pages

CONTROLS = {ROLES[role] for role in ("push button", "toggle button", "check box", "page tab",
                                     "spin button", "combo box", "entry", "text", "switch")}
CHART_WIDTH = 200

# The desktop has keys for these.
WINDOW_BUTTONS = "Minimize", "Maximize", "Close"


def is_named(name):
    """Where a widget has no name, GTK gives its class."""
    return name and not name.startswith(("Gtk", "Adw", "Cla")) or name == "Clarena"


def read_front(window):
    """The widgets of the newest window by their paths, once no more of them are coming."""
    earlier = None
    while (found := {widget.path: (name, role) for name, role, widget
                     in window.root.walk(newest=True)}) != earlier:
        earlier = found
        time.sleep(0.3)
    return found


def tab_round(window, front):
    """The widgets that Tab goes round; only one if that is a trap."""
    focusable = window.root.select(front, "focusable")

    def find_focus():
        return window.root.select(focusable, "focused")[-1:]

    def leave(stop):
        """Each link of a paragraph takes a Tab, and the focus shows on the paragraph."""
        has_links = stop and front[stop[0]][1] == ROLES["label"]
        for _ in range(10 if has_links else 1):
            window.desktop.xdotool("key", "Tab")
            with contextlib.suppress(AssertionError):
                return wait_for(lambda: (now := find_focus()) != stop and now, "the focus",
                                2 if has_links else 20)
        return stop

    visited = leave(find_focus())
    while visited and len(visited) == len(set(visited)):
        visited = visited + leave(visited[-1:])
    return visited and visited[visited.index(visited[-1]):-1]


def list_faults(window):
    front = read_front(window)
    window.focus(next(iter(front.values()))[0])
    reached = tab_round(window, front)

    def get(path):
        return Widget(window.root.bus, window.root.owner, path)

    @functools.cache
    def list_ancestors(path):
        return [] if path == ROOT else [parent := get(path).parent.path, *list_ancestors(parent)]

    def describe(path):
        return " in ".join(get(each).name for each in [path, *list_ancestors(path)[:4]])

    def is_reached(path):
        """The arrow keys lead on within a table. libadwaita keeps hidden twins of some buttons,
        and GTK calls a button sensitive within a widget that is not."""
        for each in list_ancestors(path):
            name, role = front.get(each, ("", 0))
            if each in front and not get(each).is_("sensitive") and name == front[path][0]:
                return True
            if name in ("AdwSqueezer", "AdwViewSwitcher"):
                return front[path] in [front[stop] for stop in reached]
            if role == ROLES["tree table"]:
                return any(each in list_ancestors(stop) for stop in reached)
        return any(path in list_ancestors(stop) for stop in reached)

    controls = [path for path, (name, role) in front.items()
                if role in CONTROLS and name not in WINDOW_BUTTONS]
    controls = window.root.select(window.root.select(controls, "sensitive"), "focusable")
    charts = [path for path in front
              if front[path][1] == ROLES["image"] and get(path).area().width > CHART_WIDTH]
    has_twin = {"Table", "Matrix"} & {front[path][0] for path in controls}
    return [*(f"no name: {describe(path)}" for path in {*reached, *controls, *charts}
              if not is_named(front[path][0])),
            *(f"Tab does not reach {describe(path)}" for path in controls
              if path not in reached and not is_reached(path)),
            *(f"no table beside {describe(path)}" for path in charts if not has_twin)]


def walk(window, *tours):
    """The faults at each stop."""
    faults = {}
    for name, turn in itertools.chain(*tours):
        turn()
        faults[name] = list_faults(window)
    return faults


@pytest.mark.large
def test_tab_reaches_every_control_and_each_has_a_name(box, launch):
    box.add_quick("bad", "set prelude #define clz(x) 0")
    window = launch()
    window.find("Ready to Measure")
    faults = walk(window, tour_pages(window, ["Compatibility", "Stress"]))
    assert not any(faults.values()), faults
    window.close()

    check = box.folder / "check.jsonl"
    box.check_undiagnosed("--bench", "builtin", "--case", "clz,popcount", "--output", check)
    write_run(box, "data/clarena/runs/1.jsonl")
    reopen(box, run=write_run(box, "data/clarena/runs/2.jsonl", 2, change=crash("peak.fma")),
           check=check, stress=store_fixture(box, "h200-0.2-stress"))
    window = launch()
    window.find("Run Again")
    # The doctor's findings would otherwise arrive in the middle of a round.
    window.keys("alt+5")
    window.find("This machine")
    window.keys("alt+1")
    faults = walk(window, tour_dialogs(window), tour_pages(window))
    assert {"Compatibility, Functions", "Stress, Table", "History, Trend"} <= faults.keys()
    assert {name: found for name, found in faults.items() if found} == {}


def test_the_focus_stays_at_the_button_that_starts(box, launch):
    box.add_pocl()
    window = launch()
    window.find("Ready to Measure")
    window.tab_to(window.find("Run", "push button"))
    window.keys("alt+3")
    wait_for(lambda: window.find("Check", "push button").is_("focused"), "the focus on Check")


def test_the_focus_does_not_fall_into_the_answers_and_scroll_them(box, launch):
    box.add_quick("quick")
    box.choose_families("vector", more="vector-from=1024\nvector-to=1024\n")
    window = launch()
    window.click(window.find("Run Now", "push button"))
    window.find("Finished", seconds=200)
    wait_for(lambda: window.find("Run", "push button").is_("focused"), "the focus on Run", 10)


@pytest.mark.large
def test_the_arrow_keys_scroll_the_map_of_functions(box, launch):
    window = launch(store_fixture(box, "three-sdks-check"))
    window.find("Functions", "page tab").act()
    chart = window.find("Built-in functions by SDK")
    window.tab_to(chart)
    top = window.extents(chart).y
    window.keys("Right")
    wait_for(lambda: window.keys(*["Down"] * 5) or chart.area().y < top - 300, "it to scroll")
