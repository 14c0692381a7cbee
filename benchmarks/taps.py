"""The taps and the waiting in a round against three bots, over the same ten deals.

The table's own timers and the page's own reducer run on a clock that is only counted, so the figures are exact and a
busy machine does not change them. The person plays as the greedy bot does, and answers at once. A bot's thinking and
the network are left out.
"""

from __future__ import annotations

import argparse
import json
import statistics
import subprocess
from collections.abc import Callable
from pathlib import Path

from mexican_train import Rules, Seeded, deal, new_game, shuffle, view
from mexican_train.bots import make_bot
from mexican_train.logs.person import Person
from mexican_train.tables.commands.play import entries_of
from mexican_train.tables.entries import Moved
from mexican_train.tables.state import Table
from mexican_train.tables.timers import Presence, Timing, next_due
from mexican_train.tables.views.table import Wording
from mexican_train.tables.views.texts import ViewTexts
from tests.support.seeding import NAMES, pending_change, seated

DEALS = 10
SETTINGS: dict[str, dict[str, bool]] = {"Default settings": {}, "Drawing by itself": {"autoForced": True}}

#: From a view and the move wanted in it: the taps that the page needs, and the seconds that it waits by itself.
Page = Callable[[str, str], tuple[int, float]]


def play_round(seed: int, page: Page) -> tuple[int, float, int]:
    """The person's taps, seconds of waiting and moves."""
    chance = Seeded(seed)
    game = new_game(NAMES[:4], Rules(rounds=1))
    game, bot = deal(game, shuffle(game, chance)), make_bot("greedy", chance)
    table = pending_change(Table("id"), [*seated(game, [0])[0], *entries_of(game)], 0).table
    person, taps, now, moves = Person.alone(table.seats[0].owners[0]), 0, 0.0, 0
    while table.game and table.turn is not None:
        move = str(bot.choose(view(table.game, table.turn)))
        if table.turn == 0:
            shown = ViewTexts(table, Presence(), Timing()).text(person, False, Wording(str, lambda _: []), now)
            tapped, waited = page(shown, move)
            taps, now, moves = taps + tapped, now + waited, moves + 1
        elif due := next_due(table, Presence(), Timing()):
            now = due.at
        table = pending_change(table, [Moved(move=move)], now).table
    return taps, now, moves


def measure(settings: dict[str, bool]) -> list[tuple[int, float, int]]:
    command = ["node", str(Path(__file__).with_suffix(".js")), json.dumps(settings)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as node:

        def page(shown: str, move: str) -> tuple[int, float]:
            assert node.stdin
            assert node.stdout
            print(f'[{shown}, "{move}"]', file=node.stdin, flush=True)
            taps, ms = json.loads(node.stdout.readline())
            return taps, ms / 1000

        return [play_round(seed, page) for seed in range(DEALS)]


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    for name, settings in SETTINGS.items():
        taps, seconds, moves = zip(*measure(settings), strict=True)
        print(
            f"{name}: {statistics.mean(taps):.1f} taps a round ({min(taps)} to {max(taps)}), "
            f"{statistics.mean(seconds):.1f} s of waiting ({min(seconds):.0f} to {max(seconds):.0f}), "
            f"{sum(seconds) / sum(moves):.2f} s for each of {statistics.mean(moves):.1f} own moves"
        )


if __name__ == "__main__":
    main()
