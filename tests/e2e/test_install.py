"""What `meson install` and `./dev bundle` make, held to the validators."""

import os
import re
import shutil
import subprocess

import pytest

from conftest import ROOT
from runs import FIXTURE

ID = "io.github.clarena.Clarena"
COMMANDS = ("list", "doctor", "run", "health", "stress", "check", "hunt", "try", "tune", "show",
            "compare", "export", "with", "capture", "reduce", "report", "matrix", "serve")


def output(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def prefix(build, tmp_path_factory):
    """Installed, and then moved, so that no path of the build can be what makes it work."""
    folder = tmp_path_factory.mktemp("installed")
    output("meson", "install", "-C", build, "--no-rebuild", "--destdir", folder / "root")
    return next(folder.glob("root/**/bin")).parent.rename(folder / "else where")


def test_the_installed_programs_find_their_worker_and_their_translations(box, prefix, german):
    box.add_pocl()
    box.env.update(german)
    box.cli_path = prefix / "bin/clarena-cli"
    assert "Einheit" in box.cli("run", "--bench", "vector.copy", "--size", 64, "--verbose").stdout
    assert output(prefix / "bin/clarena", "--version").split()[1] in box.cli("--version").stdout
    assert "gtk" not in output("ldd", box.cli_path, prefix / "libexec/clarena/clarena-worker")


def test_the_desktop_file_and_the_metainfo_are_valid(box, prefix):
    desktop = prefix / f"share/applications/{ID}.desktop"
    metainfo = prefix / f"share/metainfo/{ID}.metainfo.xml"
    assert output("desktop-file-validate", desktop) == "" and "Comment[de]=" in desktop.read_text()
    assert (prefix / f"share/icons/hicolor/scalable/apps/{ID}.svg").exists()
    output("appstreamcli", "validate", "--no-net", metainfo)
    version = box.cli("--version").stdout.split()[1]
    assert f'<release version="{version}"' in metainfo.read_text()
    assert (ROOT / "debian/changelog").read_text().startswith(f"clarena ({version})")


def test_the_metainfo_can_name_the_manuals_pictures(tmp_path):
    output("meson", "setup", tmp_path, ROOT, "-Dtests=false", "-Dscreenshots=https://example.org/i")
    output("ninja", "-C", tmp_path, f"data/{ID}.metainfo.xml")
    metainfo = tmp_path / f"data/{ID}.metainfo.xml"
    output("appstreamcli", "validate", "--no-net", metainfo)
    names = re.findall(r"<image>https://example.org/i/(.*)</image>", metainfo.read_text())
    assert len(names) == 3 and all((ROOT / "docs/images" / name).exists() for name in names)


def test_run_files_and_no_others_get_the_mime_type(box, prefix):
    assert output("update-mime-database", prefix / "share/mime") == ""
    env = {**box.env, "XDG_DATA_DIRS": f"{prefix}/share:/usr/share"}
    for path, ours in (FIXTURE, True), (box.write("other.jsonl", '{"type":"x"}\n'), False):
        kind = output("gio", "info", "-a", "standard::content-type", path, env=env)
        assert ("application/x-clarena-run" in kind) == ours


def list_options(box, command):
    return set(re.findall(r"^  (--[a-z-]+)", box.cli(command, "--help").stdout, re.MULTILINE))


def test_the_longest_help_fits_a_screen(box):
    lines = box.cli("run", "--help").stdout.splitlines()
    assert 30 < len(lines) < 40 and max(map(len, lines)) <= 100


def test_the_manuals_are_valid_and_name_every_option(box, prefix):
    pages = sorted(prefix.glob("share/man/man1/*.1"))
    assert len(pages) == 2 and output("mandoc", "-T", "lint", "-W", "warning", *pages) == ""
    assert re.findall(r"^  ([a-z]+)  ", box.cli("--help").stdout, re.MULTILINE) == list(COMMANDS)
    for text in pages[0].read_text().replace("\\-", "-"), (ROOT / "docs/cli.md").read_text():
        for command in COMMANDS:
            assert list_options(box, command) <= set(re.findall(r"--[a-z-]+", text))


BASH = """
. /usr/share/bash-completion/bash_completion; . "$0"
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE="$*"; COMP_POINT=${#COMP_LINE}
_clarena_cli "$1"; printf '%s\\n' "${COMPREPLY[@]}"
"""

# The functions that would put the offer on a terminal print it instead.
ZSH = """
compadd() { print -l -- ${@:#--} }; _describe() { print -l -- ${${(P)2}%%:*} }
words=("$@") CURRENT=$# PREFIX=$@[-1]; complete() { . $script }; script=$0; complete
"""


@pytest.mark.parametrize("shell, script, path", [
    ("bash", BASH, "bash-completion/completions/clarena-cli"),
    ("zsh", ZSH, "zsh/site-functions/_clarena-cli")], ids=["bash", "zsh"])
def test_the_shells_complete_commands_options_and_ids(box, prefix, shell, script, path):
    def complete(*words):
        return set(output(shell, "-c", script, prefix / "share" / path, box.cli_path, *words,
                          env=box.env).split())

    box.add_pocl()
    output(shell, "-n", prefix / "share" / path)
    assert complete("") >= set(COMMANDS)
    assert complete("compare", "--") >= list_options(box, "compare") > {"--json"}
    assert complete("run", "--context", "") == {"pocl", "pocl/cpu"}
    assert complete("run", "--bench", "") > {"dense", "dense.gemm"}


def test_the_translation_is_complete(tmp_path):
    copy = shutil.copy(ROOT / "po/de.po", tmp_path)
    output(ROOT / "dev", "translations", copy, env={**os.environ, "LC_ALL": "C.UTF-8"})
    for lacking in "--untranslated", "--only-fuzzy":
        assert output("msgattrib", lacking, copy) == ""
    assert output("msgcomm", "--unique", "--omit-header", copy, ROOT / "po/de.po") == ""
