"""Measures Clarena beside other programs on the same devices, in interleaved rounds."""

import argparse
import collections
import contextlib
import csv
import io
import json
import math
import os
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import loading
import sparse
from contests import CUDA_PEERS, PEERS, Contest, Figure, Sweep, list_beside_release, list_contests
from problem import find_cuda

HERE = Path(__file__).resolve().parent

# After the first round, a figure this far behind the best of its side is not measured again.
HOPELESS = 0.7

OPENBLAS_KERNELS = {"avx512": "SkylakeX", "avx2": "Haswell"}


def measure(cli: str, context: dict, figures: list[Figure]) -> list[float]:
    """In one run, so they may differ only in size. A figure is 0 if the benchmark does not suit the
    device or the matrix."""
    first = figures[0]
    command = [
        cli, "run", "--context", context["id"], "--bench", first.operation, "--preset", "standard",
        "--rounds", "1", "--no-tuning", "--output", os.devnull, "--csv", "-"
    ]
    command += ["--precision", first.precision] if first.operation != "peak.int" else []
    for size in (figure.size for figure in figures if figure.size):
        command += ["--shape" if isinstance(size, str) else "--size", str(size)]
    command += ["--case", first.case] if first.case else []
    output = subprocess.run(command, capture_output=True, text=True)
    assert output.returncode == 0, output.stdout + output.stderr
    values = {row.get("shape") or row["size"]: float(row["value"] or 0)
              for row in csv.DictReader(io.StringIO(output.stdout)) if row["case"] == first.case}
    assert len(values) == len(figures), output.stdout
    if len(figures) == 1:
        return list(values.values())
    return [values[str(figure.size)] for figure in figures]


def find_companions(figure: Figure, contests: list[Contest]) -> list[Figure]:
    """The figures to take in one run with this one, since a GPU takes seconds to start."""
    if figure.program in PEERS or not figure.operation.startswith("dense."):
        return [figure]
    return list(dict.fromkeys(
        other for contest in contests for other in contest.ours + contest.theirs
        if other._replace(size=figure.size) == figure))


def make_environment(sdk: dict, context: dict, vendors: str) -> dict[str, str]:
    """For programs that are to see only this SDK."""
    Path(vendors, "sdk.icd").write_text(sdk["library"] + "\n")
    env = {**os.environ, "OCL_ICD_VENDORS": f"{vendors}/"}
    env.pop("OCL_ICD_FILENAMES", None)
    # An SDK in a conda prefix needs that prefix's C++ library.
    for folder in Path(sdk["library"]).parents[:2]:
        if folder.is_absolute() and (folder.parent / "conda-meta").exists():
            env["LD_PRELOAD"] = str(folder / "libstdc++.so.6")
    # An OpenBLAS that is older than the processor takes it for one with narrower vectors.
    if context["architecture"] in OPENBLAS_KERNELS:
        env.setdefault("OPENBLAS_CORETYPE", OPENBLAS_KERNELS[context["architecture"]])
    return env


