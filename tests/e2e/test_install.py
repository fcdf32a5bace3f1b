"""What `meson install` and `./dev bundle` make, held to the validators."""

import os
import re
import shutil
import subprocess

import pytest

from conftest import ROOT
from runs import FIXTURE

ID = "io.github.clarena.Clarena"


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


def test_the_installed_program_finds_its_layer_and_has_its_data(box, prefix):
    box.add_pocl()
    box.compiled.mkdir(parents=True, exist_ok=True)
    box.env["POCL_CACHE_DIR"] = str(box.compiled)
    box.cli_path = prefix / "bin/clarena-cli"
    application = box.build / "tests/application/application"
    assert "Kept 2 launches" in box.cli("capture", "--out=out", "--", application, "repeats").stderr
    assert "darktable" in box.cli("doctor", "--program", "darktable", "--json").stdout
    assert "H200" in box.cli("show", "reference:h200").stdout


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


def test_the_man_pages_are_valid(prefix):
    pages = sorted(prefix.glob("share/man/man1/*.1"))
    assert len(pages) == 2 and output("mandoc", "-T", "lint", "-W", "warning", *pages) == ""


def test_the_shells_completions_are_installed(build, prefix):
    for path in "bash-completion/completions/clarena-cli", "zsh/site-functions/_clarena-cli":
        installed = prefix / "share" / path
        assert installed.read_text() == (build / "data" / installed.name).read_text()


def test_the_translation_is_complete(tmp_path):
    copy = shutil.copy(ROOT / "po/de.po", tmp_path)
    output(ROOT / "dev", "translations", copy, env={**os.environ, "LC_ALL": "C.UTF-8"})
    for lacking in "--untranslated", "--only-fuzzy":
        assert output("msgattrib", lacking, copy) == ""
    assert output("msgcomm", "--unique", "--omit-header", copy, ROOT / "po/de.po") == ""
