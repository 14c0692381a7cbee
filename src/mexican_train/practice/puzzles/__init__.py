"""Puzzles: those that come with the game, and a person's own mistakes."""
