"""The planner's search."""

import pytest

from mexican_train import Rules, Seeded
from mexican_train.bots.best_train import best_train
from mexican_train.engine.chance import shuffled
from mexican_train.engine.tiles import full_set
from tests.engine.positions import tiles


def most_value(hand, end):
    """Every order of every tile, with no rule for doubles and no bound."""
    fitting = (tile for tile in hand if end in tile)
    return max((tile.pips + 12 + most_value(hand - {tile}, tile.other(end)) for tile in fitting), default=0)


def check_is_a_train(train, hand, end):
    assert len(set(train) & set(hand)) == len(train)
    for tile in train:
        assert end in tile
        end = tile.other(end)


def test_the_train_of_an_ordinary_hand_is_the_best_there_is():
    for seed in range(100):
        hand, end = shuffled(full_set(12), Seeded(seed))[:15], seed % 13
        train = best_train(hand, end, Rules())
        check_is_a_train(train, hand, end)
        assert sum(tile.pips + 12 for tile in train) == most_value(frozenset(hand), end)


def test_a_double_is_laid_where_it_is_first_reached_and_a_tie_goes_to_the_higher_number():
    assert best_train(tiles("6-1 2-6 1-2 6-6"), 6, Rules()) == tiles("6-6 6-2 2-1 1-6")


def test_ninety_tiles_do_not_stall_the_search():
    hand = shuffled(full_set(18), Seeded(1))[:90]
    train = best_train(hand, 18, Rules(set=18))
    check_is_a_train(train, hand, 18)
    assert len(train) > 45


@pytest.mark.parametrize(("seed", "value"), [(20467, 572), (591, 604)])
def test_the_search_ends_after_exactly_2000_nodes(seed, value):
    """The first hand's train improves at node 2,000, and the second's would at node 2,001."""
    hand = shuffled(full_set(12), Seeded(seed))[:28]
    assert sum(tile.pips + 12 for tile in best_train(hand, 12, Rules())) == value
