"""Records and views from outside: old ones open, and bad ones get a message that names the cause."""

import json
from pathlib import Path

import pytest

from mexican_train import Refusal, View, read_record, view, write_record
from mexican_train.engine.reading import MAX_BYTES
from mexican_train.engine.wording import ENGLISH, ILLEGAL_MOVES

DATA = (Path(__file__).parents[1] / "fixtures" / "record-1.json").read_bytes()
RECORD = json.loads(DATA)
FIRST = RECORD["rounds"][0]
VIEW = view(read_record(DATA), 0).to_json()


def changed(**keys):
    return json.dumps(RECORD | keys)


def with_rules(**options):
    return changed(rules=RECORD["rules"] | options)


def with_round(**keys):
    return changed(rounds=[FIRST | keys])


def refusal(read, data):
    with pytest.raises(Refusal) as caught:
        read(data)
    return caught.value


BAD_RECORDS = {
    "unknown-preset": (with_rules(preset="boxed"), 'rules: unknown preset "boxed"'),
    "unknown-option": (with_rules(jokers=2), 'rules: unknown option "jokers"'),
    "option-value": (with_rules(free_draw=1), "free_draw cannot be 1; choose from false, true"),
    "hand-size": (with_rules(hand=1), "at least 2, not 1"),
    "round-count": (with_rules(rounds=8), "from 1 to 7 with these hubs, not 8"),
    "first-hub": (with_rules(first_hub=7), "from 0 to 6 with this set, not 7"),
    "player-count": (changed(players=["Ada"]), "2 to 12 players, not 1"),
    "deal-too-big": (with_rules(hand=15), "need 30 tiles"),
    "game-over": (with_rules(rounds=1), "round 2: the game is over"),
    "round-unfinished": (changed(rounds=[FIRST | {"moves": []}, FIRST]), "round 2: the round before"),
    "hand-count": (changed(players=["Ada", "Bo", "Cy"]), "2 hands for 3 players"),
    "dealt-size": (with_rules(hand=6), "seat 0 was dealt 7 tiles"),
    "not-one-set": (with_round(boneyard=FIRST["boneyard"][1:]), f"{FIRST['boneyard'][0]} missing"),
    "bad-tile": (with_round(boneyard=["6:1"]), 'round 1, boneyard: "6:1" is not a tile'),
    "bad-move": (with_round(moves=["0 jump"]), 'round 1, move 1: "0 jump" is not a move'),
    "too-big": (DATA.ljust(MAX_BYTES + 1), "limit of 5 MB"),
    "empty": (b"\r\n", "is empty"),
    "not-text": (b'{"players": ["\xc5se"]}', "not UTF-8 text (byte 15)"),
    "cut-short": (DATA[:40], "cut short"),
    "not-json": (b'{"format":\n oops}', "line 2, column 2"),
    "too-deep": (b"[" * 200_000, "nested too deeply"),
    "long-number": (with_rules(hand=9 * 10**4299), "too long"),
    "repeated-key": (b'{"format": 1, "format": 2}', '"format" is given twice'),
    "missing-key": (changed(rounds=[{}]), 'round 1: the key "hands" is missing'),
    "wrong-type": (changed(players=[1, 2]), "players: expected text, found 1"),
    "unknown-format": (changed(format="mexican-train/2"), 'version "mexican-train/2"'),
}


@pytest.mark.parametrize("code", sorted(ENGLISH.keys() - ILLEGAL_MOVES.keys() - {"inconsistent"}))
def test_bad_record_names_the_cause(code):
    data, words = BAD_RECORDS[code]
    refused = refusal(read_record, data)
    assert refused.code == code
    assert words in str(refused)


def test_format_1_still_opens():
    game = read_record(DATA)
    assert game.players == ("Ada", "Åse")
    assert [(result.hub, result.out, result.scores) for result in game.results] == [
        (5, 0, (0, 35)),
        (6, 0, (0, 2)),
    ]
    assert game.turn is not None
    written = json.loads(write_record(game))
    assert written["rules"].items() >= (RECORD["rules"] | {"first_hub": 6}).items()
    assert written | {"rules": RECORD["rules"]} == RECORD


def test_a_record_for_players_leaves_out_the_unfinished_round():
    written = write_record(read_record(DATA), finished_only=True)
    assert json.loads(written)["rounds"] == RECORD["rounds"][:-1]


@pytest.mark.parametrize("escaped", [True, False])
def test_a_record_cut_at_any_byte_is_called_cut_short(escaped):
    record = RECORD | {"players": ['Å"\\', "🚂"], "note": [None, -12]}
    data = json.dumps(record, ensure_ascii=escaped).encode()
    assert {refusal(read_record, data[:size]).code for size in range(1, len(data))} == {"cut-short"}


@pytest.mark.parametrize(("extra", "words"), [("7-0", "7-0 not in the set"), ("0-1", "1-0 more than once")])
def test_a_tile_too_many_is_named(extra, words):
    assert words in str(refusal(read_record, with_round(boneyard=[*FIRST["boneyard"], extra])))


def test_an_illegal_move_gives_round_move_text_and_rule():
    refused = refusal(read_record, with_round(moves=[*FIRST["moves"][:2], "7 draw"]))
    assert str(refused).startswith('round 1, move 3 ("7 draw"): it is the turn of seat')


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + DATA,
        DATA.replace(b"\n", b"\r\n"),
        DATA.decode().encode("utf-16"),
        DATA.ljust(MAX_BYTES),
    ],
    ids=["byte-order mark", "Windows line ends", "UTF-16", "exactly 5 MB"],
)
def test_how_a_record_was_saved_makes_no_difference(data):
    assert read_record(data) == read_record(DATA)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("seat", 2),
        ("totals", [0]),
        ("markers", [5]),
        ("open_doubles", ["5"]),
        ("legal", ["0 play 6-1 5"]),
        ("hand", ["7-1"]),
    ],
)
def test_a_view_that_contradicts_itself_is_refused(key, value):
    refused = refusal(View.parse, json.dumps(VIEW | {key: value}))
    assert refused.code == "inconsistent"
    assert refused.params == {"key": key}
