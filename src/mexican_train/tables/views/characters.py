"""What the bots' characters say to somebody who plays against bots alone."""

from __future__ import annotations

from collections.abc import Callable, Container
from typing import NamedTuple

from mexican_train.bots.ladder import CHARACTERS
from mexican_train.phrases import N_, Phrase
from mexican_train.tables.ladder import level_earned, level_played
from mexican_train.tables.state import Table
from mexican_train.tables.views.models import Remark


class Lines(NamedTuple):
    greeting: str
    winning: str
    losing: str


LINES = {
    "random": Lines(N_("I like the ones with dots!"), N_("Did I win? How did I do that?"), N_("That was fun! Again!")),
    "gentle": Lines(N_("No hurry. Shall we play?"), N_("Oh my, what luck I had."), N_("Lovely playing, my dear.")),
    "greedy": Lines(N_("Big tiles first, I always say."), N_("Clink, clank, all done!"), N_("Back to the workshop.")),
    "steady": Lines(N_("Race you to the last tile!"), N_("First into the station!"), N_("Phew, you are quick!")),
    "planner": Lines(N_("I have a plan. Do you?"), N_("Right on schedule."), N_("That was not in my plan.")),
    "tricky": Lines(N_("Do sit down. I have a trick or two."), N_("One does one’s best."), N_("How very well played.")),
    "strong": Lines(N_("Few get past me."), N_("I counted on that."), N_("I take my hat off to you.")),
    "expert": Lines(N_("I have been expecting you."), N_("Just as I rehearsed it."), N_("Bravo! A masterpiece.")),
}


def remark(table: Table, worded: Callable[[Phrase], str]) -> Remark | None:
    """The strongest bot's, when it or the person has won the round that has just ended, or the game."""
    if table.game is None or table.phase == "playing" or table.ended_early or not table.game.results:
        return None
    if (level := level_played(table)) is None:
        return None
    scores = table.game.results[-1].scores
    best = table.game.winners or [seat for seat, score in enumerate(scores) if score == min(scores)]
    has_lost = table.people[0] in best
    speakers = (seat for at, seat in enumerate(table.seats) if seat.bot == level and (has_lost or at in best))
    if (speaker := next(speakers, None)) is None:
        return None
    line = LINES[level].losing if has_lost else LINES[level].winning
    return Remark(bot=level, name=speaker.name, says=worded(Phrase(line)))


def challenger(table: Table, worded: Callable[[Phrase], str], levels: Container[str]) -> Remark | None:
    if (level := level_earned(table)) is None or level not in levels:
        return None
    return Remark(bot=level, name=CHARACTERS[level], says=worded(Phrase(LINES[level].greeting)))
