"""Swaps built-in functions for wrong ones in a copy of an SDK, and counts those that `check` names.

Each is swapped for another of the same types. One that the SDK gets wrong anyway does not count."""

import argparse
import csv
import io
import json
import os
import random
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

# The functions that a pattern matches take and give the same types.
FAMILIES = [
    r"a?(sin|cos|tan)(h|pi)?|exp(2|10|m1)?|log(2|10|1p|b)?|erfc?"
    r"|[lt]gamma|r?sqrt|cbrt|degrees|radians",
    r"ceil|floor|rint|round|trunc|fabs|sign",
    r"atan2(pi)?|copysign|fdim|fmod|hypot|m..mag|nextafter|powr?|remainder",
    r"fm(ax|in)", r"m(ax|in)", r"fma|mix", r"pown|rootn", r"fract|modf|sincos", r"frexp|lgamma_r",
    r"half_(?!divide|powr)\w+", r"half_(divide|powr)",
    r"native_(?!divide|powr)\w+", r"native_(divide|powr)",
    r"clz|popcount", r"(add|sub)_sat|r?hadd|mul_hi|rotate", r"mad_(hi|sat)",
    r"dot|distance", r"any|all", r"is(finite|inf|nan|normal)|signbit",
    r"is\w*(equal|greater|less|ordered)",
    *(rf"convert_{sign}{name}(_\w+)?" for sign in ("", "u")
      for name in ("char", "short", "int", "long", "half", "float", "double")),
    r"vstore_half\w*", r"vstorea_half\w*",
    r"atomic_(add|sub|min|max|and|or|xor)", r"atom_(add|sub|min|max|and|or|xor|xchg)",
    r"atomic_(inc|dec)", r"atom_(inc|dec)", r"atomic_fetch_[a-z]+", r"atomic_fetch_\w+_explicit",
    r"get_(global_size|global_offset|local_size|num_groups)",
    r"get_image_(width|channel_\w+)", r"sub_group_(all|any)", r"sub_group_(reduce|scan)_\w+"]


def spell_out(name):
    """With the rounding that it has when it names none."""
    if not re.match("convert|vstore", name) or "_rt" in name:
        return name
    return name + ("_rte" if re.search("half|float|double", name) else "_rtz")


def choose_swaps(names, count, chance):
    """No function that stands in for another is swapped itself."""
    swaps = {}
    for name in chance.sample(names, len(names)):
        family = next((pattern for pattern in FAMILIES if re.fullmatch(pattern, name)), None)
        others = [other for other in names if family and re.fullmatch(family, other)
                  and other not in swaps and spell_out(other) != spell_out(name)]
        if others and name not in swaps.values() and len(swaps) < count:
            swaps[name] = chance.choice(others)
    return swaps


def write_macros(swaps):
    def widen(name, width):
        return re.sub("^(convert_[a-z]+|vstorea?_half)", rf"\g<1>{width}", name)

    pairs = {(widen(name, width), widen(other, width))
             for name, other in swaps.items() for width in ("", 2, 3, 4, 8, 16)}
    return "".join(f"#undef {name}\n#define {name} {other}\n" for name, other in sorted(pairs))


def run(options, folder, *arguments):
    env = {**os.environ, "OCL_ICD_VENDORS": str(folder / "vendors"), "RUSTICL_ENABLE": "llvmpipe",
           "XDG_CONFIG_HOME": str(folder), "XDG_DATA_HOME": str(folder)}
    return subprocess.run([options.build / "src/cli/clarena-cli", *arguments], env=env, text=True,
                          capture_output=True).stdout


def check(options, folder, swaps, macros):
    """The status of each function, in the widths that plain `check` takes."""
    (folder / "swaps.h").write_text(macros)
    text = run(options, folder, "check", "--csv", "-", *(f"--case={name}" for name in swaps))
    return {row["case"]: row["status"] for row in csv.DictReader(io.StringIO(text))
            if row["benchmark"].startswith("builtin.")}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--library", default="libpocl.so.2", help="the SDK to copy")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "vendors").mkdir()
        shutil.copy(options.build / "tests/faulty-icd/libfaulty.so", folder)
        (folder / "libfaulty.so.faults").write_text(
            f'{options.library}\nset prelude #include "{folder}/swaps.h"\n')
        (folder / "vendors/bad.icd").write_text(f"{folder}/libfaulty.so\n")
        names = [name for probe in json.loads(run(options, folder, "list", "--json"))["probes"]
                 if probe["name"].startswith("builtin.") for name in probe["cases"]]
        swaps = choose_swaps(names, options.count * 5 // 4, random.Random(options.seed))
        before = check(options, folder, swaps, "")
        swaps = dict([swap for swap in swaps.items() if before[swap[0]] == "ok"][:options.count])
        after = check(options, folder, swaps, write_macros(swaps))
    missed = [name for name in swaps if after[name] != "wrong"]
    print(f"{len(swaps) - len(missed)} of {len(swaps)} swapped functions are found wrong")
    for name in missed:
        print(f"  {name} as {swaps[name]}: {after[name]}")


if __name__ == "__main__":
    main()
