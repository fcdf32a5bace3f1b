"""Measures Clarena beside other programs on the same devices, in interleaved rounds."""

import argparse
import csv
import importlib.util
import io
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Callable, Iterator

import loading

HERE = Path(__file__).resolve().parent
Contest = tuple[str, str, int, str, Callable[[], float]]


def measure(cli: str, context: dict, benchmark: str, precision: str, size: int) -> float:
    command = [cli, "run", "--context", context["id"], "--bench", benchmark, "--precision",
               precision, "--preset", "standard", "--output", os.devnull, "--csv", "-"]
    command += ["--size", str(size)] if size else []
    command += ["--case", "nn"] if benchmark == "dense.gemm" else []
    output = subprocess.run(command, capture_output=True, text=True)
    assert output.returncode == 0, output.stdout + output.stderr
    row, = csv.DictReader(io.StringIO(output.stdout))
    return float(row["value"])


def run_peer(sdk: dict, command: list) -> str:
    """Runs a program that sees only this SDK."""
    with tempfile.TemporaryDirectory() as vendors:
        Path(vendors, "sdk.icd").write_text(sdk["library"] + "\n")
        env = {**os.environ, "OCL_ICD_VENDORS": f"{vendors}/"}
        env.pop("OCL_ICD_FILENAMES", None)
        # An SDK in a conda prefix needs that prefix's C++ library.
        for folder in Path(sdk["library"]).parents[:2]:
            if folder.is_absolute() and (folder.parent / "conda-meta").exists():
                env["LD_PRELOAD"] = str(folder / "libstdc++.so.6")
        return subprocess.check_output(list(map(str, command)), env=env, text=True)


def clpeak(sdk: dict, context: dict, test: str) -> float:
    output = run_peer(sdk, ["clpeak", test])
    section = next(part for part in output.split("Device: ")[1:]
                   if part.split("\n")[0].split() == context["device"].split())
    return max(map(float, re.findall(r"^\s+(?:float|double)\d*\s+: ([\d.]+)$", section, re.M)))


def list_contests(sdk: dict, context: dict) -> Iterator[Contest]:
    def script(name: str, *arguments: object) -> Callable[[], float]:
        return lambda: float(run_peer(sdk, [sys.executable, HERE / name, *arguments]))

    n = 1024 if context["device_type"] == "cpu" else 8192
    yield "dense.gemm", "fp32", n, "CLBlast", script("clblast.py", sdk["library"],
                                                     context["device"], n)
    if "NVIDIA" in context["platform"] and importlib.util.find_spec("torch"):
        yield "dense.gemm", "fp32", n, "cuBLAS", script("pytorch.py", "gemm", n)
        yield "vector.triad", "fp32", 2**26, "PyTorch", script("pytorch.py", "triad", 2**26)
    yield "peak.fma", "fp32", 0, "clpeak", lambda: clpeak(sdk, context, "--compute-sp")
    if context["fp64"]:
        yield "peak.fma", "fp64", 0, "clpeak", lambda: clpeak(sdk, context, "--compute-dp")


def is_wanted(context: dict, names: list[str]) -> bool:
    if names:
        return context["id"] in names or context["sdk"] in names
    # The peers would take hours on these.
    return context["device_type"] != "simulator" and "llvmpipe" not in context["device"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cli", required=True, help="the path of clarena-cli")
    parser.add_argument("--context", action="append", help="only this context or SDK")
    parser.add_argument("--rounds", type=int, default=3, help="each figure is their median")
    parser.add_argument("--only", choices=["kernels", "loading"], help="one half of the work")
    options = parser.parse_args()

    listing = subprocess.run([options.cli, "list", "--json"], stdout=subprocess.PIPE)
    system = json.loads(listing.stdout)
    sdks = {sdk["id"]: sdk for sdk in system["sdks"]}
    for context in system["contexts"]:
        if options.only == "loading" or not is_wanted(context, options.context):
            continue
        print(f"{context['id']}: {context['label']} on {context['hardware_name']}", flush=True)
        for benchmark, precision, size, peer, run in list_contests(sdks[context["sdk"]], context):
            rounds = [(measure(options.cli, context, benchmark, precision, size), run())
                      for _ in range(options.rounds)]
            ours, theirs = map(statistics.median, zip(*rounds))
            print(f"  {benchmark:13}{precision} {size or '':>9}{ours:9.1f}  {peer:8}{theirs:9.1f}"
                  f"{ours / theirs:7.2f}×", flush=True)
    if options.only != "kernels":
        loading.report(options.cli, options.rounds)


if __name__ == "__main__":
    main()
