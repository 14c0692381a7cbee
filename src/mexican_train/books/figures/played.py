"""One game in a book. What the figures need of it is worked out once, since a book can have thousands."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property, lru_cache
from itertools import groupby, permutations
from typing import NamedTuple

from mexican_train.engine.rules import MAX_PLAYERS, MIN_PLAYERS, ROUND_OPTIONS, Rules
from mexican_train.sheets.sheets import Credits, Sheet


class Share(NamedTuple):
    """One member's part in a game."""

    name: str
    won: bool
    #: Both are 0 if only the game's totals are known.
    points: int
    rounds: int
    heaviest: int
    #: The most rounds in a row that they went out.
    run_out: int


@lru_cache(256)
def _kind(rules: Rules) -> Rules:
    return Rules(rules.preset, **{name: getattr(rules, name) for name in ROUND_OPTIONS}).in_effect()


@dataclass(frozen=True, eq=False)
class Played:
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
    #: Those of them whose name stands for a member who is in the game already, with that member.
    doubles: Mapping[int, str] = field(default_factory=dict)
    started: float = 0.0
    #: The names as the game's own log has them.
    written: tuple[str, ...] = ()

    @cached_property
    def kind(self) -> Rules:
        """The rules that bear on the points of a round, the size of the deal among them."""
        return _kind(self.rules)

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
        return [player for player in self.contestants if player in self.credits.left] if self.credits else []

    @cached_property
    def places(self) -> dict[int, int]:
        """Of the members who played to the end, and after them those who walked away."""
        places, winners, last = self.sheet.places(), self.winners, len(self.sheet.players) + 1
        stayed = {player: 0 if player in winners else place for player in self.members if (place := places[player])}
        return stayed | {player: last for player in self.leavers if player in self.members}

    @cached_property
    def counts(self) -> bool:
        """A game counts once it is over, if at least two people played a round and no score is missing."""
        return self.over and len(self.contestants) > 1 and self.sheet.complete

    @cached_property
    def winners(self) -> list[int]:
        return list(self.credits.winners) if self.credits and self.sheet.complete else self.sheet.winners()

    @cached_property
    def shares(self) -> list[Share]:
        sheet, shares = self.sheet, []
        runs = [(out, len(list(run))) for out, run in groupby(row.outcome for row in sheet.rounds)]
        for player in (player for player in self.contestants if player not in self.guests):
            scores = [] if sheet.totals_only else sheet.scores_of(player)
            run_out = max((length for out, length in runs if out == player), default=0)
            figures = (sum(scores), len(scores), max(scores, default=0), run_out)
            shares.append(Share(sheet.players[player], player in self.winners, *figures))
        return shares

    @cached_property
    def meetings(self) -> list[tuple[str, str, bool]]:
        """Whether one finished ahead of another, for those who both played to the end or of whom one walked away."""
        names, places, leavers = self.sheet.players, self.places, set(self.leavers)
        pairs = (pair for pair in permutations(places, 2) if not leavers.issuperset(pair))
        return [(names[one], names[other], places[one] < places[other]) for one, other in pairs]
