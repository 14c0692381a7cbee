"""One round with the same tiles, seat and bots for everybody."""

from __future__ import annotations

from typing import Final

from mexican_train import Deal, Game, Rules, Seeded, new_game, shuffle
from mexican_train.tables import entries as log
from mexican_train.tables.commands.seating import person_seat
from mexican_train.tables.opening import hosted_opening

#: It uses no chance, so the same moves always get the same answers.
BOT: Final = "strong"
PLAYERS: Final = 4
_RULES = Rules(rounds=1)


def dealt(seed: int) -> tuple[Game, Deal]:
    game = new_game([str(seat) for seat in range(PLAYERS)], _RULES)
    return game, shuffle(game, Seeded(seed))


def daily_opening(
    person: str, name: str, colour: log.Colour | None, day: str, seed: int, *, counts: bool = True
) -> list[log.Entry]:
    own, options = person_seat(name, person, colour), log.Options(take_back=not counts, hints=not counts)
    first = hosted_opening(
        [own], _RULES, options, [BOT] * (PLAYERS - 1), lobby=False, purpose="daily" if counts else "retry", day=day
    )
    return [*first, log.Dealt.of(dealt(seed)[1])]
