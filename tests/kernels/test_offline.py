"""A sample of what ./dev offline compiles for AMD's and Intel's GPUs."""

import re
import subprocess
import sys

import pytest

from sandbox import system_library


def offline(box, *arguments, status=0):
    result = subprocess.run(
        [sys.executable, "-B", box.source / "tests/offline/offline.py", "--build", box.build,
         *arguments], env=box.env, capture_output=True, text=True)
    assert result.returncode == status, result.stdout + result.stderr
    return result.stdout


@pytest.mark.large
def test_the_headline_kernels_spill_on_no_gpu(box):
    text = offline(box, "--bench", "dense.gemm", "--bench", "vector.triad", "--bench", "sparse.csr")
    assert len(set(re.findall(r"^(\S+) .* gemm_multiply +\d+ +0\b", text, re.M))) == 9


@pytest.mark.large
def test_every_benchmark_can_be_listed(box):
    box.add_pocl()
    listed = subprocess.run([box.build / "tests/offline/list-builds", system_library("pocl"), "",
                             "gfx900", "40"], env=box.env, capture_output=True, text=True)
    assert listed.returncode == 0 and "probe.series" in listed.stdout, listed.stderr


@pytest.mark.large
def test_the_matrix_instructions_compile(box):
    text = offline(box, "--bench", "dense.gemm-tensor", "--bench", "peak.tensor")
    for kernel in "gemm_tensor", "peak_tensor":
        assert set(re.findall(rf"^(\S+) .* int8 +{kernel} +\d+", text, re.M)) == {
            "gfx90a", "gfx942", "gfx1100", "gfx1200", "xe-hpg", "xe-hpc"}


@pytest.mark.large
def test_the_peak_issues_in_pairs_on_rdna_3(box):
    text = offline(box, "--target", "gfx1100", "--bench", "peak.fma")
    assert re.search(r"fp32 +peak .* (\d+) of \1 multiply-adds in pairs", text)


@pytest.mark.large
@pytest.mark.parametrize("target, profile, old, new", [
    ("xe-lp", "iris-xe", "OWN_N=4", "OWN_N=8"), ("gfx1030", "rdna2", "OWN_M=8", "OWN_M=16")])
def test_a_spill_fails(box, target, profile, old, new):
    text = (box.source / f"data/profiles/{profile}.ini").read_text().replace(old, new)
    box.env["G_RESOURCE_OVERLAYS"] = (
        f"/io/github/clarena/profiles/{profile}.ini={box.write('profile.ini', text)}")
    assert re.search(r"gemm_multiply .* SPILLS",
                     offline(box, "--target", target, "--bench", "dense.gemm", status=1))


@pytest.mark.large
def test_an_error_fails(box):
    box.env["G_RESOURCE_OVERLAYS"] = (
        f"/io/github/clarena/kernels/vector/dot.cl={box.write('dot.cl', 'nonsense')}")
    text = offline(box, "--target", "gfx900", "--target", "gen9", "--bench", "vector.dot", status=1)
    assert "4 programs, 4 failed" in text and "nonsense" in text
