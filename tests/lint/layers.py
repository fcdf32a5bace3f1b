"""Fails on an include that points up the layers, or that closes a circle of modules."""

import graphlib
import re
import sys
from pathlib import Path

# From the top down. A folder may include its own and later ones, but for those on the same line.
LAYERS = [["app", "cli"], ["kinds"], ["export"], ["engine"], ["benchmarks"], ["worker"],
          ["formats"], ["generator"], ["present"], ["analysis"], ["model"], ["base"], ["capture"]]
DEPTHS = {folder: depth for depth, folders in enumerate(LAYERS) for folder in folders}

# These call OpenCL, so nothing that runs in a front end's process may include them.
WORKER_ONLY = {"benchmarks", "worker"}

# The recorder is loaded into other programs. Only these parts of it are shared, with these folders.
SHARED_BY_CAPTURE = {"capture/journal": {"cli", "engine"}, "capture/directives": {"formats"},
                     "capture/macros": {"formats"}, "capture/meter-file": {"kinds"}}


def read_includes(source: Path) -> dict[str, set[str]]:
    """The modules that each includes. A .c file and its header are one module."""
    includes: dict[str, set[str]] = {}
    for path in sorted(source.glob("**/*.[ch]")):
        module = str(path.relative_to(source).with_suffix(""))
        included = set(re.findall(r'^#include "(.+)\.h"', path.read_text(), re.M))
        includes.setdefault(module, set()).update(included - {module})
    return includes


def may_include(folder: str, module: str) -> bool:
    other = module.split("/")[0]
    if folder == other:
        return True
    if other == "capture":
        return folder in SHARED_BY_CAPTURE.get(module, ())
    if other in WORKER_ONLY and folder not in WORKER_ONLY:
        return False
    return DEPTHS.get(other, -1) > DEPTHS[folder]


def find_faults(includes: dict[str, set[str]]) -> list[str]:
    faults = []
    for module, included in includes.items():
        # A kind's command lies in the kind's folder, but is part of the command line.
        folder = "cli" if re.fullmatch("kinds/.*/command", module) else module.split("/")[0]
        if folder not in DEPTHS:
            faults.append(f"{module} is in no layer")
            continue
        faults += [f"{module} must not include {other}" for other in sorted(included)
                   if not may_include(folder, other)]
    try:
        graphlib.TopologicalSorter(includes).prepare()
    except graphlib.CycleError as error:
        faults.append("These include each other in a circle: " + " → ".join(error.args[1][::-1]))
    return faults


if __name__ == "__main__":
    sys.exit("\n".join(find_faults(read_includes(Path(sys.argv[1])))) or 0)
