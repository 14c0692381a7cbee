"""The client's files, served under a folder named for their content so that browsers can keep them."""

from __future__ import annotations

import gzip
import hashlib
import os
import re
from functools import cache, lru_cache
from pathlib import Path

from rcssmin import cssmin
from rjsmin import jsmin
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

STATIC = Path(__file__).parents[2] / "client"
_IMPORT = re.compile(r'(?:from|^import) "(\.[^"]+\.js)";$', re.MULTILINE)
#: The types are named here, since the Windows registry often says text/plain, which browsers refuse to run.
_MINIFIERS = {".js": ("text/javascript", jsmin), ".css": ("text/css", cssmin)}


def _content_hash() -> str:
    content = hashlib.sha256()
    for path in sorted(STATIC.rglob("*.*")):
        content.update(path.read_bytes())
    return content.hexdigest()[:12]


STATIC_URL = f"/static/{_content_hash()}"


class Assets(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=STATIC)

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        return response

    def file_response(
        self, full_path: str | os.PathLike[str], stat_result: os.stat_result, scope: Scope, status_code: int = 200
    ) -> Response:
        path = Path(full_path)
        if path.suffix not in _MINIFIERS:
            return super().file_response(full_path, stat_result, scope, status_code)
        media_type, _ = _MINIFIERS[path.suffix]
        plain, compressed = _prepared(path, stat_result.st_mtime_ns)
        if "gzip" not in Headers(scope=scope).get("accept-encoding", ""):
            return Response(plain, status_code, media_type=media_type)
        return Response(compressed, status_code, {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}, media_type)


@lru_cache(maxsize=512)
def _prepared(path: Path, _modified: int) -> tuple[bytes, bytes]:
    """A file minified, and also compressed. The time is in the key so that an edit shows without a restart."""
    _, minify = _MINIFIERS[path.suffix]
    plain = minify(path.read_text("utf-8")).encode()
    return plain, gzip.compress(plain, mtime=0)


@cache
def modules_of(entry: str) -> list[str]:
    """Every module that `entry` needs, so that a page can ask for them all at once."""
    found = [(STATIC / entry).resolve()]
    for path in found:
        imported = ((path.parent / name).resolve() for name in _IMPORT.findall(path.read_text("utf-8")))
        found += [module for module in dict.fromkeys(imported) if module not in found]
    return [path.relative_to(STATIC.resolve()).as_posix() for path in found[1:]]


@cache
def folders_of(entry: str) -> frozenset[str]:
    """The folders that `entry` takes its modules from, so that a page need carry only their texts."""
    return frozenset(path.rpartition("/")[0] for path in (entry, *modules_of(entry)))
