"""Recording another program's launches."""

import os
import re
import shutil
import signal
import struct
import subprocess
import sys
from pathlib import Path

import pytest

from sandbox import OCLGRIND, parse_csv, wait_for

ADD = "kernel void add(global int *out, global int *in, int amount) { *out = %s; }\n"


@pytest.fixture
def application(box):
    box.add_pocl()
    box.compiled.mkdir(parents=True, exist_ok=True)
    box.env["POCL_CACHE_DIR"] = str(box.compiled)
    return box.build / "tests/application/application"


def capture(box, *command, status=0, options=()):
    return box.cli("capture", "--out", "out", *options, "--", *command, status=status)


def launches(box):
    """The lines of each test that was captured, with the contents of files in place of names."""
    def resolve(line):
        name = re.search(r" file (\S+)", line)
        return line.replace(name[1], (box.folder / "out" / name[1]).read_bytes().hex()) \
            if name else line

    headers = [path.read_text().split("!*/")[0] for path in sorted(box.folder.glob("out/*.cl"))]
    return [[resolve(line) for line in test.strip().splitlines()[1:]]
            for header in headers for test in header.split("[test]")[1:]]


def ints(*values):
    return struct.pack(f"{len(values)}i", *values).hex()


@pytest.mark.parametrize("suffix", ["", "-dlopen"])
def test_the_first_launch_of_each_configuration_is_kept(box, application, suffix):
    result = capture(box, f"{application}{suffix}", "repeats")
    assert result.stdout == "100 101 102 103\n"
    first, second = launches(box)
    assert first == [
        "name: add", "kernel_name: add", "dimensions: 1", "global_size: 64", "global_offset: 0",
        f"arg_in: 0 buffer byte[256] file {ints(*range(64))}",
        f"arg_in: 1 buffer byte[256] file {ints(*range(64))}", "arg_in: 2 bytes 01000000",
        f"arg_seen: 0 file {ints(*range(1, 65))}", "launches: 100"]
    assert "global_size: 32" in second and second[-1] == "arg_in: 2 bytes 64000000"
    assert len(list(box.folder.glob("out/data/*"))) == 3
    text = next(box.folder.glob("out/*.cl")).read_text()
    assert "\nbuild_options: -DUNUSED=1\ncaptured_on: Portable Computing Language " in text
    for words in "Kept 2 launches", "GiB", "source and data", "cli check --kernel out\n":
        assert words in result.stderr
    assert result.stderr in (box.folder / "out/capture.txt").read_text()


@pytest.mark.sanitized
def test_each_kind_of_argument(box, application):
    assert capture(box, application, "arguments").stdout == "1032 5 6 7\n4110 4109 4108 4107\n"
    tests = launches(box)
    lines = {line for test in tests for line in test}
    assert len(tests) == 6 and lines >= {
        "arg_in: 1 same 0", "arg_in: 1 buffer byte[1] NULL",
        f"arg_in: 1 buffer byte[4096] file {ints(*range(1024, 2048))}",
        f"arg_in: 1 buffer byte[256] file {ints(*range(64))}", "local_size: 1",
        "arg_in: 2 bytes 05000000", "arg_in: 1 local byte[16]", "arg_in: 2 bytes 030000000000803f",
        "arg_in: 3 bytes 0010000000000000", "global_offset: 8", "local_size: 4"}


@pytest.mark.sanitized
def test_images_are_packed_tightly(box, application):
    capture(box, application, "images")
    pixels = [bytes(range(start, start + 4)).hex() for start in (0, 4, 8, 16, 20, 24)]
    assert launches(box)[0][-4:-2] == [
        f"arg_in: 0 image byte file {''.join(pixels)} type 2d image_width 3 image_height 2 "
        "image_channel_order RGBA image_channel_data_type UNSIGNED_INT8",
        "arg_in: 1 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST"]
    assert launches(box)[0][-1] == "arg_seen: 2 file " + "".join(pixels[2::-1] + pixels[:2:-1])


def write_includes(box):
    box.write("kernel.txt", '#include "here.cl"\n # include <deep/a.h> // why\n' + ADD % "A + HERE")
    box.write("options.txt", "-I lib -DB=20 -I.\n")
    box.write("here.cl", "#define HERE 100\n")
    box.write("lib/deep/a.h", '#pragma once\n#include "b.h"\n#define A (B + C)\n')
    box.write("lib/deep/b.h", '#include "a.h"\n#define C 3\n')


