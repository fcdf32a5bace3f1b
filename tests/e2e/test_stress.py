"""`stress`: each verdict, and what is left after each kind of ending."""

import json
import os
import re
import signal
import subprocess
import time

import pytest

from machines import add_stand_in, set_card, set_files, set_hwmon
from sandbox import parse_csv, records, wait_for

COMPUTE = "--bench", "stress.compute"
MEMORY = "--bench", "stress.memory"
SMALL = "set memory 40000000"
# A card whose speed is that of waiting, so that what else this machine does cannot starve it.
STEADY = SMALL, "set type gpu", "slow finish"
CPU_HWMON = "class/hwmon/hwmon1"


def points(box):
    path = box.folder / "run"
    lines = path.read_text().split("\n")[:-1] if path.exists() else []
    return [point for record in map(json.loads, lines) for point in record.get("points", [])]


def loaded(box):
    return [point for point in points(box) if point["work"]]


def stress(box, *arguments, status=1):
    return box.cli("stress", "--output", "run", *arguments, status=status).stdout


def start_until(box, seconds, *arguments):
    """Starts a long test, and returns its Popen once it has had so many points with work."""
    process = box.start("stress", "--output", "run", *arguments)
    wait_for(lambda: len(loaded(box)) >= seconds or process.poll() is not None, "the load")
    return process


def test_a_sound_sdk_holds_and_its_series_are_exported(box):
    add_stand_in(box, "rdna3-rocm", *STEADY, "set max-allocation 10000000")
    set_hwmon(box, temp1_input=71000)
    text = stress(box, "--duration", 2, "--memory", "50%", "--csv", "s.csv", status=0)
    assert text.count("It held.") == 3 and "71 °C" in text and "passes over 19.9\xa0MB" in text
    series = parse_csv((box.folder / "s.csv").read_text())
    assert {(row["benchmark"], row["unit"]) for row in series if row["value"]} == {
        ("stress.compute", "GFLOP/s"), ("stress.pulse", "GFLOP/s"), ("stress.memory", "GB/s")}
    assert {(row["errors"], row["ending"]) for row in series} == {("0", "finished")}

    again = box.cli("export", "run", "--series", "-", "--html", "r.html", "--chart", "r.pdf",
                    "--csv", "r.csv").stdout
    assert parse_csv(again) == series
    assert [row["status"] for row in parse_csv((box.folder / "r.csv").read_text())] == ["ok"] * 3
    assert "image/svg+xml" in (box.folder / "r.html").read_text()
    assert "Temperature · °C" in subprocess.check_output(
        ["pdftotext", box.folder / "r.pdf", "-"], text=True)


@pytest.mark.large
def test_one_wrong_launch_in_a_thousand_is_caught_and_the_test_goes_on(box):
    box.add_faulty("rare", SMALL, "flip launch kernel=gemm_multiply each=1000")
    set_files(box, CPU_HWMON, name="coretemp", temp1_input=77000)
    process = start_until(box, 1, *COMPUTE)
    wait_for(lambda: any(point["errors"] for point in loaded(box)[:-1]), "an error")
    process.send_signal(signal.SIGINT)
    text = process.communicate()[0]
    assert process.returncode == 130
    assert re.search(r"gave wrong results, first after \d+ s and at 77 °C", text)
    assert sum(point["errors"] for point in points(box)) < 20


@pytest.mark.parametrize("megabytes", [pytest.param(32, marks=pytest.mark.sanitized),
                                       pytest.param(1024, marks=pytest.mark.large)])
def test_one_flipped_bit_is_reported_by_count_offset_and_bits(box, megabytes):
    part = megabytes << 18
    box.add_faulty("weak", f"set memory {megabytes << 21}", f"set max-allocation {part + 256}",
                   f"flip launch kernel=stress_pattern after=6 once={box.folder}/flipped")
    text = stress(box, *MEMORY, "--memory", 50, "--duration", 1)
    assert f"1 word was wrong, at byte {2 * part + part // 2 + 128}, in the bits 0x00100000" in text


def test_a_comparison_that_misses_the_planted_error_is_no_pass(box):
    box.add_faulty("blind", SMALL)
    kernels = (box.source / "src/benchmarks/stress/stress.cl").read_text()
    box.env["G_RESOURCE_OVERLAYS"] = "/io/github/clarena/kernels/stress/stress.cl=" + str(
        box.write("blind.cl", kernels.replace("*place = found;", "")))
    assert "missed an error that was planted" in stress(box, *MEMORY, "--duration", 1)


