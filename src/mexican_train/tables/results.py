"""Each person's part in a table's game. Practice counts for nobody."""

from __future__ import annotations

from mexican_train import Game
from mexican_train.logs.results import GameResult, OwnRound, Rival
from mexican_train.store import Credit
from mexican_train.tables.entries import Seat
from mexican_train.tables.state import Table


def credits_of(table: Table) -> list[Credit]:
    if table.game is None or table.purpose not in ("game", "daily"):
        return []
    people = {
        seat.key: (number, seat)
        for lineup in table.lineups[: table.rounds_scored]
        for number, seat in enumerate(lineup.seats)
        if not seat.bot
    }
    return [
        Credit(seat.key, device, table.scored_at, _result(table, table.game, number, seat, device).model_dump_json())
        for number, seat in people.values()
        for device in seat.devices
    ]


def _result(table: Table, game: Game, number: int, seat: Seat, device: str) -> GameResult:
    dealt = [
        (place + 1, lineup, result)
        for place, (lineup, result) in enumerate(zip(table.lineups, game.results, strict=False))
        if lineup.seats[number].holder == seat.holder
    ]
    last = dealt[-1][1].seats
    sharers = [each for each, other in enumerate(last) if device in other.devices]
    stayed = table.seats[number].holder == seat.holder
    ending = "ended-early" if table.ended_early else "finished" if game.finished else "unfinished"
    return GameResult.model_validate(
        {
            "name": seat.name,
            "sharer": sharers.index(number) if len(sharers) > 1 else None,
            "state": ending if stayed else "left",
            "daily": table.purpose == "daily",
            "set": game.rules.set,
            "total": game.totals[number],
            "won": stayed and not table.ended_early and number in game.winners,
            "rivals": [
                Rival(other.name, other.bot, game.totals[each]) for each, other in enumerate(last) if each != number
            ],
            "rounds": [
                OwnRound(
                    number=place,
                    seat=number,
                    points=result.scores[number],
                    others=sum(result.scores) - result.scores[number],
                    went_out=result.out == number,
                    helped=number in lineup.hinted | lineup.took_back,
                )
                for place, lineup, result in dealt
                if number not in lineup.stood_in_for
            ],
            "hints": any(number in lineup.hinted for _, lineup, _ in dealt),
            "take_backs": any(number in lineup.took_back for _, lineup, _ in dealt),
            "stood_in": any(number in lineup.stood_in_for for _, lineup, _ in dealt),
        }
    )
