"""What one game adds to a person's figures. It is worked out once, so that adding up thousands visits no round."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from mexican_train.bots.ladder import strongest
from mexican_train.logs.results import GameResult, OwnRound

Feat = Literal["one-run", "three-rounds", "three-wins", "unaided", "hundred-rounds"]
IN_A_ROW = 3

#: A level, the points of each round against it, latest first, their sum, the sum of their squares, and that of the
#: others' means.
Points = tuple[str | None, tuple[int, ...], int, int, float]
#: Another person's id if it is known, their name, and whether one finished ahead of them, and behind.
Meeting = tuple[str | None, str, bool, bool]


class Brief(NamedTuple):
    """Its parts are plain tuples, which the garbage collector leaves alone."""

    state: str
    #: It was played to its end, and not wholly by a stand-in.
    counts: bool
    won: bool
    set: int
    day: str | None
    device_log: str | None
    rounds: int
    outs: int
    #: The number of the last round, or 0; and of those without help, latest first.
    last_round: int
    unhelped: tuple[int, ...]
    #: The strongest bot that was dealt a round.
    level: str | None
    #: Those that one game can earn.
    feats: tuple[Feat, ...]
    points: tuple[Points, ...]
    best_lead: float
    #: None are in a game that does not count.
    meetings: tuple[Meeting, ...]


def brief_of(result: GameResult) -> Brief:
    rounds, levels = result.rounds[::-1], {own.level for own in result.rounds}
    counts, outs = result.state == "finished" and bool(rounds), {own.number for own in rounds if own.went_out}
    is_aided = result.hints or result.take_backs or result.stood_in
    done: dict[Feat, bool] = {
        "one-run": any(own.one_run for own in rounds),
        "three-rounds": any(outs.issuperset(range(first, first + IN_A_ROW)) for first in outs),
        "unaided": result.won and len(rounds) > result.set and not is_aided,
    }
    people = [rival for rival in result.rivals if rival.bot is None and counts]
    return Brief(
        state=result.state,
        counts=counts,
        won=result.won,
        set=result.set,
        day=result.day,
        device_log=result.device_log,
        rounds=len(rounds),
        outs=len(outs),
        last_round=rounds[0].number if rounds else 0,
        unhelped=tuple(own.number for own in rounds if not own.helped),
        level=strongest(levels),
        feats=tuple(feat for feat, is_done in done.items() if is_done),
        points=tuple(_points(level, rounds, result) for level in levels),
        best_lead=max((lead_in(own, result) for own in rounds), default=0),
        meetings=tuple(
            (rival.person, rival.name, result.total < rival.total, result.total > rival.total) for rival in people
        ),
    )


def lead_in(own: OwnRound, result: GameResult) -> float:
    """Points fewer than the others' mean."""
    return own.others / len(result.rivals) - own.points


def _points(level: str | None, rounds: Sequence[OwnRound], result: GameResult) -> Points:
    points = tuple(own.points for own in rounds if own.level == level)
    others = sum(own.others for own in rounds if own.level == level) / len(result.rivals)
    return level, points, sum(points), sum(point * point for point in points), others