def test_the_host_checks_samples_itself(box):
    """Here the kernels agree with each other, and are wrong."""
    box.add_faulty("twisted", SMALL)
    kernels = (box.source / "src/benchmarks/stress/stress.cl").read_text()
    box.env["G_RESOURCE_OVERLAYS"] = "/io/github/clarena/kernels/stress/stress.cl=" + str(
        box.write("twisted.cl",
                  kernels.replace("~pattern : pattern", "~pattern ^ 4 : pattern ^ 4")))
    assert "words were wrong" in stress(box, *MEMORY, "--duration", 0.5)


@pytest.mark.parametrize("fault, words", [
    ("crash", "crashed with SIGSEGV"),
    pytest.param("hang", "did not answer", marks=pytest.mark.large)])
def test_a_crash_or_hang_is_recorded_and_the_test_goes_on(box, fault, words):
    box.add_faulty("shaky", SMALL, f"{fault} launch after=20 once={box.folder}/failed")
    text = stress(box, *MEMORY, "--duration", 2, "--timeout", 8)
    assert "crashed, hung or failed 1 time." in text and words in text
    failures = [point["failures"] for point in points(box)]
    assert points(box).index(loaded(box)[-1]) >= failures.index(1)


@pytest.mark.large
def test_errors_that_ecc_corrects_fail_a_card_whose_results_are_right(box):
    add_stand_in(box, "rdna3-rocm", *STEADY)
    set_card(box, ras__umc_err_count="ue: 0\nce: 4")
    process = start_until(box, 1, "--duration", 3, "--csv", "s.csv", *MEMORY)
    set_card(box, ras__umc_err_count="ue: 0\nce: 7")
    text = process.communicate(timeout=30)[0]
    assert process.returncode == 1 and "held" not in text
    assert "The system counted corrected memory errors: 3; the first after" in text
    assert "did not rise: uncorrected memory errors." in text
    series = parse_csv((box.folder / "s.csv").read_text())
    assert {(row["ecc_corrected"], row["xids"]) for row in series} == {("0", ""), ("3", "")}


@pytest.mark.large
def test_a_reset_is_attached_to_the_failure_that_came_with_it(box):
    add_stand_in(box, "rdna3-rocm", *STEADY, f"crash finish while={box.folder}/reset")
    log = box.write("dev/kmsg", "")
    process = start_until(box, 1, "--duration", 20, *MEMORY)
    log.write_text("6,1,1,-;amdgpu 0000:03:00.0: amdgpu: GPU reset begin!\n")
    box.write("reset", "")
    text = process.communicate(timeout=60)[0]
    assert process.returncode == 1 and "GPU resets: 1; the first after" in text
    row, = parse_csv(box.cli("export", "run", "--csv", "-").stdout)
    assert row["status"] == "crashed" and "The system counted GPU resets: 1." in row["detail"]


@pytest.mark.large
def test_a_falling_clock_explains_slowing_and_a_critical_temperature_stops_it(box):
    add_stand_in(box, "rdna3-rocm", SMALL, f"slow finish while={box.folder}/hot")
    set_hwmon(box, freq1_input=2400000000, temp2_input=70000, temp2_crit=110000,
              temp2_emergency=115000)
    process = start_until(box, 3, *MEMORY)
    set_hwmon(box, freq1_input=1200000000, temp2_input=110000)
    box.write("hot", "")
    wait_for(lambda: len(loaded(box)) >= 8, "the slow stretch")
    set_hwmon(box, temp2_input=115000)
    text = process.communicate(timeout=30)[0]
    assert process.returncode == 1 and "stopped at a critical temperature, 115 °C" in text
    assert re.search(r"It slowed by \d+% after \d+ s. Its clock fell from 2400 to 1200 MHz. "
                     r"Heat throttles it, at 1\d\d °C", text)


@pytest.mark.large
def test_all_gpus_run_at_once_and_a_freeze_leaves_what_they_did(box):
    box.add_pocl()
    add_stand_in(box, "mi-rocm", SMALL)
    process = start_until(box, 4, *MEMORY)
    wait_for(lambda: len({point["context"] for point in loaded(box)}) == 2, "the second card")
    assert len(box.workers()) == 2
    process.kill()
    assert "left · 0 errors" in process.communicate()[1]
    series = parse_csv(box.cli("export", "run", "--series", "-").stdout)
    assert len({row["context"] for row in series if row["value"]}) == 2
    assert len(series) == len(points(box)) and "pocl/cpu" not in str(series)


