"""What a table is for, and the few ways in which that changes it."""

from collections.abc import Callable
from typing import NamedTuple

from mexican_train import Deal, Move
from mexican_train.coach import lesson
from mexican_train.tables.entries import Purpose


class Guide(NamedTuple):
    text: str
    #: The one move that may be made. None once the script has ended.
    move: Move | None


def _lesson_guide(deal: Deal, made: int) -> Guide | None:
    if deal != lesson.DEAL:  # A lesson on an earlier script's deal is played freely.
        return None
    step = lesson.STEPS[made] if made < len(lesson.STEPS) else None
    return Guide(step.text, step.move) if step else Guide(lesson.ENDING, None)


class Mode(NamedTuple):
    #: It counts for nobody, and waits for nobody.
    is_practice: bool = False
    #: People are called to it, and a latecomer of the last round can sit in its rematch.
    is_with_others: bool = False
    #: It is played alone and to the end, on the same terms as everybody else's.
    is_fixed: bool = False
    #: A short game can be played on to the full one.
    can_be_lengthened: bool = False
    #: From the deal and the number of moves made.
    guide: Callable[[Deal, int], Guide | None] = lambda _deal, _made: None


MODES: dict[Purpose, Mode] = {
    "game": Mode(is_with_others=True, can_be_lengthened=True),
    "lesson": Mode(is_practice=True, guide=_lesson_guide),
    # It starts in the middle of a reviewed round.
    "retry": Mode(is_practice=True),
    "daily": Mode(is_fixed=True),
}
