import numpy as np
import pytest

from mexican_train.bots.kernel.policies.network import networks_with, read_network
from mexican_train.lab.training.__main__ import train
from mexican_train.lab.training.examples import fill_examples, fill_values, no_examples
from mexican_train.lab.training.habits import fit
from mexican_train.lab.training.learner import Learner, outputs

pytestmark = pytest.mark.long


def test_the_gradient_is_that_of_the_loss():
    chance, examples = np.random.default_rng(1), no_examples(64)
    learner = Learner(chance)
    fill_examples(examples, networks_with(), chance)
    assert set((examples.weights > 0).sum(1)) == {2, 3}
    _, gradient = learner.loss_and_gradient(examples)
    nudge = gradient / np.linalg.norm(gradient) * 1e-3
    learner.weights += nudge
    above, _ = learner.loss_and_gradient(examples)
    learner.weights -= 2 * nudge
    below, _ = learner.loss_and_gradient(examples)
    assert (above - below) / 2 == pytest.approx(gradient @ nudge, rel=0.05)


def test_two_lessons_teach_a_network_to_play(tmp_path, capsys):
    train(2, 1, tmp_path / "weights.npz", 2)
    before, after = (float(line.split("about ")[1].split()[0]) for line in capsys.readouterr().out.splitlines())
    assert after > before + 5
    assert read_network(tmp_path / "weights.npz").last.any()


def test_values_are_learnt_from_nothing():
    chance, examples = np.random.default_rng(1), no_examples(4096, 1)
    learner = Learner(chance)
    fill_values(examples, networks_with(), chance)
    for _ in range(100):
        learner.learn(examples, 3e-3)
    real = examples.weights > 0
    errors = (outputs(learner.network(), examples.inputs) - examples.margins)[real]
    assert real.mean() > 0.9
    assert np.mean(errors**2) < examples.margins[real].var() / 2


def test_habits_explain_plays_better_than_chance_would():
    likings, chance = fit(20, 1)
    assert likings.min() > 0
    assert chance > 0.48