@pytest.mark.large
def test_memory_that_others_hold_is_left_out(box):
    box.add_faulty("shared", *STEADY, "set true-memory 24000000")
    assert "passes over 19.3\xa0MB" in stress(box, *MEMORY, "--duration", 0.5, status=0)
    box.add_faulty("shared", *STEADY, "set true-memory 15000000")
    text = stress(box, *MEMORY, "--duration", 0.5, status=2)
    assert "Too little of its memory was free." in text and "held" not in text


@pytest.mark.large
def test_a_killed_test_says_so_first_in_every_export_and_at_the_next_start(box):
    add_stand_in(box, "rdna3-rocm", *STEADY)
    set_hwmon(box, temp1_input=64000)
    process = start_until(box, 1, "--duration", "2h")
    assert box.cli("export", "run", "--markdown", "-").stdout.startswith(
        "**This run is still going.**")
    assert "did not reach its end" not in box.cli("list").stderr
    process.kill()
    process.communicate()
    result = box.cli("export", "run", "--markdown", "-", "--html", "r.html", "--chart", "r.pdf",
                     "--series", "s.csv", "--summary", "summary.csv")
    page = (box.folder / "r.html").read_text().partition("<body>")[2]
    chart = subprocess.check_output(["pdftotext", box.folder / "r.pdf", "-"], text=True)
    summary = parse_csv((box.folder / "summary.csv").read_text())[0]["case"]
    for text in result.stdout, result.stderr, re.sub("<.*?>", "", page), chart, summary:
        assert re.match(
            r"\W*This run is unfinished. It broke off after \d+ s \(.*\). "
            r"The load alone was to last 2 h, without the time to prepare it."
            r" Never run: stress.pulse, stress.memory. The last readings of \S+: 64 °C",
            " ".join(text.split()))
        assert "held" not in text
    assert {row["ending"] for row in parse_csv((box.folder / "s.csv").read_text())} == {
        "interrupted"}

    mark, = box.folder.glob("data/clarena/under-load/*/*")
    left = mark.read_text()
    assert "though the machine went on" in box.cli("list").stderr
    mark.write_text("another boot" + left)
    said = box.cli("list").stderr
    assert "may have frozen or lost power" in said and "64 °C" in said and "/run" in said
    assert "did not reach its end" not in box.cli("list").stderr


@pytest.mark.large
@pytest.mark.parametrize("test", ["stress.compute", "stress.pulse"])
def test_a_worker_that_stands_still_has_not_held(box, test):
    box.add_faulty("sound", *STEADY)
    process = start_until(box, 1, "--bench", test, "--duration", 3)
    worker, = box.workers()
    os.kill(worker, signal.SIGSTOP)
    time.sleep(2)
    os.kill(worker, signal.SIGCONT)
    text = process.communicate()[0]
    assert process.returncode == 2 and "It stalled after" in text and "held" not in text


@pytest.mark.large
def test_a_test_that_was_suspended_has_not_held_and_passes_no_gate(box):
    box.add_faulty("sound", *STEADY)
    process = start_until(box, 1, "--bench", "stress.compute", "--duration", 3)
    process.send_signal(signal.SIGSTOP)
    time.sleep(4.5)
    process.send_signal(signal.SIGCONT)
    text = process.communicate()[0]
    assert process.returncode == 2 and "itself stood still" in text and "held" not in text
    gate = box.cli("compare", "run", "run", "--fail-on-regression", 10, status=2)
    assert "did not hold" in gate.stderr
    row, = parse_csv(box.cli("export", "run", "--csv", "-").stdout)
    assert "not-held" in row["flags"]


@pytest.mark.large
def test_the_load_rests_while_nothing_watches_the_sensors(box):
    def count_ticks():
        with open(f"/proc/{worker}/stat") as status:
            return sum(map(int, status.read().rpartition(")")[2].split()[11:13]))

    def rests():
        ticks = count_ticks()
        time.sleep(1)
        return count_ticks() - ticks < 5

    box.add_pocl()
    process = start_until(box, 1, *COMPUTE, "--duration", 120)
    worker, = box.workers()
    assert not rests()
    process.send_signal(signal.SIGSTOP)
    try:
        wait_for(rests, "the load to rest", 20)
    finally:
        process.send_signal(signal.SIGCONT)
    wait_for(lambda: not rests(), "the load to go on", 20)
    process.terminate()
    process.communicate()


