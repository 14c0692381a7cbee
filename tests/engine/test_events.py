"""Each kind of event in a worked position, and events on the line protocol."""

import json
from typing import get_args

import pytest

from mexican_train import MEXICAN, Deal, Event, Rules, Tile, Unreadable, View, deal, new_game, view
from mexican_train.engine.events import FIELDS, EventKind, draws_for_hub
from mexican_train.engine.tiles import full_set
from tests.engine.positions import FIVES, after, position, tiles


def caused(game, *moves):
    """The events of the last move, each as its values on the line."""
    round_ = after(game, *moves).round
    latest = [event.to_json() for event in round_.events if event.after == len(round_.moves)]
    return [" ".join(map(str, list(event.values())[1:])) for event in latest]


def dealt(*hands, top="", **options):
    hands, top = tuple(map(tiles, hands)), tiles(top)
    placed = {*top, *(tile for hand in hands for tile in hand), *[Tile(6, 6)] * (options.get("hub") == "countdown")}
    game = new_game(["P"] * len(hands), Rules(set=6, hand=len(hands[0]), open_play="at-once", **options))
    return deal(game, Deal(hands, (*top, *(tile for tile in full_set(6) if tile not in placed))))


def test_the_hub_is_laid_after_whole_laps_of_draws():
    game = dealt("1-0 2-0", "3-0 4-0", top="5-0 6-0 4-4 2-1")
    assert caused(game) == ["drew 0 5-0", "drew 1 6-0", "drew 0 4-4", "drew 1 2-1", "hub-laid 0 4-4"]
    assert draws_for_hub(game.round.events) == 2


def test_a_hub_that_was_set_aside_names_the_starter():
    assert caused(dealt("1-0 2-0", "3-0 4-0", hub="countdown")) == ["hub-laid 0 6-6"]


def test_only_the_drawer_sees_the_tile():
    game = after(position("1-0 2-0", "3-0 4-0", boneyard="5-0"), "0 draw")
    assert view(game, 0).events == (Event(1, "drew", 0, Tile(5, 0)),)
    assert view(game, 1).events == (Event(1, "drew", 0),)
    assert view(game, None).events == (Event(1, "drew", 0),)


@pytest.mark.parametrize(("boneyard", "drawn"), [("5-0 5-1 5-2", ["5-0", "5-1"]), ("5-0", ["5-0"]), ("", [])])
def test_a_missed_knock_draws_as_far_as_the_boneyard_lasts(boneyard, drawn):
    game = position("6-1 2-0", "6-3 4-0", boneyard=boneyard, knock_penalty=2)
    assert caused(game, "0 play 6-1 0") == ["knock-due 0"]
    assert caused(game, "0 play 6-1 0", "0 miss") == [f"drew 0 {tile}" for tile in drawn]


@pytest.mark.parametrize(("markers", "events"), [([], ["marker-on 0"]), ([0], [])])
def test_a_pass_puts_on_a_marker_that_is_off(markers, events):
    assert caused(position("1-0 2-0", "6-3 4-0", markers=markers), "0 pass") == events


@pytest.mark.parametrize(("hand", "events"), [("6-1 2-0 3-0", ["marker-on 0"]), ("6-1 2-0 5-0", [])])
def test_a_play_elsewhere_puts_the_marker_on_if_nothing_fits_at_home(hand, events):
    assert caused(position(hand, "6-3 4-0", trains={0: "6-5"}), "0 play 6-1 M") == events


@pytest.mark.parametrize(("markers", "events"), [([0], ["marker-off 0"]), ([], [])])
def test_a_play_at_home_takes_off_a_marker_that_is_on(markers, events):
    assert caused(position("6-1 2-0 3-0", "6-3 4-0", markers=markers), "0 play 6-1 0") == events


def test_a_double_is_opened_and_covered():
    game = position("5-5 5-1 2-0 3-0", "6-3 4-0", trains={0: "6-5"})
    assert caused(game, "0 play 5-5 0") == ["double-open 5-5 0"]
    assert caused(game, "0 play 5-5 0", "0 play 5-1 0") == ["double-covered 5-5 0"]


def test_a_double_can_be_dead_when_it_is_laid():
    game = position("5-5 2-0 3-0", "6-3 4-0", trains={0: FIVES, MEXICAN: "6-0 0-5"})
    assert caused(game, "0 play 5-5 0") == ["double-dead 5-5 0"]


def test_an_open_double_dies_when_its_last_cover_goes_elsewhere():
    game = position("5-5 5-0 2-0 3-0", "6-3 4-0", trains={0: FIVES, MEXICAN: "6-0"}, after_double="anywhere")
    assert caused(game, "0 play 5-5 0", "0 play 0-5 M") == ["double-dead 5-5 0"]


def test_a_double_that_does_not_bind_is_released_when_the_turn_ends():
    game = position("5-5 2-0 3-0", "6-3 4-0", trains={0: "6-5"}, doubles_bind=False)
    assert caused(game, "0 play 5-5 0", "0 pass") == ["marker-on 0", "double-released 5-5 0"]


def test_the_end_of_a_round_names_who_went_out_if_anybody_did():
    assert caused(position("6-1", "6-3 4-0"), "0 play 6-1 0") == ["round-over 0"]
    assert caused(position("1-0 2-0", "3-0 4-0"), "0 pass") == ["marker-on 0", "round-over"]


def test_every_kind_has_its_fields_declared():
    assert tuple(FIELDS) == get_args(EventKind)


#: Seat 0 draws for the hub and starts. Its second play, with no 5 in its hand, puts its marker on.
GAME = after(
    dealt("6-5 6-1 2-0 3-0", "6-2 2-1 4-0 4-3", top="6-6 3-1"),
    *("0 play 6-5 0", "1 play 6-2 1", "0 play 6-1 M"),
)
LINE = view(GAME, 1).to_json()


def test_a_line_without_events_is_refused():
    assert View.parse(json.dumps(LINE)) == view(GAME, 1)
    with pytest.raises(Unreadable, match='the key "events" is missing'):
        View.parse(json.dumps({key: value for key, value in LINE.items() if key != "events"}))


@pytest.mark.parametrize(
    ("event", "says"),
    [
        (7, "expected an object"),
        ({"after": 3}, '"kind" is missing'),
        ({"after": 3, "kind": "sneezed"}, 'kind: expected one of drew, .* found "sneezed"'),
        ({"kind": "drew", "seat": 0}, '"after" is missing'),
        ({"after": 3, "kind": "drew"}, '"seat" is missing'),
        ({"after": 3, "kind": "drew", "seat": "0"}, "seat: expected a whole number"),
        ({"after": 3, "kind": "drew", "seat": 2}, "does not agree"),
        ({"after": 3, "kind": "drew", "seat": -1}, "does not agree"),
        ({"after": 3, "kind": "drew", "seat": 1, "tile": "7-1"}, "does not agree"),
        ({"after": 3, "kind": "drew", "seat": 1, "tile": "six"}, "is not a tile"),
        ({"after": 3, "kind": "double-open", "tile": "5-5", "train": "2"}, "train does not agree"),
        ({"after": 2, "kind": "drew", "seat": 1}, "does not agree"),
        ({"after": 4, "kind": "drew", "seat": 1}, "does not agree"),
    ],
)
def test_a_malformed_event_is_refused(event, says):
    with pytest.raises(Unreadable, match=f"^events.*{says}"):
        View.parse(json.dumps(LINE | {"events": [*LINE["events"], event]}))
