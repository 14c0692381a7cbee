"""Events for a line of the bot protocol that has none, from what is certain in the rest of it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mexican_train.engine.events import Event
from mexican_train.engine.tiles import Tile, full_set

if TYPE_CHECKING:
    from mexican_train.engine.views import View


def inferred_events(view: View) -> tuple[Event, ...]:
    """The hub, every draw without its face, and the markers that showed."""
    return tuple(sorted([*_hub_and_draws(view), *_markers(view)], key=lambda event: event.after))


def _hub_and_draws(view: View) -> list[Event]:
    """The tiles that a hand has gained beyond its moves were drawn for the hub.

    A knock missed with the boneyard empty gains less than its penalty, so the seat that gained most gives the laps.
    """
    rules, players, first = view.rules, len(view.hand_sizes), (*view.moves, *view.legal)[:1]
    if not first:
        return []
    starter, dealt, set_aside = first[0].seat, rules.hand_size(players), rules.hub == "countdown"
    takes = {"draw": 1, "miss": rules.knock_penalty}
    gained = [size - dealt for size in view.hand_sizes]
    gained[starter] += not set_aside
    for move in view.moves:
        gained[move.seat] += (move.action == "play") - takes.get(move.action, 0)
    boneyard = len(full_set(rules.set)) - set_aside - dealt * players
    first_to_draw, draws = 0, min(max(gained) * players, boneyard)
    if rules.hub_draw == "in-turn":
        first_to_draw = len(view.used_hubs)
        draws = max((seat - first_to_draw) % players + 1 + (count - 1) * players for seat, count in enumerate(gained))
        # The starter drew last, even if a short penalty hides that draw.
        draws += (starter - first_to_draw + 1 - draws) % players if draws > 0 else 0
    events = [Event(0, "drew", (first_to_draw + draw) % players) for draw in range(min(draws, boneyard))]
    boneyard -= len(events)
    events.append(Event(0, "hub-laid", starter, Tile(view.hub, view.hub)))
    for after, move in enumerate(view.moves, 1):
        count = min(takes.get(move.action, 0), boneyard)
        events += [Event(after, "drew", move.seat)] * count
        boneyard -= count
    return events


def _markers(view: View) -> list[Event]:
    """A marker shows at a pass, when another player uses the train, or by being on now.

    Only its owner's move puts it on. So it is dated to the last move that could have, by when it was surely on.
    """
    events: list[Event] = []
    on: set[int] = set()
    last_chance: dict[int, int] = {}
    ends, doubles = [view.hub] * len(view.trains), [False] * len(view.trains)

    def shows(seat: int) -> None:
        if seat not in on and seat in last_chance:
            on.add(seat)
            events.append(Event(last_chance[seat], "marker-on", seat))

    for after, move in enumerate(view.moves, 1):
        seat, tile, train = move.seat, move.tile, move.train
        if move.action == "pass":
            last_chance[seat] = after
            shows(seat)
        if tile is None or train is None:
            continue
        if train == seat:
            events += [Event(after, "marker-off", seat)] * (seat in on)
            on.discard(seat)
            last_chance.pop(seat, None)
        else:
            if view.rules.marker == "own-train" and ends[seat] not in tile:
                last_chance[seat] = after
            if not (doubles[train] and view.rules.doubles_bind):  # An open double is covered, marked or not.
                shows(train)
        ends[train], doubles[train] = tile.other(ends[train]), tile.is_double
    for seat in sorted(view.markers):
        shows(seat)
    return events