def test_included_files_are_copied(box, application):
    write_includes(box)
    assert capture(box, application, "source").stdout == "123 1 2 3\n"
    program, = box.folder.glob("out/**/*.cl")
    headers, = box.folder.glob("out/include-*")
    assert "build_options: -DB=20\n" in program.read_text()
    assert f' # include "{headers.name}/2-a.h" // why\n' in program.read_text()
    assert (headers / "3-b.h").read_text() == '#include "2-a.h"\n#define C 3\n'


def replay_alone(box, *gone):
    """Moves the folder, deletes the program's files, and returns what its one launch writes."""
    for name in gone:
        shutil.rmtree(box.folder / name)
    (box.folder / "out").rename(box.folder / "else where")
    row, = box.check("--kernel", "else where", "--save-outputs", "saved", status=0)
    saved, = box.folder.glob("saved/**/*.npy")
    assert row["status"] == "ok"
    return struct.unpack_from("i", saved.read_bytes()[-256:])[0]


@pytest.mark.sanitized
def test_odd_options_and_includes_named_by_macros_replay(box, application):
    box.write("kernel.txt", "#include NAME(WHERE/first.h) /* why\n */\n#include LATER\n"
              + ADD % "FIRST + SECOND + 1000 * (7 REST 4) + 10000 * sizeof QUOTE(abc)")
    box.write("options.txt", f"-D WHERE={box.folder}/lib -D QUOTE(x)=#x -D NAME(x)=QUOTE(x) "
              "-DREST=% -DEND=*/ -DSLASH='\\\\'")
    box.write("lib/first.h", "#define FIRST 1\n#define GLUE(a, b) a ## b\n"
              "#define LATER \\\n NAME(WHERE/GLUE(sec, ond).h) // why\n")
    box.write("lib/second.h", "#define SECOND 20\n")
    assert capture(box, application, "source").stdout == "43021 1 2 3\n"
    text = next(box.folder.glob("out/*.cl")).read_text()
    assert " -D QUOTE(x)=%23x -D NAME(x)=QUOTE(x) -DREST=%25 -DEND=%2A/ -DSLASH='%5C%5C'\n" in text
    assert replay_alone(box, "lib") == 43021


@pytest.mark.parametrize("option, value", [
    ("", 2), pytest.param("-DONE", 1, marks=pytest.mark.large),
    pytest.param("-DKIND=three", 3, marks=pytest.mark.large)])
def test_the_compiler_still_chooses_among_the_files_that_a_macro_may_name(box, application, option,
                                                                          value):
    box.write("kernel.txt", "#ifdef ONE\n#define KIND one\n#elif !defined KIND\n#define KIND two\n"
              "#endif\n#define HEADER <KIND.h>\n#include HEADER\n"
              "#ifdef NEVER\n#define LOOP LOOP LOOP\n#include LOOP\n#endif\n" + ADD % "VALUE")
    box.write("options.txt", f"-I lib {option}")
    for number, name in enumerate(["one", "two", "three"], 1):
        box.write(f"lib/{name}.h", f"#define VALUE {number}\n")
    assert capture(box, application, "source").stdout == f"{value} 1 2 3\n"
    assert "-I" not in next(box.folder.glob("out/*.cl")).read_text()
    assert replay_alone(box, "lib") == value


def test_a_loader_that_needs_the_newer_entry_keeps_the_recorder(box, application):
    loader = f"OPENCL_LAYERS={box.build}/tests/application/libnewer-loader.so"
    assert "Kept 2 launches" in capture(box, "env", loader, application, "repeats").stderr


def test_a_folder_of_the_first_release_replays(box):
    box.add_pocl()
    shutil.copytree(box.source / "tests/fixtures/capture-0.2.0", box.folder / "out")
    assert replay_alone(box) == 123


