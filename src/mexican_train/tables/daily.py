"""The daily deal: one round with the same tiles, seat and bots for everybody."""

from __future__ import annotations

from functools import reduce
from typing import Final

from mexican_train import Deal, Game, Rules, Seeded, new_game, shuffle
from mexican_train.tables import entries as log
from mexican_train.tables.commands.seating import person_seat, with_bot
from mexican_train.tables.opening import opening

#: It uses no chance, so the same moves always get the same answers.
BOT: Final = "strong"
PLAYERS: Final = 4
_RULES = Rules(rounds=1)


def dealt(seed: int) -> tuple[Game, Deal]:
    game = new_game([str(seat) for seat in range(PLAYERS)], _RULES)
    return game, shuffle(game, Seeded(seed))


def daily_opening(device: str, name: str, colour: log.Colour | None, seed: int) -> list[log.Entry]:
    own: tuple[log.Seat, ...] = (person_seat(name, device, colour),)
    seats = reduce(with_bot, [BOT] * (PLAYERS - 1), own)
    options = log.Options(take_back=False, hints=False)
    return [*opening(_RULES, options, seats, seats[0].key, lobby=False, purpose="daily"), log.Dealt.of(dealt(seed)[1])]
