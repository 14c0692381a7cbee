"""Trains the bots' networks: python -m mexican_train.lab.training. docs/bots.md has the method."""
