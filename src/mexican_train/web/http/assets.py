"""The client's files, served under a folder named for their content so that browsers can keep them."""

from __future__ import annotations

import hashlib
import mimetypes
import re
from functools import cache
from pathlib import Path

from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

STATIC = Path(__file__).parents[1] / "static"
_IMPORT = re.compile(r'(?:from|^import) "(\.[^"]+\.js)";$', re.MULTILINE)

# The Windows registry often says text/plain, which browsers refuse to run as a module.
mimetypes.add_type("text/javascript", ".js")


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


@cache
def modules_of(entry: str) -> list[str]:
    """Every module that `entry` needs, so that a page can ask for them all at once."""
    found = [(STATIC / entry).resolve()]
    for path in found:
        imported = ((path.parent / name).resolve() for name in _IMPORT.findall(path.read_text("utf-8")))
        found += [each for each in dict.fromkeys(imported) if each not in found]
    return [path.relative_to(STATIC.resolve()).as_posix() for path in found[1:]]
