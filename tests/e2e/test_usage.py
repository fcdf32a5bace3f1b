"""The man pages, the manual and the shells' completions, held against --help."""

import os
import re
import subprocess

import pytest

from conftest import ROOT

OPTION = r"--[a-z][a-z-]*"


def list_commands(box):
    """The options of each command."""
    commands = re.findall(r"^  ([a-z]+)  ", box.cli("--help").stdout, re.M)
    assert len(commands) >= 18
    return {command: set(re.findall(f"^  ({OPTION})", box.cli(command, "--help").stdout, re.M))
            for command in commands}


def read_man_page(name):
    return (ROOT / "data" / name).read_text().replace("\\-", "-")


def list_tagged(text):
    return set(re.findall(OPTION, " ".join(re.findall(r"^\.TP\n(.*)", text, re.M))))


def test_the_longest_help_fits_a_screen(box):
    lines = box.cli("run", "--help").stdout.splitlines()
    assert 30 < len(lines) < 40 and max(map(len, lines)) <= 100


def test_the_man_page_gives_each_command_just_its_options(box):
    own, shared = {}, []
    for title, text in re.findall(r"^\.SS (.*?)$(.*?)(?=^\.S[SH])", read_man_page("clarena-cli.1"),
                                  re.M | re.S):
        first, *others = re.findall(r"\w+", title)
        if first == "For":
            shared += [(name, list_tagged(text)) for name in others if name != "and"]
        else:
            own[first] = list_tagged(text)
    for command, options in shared:
        own[command] |= options
    assert own == list_commands(box)


def test_the_windows_man_page_has_its_options(box):
    printed = subprocess.check_output([box.build / "src/app/clarena", "--help"], env=box.env,
                                      text=True).partition("Application Options:")[2]
    assert list_tagged(read_man_page("clarena.1")) == set(re.findall(OPTION, printed))


def test_the_manual_names_every_command_and_option(box):
    text = (ROOT / "docs/cli.md").read_text()
    for command, options in list_commands(box).items():
        assert f"`{command}" in text and options <= set(re.findall(OPTION, text))


# Each prints a line of matches for each of its arguments. Readline ends a word at : and = too.
BASH = r"""
. /usr/share/bash-completion/bash_completion; . "$0/clarena-cli"
for COMP_LINE; do
    read -ra COMP_WORDS <<<"${COMP_LINE//[:=]/ & }"
    [[ $COMP_LINE != *' ' ]] || COMP_WORDS+=('')
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1)) COMP_POINT=${#COMP_LINE} COMPREPLY=()
    _clarena_cli clarena-cli
    echo "${COMPREPLY[*]}"
done
"""

ZSH = """
COLUMNS=80 LINES=24 fpath=($0 $fpath) lines=("$@"); autoload compinit; compinit -uD
every() { unset 'compstate[vared]'; _main_complete; compstate[insert]=all compstate[list]= }
zle-line-init() {
    for typed in $lines; do
        BUFFER=$typed CURSOR=$#typed; zle every
        [[ $BUFFER == $typed ]] && print || print -r -- ${BUFFER#${typed% *}}
    done
    BUFFER=; zle accept-line
}
zle -C every complete-word every; zle -N zle-line-init; vared -ct $TERMINAL line
"""


@pytest.fixture(params=[("bash", BASH), ("zsh", ZSH)], ids=["bash", "zsh"])
def complete(request, box):
    """Gives the set of matches for each of some unfinished command lines."""
    def run(*lines):
        printed = subprocess.check_output(
            [shell, "-c", script, box.build / "data", *(f"clarena-cli {line}" for line in lines)],
            env=env, cwd=box.folder, text=True, timeout=200)
        return {line: {word.rstrip("=/") for word in found.split()}
                for line, found in zip(lines, printed.splitlines(), strict=True)}

    shell, script = request.param
    terminal = os.openpty()
    env = {**box.env, "PATH": f"{box.cli_path.parent}:{box.env['PATH']}", "TERM": "dumb",
           "TERMINAL": os.ttyname(terminal[1])}
    yield run
    for end in terminal:
        os.close(end)


def test_the_shells_complete_every_command_and_option(box, complete):
    commands = list_commands(box)
    found = complete("", *(f"{command} --" for command in commands))
    assert found.pop("") - {"--help", "--version"} == set(commands)
    assert found == {f"{command} --": {"--help", *options} for command, options in commands.items()}


def list_data(folder, suffix):
    return {path.stem for path in (ROOT / "data" / folder).glob(f"*.{suffix}")}


def list_valid(box, *arguments):
    """The names that a refusal gives as the valid ones."""
    said = box.cli(*arguments, "?", status=2).stderr
    return set(max(re.findall(r"[a-z0-9]+(?:(?:, | or | and )(?!not\b)[a-z0-9]+)+", said), key=len)
               .replace(",", "").split()) - {"or", "and"}


def test_the_shells_complete_names_and_files(box, complete):
    box.add_pocl()
    box.write("zebra.cl", "")
    box.write("zoo/empty", "")
    listing = box.listing()
    expected = {
        "with --context ": {"pocl", "pocl/cpu"},
        "run --family ": {item["family"] for item in listing["benchmarks"]},
        "run --case ": {case for item in listing["benchmarks"] for case in item["cases"] if case},
        "stress --bench ": {"stress", *(item["name"] for item in listing["stress_tests"])},
        "check --bench ": {item[key] for item in listing["benchmarks"] + listing["probes"]
                           for key in ("name", "family")} - {"kernel"},
        "run --preset ": list_valid(box, "run", "--preset"),
        "run --precision ": list_valid(box, "run", "--precision"),
        "try --program ": list_valid(box, "try", "--program"),
        "doctor --program ": list_data("programs", "ini"),
        "tune --profile ": list_data("profiles", "ini"),
        "compare ref": {f"reference:{name}" for name in list_data("references", "jsonl")},
        "show z": {"zebra.cl", "zoo"},
        "check --kernel z": {"zebra.cl", "zoo"},
        "hunt --out z": {"zoo"},
        "hunt --seed z": set(),
        "with --context pocl -- clarena-cli doc": {"doctor"},
    }
    assert complete(*expected) == expected
