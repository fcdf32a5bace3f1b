"""Holds the verdicts of `clarena-cli check --kernel` against those of piglit's own tester.

Two kinds of difference are expected. `fdiv 4.0, y` expects NaN from 4 / 0, which only piglit's
tester lets pass. And bswap.cl and clz-optimizations.cl overrun their buffers, so that Rusticl
crashes in one test or another."""

import argparse
import collections
import csv
import io
import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

# piglit's word for each status. It has one for all failures that leave the process alive.
WORDS = {
    "ok": "pass",
    "unsupported": "skip",
    "skipped": "skip",
    "crashed": "crash",
    "timeout": "timeout"
}


def judge_with_piglit(tester: Path, file: Path, env: dict[str, str]) -> tuple[list[str], str]:
    """The verdicts of the tests that it came to, and that of the whole file."""
    try:
        result = subprocess.run([tester, file], env=env, capture_output=True, errors="replace",
                                timeout=300)
    except subprocess.TimeoutExpired:
        return [], "timeout"
    tests = re.findall(r'^PIGLIT: {"subtest": {".*" ?: "(\w+)"}}', result.stdout, re.M)
    whole = re.findall(r'^PIGLIT: {"result": "(\w+)"', result.stdout, re.M)
    return tests, whole[-1] if whole else "crash"


def compare(rows: list[dict[str, str]], tests: list[str], whole: str) -> list[tuple[str, str, str]]:
    """Each row's case, with piglit's verdict and ours. piglit stops at a crash."""
    theirs = tests + [whole] * (1 if tests else len(rows))
    return [(row["case"], word, WORDS.get(row["status"], "fail"))
            for row, word in zip(rows, theirs)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cli", required=True)
    parser.add_argument("--context", required=True, help="an SDK's id")
    parser.add_argument("--piglit", type=Path,
                        default=next(Path("/usr/lib").glob("*/piglit"), None))
    options = parser.parse_args()
    files = sorted((options.piglit / "tests/cl/program/execute").glob("*.cl"))
    listing = json.loads(
        subprocess.run([options.cli, "list", "--json"], capture_output=True).stdout)
    sdk, = (sdk for sdk in listing["sdks"] if sdk["id"] == options.context)
    by_file = collections.defaultdict(list)
    counts = collections.Counter()

    with tempfile.TemporaryDirectory() as folder:
        output = subprocess.run([
            options.cli, "check", "--context", options.context, "--output", f"{folder}/run",
            "--csv", "-", *(f"--kernel={file}" for file in files)
        ], stdout=subprocess.PIPE, encoding="utf-8").stdout
        for row in csv.DictReader(io.StringIO(output)):
            by_file[row["case"].split("/")[0]].append(row)
        Path(folder, "only.icd").write_text(sdk["library"] + "\n")
        env = {
            **os.environ,
            **dict(setting.split("=", 1) for setting in sdk["environment"]),
            "OCL_ICD_VENDORS": folder
        }
        for file in files:
            rows = by_file[file.stem]
            verdicts = compare(
                rows, *judge_with_piglit(options.piglit / "bin/cl-program-tester", file, env))
            counts["beyond a crash of piglit's"] += len(rows) - len(verdicts)
            for (case, theirs, ours), row in zip(verdicts, rows):
                counts[f"both {ours}" if ours == theirs else "different"] += 1
                if ours != theirs:
                    print(f"{case}: piglit {theirs}, Clarena {ours}. {row['detail'][:160]}")
    print(f"{len(files)} files:", ", ".join(f"{count} {name}" for name, count in counts.items()))


if __name__ == "__main__":
    main()
