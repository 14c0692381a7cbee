"""To compile a page's templates takes ten times as long as to fill them in, so they are kept between starts."""

from contextlib import suppress

import jinja2
from jinja2.bccache import Bucket


class _Kept(jinja2.FileSystemBytecodeCache):
    """In the user's own folder among the temporary files. A disk that fails, or a damaged file, only costs time."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def keep_compiled(environment: jinja2.Environment) -> None:
    # Jinja checks a template's text and Python's version, but not its own, nor its settings.
    settings = (environment.autoescape, environment.trim_blocks, environment.lstrip_blocks)
    name = "-".join(map(str, ("mexican-train", jinja2.__version__, *settings)))
    with suppress(OSError, RuntimeError):
        environment.bytecode_cache = _Kept(pattern=f"{name}-%s.cache")
