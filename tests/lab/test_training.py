import numpy as np
import pytest

from mexican_train import view
from mexican_train.bots.kernel.policies.inputs import POOLED
from mexican_train.bots.kernel.policies.network import networks_with, read_network
from mexican_train.bots.kernel.position import Position
from mexican_train.lab.training.__main__ import train
from mexican_train.lab.training.examples import play_examples, value_examples
from mexican_train.lab.training.habits import fit
from mexican_train.lab.training.learner import Examples, Learner, outputs
from tests.support.seeding import actions, find_position

pytestmark = pytest.mark.long


@pytest.mark.parametrize(("make", "counts"), [(play_examples, {2, 3}), (value_examples, {0, 2})])
def test_the_gradient_is_that_of_the_loss(make, counts):
    chance = np.random.default_rng(1)
    learner, examples = Learner(chance), [make(200, networks_with(), chance) for _ in range(2)]
    assert set((examples[0].weights > 0).sum(1)) == counts
    _, gradient = learner.loss_and_gradient(examples)
    nudge = gradient / np.linalg.norm(gradient) * 1e-3
    learner.weights += nudge
    above, _ = learner.loss_and_gradient(examples)
    learner.weights -= 2 * nudge
    below, _ = learner.loss_and_gradient(examples)
    assert (above - below) / 2 == pytest.approx(gradient @ nudge, rel=0.05)


def test_the_learner_scores_a_play_as_the_kernel_does():
    game = find_position(lambda game: len(game.round.moves) > 20 and actions(game) == {"play"})
    position = Position(view(game, game.turn))
    scoring, network = position.work.scoring, networks_with()[0]
    inputs = np.frombuffer(scoring.inputs.tobytes(), np.float32)[:-POOLED]
    numbers = np.frombuffer(scoring.numbers[:13].tobytes(), np.float32).reshape(13, -1)
    twice = Examples(np.array([[inputs] * 2]), np.array([[numbers] * 2]), *np.ones((2, 1, 2), np.float32))
    last_scored = scoring.scores[len(position.scores) - 1]
    assert outputs(Learner(np.random.default_rng(1), network).network(), twice) == pytest.approx(last_scored, abs=1e-3)


def test_a_few_lessons_teach_a_network_to_play(tmp_path, capsys):
    for lessons in (1, 5):
        train(lessons, 1, tmp_path / "weights.npz", 2)
    before, after = (float(line.split("about ")[1].split()[0]) for line in capsys.readouterr().out.splitlines())
    assert after > before + 5
    assert read_network(tmp_path / "weights.npz").last.any()


def test_values_are_learnt_from_nothing():
    chance = np.random.default_rng(1)
    learner, examples = Learner(chance), value_examples(4096, networks_with(), chance)
    for _ in range(200):
        learner.learn([examples], 3e-3)
    real = examples.weights > 0
    errors = (outputs(learner.network(), examples) - examples.margins)[real]
    assert real.mean() > 0.9
    assert np.mean(errors**2) < examples.margins[real].var() / 2


def test_habits_explain_plays_better_than_chance_would():
    likings, chance = fit(20, 1)
    assert likings.min() > 0
    assert chance > 0.48