def test_a_launch_that_was_made_for_another_device_is_no_failure(box, application):
    box.write("kernel.txt", ADD % "(double) *in + amount")
    box.write("options.txt", "")
    capture(box, application, "source")
    (box.vendors / "pocl.icd").unlink()
    box.add_system_sdk("rusticl")
    for command in "check", "run":
        said = box.cli(command, "--kernel", "out", "--csv", "rows.csv").stdout
        row, = parse_csv((box.folder / "rows.csv").read_text())
        assert "1 was skipped, as tailored to the capturing device." in " ".join(said.split())
        assert (row["status"], row["flags"]) == ("skipped", "tailored")
        assert "Portable Computing Language" in row["detail"] and "cl_khr_fp64" in row["detail"]


def write_launch(box, name, code="*out = 1;", config="", test=""):
    box.write("out/zero.bin", "\0" * 4)
    box.write(f"out/{name}.cl", f"/*!\n[config]\ncaptured_on: Other 1.0\n{config}\n[test]\n"
              f"kernel_name: k\n{test}\narg_in: 0 buffer int[1] 7\narg_seen: 0 file zero.bin\n!*/\n"
              f"kernel void k(global int *out) {{ {code} }}\n")


@pytest.mark.large
def test_each_kind_of_tailoring_is_named_and_excuses_nothing_else(box):
    box.add_system_sdk("rusticl")
    kinds = {
        "cl_khr_fp64": {"code": "double4 wide = *out; *out = wide.x;"},
        "cl_khr_fp16": {"code": "half small = *out; *out = small;"},
        "cl_intel_subgroups": {"code": "*out = intel_sub_group_shuffle(*out, 0u);"},
        "collective": {"code": "*out = work_group_reduce_add(*out);",
                       "config": "build_options: -cl-std=CL3.0"},
        "OpenCL C 2.0": {"config": "build_options: -cl-std=CL2.0"},
        "-cl-nv-verbose": {"config": "build_options: -cl-nv-verbose"},
        "instructions": {"code": 'asm("mov.u32 %0, 1;" : "=zz"(*out));'},
        "work-items": {"test": "global_size: 65536\nlocal_size: 65536"},
        "does not divide": {"test": "global_size: 5\nlocal_size: 2"},
        "local memory": {"test": "arg_in: 1 local byte[100000000]"},
    }
    for number, parts in enumerate(kinds.values()):
        write_launch(box, number, **parts)
    write_launch(box, "typo", "/* double */ *out = absent;", "build_options: -cl-mad-enable")
    *tailored, typo = box.check("--kernel", "out")
    assert [(row["status"], row["flags"], words in row["detail"])
            for row, words in zip(tailored, kinds)] == [("skipped", "tailored", True)] * len(kinds)
    assert (typo["status"], typo["flags"]) == ("build-failed", "")


@pytest.mark.large
def test_linked_parts_become_one_source_unless_they_clash(box, application):
    result = capture(box, application, "link")
    assert result.stdout == "5 7 9 11\n" * 2 and "do not make one source" in result.stderr
    program, = box.folder.glob("out/*.cl")
    assert "return 2 * value" in program.read_text() and len(launches(box)) == 1
    assert next(box.folder.glob("out/include-*/*")).read_text() == "int twice(int value);"


@pytest.mark.large
def test_a_binary_is_followed_only_within_its_process(box, application):
    assert "Kept 1 launch " in capture(box, application, "binary").stderr
    assert "kernel void add" in next(box.folder.glob("out/*.cl")).read_text()
    assert "add: its program was loaded as a binary" in capture(box, application, "binary").stderr


@pytest.mark.large
def test_spirv_is_kept_and_replays(box, application):
    config = Path(os.environ.get("XDG_CONFIG_HOME", Path.home() / ".config"))
    icd = config / "clarena/vendors/pocl-current.icd"
    if not icd.exists():
        pytest.skip("Debian 12's SDKs take no SPIR-V; ./dev sdks adds one that does")
    box.add_sdk("pocl", icd.read_text().strip())
    box.env["POCL_CACHE_DIR"] = str(box.folder / "tmp")
    module = Path(shutil.copy(box.source / "tests/application/add.spv", box.folder))
    assert capture(box, application, "spirv").stdout == "5 6 7 8\n" * 2
    kept, = box.folder.glob("out/*.spv")
    assert kept.read_bytes() == module.read_bytes()
    assert [row["status"] for row in box.check("--kernel", "out", status=0)] == ["ok"] * 2


