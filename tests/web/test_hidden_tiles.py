"""No socket or page ever gets a tile that its reader may not see."""

import json
import random
import re
from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from mexican_train import Rules, Tile, apply, deal, new_game, read_record
from mexican_train.logs.person import Person
from mexican_train.tables.commands.play import entries_of
from mexican_train.tables.state import Table
from mexican_train.tables.timers import Presence, Timing
from mexican_train.tables.views.models import TableView
from mexican_train.tables.views.table import Wording
from mexican_train.tables.views.texts import ViewTexts
from tests.support.person import play_out
from tests.support.seeding import find_position, pending_change, seated

PAGES = ("", "/screen", "/rules", "/seat", "/setup", "/record.json")

VIEW = TypeAdapter(TableView)


def tiles_in(text):
    return {Tile(int(a), int(b)) for a, b in re.findall(r"(?<![\w.-])(\d\d?)-(\d\d?)(?![\w.-])", text)}


def allowed_tiles(game, number, moves, seat):
    """What a seat may know of round `number` after so many moves: the table, and its own hand."""
    past = game.history[number - 1]
    now = deal(replace(game, history=game.history[: number - 1], round=None), past.deal)
    for move in past.moves[:moves]:
        now = apply(now, move)
    hands = now.round.hands if now.round.result else [] if seat is None else [now.round.hands[seat]]
    hub = Tile(now.round.hub, now.round.hub)
    return {hub, *(laid.tile for train in now.round.trains for laid in train)}.union(*hands)


def test_the_bytes_on_every_socket_of_a_whole_game_hold_no_hidden_tile(person):
    ada = person().host("Ada", set="9", rounds="2", bot="greedy")
    bo, watcher = person().connect(ada.table), person().connect(ada.table)
    screen = person(ada.secret).connect(ada.table, "?screen=true")
    bo.do("join", name="Bo")
    ada.do("start")
    play_out([ada, bo], "over")
    game = read_record(ada.http.get(f"/t/{ada.table}/record.json").content)
    for reader, seat in ((ada, 0), (bo, 2), (watcher, None), (screen, None)):
        reader.sync()
        allowed, seen = set(), set()
        for text in reader.heard:
            if (message := json.loads(text)).get("round"):
                allowed = allowed_tiles(game, message["round_number"], len(message["round"]["moves"]), seat)
            assert tiles_in(text) <= allowed
            seen |= tiles_in(text)
        assert len(seen) > 25


def test_pages_and_downloads_are_the_same_whatever_was_dealt(seat):
    def pages(game):
        (ada,) = seat([game.turn], game)
        code = re.search(r"data-code>(.*?)<", ada.http.get(f"/t/{ada.table}").text)[1]
        texts = (ada.http.get(f"/t/{ada.table}{page}").text for page in PAGES)
        return [re.sub(r'src="data:[^"]+"', "", text).replace(ada.table, "").replace(code, "") for text in texts]

    one = find_position(lambda game: game.turn == 0 and len(game.round.moves) > 5)
    other = find_position(lambda game: game.turn == 0 and not game.history and game.round.deal != one.round.deal)
    assert pages(one) == pages(other)


def test_a_game_ended_in_mid_round_shows_no_hands(seat, person):
    ada, *_ = seat()
    ada.do("end")
    watcher = person().connect(ada.table)
    assert watcher.view["left"] == []
    assert watcher.hand == []
    assert len(watcher.http.get(f"/t/{ada.table}/record.json").json()["rounds"]) == len(watcher.view["results"])


@pytest.mark.parametrize("preset", ["highest-double", "classic", "long-opening"])
@pytest.mark.parametrize("moves", [1, 9, 20])
def test_a_view_does_not_change_when_the_hidden_tiles_are_shuffled(preset, moves):
    game = find_position(lambda game: not game.history and len(game.round.moves) == moves, rules=Rules(preset))
    round_, seat = game.round, game.turn
    first, _ = seated(game, [seat])
    person = Person.alone(first[2].seats[seat].person)

    def view_of(game):
        table = pending_change(Table("id"), [*first, *entries_of(game)], 0).table
        text = ViewTexts(table, Presence(), Timing()).text(person, False, Wording(str, lambda table: []), 0)
        shown = VIEW.validate_json(text, strict=True, extra="forbid")
        # Its random salt makes it differ between two tables with the very same deal.
        assert re.fullmatch("[0-9a-f]{64}", shown["round"].pop("seal"))
        return shown

    others = [tile for number, hand in enumerate(round_.hands) if number != seat for tile in hand]
    hidden, chance, compared = [*others, *round_.boneyard], random.Random(moves), 0
    seen = view_of(game)
    for _ in range(100):
        one, other = chance.sample(hidden, 2)
        swap = {one: other, other: one}
        hands = tuple(tuple(swap.get(tile, tile) for tile in hand) for hand in round_.deal.hands)
        boneyard = tuple(swap.get(tile, tile) for tile in round_.deal.boneyard)
        try:
            twin = deal(new_game(game.players, game.rules), replace(round_.deal, hands=hands, boneyard=boneyard))
            for move in round_.moves:
                twin = apply(twin, move)
        except ValueError:
            continue  # That swap would have changed what was played.
        if (twin.round.hub, twin.round.markers, twin.turn) == (round_.hub, round_.markers, seat):
            assert view_of(twin) == seen
            compared += 1
    assert compared > 10
