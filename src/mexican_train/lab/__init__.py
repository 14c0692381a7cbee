"""Experiments: bots play whole games, away from any table."""
