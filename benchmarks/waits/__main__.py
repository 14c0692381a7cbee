"""Times every route, socket command, command and documented function, on a small input and a large one.

It prints the ten worst against what their jobs need, and fails if something is neither timed nor left out with a
reason. Run it from the repository's root, on Linux: python -m benchmarks.waits
"""

from __future__ import annotations

import argparse
import secrets
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.waits import books, commands, functions, history, pages, sockets
from benchmarks.waits.doors import LEFT_OUT, every_door
from benchmarks.waits.inputs import SIZES, Inputs
from benchmarks.waits.stopwatch import CpuClock, Stopwatch, Wait
from benchmarks.waits.world import World
from mexican_train.bots.kernel.playouts import compile_now

PARTS = {
    "history": history.visit,
    "pages": pages.visit,
    "books": books.visit,
    "sockets": sockets.visit,
    "commands": commands.visit,
    "functions": functions.visit,
}
_WORST = 10


def measure(size: str, options: argparse.Namespace) -> list[Wait]:
    watch = Stopwatch(size, CpuClock() if options.cpu else time.perf_counter)
    with tempfile.TemporaryDirectory() as folder:
        inputs = Inputs(SIZES[size], options.seed)
        with World(Path(folder), inputs, watch, options.stored if size == "large" else 0) as world:
            for part in options.parts or PARTS:
                print(f"{size}: {part}", file=sys.stderr)
                watch.repeat(partial(PARTS[part], world), options.times)
    return watch.waits()


def show(title: str, waits: list[Wait]) -> None:
    print(f"\n{title}\n| What | Input | First, ms | Median, ms | Needs, ms | Times too slow |")
    for wait in waits:
        figures = (f"{1000 * seconds:,.1f}" for seconds in (wait.first, wait.median, wait.need))
        print(f"| {wait.name} | {wait.size} | {' | '.join(figures)} | {wait.ratio:.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--size", choices=SIZES, help="by default both")
    parser.add_argument("--times", type=int, default=4, help="how often to do each quick thing")
    parser.add_argument("--seed", type=int, default=secrets.randbits(32), help="by default a new one")
    parser.add_argument("--stored", type=int, default=10_000, help="other people's games in the large database")
    parser.add_argument(
        "--cpu", action="store_true", help="for a busy machine: CPU time, of client and server together"
    )
    parser.add_argument("--all", action="store_true", help="print every wait")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    if set(options.parts or PARTS) & {"pages", "commands", "functions"}:
        compile_now()
    print(f"Seed {options.seed}")
    waits = [wait for size in SIZES if options.size in (None, size) for wait in measure(size, options)]
    if options.all:
        show("Every wait", sorted(waits, key=lambda wait: wait.name))
    worst = {wait.door: wait for wait in sorted(waits, key=lambda wait: wait.ratio)}
    show("The worst", sorted(worst.values(), key=lambda wait: -wait.ratio)[:_WORST])
    if not options.parts:
        doors = every_door()
        print(f"\nTimed: {len(doors & worst.keys())} of {len(doors)}")
        print(*(f"Left out: {door}. {reason}" for door, reason in LEFT_OUT.items()), sep="\n")
        if untimed := (doors - worst.keys()) ^ LEFT_OUT.keys():
            sys.exit(f"Neither timed nor left out, or left out in vain: {', '.join(sorted(untimed))}")


if __name__ == "__main__":
    main()
