"""The ladder is fair."""

import random
from dataclasses import replace
from datetime import date

from mexican_train import Rules
from mexican_train.books.figures.ladder import Ratings, standings
from mexican_train.books.figures.played import Played
from mexican_train.sheets.sheets import Row, Sheet


def game(names, scores, *, totals_only=False, **rules):
    sheet = Sheet(tuple(names), (Row(None, tuple(scores)),), (0,) * len(names), totals_only=totals_only)
    return Played("", False, date(2027, 1, 1), Rules(**rules), sheet, frozenset(), over=True)


def random_game(chance):
    names = chance.sample("ABCDEFGH", chance.randint(2, 8))
    return game(names, [chance.randint(1, 5) for _ in names])


def test_among_equals_a_better_place_gains_more_and_a_shared_one_the_same():
    chance = random.Random(1)
    for played in (game("ABCD", (1, 1, 3, 4)), *(random_game(chance) for _ in range(300))):
        ratings = Ratings().after([played])
        results = sorted(zip(played.sheet.totals, (-ratings[name] for name in played.sheet.players), strict=True))
        assert [rating for _, rating in results] == sorted(rating for _, rating in results)
        assert len(set(results)) == len(set(played.sheet.totals)) == len(set(ratings.values()))


def test_after_any_history_a_better_place_never_gains_less():
    chance = random.Random(2)
    for _ in range(200):
        before, last = [random_game(chance) for _ in range(chance.randint(0, 12))], random_game(chance)
        names, (_, *others), ratings = last.sheet.players, last.sheet.totals, Ratings()
        gained = [ratings.after([game(names, (own, *others)), *before])[names[0]] for own in range(7)]
        assert gained == sorted(gained, reverse=True)


def test_remembered_ratings_are_those_of_a_fresh_count():
    chance, games, ratings = random.Random(3), [], Ratings()
    for _ in range(100):
        place = chance.randint(0, len(games))
        games[place : place + chance.randint(0, 1)] = [random_game(chance)][: chance.randint(0, 3)]
        assert ratings.after(games) == Ratings().after(games)


def test_points_count_in_every_game_unless_a_kind_is_chosen():
    games = [game("AB", (48, 3), hand=16), game("AB", (0, 3), hand=15), game("BC", (1, 9), hand=15)]
    assert {member.name: member.points_a_round for member in standings(games)}["A"] == 24
    assert {member.name: member.points_a_round for member in standings(games, games[0].kind)}["A"] == 48


def test_a_missing_figure_is_not_the_worst():
    games = [game("AB", (30, 90)), game("CD", (1, 2), totals_only=True)]
    assert {member.name: member.place for member in standings(games)} == {"A": 1, "C": 1, "B": 3, "D": 3}
    games[1] = replace(games[1], sheet=replace(games[1].sheet, totals_only=False))
    assert [member.name for member in standings(games)] == ["C", "A", "D", "B"]
