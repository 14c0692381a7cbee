"""Trains the network of `strong`: python -m mexican_train.lab.training. docs/bots.md has the method."""
