"""Running a whole program under each SDK."""

import base64
import json
import re
import signal
import subprocess
from xml.etree import ElementTree

import pytest

from sandbox import parse_csv, wait_for


@pytest.fixture
def application(box):
    box.add_pocl()
    box.compiled.mkdir(parents=True, exist_ok=True)
    box.env["POCL_CACHE_DIR"] = str(box.compiled)
    box.env["APPLICATION"] = str(box.build / "tests/application/application")
    return box.env["APPLICATION"]


def script(text):
    """In the text, `run` is the application, and `other` tells whether it is under that SDK."""
    return "--", "sh", "-c", ('run() { $APPLICATION repeats; }; '
                              'other() { case $CLARENA_DEVICE in *Vendor*) ;; *) false; esac; }; '
                              + text)


def attempt(box, *arguments, status=0):
    """The rows by SDK, and the findings."""
    result = json.loads(box.cli("try", "--json", "--rounds", 1, *arguments, status=status).stdout)
    return {row["sdk"]: row for row in result["rows"]}, result["findings"]


def verdicts(rows):
    return {sdk: " ".join([row["status"], *(flag for flag in ("unchecked", "differs")
                                            if flag in row["flags"])])
            for sdk, row in rows.items()}


def texts(findings, severity):
    return " ".join(finding["text"] for finding in findings if finding["severity"] == severity)


