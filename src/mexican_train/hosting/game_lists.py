"""One person's list of games. It is read from summaries, so its cost does not grow with the games' length."""

import asyncio
import math
import time
from collections.abc import Sequence
from typing import get_args

from mexican_train.logs.ids import digits_of
from mexican_train.logs.person import Person
from mexican_train.logs.summaries import UNFINISHED, GameList, GameSummary, Listed, Phase, TableFacts
from mexican_train.refusals import Refusal
from mexican_train.store import Listing, Store

_MOST_FINISHED, _MOST_REMOVED, _MOST_FOR_A_NAME, _MOST_TO_REVIEW = 10, 20, 20, 30


def listed(listings: Sequence[Listing]) -> list[Listed]:
    return [Listed(row.id, row.kind, row.updated, GameSummary.model_validate_json(row.summary)) for row in listings]


class GameLists:
    def __init__(self, store: Store) -> None:
        self._listings = store.listings

    async def _own(
        self, person: Person, phases: Sequence[str], most: int | None = None, *, removed_too: bool = False
    ) -> list[Listed]:
        found = await self._listings.of(person.ids, person.borrowed, phases, most, removed_too=removed_too)
        return [game for game in await asyncio.to_thread(listed, found) if _is_for(person, game)]

    async def of(self, person: Person) -> GameList:
        removed = [
            game for game in listed(await self._listings.removed_by(person.ids, _MOST_REMOVED)) if _is_for(person, game)
        ]
        return GameList(
            await self._own(person, UNFINISHED), await self._own(person, ("over",), _MOST_FINISHED), removed
        )

    async def to_review(self, person: Person) -> list[Listed]:
        """Of the latest games, those at a table that have a finished round. Practice is left out."""
        return [
            game
            for game in await self._own(person, ("playing", "between-rounds", "over"), _MOST_TO_REVIEW)
            if (facts := game.summary.table) and not facts.is_practice and game.summary.has_a_finished_round
        ]

    async def waiting_for(self, person: Person) -> list[str]:
        """Those whose turn runs out first come first, and then the latest."""
        games = (game for game in await self._own(person, UNFINISHED) if game.summary.waits_for(person))
        return [
            game.id
            for game in sorted(games, key=lambda game: (game.summary.table and game.summary.table.deadline) or math.inf)
        ]

    async def unseen_endings(self, person: Person, finished: Sequence[Listed]) -> list[str]:
        """Of the finished games on this person's list, those with other people whose end they have not seen."""
        ended = [(game, facts) for game in finished if (facts := game.summary.table) and facts.ended_at]
        seen = await self._listings.seen([game.id for game, _ in ended]) if ended else {}

        def is_unseen(game: Listed, facts: TableFacts) -> bool:
            owners = [owner for seat in game.summary.seats_of(person) for owner in facts.seats[seat].owners]
            return bool(owners) and max(seen.get((game.id, owner), 0) for owner in owners) < (facts.ended_at or 0)

        return [game.id for game, facts in ended if is_unseen(game, facts)]

    async def slow_games(self, person: Person) -> dict[str, float]:
        """The unfinished ones in which this person has a seat, each with the end of their latest holiday, or 0."""
        return {
            game.id: facts.paused_until[seats[0]] if facts.paused_until else 0.0
            for game in await self._own(person, UNFINISHED, removed_too=True)
            if (facts := game.summary.table) and facts.slow and (seats := game.summary.seats_of(person))
        }

    async def latest_name(self, person: Person) -> str:
        """For somebody who has not chosen one."""
        for game in await self._own(person, get_args(Phase), _MOST_FOR_A_NAME, removed_too=True):
            for name, seat in zip(
                game.summary.names, game.summary.table.seats if game.summary.table else (), strict=False
            ):
                if not person.ids.isdisjoint(seat.owners[:1]):
                    return name
        return ""

    async def require_no_shared_table(self, one: Person, other: Person) -> None:
        """One person in two seats could look at both hands."""
        for game in await self._own(one, UNFINISHED, removed_too=True):
            own, theirs = set(game.summary.seats_of(one)), set(game.summary.seats_of(other))
            if own - theirs and theirs - own:
                raise Refusal("same-table")

    async def with_code(self, typed: str) -> Listing:
        """The table or pad that has this short code. A code ends with its game."""
        found = await self._listings.with_code(digits_of(typed))
        if found is None or found.phase not in UNFINISHED:
            raise Refusal("no-such-code")
        return found

    async def remove(self, person: Person, game_id: str) -> None:
        """From this person's list alone. The game, the seat and any record book are as they were."""
        await self._listings.set_removed(person.ids, person.borrowed, game_id, time.time())

    async def put_back(self, person: Person, game_id: str) -> None:
        await self._listings.set_removed(person.ids, person.borrowed, game_id, None)


def _is_for(person: Person, game: Listed) -> bool:
    """A table is also listed for somebody who can dispute a seat. A damaged one's summary may not say whose it is."""
    facts = game.summary.table
    return (
        not (facts and facts.seats)
        or bool(game.summary.seats_of(person))
        or not person.ids.isdisjoint(facts.moved_from)
    )
