"""Why a move is good or bad, in facts that are true of the position and that the mover can see."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from mexican_train.coach.hints import plan_of
from mexican_train.engine.moves import MEXICAN, Move
from mexican_train.engine.tiles import Laid, Tile
from mexican_train.engine.transition import points
from mexican_train.engine.views import View
from mexican_train.phrases import N_, Phrase
from mexican_train.planner import best_train

if TYPE_CHECKING:
    from mexican_train.bots.kernel.deductions import Deductions

_MOST_REASONS, _NEARLY_OUT, _TILES_SHOWN = 3, 2, 3
_NO_TILE_LEFT = N_("Leaves you no tile for your own train.")
_CUTS = N_("Cuts your train from {before} tiles to {after}: {train}.")
_NO_COVER = N_("You have no tile to cover this double.")
_MARKER_STAYS = N_("Leaves your marker on.")
_MAY_FIT = N_("{name} has one tile, which may fit the {number}.")
_DRAWBACKS = (_NO_TILE_LEFT, _CUTS, _NO_COVER, _MARKER_STAYS, _MAY_FIT)
_NOT_A_PLAY = {
    "draw": N_("Takes a tile from the boneyard."),
    "pass": N_("Ends your turn with your marker on."),
    "knock": N_("A knock costs nothing."),
    "miss": N_("A missed knock makes you draw, if any tile is left."),
    "stop": N_("Keeps the rest of your run for later."),
}


def reasons_for(move: Move, known: Deductions | View, names: Sequence[str]) -> list[Phrase]:
    """The weightiest first. There is always one. A bare view gives none that rests on the round's history."""
    if move.tile is None or move.train is None:
        return [Phrase(_NOT_A_PLAY[move.action])]
    play = _Play(known, move.seat, move.tile, move.train, names)
    if not play.rest:
        return [Phrase(N_("It is your last tile."))]
    facts = [*play.double(), *play.own_train(), *islice(play.rivals(), 1), *play.marker(), *play.outlook()]
    return [*facts[:_MOST_REASONS], *play.weight()]


def leading_reason(reasons: Sequence[Phrase], *, in_favour: bool) -> Phrase:
    """The one that there is room for on the board. It never argues against the verdict if another will do."""
    reason = next((reason for reason in reasons if (reason.text not in _DRAWBACKS) == in_favour), reasons[0])
    if len(tiles := str(reason.params.get("train", "")).split()) <= _TILES_SHOWN:
        return reason
    return Phrase(reason.text, **reason.params | {"train": f"{' '.join(tiles[:_TILES_SHOWN])} …"})


class _Play:
    def __init__(self, known: Deductions | View, seat: int, tile: Tile, train: int, names: Sequence[str]) -> None:
        self._seat, self._tile, self._train, self._names = seat, tile, train, names
        self._view = known if isinstance(known, View) else known.view
        self._known = None if isinstance(known, View) else known
        self._far = tile.other(self._view.end(train))
        self._plan = plan_of(self._view)
        self.rest = [held for held in self._view.hand if held != tile]
        on_table = sum(laid.near != laid.far and self._far in laid for tiles in self._view.trains for laid in tiles)
        in_run = self._known.in_run if self._known else self._view.rules.opening == "run"
        self._opens = tile.is_double and on_table < self._view.rules.set and not in_run

    @property
    def _keeps_the_plan(self) -> bool:
        return self._train != self._seat and self._tile in self._plan.left

    def own_train(self) -> Iterator[Phrase]:
        """It names the tiles, since a hand can have several trains of one length."""
        before, own = self._plan.train, self._train == self._seat
        if self._keeps_the_plan or (own and before[0].tile == self._tile):
            if len(before) > 1:
                text = (
                    N_("Follows your train: {train}.") if own else N_("It is a spare. Your train stays whole: {train}.")
                )
                yield Phrase(text, train=_named(before))
            return
        end = self._view.end(self._seat)
        after = ((Laid(end, self._far),) if own else ()) + best_train(self.rest, self._far if own else end).train
        if not after:
            yield Phrase(_NO_TILE_LEFT)
        elif len(after) < len(before):
            yield Phrase(_CUTS, before=len(before), after=len(after), train=_named(after))
        else:
            yield Phrase(N_("Changes your train to one as long: {train}."), train=_named(after))

    def double(self) -> Iterator[Phrase]:
        covers = [tile for tile in self.rest if self._far in tile] if self._opens else []
        if covers:
            cover = max(covers, key=lambda tile: (tile in self._plan.left, tile))
            yield Phrase(
                N_("You can cover this double with {tile}, and so lay two tiles in one turn."), tile=str(cover)
            )
        elif self._opens:
            yield Phrase(_NO_COVER)

    def marker(self) -> Iterator[Phrase]:
        view, marked = self._view, self._seat in self._view.markers
        if marked and self._train == self._seat:
            yield Phrase(N_("Takes your marker off."))
        elif marked and any(move.train == self._seat for move in view.legal):
            yield Phrase(_MARKER_STAYS)

    def rivals(self) -> Iterator[Phrase]:
        view, far = self._view, self._far
        shared = self._opens or self._train == MEXICAN or (self._train != self._seat and self._train in view.markers)
        for rival in sorted(range(len(view.hand_sizes)), key=view.hand_sizes.__getitem__):
            size, name = view.hand_sizes[rival], self._names[rival]
            if rival == self._seat or not (rival == self._train or (shared and size <= _NEARLY_OUT)):
                continue
            if self._known and self._known.cannot_hold(rival, far):
                text = {1: N_("{name} has one tile and no {number}."), 2: N_("{name} has two tiles and no {number}.")}
                yield Phrase(text.get(size, N_("{name} has no {number} for this end.")), name=name, number=far)
            elif size == 1:
                yield Phrase(_MAY_FIT, name=name, number=far)

    def outlook(self) -> Iterator[Phrase]:
        """What the new end does for the spares, on a train that stays open to this seat."""
        fitting = [tile for tile in self._plan.left if tile != self._tile and self._far in tile]
        if self._train == MEXICAN and not self._opens and self._keeps_the_plan and fitting:
            yield Phrase(N_("Your spare {tile} then fits there too."), tile=str(fitting[0]))

    def weight(self) -> Iterator[Phrase]:
        weights = {move.tile: points(move.tile, self._view.rules) for move in self._view.legal if move.tile}
        own = weights[self._tile]
        if len(weights) > 1 and own == max(weights.values()) > min(weights.values()):
            yield Phrase(N_("Sheds {count} points, the most that you can."), count=own)
        else:
            yield Phrase(N_("Sheds one point.") if own == 1 else N_("Sheds {count} points."), count=own)


def _named(train: Sequence[Laid]) -> str:
    return " ".join(map(str, train))
