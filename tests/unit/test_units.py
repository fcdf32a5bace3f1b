"""Runs each case of each GLib test program that a meson.build registers."""

import json
import os
import subprocess

from conftest import BUILD


def list_cases():
    for test in json.loads((BUILD / "meson-info/intro-tests.json").read_text()):
        program = test["cmd"][0]
        listing = subprocess.run([program, "-l"], env={**os.environ, **test["env"]}, check=True,
                                 capture_output=True, text=True)
        for line in listing.stdout.splitlines():
            if (case := line.removeprefix("# ")).startswith("/"):
                yield program, case, test["env"]


def pytest_generate_tests(metafunc):
    cases = list(list_cases())
    metafunc.parametrize("program, case, env", cases, ids=[case for _, case, _ in cases])


def test_unit(program, case, env):
    result = subprocess.run([program, "-p", case], env={**os.environ, **env}, timeout=300,
                            capture_output=True, text=True, errors="replace")
    assert result.returncode == 0, result.stdout + result.stderr
    assert f"ok 1 {case}" in result.stdout.splitlines()
