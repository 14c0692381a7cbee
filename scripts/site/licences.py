"""The licences of all that the site ships. Each text comes from a pinned package, and the others are named."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from scripts.site.runtime import ROOT, libraries

_NODE_MODULES = ROOT / "node_modules"
_EMSCRIPTEN = "https://github.com/emscripten-core/emscripten"
_CPYTHON = "https://docs.python.org/3/license.html"

#: What Pyodide's two files have in them besides Pyodide, CPython and Emscripten. Its package has no licence file.
LINKED = (
    ("musl", "MIT", f"{_EMSCRIPTEN}, system/lib/libc/musl/COPYRIGHT"),
    ("libc++, libc++abi, libunwind and compiler-rt", "Apache-2.0 WITH LLVM-exception", "https://llvm.org/LICENSE.txt"),
    ("dlmalloc", "public domain", f"{_EMSCRIPTEN}, system/lib/dlmalloc.c"),
    ("MiniLZ4", "MIT", f"{_EMSCRIPTEN}, third_party/mini-lz4.js"),
    ("Hiwire", "MPL-2.0", "https://github.com/pyodide/hiwire"),
    ("error-stack-parser and stackframe", "MIT", "https://github.com/stacktracejs"),
    ("libffi", "MIT", "https://github.com/libffi/libffi"),
    ("zlib", "Zlib", "https://zlib.net/zlib_license.html"),
    ("bzip2", "bzip2-1.0.6", "https://sourceware.org/bzip2/"),
    ("liblzma", "0BSD, or public domain before 5.6", "https://tukaani.org/xz/"),
    ("Zstandard", "BSD-3-Clause", "https://github.com/facebook/zstd"),
    ("SQLite", "public domain", "https://sqlite.org/copyright.html"),
    ("HACL*", "MIT", "https://github.com/python/cpython, Modules/_hacl"),
    ("Expat", "MIT", _CPYTHON),
    ("libmpdec", "BSD-2-Clause", _CPYTHON),
    ("Mersenne Twister, SipHash, dtoa and CPython's other borrowed parts", "each its own", _CPYTHON),
)


def _read(path: Path) -> str:
    return path.read_text("utf-8")


def _emscripten() -> str:
    """Playwright ships a program that was built with it, and quotes its licence whole."""
    notices = distribution("playwright").locate_file("playwright/driver/package/lib/webp_codec.LICENSE")
    _, start, rest = _read(Path(str(notices))).partition("Emscripten is available under")
    if not start:
        raise SystemExit(f"{notices} no longer has Emscripten's licence.")
    return start + re.split(r"\n={80}\n", rest)[0]


def _runtime() -> Iterator[tuple[str, str]]:
    version = json.loads(_read(_NODE_MODULES / "pyodide/package.json"))["version"]
    built_from = json.loads(_read(_NODE_MODULES / "pyodide/pyodide-lock.json"))["info"]
    source = f"Its source code is at https://github.com/pyodide/pyodide/tree/{version}, under this licence."
    # These two packages have the same texts as Pyodide and CPython.
    mozilla = _read(_NODE_MODULES / "axe-core/LICENSE")
    python = _read(next(libraries().glob("typing_extensions-*/licenses/LICENSE")))
    changes = "The site has Pyodide's build of it, with only a part of the standard library, as bytecode."
    yield f"Pyodide {version}", f"{source}\n\n{mozilla}"
    yield f"CPython {built_from['python']}", f"{changes}\n\n{python}"
    yield built_from["platform"].replace("emscripten_", "Emscripten ").replace("_", "."), _emscripten()
    yield "Linked into Pyodide", "\n".join(f"{name}: {licence}. See {place}" for name, licence, place in LINKED)


def _onnx_runtime() -> Iterator[tuple[str, str]]:
    """Its npm package has no licence file. The wheel is built from the same repository."""
    version = json.loads(_read(_NODE_MODULES / "onnxruntime-web/package.json"))["version"]
    wheel = Path(str(distribution("onnxruntime").locate_file("onnxruntime")))
    yield f"ONNX Runtime Web {version}", _read(wheel / "LICENSE")
    yield "What ONNX Runtime may have linked in", _read(wheel / "ThirdPartyNotices.txt")


def _compiled_in(parts: Path) -> str:
    """From a wheel's own list, in CycloneDX."""
    lines = []
    for part in json.loads(_read(parts))["components"]:
        licence = " AND ".join(choice["expression"] for choice in part["licenses"])
        places = [link["url"] for link in part.get("externalReferences", ()) if link["type"] == "vcs"]
        lines.append(f"{part['name']} {part['version']}: {licence}. See {places[0] if places else part['purl']}")
    return "\n".join(lines)


def _python_packages() -> Iterator[tuple[str, str]]:
    for folder in sorted(libraries().glob("*.dist-info")):
        for path in sorted((folder / "licenses").rglob("*")):
            if path.is_file():
                yield f"{folder.stem}: {path.relative_to(folder / 'licenses').as_posix()}", _read(path)
        for parts in sorted(folder.glob("sboms/*.cyclonedx.json")):
            yield f"Linked into {folder.stem}", _compiled_in(parts)
    yield "Rust's standard library", "MIT OR Apache-2.0. See https://github.com/rust-lang/rust"
    yield "Babel's data on languages", _read(libraries() / "babel/locale-data/LICENSE.unicode")


def licences() -> str:
    own = [("Mexican Train", _read(ROOT / "LICENSE")), ("idb", _read(_NODE_MODULES / "idb/LICENSE"))]
    parts = (*own, *_runtime(), *_onnx_runtime(), *_python_packages())
    return "\n".join(f"==== {name} ====\n\n{text.rstrip()}\n" for name, text in parts)