def test_agreeing_sdks_pass_and_the_faster_is_recommended(box, application):
    box.add_vendor("other")
    text = box.cli("try", "--rounds", 2, "--junit", "junit.xml", "--csv", "rows.csv",
                   *script("run")).stdout
    rows = parse_csv((box.folder / "rows.csv").read_text())
    assert [(row["benchmark"], row["status"], row["unit"], row["rounds"]) for row in rows] == [
        ("program", "ok", "s", "2")] * 2
    assert "sh prints the same under" in text and re.search(r"Kernel add .*%", text)
    assert ElementTree.parse(box.folder / "junit.xml").find(".//failure") is None
    assert box.cli("show", box.run_file()).stdout == text

    # Times are planted, since tests time nothing.
    lines = [json.loads(line) for line in box.run_file().read_text().splitlines()]
    assert [len(line["samples"]) for line in lines if line.get("context") == "pocl/cpu"] == [
        0, 1, 1, 0, 0]
    for line in lines:
        if line.get("samples"):
            line["samples"] = [1 if line["context"] == "pocl/cpu" else 3]
    box.write("planted", "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines))
    shown = json.loads(box.cli("show", "planted", "--json").stdout)
    advice = shown["findings"][-1]
    assert advice["context"] == "pocl/cpu" and "runs sh 3.00×" in advice["text"]
    assert advice["cure"].startswith("clarena-cli with --context pocl/cpu -- sh -c ")
    assert {(part["on"], part["name"], part["count"]) for part in shown["spent"]} > {
        ("kernel", "add", 101), ("first-turn", "", 0), ("transfers", "", 3)}


@pytest.mark.large
def test_a_crash_names_its_kernel_and_leads_to_the_check(box, application):
    box.add_vendor("other", "crash launch kernel=mix_up")
    rows, findings = attempt(box, "--", application, "arguments", status=1)
    assert verdicts(rows) == {"pocl": "ok unchecked", "other": "crashed"}
    assert "SIGSEGV, in the kernel mix_up" in rows["other"]["detail"]
    assert rows["other"]["stage"] == "launch" and "no other SDK here" in texts(findings, "note")
    assert "no reproducer" in box.cli("report", box.run_file(), "--out", "r", status=2).stderr
    box.env["PATH"] += f":{box.cli_path.parent}"
    cure = subprocess.run(findings[-1]["cure"] + " --case mix_up", shell=True, env=box.env,
                          cwd=box.folder, capture_output=True, text=True)
    assert "mix_up" in cure.stdout and "→ clarena-cli report " in cure.stdout


@pytest.mark.large
def test_a_hang_is_ended_with_all_that_the_program_started(box, application):
    box.add_vendor("other", "hang launch")
    attempt(box, "--context", "pocl", "--", application, "repeats")
    rows, findings = attempt(box, "--context", "other", "--timeout", 3, *script("run; :"), status=1)
    assert verdicts(rows) == {"other": "timeout"} and "kernel add" in rows["other"]["detail"]
    assert "may be the program’s own" in texts(findings, "note")
    wait_for(lambda: not box.processes("application"), "the program to end", seconds=10)


def test_a_wrong_answer_is_a_difference_and_nobody_wins(box, application):
    box.add_vendor("other", "drop launch")
    rows, findings = attempt(box, "--save-outputs", "saved", "--", application, "repeats", status=1)
    assert set(verdicts(rows).values()) == {"ok unchecked differs"}
    assert "Line 1 is “0 1 2 3”, against “100 101 102 103”" in rows["other"]["detail"]
    assert [finding["severity"] for finding in findings] == ["problem"]
    assert (box.folder / "saved/other-cpu-0-output.txt").read_text() == "0 1 2 3\n"


@pytest.mark.parametrize("text, fault, reason", [
    ("other && echo 100 101 102 103 || run", None, "No call to OpenCL was seen"),
    ("run || echo 100 101 102 103", "error build", "It launched no kernel"),
    ("run; $APPLICATION arguments >/dev/null; :", "error launch kernel=mix_up",
     "for the kernel mix_up. The program went on"),
    ("other && test -e once && echo 100 101 102 103 || run; ! other || touch once", None,
     "No call to OpenCL was seen")], ids=["unused", "refused", "in part", "at times"])
def test_the_right_output_without_opencl_is_no_pass(box, application, text, fault, reason):
    box.add_vendor("other", *filter(None, [fault]))
    rows, findings = attempt(box, *script(text), status=2)
    assert verdicts(rows) == {"other": "skipped", "pocl": "ok unchecked"}
    assert reason in rows["other"]["detail"] and not texts(findings, "good")


def test_a_build_that_fails_is_quoted_and_leads_to_the_check(box, application):
    box.add_vendor("other", "set options -Dget_global_id=+")
    rows, findings = attempt(box, *script("run || echo 100 101 102 103"), status=2)
    assert re.search(r"CL_BUILD_PROGRAM_FAILURE \(-11\) for a build. The compiler said: “error: ",
                     rows["other"]["detail"])
    cure, = [finding["cure"] for finding in findings if "has not passed" in finding["text"]]
    box.env["PATH"] += f":{box.cli_path.parent}"
    check = subprocess.run(cure, shell=True, env=box.env, cwd=box.folder, capture_output=True,
                           text=True)
    assert "→ clarena-cli report " in check.stdout


@pytest.mark.parametrize("text, reason", [("run; echo $$", "changes from turn to turn"),
                                          ("run >/dev/null", "nothing to compare")])
def test_output_that_varies_or_is_empty_shows_nothing(box, application, text, reason):
    box.add_vendor("other")
    rows, findings = attempt(box, *script(text))
    assert set(verdicts(rows).values()) == {"ok unchecked"} and reason in texts(findings, "warning")
    assert [finding["cure"].split(" -- ")[0] for finding in findings if finding["cure"]] == [
        "clarena-cli try --result FILE"]


@pytest.mark.sanitized
def test_a_result_is_compared_and_the_users_file_is_spared(box, application):
    box.add_vendor("other")
    own = box.write("out", "the user's")
    rows, _ = attempt(box, "--result", "out", "--result", "./out",
                      *script("run >>out; echo $$; $APPLICATION devices"))
    assert set(verdicts(rows).values()) == {"ok"} and own.read_text() == "the user's"
    rows, _ = attempt(box, "--result", "out", *script("run >own; other || cp own out"), status=1)
    assert verdicts(rows) == {"other": "error", "pocl": "ok unchecked"}
    assert "did not write out" in rows["other"]["detail"] and own.read_text() == "the user's"

    process = box.start("try", "--result", "out", *script("echo new >out; touch busy; sleep 60"))
    wait_for((box.folder / "busy").exists, "the program to start")
    process.send_signal(signal.SIGINT)
    assert "out is kept as out.before-try" in process.communicate(timeout=30)[1]
    assert process.returncode == 130 and own.read_text() == "the user's"
    box.write("out.before-try", "left by a try that was killed")
    assert "earlier try" in box.cli("try", "--result", "out", "--", "true", status=2).stderr


def test_a_result_outlasts_a_program_that_empties_its_folder(box, application):
    (box.folder / "out").mkdir()
    own = box.write("out/r", "the user's")
    box.cli("try", "--result", "out/r", *script("rm -r out; mkdir out; echo x >out/r"), status=2)
    assert own.read_text() == "the user's"


def test_the_input_stays_where_it_was_and_a_secret_is_not_stored(box, application):
    with box.write("list", "first\nsecond\n").open("rb", buffering=0) as lines:
        lines.seek(len("first\n"))
        subprocess.run([box.cli_path, "try", "--output", "run", "--", "env", "API_TOKEN=abcdefgh12",
                        "sh", "-c", 'cat >>seen; echo "$API_TOKEN" >>seen'],
                       stdin=lines, env=box.env, cwd=box.folder, capture_output=True)
        assert lines.tell() == len("first\n")
    assert set((box.folder / "seen").read_text().split()) == {"second", "abcdefgh12"}
    plan = json.loads((box.folder / "run").read_text().splitlines()[0])["plan"]
    assert b"API_TOKEN=(hidden)" in base64.b64decode(plan["command"])


def test_a_password_after_an_option_reaches_the_program_and_no_record(box, application):
    command = "sh", "-c", 'echo "$2" >seen; echo "refused: $2" >&2; exit 3', "sh", "--password"
    printed = box.cli("try", "--output", "run", "--", *command, "made-up-1", status=2).stdout
    stored = (box.folder / "run").read_text()
    words = base64.b64decode(json.loads(stored.splitlines()[0])["plan"]["command"]).decode()
    assert (box.folder / "seen").read_text() == "made-up-1\n"
    assert "refused: (hidden)" in stored and "made-up-1" not in printed + stored + words
    assert "was not stored" in box.cli("try", "--", *command, "(hidden)", status=2).stderr


def test_a_mistake_of_the_user_is_not_the_sdks(box, application):
    rows, _ = attempt(box, *script("echo Usage >&2; exit 64"), status=2)
    assert verdicts(rows) == {"pocl": "skipped"}
    assert "exited with 64. It said: “Usage”" in rows["pocl"]["detail"]
    for arguments, message in [
            ((), "COMMAND is missing"), (("--", "./missing"), "no program"),
            (("--program", "gimp"), "one of darktable, ffmpeg, hashcat"),
            (("--program", "ffmpeg", "--", "true"), "does not go with"),
            (("--result", "tmp", "--", "true"), "plain file")]:
        assert message in box.cli("try", *arguments, status=2).stderr


def test_a_program_that_holds_its_own_commands_up_is_not_hung(box, application):
    rows, _ = attempt(box, "--", application, "events")
    assert verdicts(rows) == {"pocl": "ok unchecked"}


STAND_IN = """#!/bin/sh
# Plays FFmpeg: its result is 8 samples, which a faulty SDK spoils.
case $* in
*opencl*) $APPLICATION repeats | head -c 8; time=$OPENCL_TIME ;;
*) printf '100 101 '; time=2.0 ;;
esac >result.yuv
echo "bench: utime=1s rtime=${time}s" >&2
"""


@pytest.mark.parametrize("time, answer", [("0.5", "Switch OpenCL on in ffmpeg: under PoCL"),
                                          ("8.0", "Leave OpenCL off"), ("2.0", "no clear gain")])
def test_a_known_program_is_held_against_its_own_cpu_path(box, application, time, answer):
    box.write("bin/ffmpeg", STAND_IN).chmod(0o755)
    box.env.update(PATH=f"{box.folder}/bin:{box.env['PATH']}", OPENCL_TIME=time,
                   XDG_CACHE_HOME=str(box.folder / "cache"))
    spoilt = time == "0.5"
    if spoilt:
        box.add_vendor("other", "drop launch")
    rows, findings = attempt(box, "--program", "ffmpeg", status=int(spoilt))
    assert verdicts(rows) == {"pocl": "ok", **({"other": "wrong"} if spoilt else {})}
    assert rows["pocl"]["value"] == pytest.approx(float(time)) and answer in texts(findings, "note")
    assert ("clarena-cli doctor --program ffmpeg" in [item["cure"] for item in findings]) == spoilt