@pytest.mark.large
def test_a_moved_folder_replays_and_shows_up_a_faulty_sdk(box, application):
    write_includes(box)
    capture(box, "sh", "-c", 'for s in arguments images source link; do "$0" $s; done', application)
    shutil.rmtree(box.folder / "lib")
    (box.folder / "here.cl").unlink()
    (box.folder / "out").rename(box.folder / "else where")
    box.add_system_sdk("rusticl")
    box.add_faulty("faulty", "wrong verify kernel=mix_up")
    rows = box.check("--kernel", "else where")
    assert len(rows) == 3 * 9 and not [row for row in rows if "unchecked" in row["flags"]]
    assert [(row["context"], row["case"].split("/")[1], row["status"])
            for row in rows if row["status"] != "ok"] == [("faulty/cpu", "mix_up", "wrong")]


@pytest.mark.large
def test_a_capture_is_the_reference_on_its_own_sdk(box, application):
    capture(box, application, "arguments")
    (box.vendors / "pocl.icd").unlink()
    same = "set platform Portable Computing Language"
    box.add_faulty("pocl", same)
    rows = box.check("--kernel", "out", "--output", "before.jsonl", status=0)
    assert {(row["status"], row["flags"]) for row in rows} == {("ok", "")}
    box.add_faulty("pocl", same, "lose launch kernel=mix_up")
    wrong, = [row for row in box.check("--kernel", "out", "--output", "after.jsonl")
              if row["status"] == "wrong"]
    assert "Against the capture" in wrong["detail"]
    box.cli("compare", "before.jsonl", "after.jsonl", "--fail-on-regression", 5, status=1)


@pytest.mark.large
def test_a_captured_launch_can_be_timed(box, application):
    capture(box, application, "images")
    row, = box.rows("--kernel", "out")
    assert row["status"] == "ok" and float(row["value"]) > 0


def test_what_cannot_be_replayed_is_listed(box, application):
    result = capture(box, application, "obstacles", options=("--budget", "1 MB"))
    assert result.stdout == "5 6 7 8\n" and len(launches(box)) == 1
    assert ("4 launches cannot be replayed:\n"
            "  add: two arguments are overlapping parts of one buffer (2 launches)\n"
            "  add: it does not fit the budget, which --budget raises\n"
            "  add: it uses shared virtual memory\n") in result.stderr


def test_the_budget_holds_for_all_launches_together(box, application):
    result = capture(box, application, "threads", options=("--budget", "4000"))
    sizes = [path.stat().st_size for path in box.folder.glob("out/**/*.*")
             if path.name != "capture.txt"]
    assert 3000 < sum(sizes) <= 4000 and "does not fit the budget" in result.stderr


@pytest.mark.large
def test_a_user_event_does_not_hang_an_sdk_that_waits_in_a_flush(box, application):
    box.add_sdk("pocl", OCLGRIND)
    assert capture(box, "timeout", 60, application, "events").stdout == "42 42 4 3\n"


def test_a_user_event_holds_nothing_up(box, application):
    result = capture(box, application, "events")
    assert result.stdout == "42 42 4 3\n" and "1 launch cannot be replayed" in result.stderr
    assert "while a user event was open" in result.stderr
    beside, postponed = launches(box)
    assert "global_size: 3" in beside and "global_size: 2" in postponed
    assert f"arg_in: 1 buffer byte[256] file {ints(*[40] * 64)}" in postponed


def test_a_crash_leaves_the_launch_that_caused_it(box, application):
    result = capture(box, application, "crash", status=128 + signal.SIGSEGV)
    assert re.search(r"stray in program-\w+.cl: the program ended during this", result.stderr)
    assert launches(box)[0][-1] == "arg_in: 1 bytes 0000000000000010"


@pytest.mark.parametrize("fault, status, remark", [
    ("abort build", 128 + signal.SIGABRT, "ended while this source was being built"),
    ("error build", 9, "this source did not build")])
def test_a_failed_build_leaves_its_source(box, application, fault, status, remark):
    (box.vendors / "pocl.icd").unlink()
    box.add_faulty("faulty", fault)
    assert remark in capture(box, application, "repeats", status=status).stderr
    source, = box.folder.glob("out/*.cl")
    assert "kernel void add" in source.read_text() and not launches(box)


