"""From what was told to a view for the coach, and back after a move. The referee alone says what is legal."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

from mexican_train.coach.real_table.checks import check_form, check_position, fewest_untold
from mexican_train.coach.real_table.told import Next, Told, ToldTrain
from mexican_train.engine.legality import legal_in
from mexican_train.engine.moves import Move, train_name
from mexican_train.engine.rules import Rules, rules_for
from mexican_train.engine.sketches import Sketch
from mexican_train.engine.state import Deal, Round, Turn
from mexican_train.engine.tiles import Laid, Tile, full_set
from mexican_train.engine.transition import advance

#: In bots' games, about so many tiles have been drawn for each by which the hands have shrunk, and for each marker
#: when there is one rival. More rivals share that.
_DRAWS_A_TILE_SHED, _DRAWS_A_MARKER = 0.1, 10
#: The near number of a tile that stands for the untold part of a train.
_UNTOLD: Final = -1


def sketch_of(told: Told, rules: Rules) -> Sketch:
    """Raises a `Refusal`, which names the cause, for a position that cannot be."""
    sketch = unchecked_sketch(told, rules)
    check_position(sketch)
    return replace(sketch, legal=legal_in(_stand_in(told, sketch)))


def unchecked_sketch(told: Told, rules: Rules) -> Sketch:
    """With the counts that were not told filled in, and no legal moves."""
    check_form(told, rules)
    # The hub is told, so nothing is concluded from how it was found: it is as if all higher ones had been used.
    rules = rules_for(replace(rules, first_hub=None, rounds=rules.set + 1), told.players)
    *owned, _ = told.trains
    dealt = rules.hand_size(told.players)
    # A first turn leaves a train or a marker.
    waiting = [train.end is None and not train.marker for train in owned]
    waiting[0] |= told.so_far == "run"
    running = tuple(seat for seat, waits in enumerate(waiting) if waits and rules.opening == "run")
    doubles_bind = not running and (rules.doubles_bind or told.so_far == "double")
    sketch = Sketch(
        rules=rules,
        seat=0,
        hub=told.hub,
        used_hubs=tuple(range(told.hub + 1, rules.set + 1)),
        totals=(0,) * told.players,
        hand=tuple(map(Tile.parse, told.hand)),
        hand_sizes=(len(told.hand), *(dealt if train.held is None else train.held for train in owned[1:])),
        boneyard=told.boneyard or 0,
        trains=tuple(tuple(map(Laid.parse, train.tiles)) for train in told.trains),
        markers=frozenset(seat for seat, train in enumerate(owned) if train.marker),
        open_doubles=tuple(told.train_names[name] for name in told.open_doubles if doubles_bind),
        moves=(),
        legal=(),
        ends=tuple(train.end for train in told.trains),
        running=running,
        has_played=told.so_far == "double" or (told.so_far == "run" and bool(running)),
        has_drawn=told.drawn is not None,
    )
    return sketch if told.boneyard is not None else replace(sketch, boneyard=_likely_boneyard(sketch))


def _likely_boneyard(empty: Sketch) -> int:
    """From a sketch with none."""
    most, players = empty.untold - fewest_untold(empty), len(empty.hand_sizes)
    if any(end is not None for end in empty.ends):
        dealt = players * empty.rules.hand_size(players)
        drawn = _DRAWS_A_TILE_SHED * max(dealt - sum(empty.hand_sizes), 0)
        drawn += _DRAWS_A_MARKER * len(empty.markers) / (players - 1)
        most = min(most, len(full_set(empty.rules.set)) - dealt - round(drawn))
    return max(most, 0)


def _stand_in(told: Told, sketch: Sketch) -> Round:
    """A round in which the player has the same moves. A rival might hold any tile, so here each holds them all."""
    whole, players = full_set(sketch.rules.set), told.players
    trains = tuple(
        () if end is None else tiles or (Laid(_UNTOLD, end),)
        for end, tiles in zip(sketch.ends, sketch.trains, strict=True)
    )
    return Round(
        rules=sketch.rules,
        deal=Deal((), ()),
        hub=sketch.hub,
        starter=len(sketch.running) % players,
        hands=(sketch.hand, *(whole if size else () for size in sketch.hand_sizes[1:])),
        boneyard=whole[: sketch.boneyard],
        trains=trains,
        turn=Turn(0, sketch.has_played, Tile.parse(told.drawn) if told.drawn else None),
        runs_left=len(sketch.running),
        markers=sketch.markers,
        open_doubles=sketch.open_doubles,
    )


def after(told: Told, sketch: Sketch, move: Move) -> tuple[Told, Next]:
    """What is known once the move is made. The tile that a draw brings is for the player to tell."""
    if move.action == "draw":
        return told.model_copy(update={"boneyard": told.boneyard and told.boneyard - 1}), "go-on"
    round_ = advance(_stand_in(told, sketch), move)
    goes_on = round_.turn.seat == 0 and not round_.result and not round_.turn.knock_due
    trains = [
        ToldTrain(
            end=tiles[-1].far if tiles else None,
            tiles=[str(laid) for laid in tiles if laid.near != _UNTOLD],
            marker=seat in round_.markers,
            held=train.held,
        )
        for seat, (train, tiles) in enumerate(zip(told.trains, round_.trains, strict=True))
    ]
    told = Told(
        hub=told.hub,
        hand=list(map(str, round_.hands[0])),
        trains=trains,
        open_doubles=list(map(train_name, _doubles_owed(round_, goes_on))),
        boneyard=told.boneyard,
        so_far="nothing" if not goes_on else "run" if round_.runs_left else "double",
    )
    return told, "go-on" if goes_on else "knock" if round_.turn.knock_due else "wait" if told.hand else "out"


def _doubles_owed(round_: Round, goes_on: bool) -> tuple[int, ...]:
    """A double that ends a run will be open by the player's next turn. One within their run is an ordinary tile."""
    if not (round_.runs_left and round_.rules.doubles_bind):
        return round_.open_doubles
    players = len(round_.hands)
    seats = ((round_.starter + step) % players for step in range(players))
    ended = (seat for seat in seats if round_.trains[seat] and (seat or not goes_on))
    return tuple(seat for seat in ended if round_.trains[seat][-1].tile.is_double)
