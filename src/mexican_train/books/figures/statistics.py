"""What a group's games add up to. Points are compared only between games of one kind."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import permutations
from typing import NamedTuple

from mexican_train.engine.rules import MAX_PLAYERS, MIN_PLAYERS, ROUND_OPTIONS, Rules
from mexican_train.sheets.sheets import Credits, Sheet


@dataclass(frozen=True, slots=True)
class Played:
    """One game in a book."""

    id: str
    online: bool
    day: date
    rules: Rules
    #: With each player under the name of the member that they are.
    sheet: Sheet
    bots: frozenset[int]
    over: bool
    #: None for a score pad.
    credits: Credits | None = None
    #: The people who are not known to be any one member. They are in no standings.
    guests: frozenset[int] = frozenset()

    @property
    def kind(self) -> Rules:
        """The rules that bear on the points of a round, the size of the deal among them."""
        return Rules(self.rules.preset, **{name: getattr(self.rules, name) for name in ROUND_OPTIONS}).in_effect()

    @property
    def rules_as_chosen(self) -> Rules:
        """For another game like it: a deal of the usual size follows the number of players again."""
        usual = replace(self.rules, hand=None)
        players = range(MIN_PLAYERS, min(len(self.sheet.players), MAX_PLAYERS) + 1)
        return usual if any(usual.hand_size(count) == self.rules.hand for count in players) else self.rules

    @property
    def people(self) -> list[int]:
        return [player for player in range(len(self.sheet.players)) if player not in self.bots]

    @property
    def members(self) -> list[int]:
        return [player for player in self.people if player not in self.guests]

    @property
    def contestants(self) -> list[int]:
        """The people who played a round."""
        return [player for player in self.people if self.sheet.scores_of(player)]

    @property
    def leavers(self) -> list[int]:
        """Those who walked away from a table. They have lost, whatever their total was."""
        return [player for player in self.contestants if self.credits and player in self.credits.left]

    @property
    def places(self) -> dict[int, int]:
        """Of the members who played to the end, and after them those who walked away."""
        places, winners, last = self.sheet.places(), self.winners, len(self.sheet.players) + 1
        stayed = {player: 0 if player in winners else place for player in self.members if (place := places[player])}
        return stayed | {player: last for player in self.leavers if player in self.members}

    @property
    def counts(self) -> bool:
        """A game counts once it is over, if at least two people played a round and no score is missing."""
        return self.over and len(self.contestants) > 1 and self.sheet.complete

    @property
    def winners(self) -> list[int]:
        return list(self.credits.winners) if self.credits and self.sheet.complete else self.sheet.winners()


class Record(NamedTuple):
    value: int
    name: str
    game: Played


class Overview(NamedTuple):
    """A book's figures for some of its games, with points from one kind of game."""

    kinds: list[Rules]
    kind: Rules | None
    counted: list[Played]
    ahead: Counter[tuple[str, str]]
    lowest: dict[int, Record]
    heaviest: Record | None
    run_out: Record | None


def overview(games: Sequence[Played], kind: int) -> Overview:
    """`kind` is a place in `kinds`; any other number gives the most played."""
    counted = [game for game in games if game.counts]
    with_rounds = [game for game in counted if not game.sheet.totals_only]
    played = kinds(with_rounds)
    chosen = played[kind] if 0 <= kind < len(played) else next(iter(played), None)
    alike = [game for game in with_rounds if game.kind == chosen]
    return Overview(
        kinds=played,
        kind=chosen,
        counted=counted,
        ahead=head_to_head(counted),
        lowest=lowest_totals(alike),
        heaviest=heaviest_round(alike),
        run_out=longest_run_out(alike),
    )


def kinds(games: Sequence[Played]) -> list[Rules]:
    """The most played first."""
    return [kind for kind, _ in Counter(game.kind for game in games).most_common()]


def head_to_head(games: Sequence[Played]) -> Counter[tuple[str, str]]:
    """How often one finished ahead of another, in games that both played to the end or one walked away from."""
    ahead: Counter[tuple[str, str]] = Counter()
    for game in games:
        names, places = game.sheet.players, game.places
        for one, other in permutations(places, 2):
            if not {one, other} <= set(game.leavers):
                ahead[names[one], names[other]] += places[one] < places[other]
    return ahead


def lowest_totals(games: Sequence[Played]) -> dict[int, Record]:
    """For each length of game, longest first, among those who played every round. Give games of one kind."""
    found = defaultdict(list)
    for game in games:
        sheet = game.sheet
        for player in game.members:
            if len(scores := sheet.scores_of(player)) == len(sheet.rounds):
                found[len(scores)].append(Record(sum(scores), sheet.players[player], game))
    return {length: min(found[length], key=_first_of_equals) for length in sorted(found, reverse=True)}


def heaviest_round(games: Sequence[Played]) -> Record | None:
    found = (
        Record(score, game.sheet.players[player], game)
        for game in games
        for player in game.members
        for score in game.sheet.scores_of(player)
    )
    return min(found, key=lambda record: (-record.value, record.game.day), default=None)


def longest_run_out(games: Sequence[Played]) -> Record | None:
    """The most rounds in a row that one person went out."""
    best = None
    for game in sorted(games, key=lambda game: game.day):
        run, last = 0, None
        for row in game.sheet.rounds:
            run, last = run + 1 if row.outcome == last else 1, row.outcome
            if isinstance(last, int) and last in game.members and run > (best.value if best else 1):
                best = Record(run, game.sheet.players[last], game)
    return best


def _first_of_equals(record: Record) -> tuple[int, date]:
    return record.value, record.game.day
