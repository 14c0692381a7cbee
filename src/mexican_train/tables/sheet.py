"""A table's score sheet. A seat can change hands, so each round goes to whoever was dealt it."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import chain, count

from mexican_train import Game
from mexican_train.logs.summaries import Scores
from mexican_train.refusals import Refusal
from mexican_train.sheets.sheets import ABSENT, Credits, Row, Score, Sheet
from mexican_train.tables.entries import Seat
from mexican_train.tables.state import Lineup, Table


@dataclass(slots=True)
class _Player:
    """A column of the sheet."""

    seat: Seat
    #: The number of their seat in each round that they were dealt, by the round's place from 0.
    rounds: dict[int, int] = field(default_factory=dict)


def scores_of(table: Table) -> Scores:
    """Whoever takes over a seat gets its points so far as a starting score, so the totals are the table's."""
    game = table.game
    if game is None:
        raise Refusal("not-started")
    lineups = table.lineups[: max(table.rounds_scored, 1)] if table.phase == "over" else table.lineups
    players = _players(lineups or (Lineup(table.seats),))
    rows = tuple(_row(game, place, players) for place in range(len(game.results)))
    starts = tuple(_start(game, player) for player in players)
    sheet = Sheet(_distinct_names(players), rows, starts, game.rules.tie_break)
    last, holders = len(rows) - 1, {seat.holder for seat in table.seats}
    left = tuple(
        column for column, player in enumerate(players) if not player.seat.bot and player.seat.holder not in holders
    )
    credits = Credits(
        winners=tuple(
            column
            for column, player in enumerate(players)
            if player.rounds.get(last) in game.leaders and column not in left
        ),
        left=left,
        stood_in_for=tuple(
            column
            for column, player in enumerate(players)
            if any(seat in lineups[place].stood_in_for for place, seat in player.rounds.items() if place <= last)
        ),
    )
    bots = [column for column, player in enumerate(players) if player.seat.bot]
    return Scores(started=table.opened_at, rules=game.rules.to_json(), sheet=sheet, bots=bots, credits=credits)


def _players(lineups: tuple[Lineup, ...]) -> list[_Player]:
    """By seat, and within a seat in the order that they held it."""
    players: list[_Player] = []
    for place, lineup in enumerate(lineups):
        holders = {seat.holder for seat in lineup.seats}
        for number, seat in enumerate(lineup.seats):
            stayed = (player for player in players if player.seat.holder == seat.holder)
            gone = (player for player in players if player.seat.holder not in holders)
            came_back = (player for player in gone if _is_one_person(player.seat, seat))
            if (player := next(chain(stayed, came_back), None)) is None:
                players.append(player := _Player(seat))
            player.seat, player.rounds[place] = seat, number
    return sorted(players, key=lambda player: min(player.rounds.items())[1])


def _is_one_person(one: Seat, other: Seat) -> bool:
    """By name, as a sheet knows people."""
    return not (one.bot or other.bot) and one.name.casefold() == other.name.casefold()


def _row(game: Game, place: int, players: list[_Player]) -> Row:
    result, seats = game.history[place].result, [player.rounds.get(place) for player in players]
    scores: tuple[Score, ...] = tuple(ABSENT if seat is None else result.scores[seat] for seat in seats)
    return Row(result.hub, scores, "blocked" if result.out is None else seats.index(result.out))


def _start(game: Game, player: _Player) -> int:
    """The points that their latest seat got in rounds that they did not play there."""
    last, seat = max(player.rounds.items())
    results = list(enumerate(game.results[: last + 1]))
    own = sum(result.scores[player.rounds[place]] for place, result in results if place in player.rounds)
    return sum(result.scores[seat] for _, result in results) - own


def _distinct_names(players: list[_Player]) -> tuple[str, ...]:
    """A name is free again once its bearer has gone. Whoever had it last keeps it, and people come before bots."""
    names: dict[int, str] = {}
    for column in sorted(
        range(len(players)), key=lambda column: (bool(players[column].seat.bot), -max(players[column].rounds))
    ):
        name, taken = players[column].seat.name, {other.casefold() for other in names.values()}
        numbered = (name if number == 1 else f"{name} ({number})" for number in count(1))
        names[column] = next(free for free in numbered if free.casefold() not in taken)
    return tuple(names[column] for column in range(len(players)))
