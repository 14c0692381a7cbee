from itertools import pairwise

import pytest

from mexican_train import Rules
from mexican_train.bots import make_bot
from mexican_train.coach import reviews
from mexican_train.coach.rating import PLACES, Sums, rating_of, shipped_scale, sums_of, together
from tests.support.seeding import find_position

SCALE = shipped_scale()


def rounds_with(share, count, *, greedy=SCALE.greedy, planner=SCALE.planner):
    """In each, ten choices at random would cost 50 points."""
    return Sums(10 * count, *(50 * count * part for part in (share, 1, greedy, planner)))


def test_the_scale_was_calibrated_with_todays_reviews():
    assert SCALE.method == reviews.METHOD, "run python -m benchmarks.rating calibrate"


@pytest.mark.parametrize("bot", ["random", "greedy", "planner", "strong", "expert"])
def test_giving_away_what_a_bot_does_earns_its_place(bot):
    found = rating_of(rounds_with(getattr(SCALE, bot, 1), 50_000))
    assert (found.nearest, found.rating) == (bot, pytest.approx(PLACES[bot], abs=10))


@pytest.mark.parametrize(("greedy", "planner"), [(0, 0), (0.65, 0.1), (0.1, 2), (3, 3)])
def test_a_higher_cost_always_gives_a_lower_rating(greedy, planner):
    shares = [0, 0.02, 0.05, 0.1, 0.2, 0.4, 0.7, 1, 1.3]
    found = [rating_of(rounds_with(share, 20, greedy=greedy, planner=planner)).rating for share in shares]
    assert all(higher > lower for higher, lower in pairwise(found))


@pytest.mark.parametrize("share", [0.3, 0.5, 0.8])
def test_playing_as_easy_does_earns_its_place_whether_the_positions_suit_it_or_not(share):
    assert rating_of(rounds_with(share, 500, greedy=share)).rating == pytest.approx(PLACES["greedy"], abs=25)


def test_positions_in_which_medium_is_poor_raise_nobody():
    assert rating_of(rounds_with(0.15, 50, planner=0.3)) == rating_of(rounds_with(0.15, 50))


def test_few_or_easy_choices_give_a_wide_error_near_the_middle_and_none_give_no_rating():
    one, many = (rating_of(rounds_with(0, count)) for count in (1, 50))
    assert one.rating < PLACES["tricky"] < PLACES["expert"] < many.rating
    assert one.error > 300 > 150 > many.error
    assert rating_of(Sums(500, 0, 0, 0, 0)).nearest == "steady"
    assert rating_of(together([])) is None


def test_a_rounds_sums_hold_what_each_yardstick_would_have_cost_as_if_with_the_usual_set():
    game = find_position(lambda game: game.history, 2, Rules(set=6), "planner")
    answers, stake, astray = [], 0, 0
    for question in reviews.questions(game, 1, 0):
        seen, played, _ = question
        costs = {str(move): 3.0 * (move != played) for move in seen.legal} if question.is_choice else {}
        answers.append(reviews.Answer(len(seen.moves) + 1, str(played), 0, costs=costs))
        stake += 6 * (1 - 1 / len(costs)) if costs else 0
        astray += make_bot("greedy").choose(seen) != played
    choices = sum(bool(answer.costs) for answer in answers)
    assert 0 < astray <= choices < len(answers)
    assert sums_of(game, 1, 0, answers) == pytest.approx((choices, 0, stake, 6 * astray, 0), abs=0.06)
