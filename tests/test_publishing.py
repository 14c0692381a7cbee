"""What goes with publishing the site: its workflow, its licences and the ways in that it names."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from scripts.site.licences import licences
from tests.support.programs import node_package, program

ROOT = Path(__file__).parents[1]


@pytest.mark.long
def test_the_workflows_pass_actionlint():
    actionlint = program("actionlint", folders=[ROOT / ".venv/actionlint/bin"])
    workflows = sorted(ROOT.glob(".github/workflows/*.yml"))
    assert workflows
    checked = subprocess.run([actionlint, *workflows], capture_output=True, text=True, check=False)
    assert checked.returncode == 0, checked.stdout + checked.stderr


def test_the_site_and_the_readme_give_the_same_command_for_a_server():
    page = (ROOT / "src/mexican_train/web/home/templates/server.html").read_text("utf-8")
    command = re.sub(r"<.*?>", "", re.search(r"<code>(.*)</code>", page)[1])
    assert command in (ROOT / "README.md").read_text("utf-8").splitlines()


@pytest.fixture(scope="module")
def sections():
    node_package("pyodide")
    return dict(re.findall(r"^==== ([^\n]+) ====\n(.*?)(?=^==== |\Z)", licences(), re.MULTILINE | re.DOTALL))


def section(sections, name):
    return next(text for title, text in sections.items() if title.lower().startswith(name.lower()))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Pyodide", "Mozilla Public License, version 2.0"),
        ("Pyodide", "Its source code is at https://"),
        ("CPython", "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2"),
        ("Emscripten", "Emscripten authors"),
        ("Linked into pydantic_core", "jiter"),
    ],
)
def test_the_runtime_has_its_licences(sections, name, words):
    assert words in section(sections, name)


def test_every_pinned_package_has_its_licence(sections):
    pinned = re.findall(r"^([\w-]+)==(\S+)", (ROOT / "requirements/site.txt").read_text("utf-8"), re.MULTILINE)
    assert pinned
    for name, version in pinned:
        assert len(section(sections, f"{name.replace('-', '_')}-{version}: LICENSE")) > 500


def test_every_known_library_in_pyodide_is_named(sections):
    """A new Pyodide may link more of what CPython can use."""
    marks = {
        "libffi": b"ffi_call",
        "zlib": b"PyInit_zlib",
        "bzip2": b"PyInit__bz2",
        "liblzma": b"PyInit__lzma",
        "Zstandard": b"PyInit__zstd",
        "SQLite": b"PyInit__sqlite3",
        "Expat": b"PyInit_pyexpat",
        "libmpdec": b"PyInit__decimal",
        "OpenSSL": b"EVP_DigestInit",
        "mimalloc": b"mi_malloc",
        "libuuid": b"PyInit__uuid",
    }
    binary = (node_package("pyodide") / "pyodide.asm.wasm").read_bytes()
    named = section(sections, "Linked into Pyodide")
    assert [name for name, mark in marks.items() if mark in binary and f"\n{name}: " not in named] == []


@pytest.mark.long
def test_uv_builds_the_folder_again_after_an_update(tmp_path):
    uv, source = program("uv", folders=[ROOT / ".venv/bin"]), tmp_path / "src/mexican_train/__init__.py"
    source.parent.mkdir(parents=True)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    for release in ("first", "second"):
        source.write_text(f"# {release}")
        # Named in a file, since uv always builds a folder that is on its command line.
        (tmp_path / "wanted.txt").write_text(f"mexican-train @ {tmp_path.as_uri()}")
        install = [uv, "pip", "install", "-q", "--no-deps", "-p", sys.executable, "-r", "wanted.txt"]
        subprocess.run([*install, "--target", release], cwd=tmp_path, check=True)
        assert (tmp_path / release / "mexican_train/__init__.py").read_text() == f"# {release}"
