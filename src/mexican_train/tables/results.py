"""Each person's part in a table's game. Practice counts for nobody."""

from __future__ import annotations

from collections.abc import Sequence

from mexican_train import Game, Move
from mexican_train.bots.ladder import strongest
from mexican_train.logs.results import GameResult, OwnRound, Rival
from mexican_train.tables.entries import Seat
from mexican_train.tables.state import Table


def results_of(table: Table) -> list[tuple[Seat, GameResult]]:
    if table.game is None or table.mode.is_practice:
        return []
    people = {
        seat.key: (number, seat)
        for lineup in table.lineups[: table.rounds_scored]
        for number, seat in enumerate(lineup.seats)
        if seat.person
    }
    return [(seat, _result(table, table.game, number, seat)) for number, seat in people.values()]


def _level(seats: Sequence[Seat], own: int) -> str | None:
    return strongest(seat.bot for number, seat in enumerate(seats) if number != own)


def _never_stuck(moves: Sequence[Move], seat: int) -> bool:
    return not any(move.seat == seat and move.action in ("draw", "pass") for move in moves)


def _result(table: Table, game: Game, number: int, seat: Seat) -> GameResult:
    dealt = [
        (place + 1, lineup, result)
        for place, (lineup, result) in enumerate(zip(table.lineups, game.results, strict=False))
        if lineup.seats[number].holder == seat.holder
    ]
    stayed = table.seats[number].holder == seat.holder
    ending = "ended-early" if table.ended_early else "finished" if game.finished else "unfinished"
    return GameResult.model_validate(
        {
            "name": seat.name,
            "state": ending if stayed else "left",
            "day": table.opened.day,
            "device_log": table.opened.device_log,
            "set": game.rules.set,
            "total": game.totals[number],
            "won": stayed and not table.ended_early and number in game.winners,
            "rivals": [
                Rival(other.name, other.bot, game.totals[at], other.person)
                for at, other in enumerate(dealt[-1][1].seats)
                if at != number
            ],
            "rounds": [
                OwnRound(
                    number=place,
                    seat=number,
                    points=result.scores[number],
                    others=sum(result.scores) - result.scores[number],
                    went_out=result.out == number,
                    helped=number in lineup.hinted | lineup.took_back,
                    level=_level(lineup.seats, number),
                    one_run=result.out == number and _never_stuck(game.history[place - 1].moves, number),
                )
                for place, lineup, result in dealt
                if number not in lineup.stood_in_for
            ],
            "hints": any(number in lineup.hinted for _, lineup, _ in dealt),
            "take_backs": any(number in lineup.took_back for _, lineup, _ in dealt),
            "stood_in": any(number in lineup.stood_in_for for _, lineup, _ in dealt),
        }
    )
