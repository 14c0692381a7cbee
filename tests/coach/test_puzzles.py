"""The shipped puzzles, and the program that mines them."""

from collections import Counter

import pytest

from mexican_train import Move, legal_moves, view
from mexican_train.bots.kernel.deductions import Deductions
from mexican_train.bots.kernel.playouts import Playouts
from mexican_train.coach import puzzles
from mexican_train.coach.themes import THEMES
from mexican_train.coach.tips import TIPS
from mexican_train.coach.weighing import Weighing
from scripts import puzzles as mining

ALL = puzzles.all_puzzles()


def test_there_are_a_thousand_with_every_theme_level_and_verdict_on_a_tip():
    assert len({puzzle.seed for puzzle in ALL}) == len(ALL) >= 1000
    themes, levels = Counter(puzzle.theme for puzzle in ALL), Counter(puzzle.level for puzzle in ALL)
    verdicts = Counter(verdict for puzzle in ALL for verdict in puzzle.tips.items())
    assert themes.keys() == THEMES.keys()
    assert levels.keys() == set(range(1, puzzles.LEVELS + 1))
    assert verdicts.keys() == {(tip.name, holds) for tip in TIPS for holds in (True, False)}
    assert min(*themes.values(), *levels.values(), *verdicts.values()) >= 5


@pytest.mark.parametrize("step", [10, pytest.param(1, marks=pytest.mark.long)])
def test_each_is_a_real_position_whose_level_and_tips_are_true_of_todays_bots(step):
    for puzzle in ALL[::step]:
        game, answers = puzzle.game(), list(map(Move.parse, puzzle.answers))
        assert puzzle.costs.keys() == set(map(str, legal_moves(game)))
        assert all(cost <= mining.AS_GOOD or cost >= mining.LEAD for cost in puzzle.costs.values())
        seen = view(game, game.turn)
        assert (puzzle.level, puzzle.tips) == (
            mining.level_of(seen, answers),
            mining.tips_of(Deductions(seen), answers),
        )
        reasons = {move: str(puzzle.reason(game.players, move)) for move in puzzle.costs}
        assert all(("against" in reason) and "You" not in reason for reason in reasons.values()), puzzle.number


@pytest.mark.long
def test_the_answers_lead_on_deals_that_the_miner_never_saw():
    for puzzle in ALL[::25]:
        game = puzzle.game()
        moves = list(map(Move.parse, puzzle.costs))
        weighing = Weighing(Playouts(view(game, game.turn), 2**40), moves, 4 * mining.BUDGET, drops=False)
        for move in moves[len(puzzle.answers) :]:
            assert sum(weighing.cost(move, moves[0])) >= mining.LEAD, puzzle.number


def test_the_miner_keeps_a_clear_position_and_drops_a_close_one():
    mine, clear = mining.Mine(), max(ALL[:30], key=lambda puzzle: sorted(puzzle.costs.values())[1])
    game = clear.game()
    assert mine.judge(clear.seed, view(game, game.turn))
    assert mine.found[0].moves == clear.moves
    assert mine.found[0].answers == clear.answers
    met = (seen for seed in range(20) for seen in mining.choices(seed))
    close = next(seen for seen in met if 1 < max(s := Deductions(seen).scores.values()) - min(s) < 2)
    assert not mine.judge(1, close)
