"""The legal moves of a view, best first, each with its cost and its reasons."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from mexican_train.bots.kernel.mode import is_compiled
from mexican_train.bots.planner import Planner
from mexican_train.coach.tips import TIPS
from mexican_train.engine.moves import Move
from mexican_train.engine.views import View
from mexican_train.phrases import N_, Phrase
from mexican_train.planner import Plan, best_train

if TYPE_CHECKING:
    from mexican_train.bots.kernel.position import Position

#: About a third of a second.
EFFORT: Final = 2.2e7
_SEED = 1


class Advice(NamedTuple):
    move: Move
    #: Points a round lost against the best move, and half the 95% interval of that.
    cost: float
    error: float
    why: list[Phrase]

    def to_json(self) -> dict[str, Any]:
        return {"move": str(self.move), "cost": self.cost, "error": self.error, "why": " ".join(map(str, self.why))}


def plan_of(view: View) -> Plan:
    """The train that the reasons speak of. "Arrange for me" lays out the same one."""
    return best_train(view.hand, view.end(view.seat or 0))


def hint(share: float, view: View, names: Sequence[str]) -> list[Advice]:
    """`share` scales the budget. Where the kernel is not compiled, this is `network_hint`.

    Importing this module does not load the kernel; calling this does.
    """
    if not is_compiled():
        return network_hint(view, names)
    from mexican_train.bots.kernel.playouts import Playouts
    from mexican_train.coach.reasons import reasons_for
    from mexican_train.coach.weighing import Weighing, likeliest_first

    playouts = Playouts(view, _SEED)
    moves = likeliest_first(playouts)
    weighing = Weighing(playouts, moves, EFFORT * share)
    advice = []
    for move in sorted(moves, key=lambda move: move != weighing.best):
        cost, error = weighing.cost(move, weighing.best)
        advice.append(Advice(move, round(max(cost, 0.0), 1), round(error, 1), reasons_for(move, playouts, names)))
    advice.sort(key=lambda option: option.cost)
    _judge_tips(playouts, advice)
    return advice


def network_hint(view: View, names: Sequence[str]) -> list[Advice]:
    """From `strong`'s network alone, so it needs no Numba. The first move is `strong`'s, and every `error` is 0."""
    from mexican_train.bots.kernel.deductions import Deductions
    from mexican_train.bots.kernel.position import UNSCORED, ImpossibleView
    from mexican_train.coach.reasons import reasons_for

    try:
        known = Deductions(view)
    except ImpossibleView:
        known = None
    scores = known.scores if known and known.scores else {Planner().choose(view): 0.0}
    top = max(scores.values())
    scale = view.rules.set / 12  # The scores are in the points of double-12.
    scores = scores | {move: top - UNSCORED for move in view.legal if move not in scores}
    advice = [
        Advice(move, round((top - scores[move]) * scale, 1), 0.0, reasons_for(move, known or view, names))
        for move in sorted(scores, key=lambda move: -scores[move])
    ]
    if known:
        _judge_tips(known, advice)
    return advice


def _judge_tips(position: Position, advice: list[Advice]) -> None:
    for tip, advised in zip(TIPS, position.advised(), strict=True):
        if 0 < len(advised) < len(position.scores):
            _judge_tip(Phrase(tip.text), next(option for option in advice if option.move in advised), advice[0])


def _judge_tip(tip: Phrase, follower: Advice, best: Advice) -> None:
    """`follower` is the best move that follows the tip. Of one that is too close to call, nothing is said."""
    if follower is best:
        best.why.append(Phrase(N_("A tip that applies here: “{tip}”"), tip=tip))
    elif follower.cost > max(follower.error, 1):
        follower.why.append(Phrase(N_("A tip that is wrong here: “{tip}”"), tip=tip))