def signal_if_alive(worker, number):
    try:
        os.kill(worker, number)
    except ProcessLookupError:
        pass


@pytest.mark.large
def test_a_worker_that_stands_still_in_bursts_has_not_held(box):
    box.add_faulty("sound", *STEADY)
    process = start_until(box, 1, "--bench", "stress.compute", "--duration", 6)
    worker, = box.workers()
    for _ in range(14):
        signal_if_alive(worker, signal.SIGSTOP)
        time.sleep(0.3)
        signal_if_alive(worker, signal.SIGCONT)
        time.sleep(0.02)
    text = process.communicate()[0]
    assert process.returncode == 2 and "Its worker stood still" in text


@pytest.mark.large
def test_a_worker_that_stands_still_between_two_loads_has_not_held(box):
    box.add_faulty("sound", *STEADY, "slow build", "slow build")
    process = box.start("stress", "--output", "run", "--duration", 1)
    wait_for(lambda: any(record.get("status") == "ok" for record in records(box.folder / "run")),
             "the first load to end")
    worker, = box.workers()
    os.kill(worker, signal.SIGSTOP)
    time.sleep(1.5)
    os.kill(worker, signal.SIGCONT)
    text = process.communicate()[0]
    assert process.returncode == 2 and "stalled." in text and "held" not in text


@pytest.mark.large
def test_a_worker_that_is_killed_before_the_load_leaves_no_pass(box):
    gate = box.write("gate", "")
    box.add_faulty("sound", *STEADY, f"hang launch while={gate}")
    process = start_until(box, 0, *COMPUTE, "--duration", 0.5)
    wait_for(lambda: len(points(box)) > 1, "the trial")
    worker, = box.workers()
    os.kill(worker, signal.SIGKILL)
    gate.unlink()
    text = process.communicate()[0]
    assert process.returncode == 2 and "was interrupted" in text and "held" not in text


@pytest.mark.large
def test_a_processor_that_others_take_was_not_under_full_load(box):
    box.add_faulty("sound", SMALL)
    hogs = [subprocess.Popen(["sh", "-c", "while :; do :; done"])
            for _ in range(3 * len(os.sched_getaffinity(0)))]
    try:
        text = stress(box, *MEMORY, "--duration", 2, status=2)
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
    assert re.search(r"Other programs took \d+% of the processor", text) and "held" not in text


@pytest.mark.sanitized
def test_a_pulsed_load_rests_between_its_bursts_and_is_checked(box):
    box.add_faulty("weak", SMALL, f"flip launch kernel=gemm_multiply while={box.folder}/sag")
    process = start_until(box, 1, "--bench", "stress.pulse", "--duration", 2.5)
    box.write("sag", "")
    assert "gave wrong results" in process.communicate()[0] and process.returncode == 1
    assert 0 < sum(point["rest"] for point in points(box)) < 1.5


def test_a_failure_that_a_variable_causes_is_not_the_sdks(box):
    box.add_faulty("sound", SMALL)
    text = stress(box, *MEMORY, "--duration", 0.2, "--env", "POCL_EXTRA_BUILD_FLAGS=-Duint=",
                  status=2)
    assert "It fails because of “POCL_EXTRA_BUILD_FLAGS" in text
    assert "It never came under load." in text and "crashed, hung or failed" not in text


def test_a_card_at_its_critical_temperature_is_not_loaded_by_the_next_sdk(box):
    for name in "rdna3-rocm", "rdna3-rusticl":
        add_stand_in(box, name, SMALL)
    set_hwmon(box, temp2_input=115000, temp2_crit=110000, temp2_emergency=115000)
    ids = [context["id"] for context in box.listing()["contexts"]]
    text = stress(box, *MEMORY, "--context", ids[0], "--context", ids[1])
    assert "so it was not loaded again" in text
    assert len({point["context"] for point in points(box)}) == 1


@pytest.mark.parametrize("arguments, words", [
    (["--memory", "0.8"], "from 1 to 100"), (["--memory", "8GB"], "from 1 to 100"),
    (["--duration", "49h"], "48 hours"), (["--duration", "0"], "above 0"),
    (["--bench", "dense.gemm"], "Valid here: stress, stress.compute, stress.pulse")])
def test_bad_options_are_refused(box, arguments, words):
    box.add_pocl()
    assert words in box.cli("stress", *arguments, status=2).stderr
