"""Starts the product as `python` would, but free of luck, load and the date: `launcher.py -m mexican_train serve`.

The product has no flag for any of this. Its worker processes import this file again, as their main module.
"""

import contextlib
import functools
import os
import random
import runpy
import sys
import threading
import time
from pathlib import Path
from types import SimpleNamespace

#: Names a folder with the name of the running test, and a file for each seed that has been drawn for it.
CHANCE = "TESTS_CHANCE"
#: By how many seconds the tests' clock is ahead of the real one.
CLOCK_AHEAD = "TESTS_CLOCK_AHEAD"
#: Set for a server that outlives the test that starts it.
SHARED = "TESTS_SHARED_SERVER"


def launched(command):
    """A Python command with `-m` or `-c`, through this launcher. Outside pytest, as in a benchmark, it is unchanged."""
    return [command[0], __file__, *command[1:]] if CHANCE in os.environ else list(command)


def next_seed():
    """The running test's next. The count is kept on disk, so no restart or second server repeats a seed."""
    folder = Path(os.environ[CHANCE])
    while True:
        drawn = folder / f"drawn-{len(list(folder.glob('drawn-*')))}"
        with contextlib.suppress(FileExistsError):  # Another process was first.
            drawn.touch(exist_ok=False)  # It is empty, since some tests let the server write no more.
            return f"{(folder / 'test').read_text('utf-8')} {drawn.name}"


def begin_test(name):
    folder = Path(os.environ[CHANCE])
    for drawn in folder.glob("drawn-*"):
        drawn.unlink()
    (folder / "test").write_text(name, "utf-8")


def keep_workers_at_our_priority():
    """They yield to every other process, so on a busy machine they would miss any deadline that a test sets."""
    from mexican_train.processes import Pool

    usual = Pool.__init__
    Pool.__init__ = functools.wraps(usual)(lambda *given, **named: usual(*given, **named | {"niceness": 0}))


def _seed_bots_of(module):
    """A bot's chance follows from what it sees, so it is the same in any worker, whatever else is being played."""
    usual = module.make_bot

    def make_bot(name, _chance=None):
        def choose(view):
            return usual(name, random.Random(repr((view.hand, view.moves)))).choose(view)

        return SimpleNamespace(choose=choose)

    module.make_bot = make_bot


def seed_the_server():
    from mexican_train.books.evenings import running
    from mexican_train.bots import pool
    from mexican_train.daily import tries
    from mexican_train.hosting import thinking
    from mexican_train.tables.commands import play

    usual = play.shuffle

    def shuffle(game, chance=None):
        # A later deal follows from the one before, so a table that another test has left playing draws no seed.
        return usual(game, chance or random.Random(repr(game.history[-1].deal.hands) if game.history else next_seed()))

    play.shuffle = shuffle
    tries.new_secret = (lambda: "shared") if os.environ.get(SHARED) else next_seed
    running.random = SimpleNamespace(Random=lambda _: random.Random(next_seed()))
    _seed_bots_of(thinking)
    _seed_bots_of(pool)


def _seed_the_command():
    from mexican_train.bots import roster
    from mexican_train.cli import options
    from mexican_train.lab import class_bots, lineup

    options.secrets = SimpleNamespace(randbits=lambda bits: random.Random(next_seed()).getrandbits(bits))
    for module in (roster, class_bots, lineup):
        module.SystemRandom = functools.partial(random.Random, 0)


def _follow_the_tests_clock():
    """Each line on standard input moves the clock by so many seconds, and is answered once it has."""
    import time_machine
    import uvicorn.server

    clock = time_machine.travel(time.time() + float(os.environ[CLOCK_AHEAD])).start()
    time.time()  # It ticks from its first reading.
    # A browser's cache works out an answer's age from its Date header and the real clock.
    dated = uvicorn.server.formatdate
    uvicorn.server.formatdate = lambda _, **named: dated(time_machine.escape_hatch.time.time(), **named)

    def obey():
        while seconds := os.read(0, 100):
            clock.shift(float(seconds))
            os.write(1, b"The clock has moved\n")

    threading.Thread(target=obey, daemon=True).start()


def main():
    _, how, what, *arguments = sys.argv
    sys.argv, sys.path[0] = [what, *arguments], str(Path.cwd())
    from mexican_train.processes import start_and_stop_quickly

    start_and_stop_quickly()
    keep_workers_at_our_priority()
    if arguments[:1] == ["serve"]:
        _follow_the_tests_clock()
        seed_the_server()
    else:
        _seed_the_command()
    if how == "-m":
        runpy.run_module(what, run_name="__main__")
    else:
        exec(what, {"__name__": "__main__"})


if __name__ == "__main__":
    main()
elif __name__ == "__mp_main__":
    from mexican_train.bots import pool

    _seed_bots_of(pool)