class Rivals:
    """A process for each library, since some take many seconds to start."""

    def __init__(self, env: dict[str, str], setting: list) -> None:
        self.env, self.setting = env, setting
        self.processes: dict[str, subprocess.Popen] = {}

    def time(self, figure: Figure) -> float:
        """0 if the library fails."""
        library = PEERS[figure.program]
        if library not in self.processes:
            self.processes[library] = subprocess.Popen(
                [sys.executable, "-W", "ignore", HERE / "rival.py", library, *self.setting],
                env=self.env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        process = self.processes[library]
        print(*figure[1:], file=process.stdin, flush=True)
        answer = process.stdout.readline()
        # The others keep what they allocate, and their threads.
        if not answer or figure.program not in CUDA_PEERS:
            self.processes.pop(library).communicate()
        return float(answer or 0)

    def close(self) -> None:
        for process in self.processes.values():
            process.communicate()


def clpeak(env: dict[str, str], context: dict, test: str) -> float:
    output = subprocess.run(["clpeak", test], env=env, stdout=subprocess.PIPE, text=True).stdout
    section = next(part for part in output.split("Device: ")[1:]
                   if part.split("\n")[0].split() == context["device"].split())
    return max(map(float, re.findall(r"^\s+(?:float|double|int)\d*\s+: ([\d.]+)$", section, re.M)))


def take(options: argparse.Namespace, rivals: Rivals, context: dict,
         figures: list[Figure]) -> list[float]:
    figure = figures[0]
    if figure.program == "Clarena":
        return measure(options.cli, context, figures)
    if figure.program == "released":
        return measure(options.released, context, figures)
    if figure.program == "clpeak":
        return [clpeak(rivals.env, context, {
            "fp32": "--compute-sp",
            "fp64": "--compute-dp",
            "int": "--compute-integer"
        }[figure.precision])]
    return [rivals.time(figure)]


def report(contest: Contest, taken: dict[Figure, list[float]]) -> float:
    """Returns the ratio."""
    (ours, winner), (theirs, rival) = (max((statistics.median(taken[figure]), figure)
                                           for figure in side)
                                       for side in (contest.ours, contest.theirs))
    ratio = ours / theirs if theirs else math.nan
    title = contest.title + f" {winner}" * (len(contest.ours) > 1)
    print(
        f"  {title:34}{winner.precision} {ours:9.1f}  {rival!s:12}{theirs:9.1f}{ratio:7.2f}×"
        f"{contest.target:7.2f}×{'' if ratio >= contest.target else '  missed'}", flush=True)
    return ratio


def report_sweep(sweep: Sweep, ratios: list[float]) -> None:
    mean = statistics.geometric_mean(ratios) if all(ratios) else 0
    print(f"  {len(ratios)} {sweep.title}: the geometric mean is {mean:.2f}×, for a target of "
          f"{sweep.target:.2f}×, and the worst {min(ratios):.2f}×")


def hold(options: argparse.Namespace, rivals: Rivals, context: dict) -> None:
    has_cuda = context["maker"] == "nvidia" and bool(find_cuda("cudart"))
    offered = (list_beside_release(context) if options.only == "released"
               else list_contests(context, has_cuda, options.seed))
    contests = [
        contest for contest in offered if re.search(
            options.match, f"{contest.title} {contest.ours[0].precision} {contest.theirs[0]}")
        and (options.released or contest.theirs[0].program != "released")
    ]
    taken = collections.defaultdict(list)
    for number in range(options.rounds):
        for side in (side for contest in contests for side in (contest.ours, contest.theirs)):
            best = max(taken[figure][0] for figure in side) if number else 0
            for figure in side:
                if len(taken[figure]) == number and (not number
                                                     or taken[figure][0] > HOPELESS * best):
                    figures = find_companions(figure, contests)
                    for each, value in zip(figures, take(options, rivals, context, figures)):
                        taken[each].append(value)
    print(f"{context['id']}: {context['label']} on {context['hardware_name']}\n"
          f"{'Clarena':>50}  {'Against':21}{'Ratio':>8}{'Target':>8}")
    sweeps = collections.defaultdict(list)
    for contest in contests:
        sweeps[contest.sweep].append(report(contest, taken))
    for sweep in filter(None, sweeps):
        report_sweep(sweep, sweeps[sweep])


def is_wanted(context: dict, names: list[str]) -> bool:
    if names:
        return context["id"] in names or context["sdk"] in names
    return context["device_type"] != "simulator" and context["sdk"] != "mesa"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cli", required=True, help="the path of clarena-cli")
    parser.add_argument("--built", type=Path, required=True, help="the compiled peers' folder")
    parser.add_argument("--released", help="the clarena-cli of a release, to hold against")
    parser.add_argument("--match", default="", help="only contests that match this pattern")
    parser.add_argument("--context", action="append", help="only this context or SDK")
    parser.add_argument("--rounds", type=int, default=3, help="each figure is their median")
    parser.add_argument("--seed", type=int, default=1, help="from which the sweeps are drawn")
    parser.add_argument("--only", choices=["kernels", "sparse", "loading", "released"],
                        help="one part; the last is taken only on request")
    options = parser.parse_args()
    if options.only == "released" and not options.released:
        parser.error("--only released needs --released CLI")

    listing = subprocess.run([options.cli, "list", "--json"], stdout=subprocess.PIPE)
    system = json.loads(listing.stdout)
    sdks = {sdk["id"]: sdk for sdk in system["sdks"]}
    for context in system["contexts"]:
        if options.only in (None, "kernels", "released") and is_wanted(context, options.context):
            sdk = sdks[context["sdk"]]
            setting = [options.built.resolve(), sdk["library"], context["device"]]
            with tempfile.TemporaryDirectory() as vendors, contextlib.closing(
                    Rivals(make_environment(sdk, context, vendors), setting)) as rivals:
                hold(options, rivals, context)
        if options.only in (None, "sparse") and is_wanted(context, options.context):
            sparse.hold(options, context)
    if options.only in (None, "loading"):
        loading.report(options.cli, options.rounds)


if __name__ == "__main__":
    main()
