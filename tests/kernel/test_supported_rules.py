"""A house rule that the referee has and the kernel lacks is never ignored."""

from dataclasses import replace

import pytest

from mexican_train import InvalidRules, Rules, view
from mexican_train.bots import make_bot
from mexican_train.bots.kernel.rules.supported import SUPPORTED, options_of, unsupported
from mexican_train.engine.rules import CHOICES, ROUND_OPTIONS
from mexican_train.lab.series import Series
from tests.kernel.test_compiled_bots import with_a_choice


@pytest.mark.parametrize("option", ROUND_OPTIONS)
def test_the_kernel_plays_by_every_value_of(option):
    assert option in SUPPORTED, f"add {option} to Options in bots/kernel/rules/supported.py, and give it its effect"
    assert [value for value in CHOICES.get(option, ()) if value not in SUPPORTED[option]] == []


def test_the_biggest_hand_is_supported():
    assert unsupported(Rules(set=18, hand=95)) == []


@pytest.fixture(params=["option", "value"])
def lacking(request, monkeypatch):
    """Rules that the kernel lacks, as it has not heard of the option, or of that value."""
    if request.param == "option":
        monkeypatch.delitem(SUPPORTED, "double_blank")
    else:
        monkeypatch.setitem(SUPPORTED, "double_blank", (0, 25))
    options_of.cache_clear()
    yield Rules(double_blank=50)
    options_of.cache_clear()


def test_the_lab_then_uses_the_referee(lacking):
    series = Series(("greedy", "planner"), lacking, 1, 1)
    assert unsupported(lacking) == ["double_blank"]
    assert not series.in_kernel
    assert series.play(range(2)).points.any()
    assert replace(series, rules=Rules()).in_kernel
    with pytest.raises(InvalidRules, match="double_blank cannot be 50"):
        replace(series, follows=1).play(range(2))


@pytest.mark.parametrize("name", ["strong", "expert"])
def test_a_view_is_then_refused_by_name(name, lacking):
    game = with_a_choice(15, lacking)
    with pytest.raises(InvalidRules, match="double_blank cannot be 50"):
        make_bot(name).choose(view(game, game.turn))
