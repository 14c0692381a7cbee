"""From a shuffle to the first position of a round."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from mexican_train.engine.chance import Chance, shuffled
from mexican_train.engine.errors import InvalidRules
from mexican_train.engine.events import Event
from mexican_train.engine.rules import Rules
from mexican_train.engine.state import Deal, Result, Round, Turn
from mexican_train.engine.tiles import Tile, full_set

_MOST_TILES_NAMED = 5


def shuffle_deal(rules: Rules, players: int, used_hubs: Sequence[int], chance: Chance) -> Deal:
    tiles = shuffled(_tiles_to_deal(rules, used_hubs), chance)
    size = rules.hand_size(players)
    hands = tuple(tuple(tiles[seat * size : (seat + 1) * size]) for seat in range(players))
    return Deal(hands, tuple(tiles[players * size :]))


def start_round(rules: Rules, players: int, earlier: Sequence[Result], deal: Deal) -> Round:
    """Check the deal, then find and lay the hub."""
    used_hubs = [result.hub for result in earlier]
    _check(rules, players, used_hubs, deal)
    hands = [list(hand) for hand in deal.hands]
    boneyard = list(deal.boneyard)
    draws: list[Event] = []
    if rules.hub == "countdown":
        hub, starter = _countdown_hub(rules, used_hubs), _countdown_starter(rules, players, earlier)
    else:
        wanted = hub_candidates(rules, used_hubs)
        while not (held := _doubles_held(hands, wanted)):
            in_turn = [(len(earlier) + len(draws)) % players]
            for seat in in_turn if rules.hub_draw == "in-turn" else range(min(players, len(boneyard))):
                hands[seat].append(boneyard.pop(0))
                draws.append(Event(0, "drew", seat, hands[seat][-1]))
        hub, starter = max(held)
        hands[starter].remove(Tile(hub, hub))
    return Round(
        rules=rules,
        deal=deal,
        hub=hub,
        starter=starter,
        hands=tuple(tuple(hand) for hand in hands),
        boneyard=tuple(boneyard),
        trains=((),) * (players + 1),
        turn=Turn(starter),
        runs_left=players if rules.opening == "run" else 0,
        events=(*draws, Event(0, "hub-laid", starter, Tile(hub, hub))),
    )


def hub_candidates(rules: Rules, used_hubs: Sequence[int]) -> set[int]:
    """The doubles that can become the next hub."""
    if rules.hub == "highest-held":
        return set(range(rules.top_hub + 1)) - set(used_hubs)
    return {_countdown_hub(rules, used_hubs)}


def _countdown_hub(rules: Rules, used_hubs: Sequence[int]) -> int:
    return rules.top_hub - len(used_hubs)


def _countdown_starter(rules: Rules, players: int, earlier: Sequence[Result]) -> int:
    if rules.starter == "rotate" or not earlier:
        return len(earlier) % players
    last = earlier[-1]
    return last.scores.index(min(last.scores)) if last.out is None else last.out


def _doubles_held(hands: list[list[Tile]], wanted: set[int]) -> list[tuple[int, int]]:
    return [
        (tile.high, seat) for seat, hand in enumerate(hands) for tile in hand if tile.is_double and tile.high in wanted
    ]


def _tiles_to_deal(rules: Rules, used_hubs: Sequence[int]) -> list[Tile]:
    tiles = list(full_set(rules.set))
    if rules.hub == "countdown":
        hub = _countdown_hub(rules, used_hubs)
        tiles.remove(Tile(hub, hub))
    return tiles


def _check(rules: Rules, players: int, used_hubs: Sequence[int], deal: Deal) -> None:
    if len(deal.hands) != players:
        raise InvalidRules("hand-count", found=len(deal.hands), players=players)
    found = Counter(deal.boneyard)
    for hand in deal.hands:
        found.update(hand)
    expected, whole = set(_tiles_to_deal(rules, used_hubs)), set(full_set(rules.set))
    faults = {
        "missing": expected - found.keys(),
        "more than once": {tile for tile, count in found.items() if count > 1},
        "not in the set": found.keys() - whole,
        "dealt although it is the hub that is set aside": found.keys() & (whole - expected),
    }
    if any(faults.values()):
        listed = "; ".join(f"{_name(tiles)} {fault}" for fault, tiles in faults.items() if tiles)
        raise InvalidRules("not-one-set", set=rules.set, faults=listed)
    size = rules.hand_size(players)
    for seat, hand in enumerate(deal.hands):
        if len(hand) != size:
            raise InvalidRules("dealt-size", seat=seat, found=len(hand), hand=size)


def _name(tiles: set[Tile]) -> str:
    named = ", ".join(map(str, sorted(tiles, reverse=True)[:_MOST_TILES_NAMED]))
    more = len(tiles) - _MOST_TILES_NAMED
    return f"{named} and {more} more" if more > 0 else named
