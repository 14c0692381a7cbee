"""What a group's games add up to. Points count in every game, unless the reader picks one kind."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from mexican_train.books.figures.played import Played
from mexican_train.engine.rules import Rules


class Record(NamedTuple):
    value: int
    name: str
    game: Played


class Overview(NamedTuple):
    #: The most played first.
    kinds: list[Rules]
    #: None for all of them.
    kind: Rules | None
    ahead: Counter[tuple[str, str]]
    #: For each length of game, longest first, among those who played every round.
    lowest: dict[int, Record]
    heaviest: Record | None
    run_out: Record | None


def overview(games: Sequence[Played], kind: int | None) -> Overview:
    """Give games that count, latest first. `kind` is a place in `kinds`. Of equal records, the first stands."""
    with_rounds = [game for game in games if not game.sheet.totals_only]
    kinds = [rules for rules, _ in Counter(game.kind for game in with_rounds).most_common()]
    chosen = kinds[kind] if kind is not None and 0 <= kind < len(kinds) else None
    lowest: dict[int, Record] = {}
    heaviest = run_out = None
    for game in (game for game in reversed(with_rounds) if chosen is None or game.kind == chosen):
        length = len(game.sheet.rounds)
        for name, _, points, rounds, most, run in game.shares:
            if rounds == length and (length not in lowest or points < lowest[length].value):
                lowest[length] = Record(points, name, game)
            if heaviest is None or most > heaviest.value:
                heaviest = Record(most, name, game)
            if run > (run_out.value if run_out else 1):
                run_out = Record(run, name, game)
    by_length = {length: lowest[length] for length in sorted(lowest, reverse=True)}
    return Overview(kinds, chosen, head_to_head(games), by_length, heaviest, run_out)


def head_to_head(games: Sequence[Played]) -> Counter[tuple[str, str]]:
    """How often one finished ahead of another. Two who have met have a count, though it may be 0."""
    ahead: Counter[tuple[str, str]] = Counter()
    for (one, other, is_ahead), times in Counter(chain.from_iterable(game.meetings for game in games)).items():
        ahead[one, other] += times * is_ahead
    return ahead