@pytest.mark.sanitized
def test_threads_and_processes_share_the_folder(box, application):
    script = '"$0" threads & "$0" threads & "$0" repeats; wait'
    result = capture(box, "sh", "-c", script, application)
    tests = launches(box)
    assert "Kept 18 launches" in result.stderr and len(tests) == 18
    assert sum(line.startswith("arg_seen: 0") for test in tests for line in test) == 17
    assert sorted(path.suffix for path in box.folder.glob("out/*")) == ["", ".cl", ".txt"]


def test_a_second_capture_only_adds(box, application):
    box.write("out/capture.txt", "mine\n")
    capture(box, application, "repeats")
    program, = box.folder.glob("out/*.cl")
    edited = program.read_text().replace("name: add\nk", "name: mine\nk")
    program.write_text(edited)
    assert "2 were there already" in capture(box, application, "repeats").stderr
    assert program.read_text() == edited
    capture(box, application, "obstacles")
    assert program.read_text().startswith(edited.split("!*/")[0]) and len(launches(box)) == 3
    assert (box.folder / "out/capture.txt").read_text().startswith("mine\n")


def test_the_users_layers_stay_for_its_children_too(box, application):
    box.env["OPENCL_LAYERS"] = "mine.so"
    result = capture(box, application, "parent")
    assert result.stdout.endswith("/libclarena-capture.so:mine.so\n")
    assert "launched no kernel" in result.stderr and "check --kernel" not in result.stderr


def test_it_exits_as_the_command_does(box):
    process = box.start("capture", "--out", "out", "--", "sh", "-c", 'cat; echo "$@" >&2; exit 7',
                        "sh", "--out", "--", "--help", stdin=subprocess.PIPE)
    printed, said = process.communicate("typed")
    assert (process.returncode, printed) == (7, "typed")
    assert said.startswith("--out -- --help\nNo OpenCL call was seen")
    assert "absent" in capture(box, "absent", status=127).stderr
    capture(box, box.write("plain", ""), status=126)
    capture(box, "sh", "-c", "kill -PIPE $$", status=128 + signal.SIGPIPE)
    assert not list(box.folder.glob("out/*"))


def test_a_signal_reaches_the_command(box):
    process = box.start("capture", "--out", "out", "--", "sh", "-c", "touch begun; exec sleep 60")
    wait_for((box.folder / "begun").exists, "the command")
    process.terminate()
    assert "ended by signal 15" in process.communicate()[1] and process.returncode == 143


@pytest.mark.parametrize("arguments, complaint", [
    (["--out", "out"], "COMMAND"), (["--", "touch", "ran"], "--out DIR is missing"),
    (["--out", "file", "--", "touch", "ran"], "Cannot write into the folder file"),
    (["--out", "out", "--budget", "lots", "--", "touch", "ran"], "--budget"),
    (["--out", "out", "--budget", "1M,2M", "--", "touch", "ran"], "one size")])
def test_bad_usage_runs_nothing(box, arguments, complaint):
    box.write("file", "mine")
    assert complaint in box.cli("capture", *arguments, status=2).stderr
    assert not (box.folder / "ran").exists() and (box.folder / "file").read_text() == "mine"


def test_the_recorder_brings_nothing_into_a_program(build):
    library = build / "src/capture/libclarena-capture.so"
    symbols = subprocess.check_output(["nm", "-Dj", "--defined-only", library], text=True)
    headers = subprocess.check_output(["objdump", "-p", library], text=True)
    assert symbols.split() == ["clGetLayerInfo", "clInitLayer", "clInitLayerWithProperties"]
    assert re.findall(r"NEEDED +(lib\S+)", headers) == ["libc.so.6"]


@pytest.mark.parametrize("name, included, allowed", [
    ("cli/a.c", "capture/journal", True), ("cli/a.c", "capture/folder", False),
    ("model/a.c", "capture/journal", False), ("capture/a.c", "base/text", False)])
def test_the_lint_keeps_the_recorder_apart(box, name, included, allowed):
    box.write(f"src/{name}", f'#include "{included}.h"\n')
    lint = subprocess.run([sys.executable, box.source / "tests/lint/layers.py", box.folder / "src"],
                          capture_output=True, text=True)
    assert ("must not include" not in lint.stderr) == allowed
