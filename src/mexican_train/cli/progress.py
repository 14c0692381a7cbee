"""A progress bar on standard error, and only on a terminal."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(total: int | None, doing: str = "Playing") -> Iterator[Callable[..., None]]:
    """Gives `show(done, total=None)`."""
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich.progress import Progress

    from mexican_train.cli.printing import new_console

    with Progress(console=new_console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Starting (the first time, the bots are compiled)", total=None)
        yield lambda done, new=None: bar.update(task, description=doing, completed=done, total=new or total)
